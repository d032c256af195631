"""What a log can claim of a coup, and how each fact follows from the hands."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from odds.bets.bet import Bet
from odds.bets.outcomes import PART_OF, outcome_bet
from odds.game.cards import total
from odds.game.coup import Ending
from odds.game.tableau import LOWEST_NATURAL
from odds.logs.cards import CARDS, decode
from odds.ways.question import LineFinder

# The kinds of value that a fact has.
FLAG, NUMBER, SCORE, SIDE_FLAGS, OUTCOME = "flag", "number", "score", "sides", "outcome"
MOST_CARDS = 10  # in a hand, however wrongly it was dealt


@dataclass(frozen=True, eq=False, slots=True)
class HandShape:
    """All that any fact reads of a hand. Equal shapes are one object, which hashes quickly."""

    opening: int
    third: int | None
    size: int
    total: int
    pair: bool | None  # None if both cards are worth 0 and their ranks are not known


_shape = cache(HandShape)
NO_HAND, BAD_HAND = HandShape(0, None, 0, 0, None), HandShape(0, None, 0, 0, None)


def shape_of(hand: bytes) -> HandShape:
    if not 2 <= len(hand) <= MOST_CARDS or max(hand) >= len(CARDS):
        return BAD_HAND if hand else NO_HAND
    first, second, *drawn = cards = decode(hand)
    in_doubt = first.value == second.value and None in (first.rank, second.rank)
    pair = None if in_doubt else first.rank == second.rank
    third = drawn[0].value if drawn else None
    return _shape(total(cards[:2]), third, len(cards), total(cards), pair)


class PossibleCoup(NamedTuple):
    """One way that a coup may have gone. It has shapes only if the log shows its cards."""

    ending: Ending
    hands: tuple[HandShape, HandShape] | None = None


@dataclass(frozen=True, eq=False)
class Fact:
    """`of` gives None where a view does not show the fact."""

    name: str
    kind: str
    of: Callable[[PossibleCoup], Any]


class CoupClaim(NamedTuple):
    """What the column `source` says. If that `is_a_guess`, it can be confirmed but not refuted."""

    fact: Fact
    value: object
    source: str
    is_a_guess: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class CellClaims:
    """One cell's claims, and its `stray` words with their column; or why it cannot be read."""

    claims: tuple[CoupClaim, ...] = ()
    stray: tuple[tuple[str, str], ...] = ()
    problem: str = ""


cell_claims = lru_cache(maxsize=8192)(CellClaims)


def _is_natural(view: PossibleCoup, side: int) -> bool:
    if view.hands:
        return view.hands[side].opening >= LOWEST_NATURAL
    return view.ending[2 + side] == 2 and view.ending[side] >= LOWEST_NATURAL


def _opening(view: PossibleCoup, side: int) -> int | None:
    return view.hands[side].opening if view.hands else None


def _pairs(view: PossibleCoup) -> tuple[bool | None, bool | None]:
    return (view.hands[0].pair, view.hands[1].pair) if view.hands else (None, None)


def _either_pair(view: PossibleCoup) -> bool | None:
    return any(_pairs(view)) or (None if None in _pairs(view) else False)


def _side_facts(side: int, name: str) -> dict[str, Fact]:
    hand = name.title()
    return {
        f"{name}_total": Fact(f"{hand}'s total", NUMBER, lambda v: v.ending[side]),
        f"{name}_opening": Fact(f"{hand}'s two-card total", NUMBER, lambda v: _opening(v, side)),
        f"{name}_card_count": Fact(
            f"{hand}'s number of cards", NUMBER, lambda v: v.ending[2 + side]
        ),
        f"{name}_wins": Fact(f"a {hand} win", FLAG, lambda v: v.ending.winner == name),
        f"{name}_pair": Fact(f"a {hand} pair", FLAG, lambda v: _pairs(v)[side]),
        f"{name}_natural": Fact(f"a {hand} natural", FLAG, lambda v: _is_natural(v, side)),
        f"{name}_drew": Fact(f"{hand}'s draw", FLAG, lambda v: v.ending[2 + side] > 2),
    }


def bet_fact(bet: Bet) -> Fact:
    """The flag that a bet wins, where the ending settles it."""
    start = LineFinder(bet).start

    def wins(view: PossibleCoup) -> bool | None:
        question = start.given_ending(view.ending)
        if not question.settled:
            return None
        if not 0 <= question.line < len(bet.lines):
            return False
        line = bet.lines[question.line]
        answers = {pays > 0 or line.share > 0 for pays, _ in line.pay_weights}
        return answers.pop() if len(answers) == 1 else None

    return Fact(f"a {bet.name}", FLAG, wins)


FACTS = {
    "winner": Fact("the winner", OUTCOME, lambda v: v.ending.winner),
    **_side_facts(0, "player"),
    **_side_facts(1, "banker"),
    "score": Fact("the score, Player's first", SCORE, lambda v: v.ending[:2]),
    "score_reversed": Fact("the score, Banker's first", SCORE, lambda v: v.ending[1::-1]),
    "score_sorted": Fact("the score", SCORE, lambda v: (max(v.ending[:2]), min(v.ending[:2]))),
    "winning_total": Fact("the winning total", NUMBER, lambda v: max(v.ending[:2])),
    "losing_total": Fact("the losing total", NUMBER, lambda v: min(v.ending[:2])),
    "margin": Fact("the margin", NUMBER, lambda v: abs(v.ending[0] - v.ending[1])),
    "lead": Fact("Player's lead", NUMBER, lambda v: v.ending[0] - v.ending[1]),
    "banker_lead": Fact("Banker's lead", NUMBER, lambda v: v.ending[1] - v.ending[0]),
    "card_count": Fact("the number of cards", NUMBER, lambda v: sum(v.ending[2:])),
    "tie": Fact("a tie", FLAG, lambda v: v.ending.winner == "tie"),
    "natural": Fact("a natural", FLAG, lambda v: _is_natural(v, 0) or _is_natural(v, 1)),
    "drew": Fact("a draw", FLAG, lambda v: sum(v.ending[2:]) > 4),
    "pair": Fact("a pair", FLAG, _either_pair),
    "pairs": Fact("the pairs", SIDE_FLAGS, lambda v: None if None in _pairs(v) else _pairs(v)),
    **{outcome: bet_fact(outcome_bet(outcome)) for outcome in PART_OF},
}
WINNER = FACTS["winner"]
TOTALS = frozenset(fact for key, fact in FACTS.items() if "total" in key or "score" in key)
