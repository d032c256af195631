"""`odds.play`: deal one coup from given cards, and explain it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from odds.bets.bet import Bet
from odds.bets.selection import Selection
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, select_game
from odds.game.cards import Card, Cards, parse_cards, spell, total
from odds.game.coup import Coup, deal, explain_banker, explain_player
from odds.game.tableau import Tableau
from odds.result import Result
from odds.ways.question import LineFinder


@dataclass(frozen=True, repr=False)
class Play(Result):
    """What `play` returns. `payouts` are net wins per unit staked."""

    player: tuple[str, ...]
    banker: tuple[str, ...]
    player_total: int
    banker_total: int
    winner: str
    unused: tuple[str, ...]
    steps: tuple[str, ...]
    payouts: Mapping[str, Fraction]
    warnings: tuple[str, ...]
    lines: Mapping[str, str]  # the name of the line that each bet pays on


def play(
    cards: Cards,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
) -> Play:
    """Deal one coup, explain each draw, and settle the bets.

    Args:
        cards: text or a list, dealt from the top: Player, Banker, Player, Banker, then any thirds.
        game, bets, pays, commission: the game, as for `compute`.

    >>> odds.play("K J 5 6 8 8").winner
    'banker'
    """
    chosen = select_game(game, bets, pays, commission)
    given = parse_cards(cards)
    coup = deal(given, chosen.game.tableau)
    unused = given[len(coup.by_slot()) :]
    lines, notes = _settle(chosen, coup)
    return Play(
        player=tuple(map(str, coup.player)),
        banker=tuple(map(str, coup.banker)),
        player_total=total(coup.player),
        banker_total=total(coup.banker),
        winner=coup.winner,
        unused=tuple(map(str, unused)),
        steps=tuple(_steps(coup, chosen.game.tableau, unused)),
        payouts={bet.id: bet.net_pays[line] for bet, line in lines.items()},
        warnings=notes,
        lines={bet.id: bet.line_names[line] for bet, line in lines.items()},
    )


def _settle(chosen: Selection, coup: Coup) -> tuple[dict[Bet, int], tuple[str, ...]]:
    """The line of each bet that these cards show enough to settle, and notes on the others."""
    game = chosen.game
    lines = {bet: line for bet in game.bets if (line := LineFinder(bet).line(coup)) is not None}
    unsettled = chosen._replace(game=game.with_bets(bet for bet in game.bets if bet not in lines))
    return lines, unsettled.within(min(card.detail for card in coup.by_slot().values())).notes


def _steps(coup: Coup, tableau: Tableau, unused: tuple[Card, ...]) -> list[str]:
    hands = {"Player": coup.player, "Banker": coup.banker}
    steps = [
        f"{side} is dealt {spell(hand[:2])}: {total(hand[:2])}." for side, hand in hands.items()
    ]
    if coup.has_natural:
        steps.append("A two-card 8 or 9 is a natural, so nobody draws.")
    else:
        for rule, hand in zip((explain_player, explain_banker), hands.values(), strict=True):
            drawn = f": {hand[2]} makes {total(hand)}" if len(hand) > 2 else ""
            steps.append(f"{rule(coup, tableau)}{drawn}.")
    steps.append(coup.ending.result + ".")
    if unused:
        steps.append(f"Not dealt: {spell(unused)}. A coup that used more cards would be illegal.")
    return steps
