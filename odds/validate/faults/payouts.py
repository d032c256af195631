"""Wrong payouts, gathered by cause. Engines and logs share this."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.pays import FLOAT_NOISE
from odds.errors import OddsError, argument, located, quoted
from odds.files.arguments import known_bet
from odds.game.coup import Coup
from odds.numbers import Number, decimal_text, exact_text, parse_number
from odds.sheets.columns import Ignored
from odds.validate.faults.pay_faults import pay_faults
from odds.validate.findings import ROWS_KEPT
from odds.ways.question import LineFinder

Where = TypeVar("Where")

_EXAMPLES = 40
_MAX_GROUPS = 400
_MAX_NAMES = 1000


def parse_chip(round_to: Number | None) -> Fraction | None:
    """The smallest chip, to which payouts may be rounded."""
    if round_to is None:
        return None
    with located(argument("round_to")):
        chip = parse_number(round_to)
        if chip <= 0:
            raise OddsError(f"{quoted(round_to)} is not an amount above 0. Write it like 0.25.")
    return chip


def same_pay(paid: float, right: float) -> bool:
    return abs(paid - right) <= FLOAT_NOISE * max(1.0, abs(right))


def pay_text(pay: float | Fraction) -> str:
    """A pay without its float noise."""
    text = exact_text(Fraction(pay).limit_denominator(10**5))
    return decimal_text(pay, 6) if "/" in text else text


class _Group(Generic[Where]):
    """Wrong payouts of one bet that share the right line, the amount and the cards held."""

    def __init__(self) -> None:
        self.count = 0
        self.shown = ""
        self.owed = Fraction()
        self.places: list[Where] = []
        self.coups: list[tuple[Coup, float]] = []


class PayCause(NamedTuple, Generic[Where]):
    """`example` says what went wrong at `places[0]`. `owed` is to the bettors."""

    words: str
    count: int  # type: ignore[assignment]
    owed: Fraction
    places: list[Where]
    example: str


class PayoutCheck(Generic[Where]):
    """Knows what each bet should pay, and keeps what was paid instead."""

    def __init__(self, game: Game, ignored: Ignored) -> None:
        self.game, self.ignored = game, ignored
        self.unknown: list[str] = []
        self.finders: dict[str, LineFinder | None] = {}
        self._wrong: dict[LineFinder, dict[tuple[int, float, int, int], _Group[Where]]] = (
            defaultdict(dict)
        )

    def finder(self, name: str) -> LineFinder | None:
        """The line finder of the bet that goes by `name`: in the game, or else in the catalogue."""
        if name not in self.finders and len(self.finders) < _MAX_NAMES:
            bet = known_bet(name, self.game)
            if any(map(self.ignored.covers, ("payouts", name, bet.id if bet else name))):
                bet = None
            elif bet is None:
                self.unknown.append(name)
            known = (finder for finder in self.finders.values() if finder and finder.bet == bet)
            self.finders[name] = (next(known, None) or LineFinder(bet)) if bet else None
        return self.finders.get(name)

    def record(
        self,
        finder: LineFinder,
        line: int,
        coup: Coup,
        paid: float,
        where: Where,
        owed: Fraction | int = 0,
        shown: str = "",
    ) -> None:
        """Note that `paid` per unit went out on a coup where `line` was right.

        `shown` words the coup, if `coup` only stands in for cards that are not known.
        """
        groups = self._wrong[finder]
        amount = round(paid, 4) if len(groups) < _MAX_GROUPS else 0.0
        group = groups.setdefault((line, amount, len(coup.player), len(coup.banker)), _Group())
        group.shown = shown
        group.count += 1
        group.owed += owed
        if len(group.places) < ROWS_KEPT:
            group.places.append(where)
        # Spread the examples out, since the first few coups of a run are much alike.
        if len(group.coups) < _EXAMPLES // 2 or (
            group.count % 37 == 0 and len(group.coups) < _EXAMPLES
        ):
            group.coups.append((coup, paid))

    def causes(self) -> Iterator[PayCause[Where]]:
        for finder, groups in self._wrong.items():
            yield from _causes(
                finder.bet, dict(sorted(groups.items(), key=lambda g: sum(g[0][2:])))
            )


def _causes(
    bet: Bet, groups: dict[tuple[int, float, int, int], _Group[Where]]
) -> Iterator[PayCause[Where]]:
    """Each known fault, the one that explains most first, then the rest line by line."""
    finders = {fault.words: LineFinder(fault.bet) for fault in pay_faults(bet)}
    explains = {
        words: [key for key, group in groups.items() if _pays_so(finder, group)]
        for words, finder in finders.items()
    }
    stories: dict[str, list[tuple[int, float, int, int]]] = defaultdict(list)
    left = dict.fromkeys(groups)
    while left:
        words = max(explains, key=lambda words: len(left.keys() & explains[words]), default="")
        keys = [key for key in explains.get(words, ()) if key in left]
        if not keys:
            break
        stories[words] = keys
        left = {key: None for key in left if key not in keys}
    for key in left:
        stories[f"The line {bet.line_names[key[0]]!r} is paid wrongly"].append(key)
    for words, keys in stories.items():
        chosen = [groups[key] for key in keys]
        coup, paid = chosen[0].coups[0]
        shown = chosen[0].shown or f"{coup} ({coup.ending.result})"
        right = pay_text(bet.net_pays[keys[0][0]])
        yield PayCause(
            f"{bet.id}: {words}",
            sum(group.count for group in chosen),
            sum((group.owed for group in chosen), Fraction()),
            [place for group in chosen for place in group.places],
            f"{shown} nets {right} a unit, not {pay_text(paid)}",
        )


def _pays_so(finder: LineFinder, group: _Group[Where]) -> bool:
    pays = finder.bet.float_pays
    lines = ((finder.line(coup), paid) for coup, paid in group.coups)
    return all(line is not None and same_pay(paid, pays[line]) for line, paid in lines)
