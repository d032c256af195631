"""Where a coup in progress stands: its opening totals, and who takes the next card."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from odds.bets.conditions import Condition, parse_condition
from odds.errors import Argument, OddsError, quoted
from odds.game.cards import KINDS, Detail, total
from odds.game.coup import Coup, explain_banker, explain_player
from odds.game.tableau import Tableau, spell_numbers

NATURAL = "A two-card 8 or 9 is a natural, so nobody draws."


class Totals(NamedTuple):
    """What each hand's first two cards total."""

    player: int
    banker: int

    @property
    def condition(self) -> Condition:
        return parse_condition(
            f"player.initial_total == {self.player} and banker.initial_total == {self.banker}"
        )

    def __str__(self) -> str:
        return f"Player {self.player}, Banker {self.banker}"


class Turn(NamedTuple):
    """The hand that takes the next card, or None if the coup is over, and the reason."""

    side: str | None
    reason: str


def parse_totals(totals: str | Sequence[int]) -> Totals:
    """Totals from `5,6` or `(5, 6)`."""
    text = ",".join(map(quoted, totals)) if isinstance(totals, list | tuple) else totals
    both = isinstance(text, str) and re.fullmatch(r"\s*([0-9])[\s,:-]+([0-9])\s*", text)
    if not both:
        raise OddsError(
            "cannot read the totals {}. Give Player's and then Banker's, each from 0 to 9, like "
            "{}.",
            quoted(totals),
            Argument("totals", "5,6"),
        )
    return Totals(int(both[1]), int(both[2]))


def next_turn(shown: Coup, tableau: Tableau, totals: Totals | None = None) -> Turn:
    """Who draws next in a legal coup. With `totals`, the first four cards are out."""
    shown = shown.with_printed(tableau)
    player, banker = map(len, shown)
    if min(player, banker) >= 2:
        return _after_opening(shown, tableau)
    if totals:
        values = KINDS[Detail.VALUES]
        return _after_opening(Coup(*((values[0], values[start]) for start in totals)), tableau)
    side, held = ("player", player) if player <= banker else ("banker", banker)
    return Turn(side, f"{side.title()} is dealt its {'second' if held else 'first'} card.")


def _after_opening(coup: Coup, tableau: Tableau) -> Turn:
    player_draws, banker_draws = coup.due_thirds(tableau)
    if player_draws and len(coup.player) == 2:
        return Turn("player", f"{explain_player(coup, tableau)}. {_banker_then(coup, tableau)}.")
    if banker_draws and len(coup.banker) == 2:
        return Turn("banker", f"{explain_banker(coup, tableau)}.")
    reason = NATURAL if coup.has_natural else f"{explain_banker(coup, tableau)}."
    return Turn(None, f"{reason} {coup.ending.result}.")


def _banker_then(coup: Coup, tableau: Tableau) -> str:
    start = total(coup.banker)
    against = tableau.banker_draws_against[start]
    action = {0: "stands", 10: "draws"}.get(len(against), f"draws against {spell_numbers(against)}")
    return f"Banker, on {start}, then {action}"
