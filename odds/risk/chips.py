"""What promotional chips are worth on a bet, exactly, per unit of face value."""

from dataclasses import dataclass
from fractions import Fraction

from odds.distribution import Distribution
from odds.numbers import exact_text


@dataclass(frozen=True)
class ChipValues:
    """A value that the bet does not have is None, and `note` then says why.

    A chip is played again after a push, except for `free_bet_lost_on_push`. A dead chip is also
    kept after a win. `house_edge_after_rolling` is per coup, and None if no commission was given.
    """

    free_bet: Fraction | None = None
    free_bet_lost_on_push: Fraction | None = None
    match_play: Fraction | None = None
    dead_chip: Fraction | None = None
    coups_per_dead_chip: Fraction | None = None
    break_even_rolling_commission: Fraction | None = None
    house_edge_after_rolling: Fraction | None = None
    note: str | None = None


def chip_values(bet: Distribution, rolling: Fraction | None = None) -> ChipValues:
    """The values for `bet`, the net of one unit. `rolling` is the share repaid on chips lost.

    >>> chip_values(Distribution({-1: 5, 0: 1, 1: 4})).dead_chip
    Fraction(4, 5)
    """
    for net in bet:
        if net < 0 and net != -1:
            return ChipValues(
                note=f"It can lose {exact_text(-net)} of a unit stake, "
                "and a chip is either kept or lost whole."
            )
    loss, decided = bet.get(-1, Fraction(0)), 1 - bet.get(0, Fraction(0))
    winnings = bet.mean + loss
    note = None
    if not decided:
        note = "It always pushes, so a chip that is kept on a push is never settled."
    elif not loss:
        note = "It never loses, so a dead chip is never used up."
    return ChipValues(
        free_bet=winnings / decided if decided else None,
        free_bet_lost_on_push=winnings,
        match_play=(2 * winnings - loss) / decided if decided else None,
        dead_chip=winnings / loss if loss else None,
        coups_per_dead_chip=1 / loss if loss else None,
        break_even_rolling_commission=1 - winnings / loss if loss else None,
        house_edge_after_rolling=None if rolling is None else -bet.mean - rolling * loss,
        note=note,
    )
