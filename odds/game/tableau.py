"""The drawing rules, as a value that the enumerator and the dealer are given."""

from collections.abc import Iterable
from typing import NamedTuple

from odds.game.cards import Card

LOWEST_NATURAL = 8


def has_natural(player: int, banker: int) -> bool:
    """Whether these opening totals end the coup."""
    return max(player, banker) >= LOWEST_NATURAL


class Tableau(NamedTuple):
    """Who takes a third card when neither hand is a natural."""

    player_draws_on: frozenset[int]
    banker_draws_if_player_stood: frozenset[int]
    # By Banker's total, 0 to 7: the values of Player's third card that Banker draws against.
    banker_draws_against: tuple[frozenset[int], ...]
    # Player's first card, if it is printed on the cloth. It does not come from the shoe.
    player_starts_with: Card | None = None

    @property
    def printed(self) -> tuple[Card, ...]:
        """The cards that are in every coup before the deal: one, or none."""
        return () if self.player_starts_with is None else (self.player_starts_with,)

    def player_draws(self, total: int) -> bool:
        return total in self.player_draws_on

    def banker_draws(self, total: int, player_third: int | None) -> bool:
        """`player_third` is the value of Player's third card, or None if Player stood."""
        if player_third is None:
            return total in self.banker_draws_if_player_stood
        return player_third in self.banker_draws_against[total]

    def thirds(self, player: int, banker: int, fifth: int) -> tuple[bool, bool]:
        """Whether Player and Banker draw, from the opening totals and the next card's value."""
        if has_natural(player, banker):
            return False, False
        draws = self.player_draws(player)
        return draws, self.banker_draws(banker, fifth if draws else None)


def _span(first: int, last: int) -> frozenset[int]:
    return frozenset(range(first, last + 1))


STANDARD = Tableau(
    player_draws_on=_span(0, 5),
    banker_draws_if_player_stood=_span(0, 5),
    banker_draws_against=(
        _span(0, 9),
        _span(0, 9),
        _span(0, 9),
        _span(0, 9) - {8},
        _span(2, 7),
        _span(4, 7),
        _span(6, 7),
        frozenset(),
    ),
)


def spell_numbers(numbers: Iterable[int]) -> str:
    """`0 to 5`, `6 or 7`, `0 to 7 or 9`, `nothing`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    if len(parts) < 2:
        return parts[0] if parts else "nothing"
    return f"{', '.join(parts[:-1])} or {parts[-1]}"
