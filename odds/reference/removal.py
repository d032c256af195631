"""Effects of removal, and the counts that follow them."""

from collections.abc import Iterator, Sequence
from functools import partial

from odds.analysis.pricing import each_offered
from odds.analysis.removal import BetRemoval, bet_removal
from odds.game.cards import VALUE_LABELS
from odds.game.shoe import Shoe, finite_stock
from odds.output.table import Cell, Table, percent, root
from odds.reference.basis import with_basis
from odds.reference.cells import decks_cell, grids
from odds.reference.pricing import known_to, require_bets
from odds.reference.subject import (
    CATALOGUE_DECKS,
    Subject,
    Topic,
    bet_names,
    shoe_name,
    shoes_name,
)

_NOTES = (
    "An effect is the change in the bettor's expected win when one such card leaves the shoe. "
    "Card 0 is a ten or a court card.",
    "The tags are a balanced count. Its betting correlation is how closely it follows the effects.",
)


def removal(subject: Subject) -> Topic:
    asked = subject.shoes_or(CATALOGUE_DECKS)
    shoes = [shoe for shoe in asked if not shoe.infinite]
    stocks = [finite_stock(shoe, "effects of removal") for shoe in shoes or asked]
    chosen, by_id = known_to(shoes, subject.selection), []
    for stock in stocks:
        work = partial(bet_removal, stock=stock, tableau=chosen.game.tableau)
        effects, chosen = each_offered(chosen, work)
        by_id.append(effects)
    game, warnings = chosen.game, chosen.notes
    require_bets(game, warnings)
    if len(shoes) < len(asked):
        warnings += ("The infinite shoe is left out: it never changes.",)
    by_shoe = [[effects[bet.id] for bet in game.bets] for effects in by_id]
    rows: list[list[Cell]] = [
        [
            decks_cell(shoe),
            bet.id,
            label,
            None if effect is None else percent(effect, 8),
            effect,
            found.tags[label],
            root(found.squared_correlation, 4),
        ]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet, found in zip(game.bets, bets, strict=True)
        for label, effect in found.effects.items()
    ]

    def layout(digits: int) -> list[Table]:
        return [
            page
            for shoe, bets in zip(shoes, by_shoe, strict=True)
            for page in _pages(shoe, bet_names(game.bets), bets, digits)
        ]

    columns = ["decks", "bet", "card", "effect", "exact effect"]
    columns += ["suggested tag", "betting correlation"]
    bets = "" if subject.picks_bets else " on the core bets"
    title = f"Effects of removal{bets}, for {shoes_name(shoes)}"
    table = Table(title, columns, rows, [*_NOTES, *warnings])
    return Topic(with_basis(table, game), layout, game, shoes)


def _pages(
    shoe: Shoe, names: Sequence[str], bets: Sequence[BetRemoval], digits: int
) -> Iterator[Table]:
    effects = {
        name: [None if e is None else percent(e, digits + 2) for e in bet.effects.values()]
        for name, bet in zip(names, bets, strict=True)
    }
    yield from grids(f"Effect of removal, {shoe_name(shoe)}", "Card", VALUE_LABELS, effects)
    rows: list[list[Cell]] = [
        [name, *bet.tags.values(), root(bet.squared_correlation, 3)]
        for name, bet in zip(names, bets, strict=True)
    ]
    columns = ["Bet", *VALUE_LABELS, "Betting correlation"]
    yield Table(f"Suggested tags, {shoe_name(shoe)}", columns, rows)
