"""What a bet's figures are shares of, wherever that is not a stake on every coup."""

from collections.abc import Collection

from odds.bets.bet import Bet


def basis_notes(bets: Collection[Bet]) -> list[str]:
    """A sentence for each basis. It names its bets, unless it holds for all of them."""
    ids = {
        "Figures are per unit put up, which is stake plus fee": [b.id for b in bets if b.fee],
        "Figures are for a bet that was offered and taken": [b.id for b in bets if b.offer],
        "The edge includes envy": [b.id for b in bets if _gets_envy(b)],
    }
    return [
        f"{words}{'' if len(some) == len(bets) else ': ' + ', '.join(some)}."
        for words, some in ids.items()
        if some
    ]


def _gets_envy(bet: Bet) -> bool:
    return any(map(bet.envy_pays, range(len(bet.lines))))
