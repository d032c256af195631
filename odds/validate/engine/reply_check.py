"""Put cases to an engine, and keep the ones that it gets wrong."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from odds.game.coup import BANKER_THIRD, OTHER_SIDE, Ending
from odds.game.tableau import Tableau
from odds.validate.engine.cases import CARDS, DEAL_ORDERS, VALUE, CardPicker, Case, DealOrder
from odds.validate.engine.connection import Connection
from odds.validate.engine.replies import Reply, is_card, observed_coup, read_payouts, read_reply
from odds.validate.faults.diagnosis import ObservedCoup
from odds.validate.faults.payouts import PayoutCheck, same_pay
from odds.ways.question import LineFinder

Progress = Callable[[int, int], None]

_PROBES = 300
_PROGRESS_EVERY = 4096


class Mistake(NamedTuple):
    """A wrong reply. `misdeal` is None if only payouts were wrong; `paid` is by bet id."""

    reply: Reply
    misdeal: ObservedCoup | None
    paid: dict[str, float]


class ReplyCheck:
    """Holds one engine to one game, and remembers what its replies left out."""

    def __init__(
        self,
        connection: Connection,
        tableau: Tableau,
        payouts: PayoutCheck[Case],
        progress: Progress | None,
    ) -> None:
        self.connection, self.tableau, self.payouts = connection, tableau, payouts
        self.progress = progress
        self.unknown_keys: set[str] = set()
        self.order_fits = True
        self.hands_left_out: set[str] = set()
        self.payout_keys: set[frozenset[str]] = set()
        self.lines_seen: dict[LineFinder, set[int]] = defaultdict(set)
        self._accepted: dict[Ending, Any] = {}
        self.order, self.shows_hands = self._detect_order()

    def _detect_order(self) -> tuple[DealOrder, bool]:
        """The order that best fits a short run, and whether both hands are always reported."""
        picker = CardPicker(4)
        # Low cards only: tens and sums past nine are where faults would muddle the picture.
        requests = [
            picker.completed(
                picker.pick(sorted((1, 2, 3, 4, 4, 3 + n % 3), key=lambda _: picker.below(10**6)))
            )
            for n in range(_PROBES)
        ]
        with closing(self.connection.ask(requests.__getitem__, len(requests))) as answers:
            replies = []
            for answer in answers:
                replies.append(read_reply(answer))
                self.unknown_keys.update(map(str, answer.keys() - {*Reply._fields, "payouts"}))

        def fit(order: DealOrder) -> tuple[int, int]:
            cards_placed = same = swapped = 0
            for request, reply in zip(requests, replies, strict=True):
                cards = tuple(request[order.positions.index(n)] for n in range(len(request)))
                winner = order.case(cards, self.tableau)[2].winner
                same, swapped = (
                    same + (reply.winner == winner),
                    swapped + (reply.winner == OTHER_SIDE.get(winner, winner)),
                )
                for hand, names in ((reply.player, cards[:2]), (reply.banker, cards[2:4])):
                    cards_placed += all(
                        any(is_card(card, name) for card in hand or ()) for name in names
                    )
            return cards_placed, max(same, swapped)

        order = max(DEAL_ORDERS, key=fit)
        placed, agreed = fit(order)
        hands = sum(hand is not None for reply in replies for hand in reply[:2])
        self.order_fits = placed >= 0.9 * hands and (hands > 0 or agreed >= 0.6 * len(replies))
        return order, all(None not in reply for reply in replies)

    def examine(self, cases: Sequence[Case], record: bool = True) -> dict[int, Mistake]:
        """The mistakes, by the place of their case. `record` keeps the wrong payouts too."""
        mistakes = {}
        arrange, slots = self.order.arrange, self.order.fixed_slots
        winners = {ending: ending.winner for ending in {case[2] for case in cases}}
        shows_hands, accepted = self.shows_hands, self._accepted
        with closing(self.connection.ask(lambda n: arrange(cases[n][0]), len(cases))) as replies:
            for place, reply in enumerate(replies):
                cards, _, ending = case = cases[place]
                if self.progress and not place % _PROGRESS_EVERY:
                    self.progress(place, len(cases))
                # Nearly every reply is plainly right, and is recognised without being parsed.
                player = banker = None
                if shows_hands:
                    player, banker = [cards[0], cards[1]], [cards[2], cards[3]]
                    if ending[2] == 3:
                        player.append(cards[4])
                    if ending[3] == 3:
                        banker.append(cards[5 if slots or ending[2] == 3 else 4])
                plainly_dealt = (
                    type(reply) is dict
                    and reply.get("winner") == winners[ending]
                    and reply.get("player") == player
                    and reply.get("banker") == banker
                )
                if plainly_dealt and reply.get("payouts") == accepted.get(ending, ()):
                    continue
                if mistake := self._look_closely(case, reply, plainly_dealt, record):
                    mistakes[place] = mistake
        if self.progress:
            self.progress(len(cases), len(cases))
        return mistakes

    def _look_closely(
        self, case: Case, answer: Any, plainly_dealt: bool, record: bool
    ) -> Mistake | None:
        cards, _, ending = case
        if not plainly_dealt or (not self.hands_left_out and not self.shows_hands):
            reply = read_reply(answer)
            self.hands_left_out.update(
                side for side in ("player", "banker") if getattr(reply, side) is None
            )
            seen = observed_coup(reply, cards, self.order, ending.player_cards)
            sizes = zip(seen[1:3], ending[2:], strict=True)
            if not (
                seen.own_cards
                and seen.winner == ending.winner
                and all(a in (None, b) for a, b in sizes)
            ):
                paid = {
                    finder.bet.id: pay
                    for name, pay in read_payouts(answer).items()
                    if (finder := self.payouts.finder(name))
                }
                return Mistake(reply, seen, paid)
        wrong = self._wrong_payouts(case, answer, record)
        return Mistake(read_reply(answer), None, wrong) if wrong else None

    def _wrong_payouts(self, case: Case, answer: Any, record: bool) -> dict[str, float]:
        cards, _, ending = case
        payouts = read_payouts(answer)
        if len(self.payout_keys) < 1000:
            self.payout_keys.add(frozenset(payouts))
        wrong = {}
        by_ending_alone = True
        # A case lists its cards by slot, except that Banker's third follows on if Player stood.
        moved_up = ending.player_cards == 2 and not self.order.fixed_slots
        for name, paid in payouts.items():
            finder = self.payouts.finder(name)
            if finder is None:
                continue
            question = finder.start.given_ending(ending)
            if not question.settled:
                by_ending_alone = False
                for slot in question.reads:
                    position = slot - (moved_up and slot == BANKER_THIRD)
                    question = question.given_card(slot, CARDS[cards[position]])
            line = question.line
            self.lines_seen[finder].add(line)
            if paid != (right := finder.bet.float_pays[line]) and not same_pay(paid, right):
                wrong[finder.bet.id] = paid
                if record:
                    self.payouts.record(
                        finder, line, self.order.coup(cards, *ending[2:]), paid, case
                    )
        if by_ending_alone and not wrong:  # Any coup with this ending pays the same.
            given = answer.get("payouts")
            self._accepted[ending] = None if given is None else dict(given)
        return wrong


def situation(case: Case) -> tuple[int, int, int | None]:
    """The opening totals, and Player's third card if the rules draw one."""
    cards, _, ending = case
    third = VALUE[cards[4]] if ending[2] == 3 else None
    return (VALUE[cards[0]] + VALUE[cards[1]]) % 10, (VALUE[cards[2]] + VALUE[cards[3]]) % 10, third
