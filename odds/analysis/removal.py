"""`odds.removal`: how a bet's expected win moves when one card leaves the shoe."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import sqrt

from odds.analysis.tags import by_label, squared_correlation, suggest_tags
from odds.bets.bet import Bet
from odds.bets.expressions import Expression
from odds.bets.game import Game
from odds.errors import OddsError
from odds.files.arguments import (
    BetNames,
    Commission,
    GameName,
    PayChanges,
    select_game,
    select_shoe,
)
from odds.game.cards import SUITS, VALUE_LABELS, Card, Detail
from odds.game.shoe import MIN_CARDS, Shoe, Stock, detail_remedy, finite_stock
from odds.game.tableau import Tableau
from odds.result import Result
from odds.ways.lines import LineCounter


@dataclass(frozen=True)
class BetRemoval:
    """One bet's effects of removal, from the bettor's side. A card that is not there has None.

    `effects` goes by value: that of a card picked at random among those of the value.
    `card_effects` goes by rank or by card, if the bet tells those apart.
    """

    house_edge: Fraction
    effects: Mapping[str, Fraction | None]
    card_effects: Mapping[str, Fraction | None]
    tags: Mapping[str, int]
    squared_correlation: Fraction

    @property
    def betting_correlation(self) -> float:
        return sqrt(self.squared_correlation)


@dataclass(frozen=True, repr=False)
class Removal(Result):
    """What `removal` returns."""

    shoe: Shoe
    bets: Mapping[str, BetRemoval]
    warnings: tuple[str, ...]
    game: Game


def removal(
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
) -> Removal:
    """Exact effects of removal, with a balanced count that follows them.

    Args:
        shoe: a finite `Shoe`; by default the game's decks, or eight.
        game, bets, pays, commission: the game, as for `compute`.

    >>> odds.removal(bets="dragon7").bets["dragon7"].effects["9"] > 0
    True
    """
    chosen = select_game(game, bets, pays, commission)
    shoe = select_shoe(shoe, chosen.game)
    stock = finite_stock(shoe, "effects of removal")
    chosen = chosen.within(stock.detail, detail_remedy(shoe))
    effects = {bet.id: bet_removal(bet, stock, chosen.game.tableau) for bet in chosen.game.bets}
    return Removal(shoe, effects, chosen.notes, chosen.game)


def bet_removal(bet: Bet, stock: Stock, tableau: Tableau) -> BetRemoval:
    """`removal`, for one bet."""
    if stock.size <= MIN_CARDS:
        raise OddsError(f"removing a card would leave too few for a coup. Give over {MIN_CARDS}.")
    stock = stock.blurred(bet.needs)
    counter = LineCounter(bet, tableau)
    edge = -bet.distribution(counter.ways(stock)).mean
    held = stock.by_kind()
    symmetric = _suits_are_alike(bet, stock)

    @cache
    def effect_of(card: Card) -> Fraction:
        return edge + bet.distribution(counter.ways(stock.without([card]))).mean

    # Where the suits are alike, one card of a rank stands for all four.
    by_card = {
        card: effect_of(card._replace(suit=SUITS[0]) if symmetric else card)
        for card, count in held.items()
        if count
    }
    counts = stock.blurred(Detail.VALUES).counts
    by_value = [Fraction()] * 10
    for card, effect in by_card.items():
        by_value[card.value] += effect * held[card] / counts[card.value]
    tags = suggest_tags(by_value, counts)
    return BetRemoval(
        house_edge=edge,
        effects={label: by_value[v] if counts[v] else None for v, label in enumerate(VALUE_LABELS)},
        card_effects={str(card): by_card.get(card) for card in held if bet.needs > Detail.VALUES},
        tags=by_label(tags),
        squared_correlation=squared_correlation(tags, by_value, counts),
    )


def _suits_are_alike(bet: Bet, stock: Stock) -> bool:
    """Whether neither the bet nor the shoe favours a suit."""
    held = stock.by_kind()
    return (
        stock.detail == Detail.SUITS
        and not _names_a_suit(bet)
        and all(count == held[card._replace(suit=SUITS[0])] for card, count in held.items())
    )


def _names_a_suit(bet: Bet) -> bool:
    def texts(expression: Expression) -> set[object]:
        if isinstance(expression, tuple | frozenset):
            return set().union(*map(texts, expression))
        return {expression}

    return not texts(tuple(line.when.expression for line in bet.lines)).isdisjoint(
        [*SUITS, "red", "black"]
    )
