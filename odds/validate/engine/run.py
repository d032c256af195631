"""Put cases to an engine, and keep the gist of each reply."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from typing import Any

from odds.progress import Progress
from odds.validate.engine.cases import CASE_CARDS, DealOrder, EngineCase
from odds.validate.engine.connection import Connection
from odds.validate.engine.other_keys import OtherKeys
from odds.validate.engine.replies import (
    CLAIMS,
    KEYS,
    TOTALS,
    Reply,
    read_payouts,
    read_reply,
    what_it_shows,
)
from odds.validate.faults.observations import STRAY, ObservedCoup

_PROGRESS_EVERY = 4096
_STRAYS_KEPT = 1000


@dataclass(frozen=True, eq=False, slots=True)
class EngineAnswer:
    """A reply without its cards. Replies that say the same share one, so `is` compares them.

    `claims` has a value or None for each of CLAIMS.
    """

    seen: ObservedCoup
    payouts: Mapping[str, float]
    claims: tuple[Any, ...]


class EngineRun:
    """Asks one engine, in one deal order.

    `other_keys` are those that the protocol lacks, and `odd_claims` has a value of each claim that
    came in the wrong type. `strays` has the first replies whose hands hold cards not dealt to them.
    """

    def __init__(self, connection: Connection, order: DealOrder, progress: Progress | None) -> None:
        self.connection, self.order, self.progress = connection, order, progress
        self.other_keys, self.replies = OtherKeys(KEYS), 0
        self.odd_claims: dict[str, object] = {}
        self.strays: dict[tuple[str, ...], Reply] = {}
        self.answers: dict[object, EngineAnswer] = {}
        self._plain: dict[object, EngineAnswer] = {}
        # By the sizes of the hands: a number for those sizes, and the cards that they should hold.
        self._shapes: dict[tuple[int, int], tuple[int, Callable[[Sequence[str]], object]]] = {}
        for number, sizes in enumerate(product((2, 3, 4), range(2, 8))):
            player, banker = order.hands(*sizes, order.openings[0])
            if max(player + banker) < CASE_CARDS:
                self._shapes[len(player), len(banker)] = number, itemgetter(*player, *banker)

    @property
    def hands_left_out(self) -> list[str]:
        """The sides whose cards some reply did not show."""
        seen = {answer.seen for answer in self.answers.values()}
        return [side for n, side in enumerate(Reply._fields[:2]) if None in {s[n] for s in seen}]

    def ask(self, cases: Sequence[EngineCase]) -> list[EngineAnswer]:
        if not cases:
            return []
        arrange = self.order.arrange
        self.replies += len(cases)
        with closing(self.connection.ask(lambda n: arrange(cases[n][0]), len(cases))) as replies:
            answers: list[EngineAnswer] = []
            for start in range(0, len(cases), _PROGRESS_EVERY):
                if self.progress:
                    self.progress(start, len(cases))
                part = cases[start : start + _PROGRESS_EVERY]
                answers += self._answers(map(itemgetter(0), part), replies)
            next(replies, None)  # The engine may yet say too much, or end badly.
        if self.progress:
            self.progress(len(cases), len(cases))
        return answers

    def _answers(
        self, deals: Iterable[tuple[str, ...]], replies: Iterator[Any]
    ) -> Iterator[EngineAnswer]:
        """Nearly every reply names the cards as they were given, and is known without parsing."""
        plain, shapes = self._plain, self._shapes
        for cards, reply in zip(deals, replies, strict=False):
            try:
                get = reply.get
                if not KEYS.issuperset(reply):
                    self.other_keys.add(cards, reply)
                player, banker, payouts = get("player"), get("banker"), get("payouts")
                shape = None
                if player is not None or banker is not None:
                    shape, dealt = shapes[len(player), len(banker)]
                    if dealt(cards) != (*player, *banker):
                        raise KeyError
                key = (
                    shape,
                    reply["winner"],
                    get("player_total"),
                    get("banker_total"),
                    get("natural"),
                    get("player_pair"),
                    get("banker_pair"),
                    (*payouts.items(),) if payouts else (),
                )
                answer = plain.get(key)
            except (AttributeError, KeyError, TypeError):
                yield self._read(cards, reply)
            else:
                yield answer or plain.setdefault(key, self._read(cards, reply))

    def _read(self, cards: tuple[str, ...], reply: Any) -> EngineAnswer:
        shown = read_reply(reply)
        seen, payouts = what_it_shows(shown, cards, self.order), dict(read_payouts(reply))
        if seen.opening == STRAY and len(self.strays) < _STRAYS_KEPT:
            self.strays[cards] = shown
        claims = tuple([self._claim(name, reply.get(name)) for name in CLAIMS])
        key = seen, frozenset(payouts.items()), claims
        return self.answers.get(key) or self.answers.setdefault(
            key, EngineAnswer(seen, payouts, claims)
        )

    def _claim(self, name: str, value: object) -> object:
        is_flag = isinstance(value, bool)
        if value is None or (isinstance(value, int | float) and is_flag != (name in TOTALS)):
            return value
        self.odd_claims.setdefault(name, value)
        return None
