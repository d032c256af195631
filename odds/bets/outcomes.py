"""The five outcomes that every result reports. Each is counted as a bet with one line."""

from collections.abc import Container
from fractions import Fraction

from odds.bets.bet import Bet, goes_by
from odds.bets.catalogue import catalogue_bet
from odds.bets.line import Line
from odds.errors import OddsError, did_you_mean, quoted

WINNERS = ("player", "banker", "tie")
# The side outcomes, and the win that each is a part of.
PART_OF = {"dragon7": "banker", "panda8": "player"}
OUTCOMES = (*WINNERS, *PART_OF)


# The letter of each result, where a run of them is typed.
LETTERS = {"P": "player", "B": "banker", "T": "tie"}
_TYPED = str.maketrans("pbt闲閒庄莊和", "PBTPPBBT", " ,-\t\r\n")


def letter_of(facts: Container[str]) -> str:
    """The letter of the winner that is among these facts about a coup."""
    return next(letter for letter, winner in LETTERS.items() if winner in facts)


def parse_results(text: str) -> str:
    """`BBPT`, from that or from `b b p t`, `B,B,P,T` or `庄庄闲和`."""
    if not isinstance(text, str):
        raise OddsError(f"{quoted(text)} is not a run of results. Write it like BBPT.")
    letters = text.translate(_TYPED)
    if unknown := letters.strip("".join(LETTERS)):
        raise OddsError(
            f"unknown letter {quoted(unknown[0])} in {quoted(text)}. Write B for Banker, P for "
            "Player and T for a tie."
        )
    return letters


def outcome_bet(outcome: str) -> Bet:
    """A bet that wins on just this outcome: the first line of the catalogue's bet on it."""
    for bet in map(catalogue_bet, OUTCOMES):
        if outcome == bet.id or goes_by(bet, outcome):
            return Bet(bet.id, bet.name, (Line(bet.name, bet.lines[0].when, Fraction(1), True),))
    hint = did_you_mean(outcome, OUTCOMES, f"Use one of: {', '.join(OUTCOMES)}.")
    raise OddsError(f"unknown outcome {quoted(outcome)}. {hint}")
