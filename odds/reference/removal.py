"""Effects of removal, and the counts that follow them."""

from collections.abc import Iterator, Sequence
from functools import partial

from odds.analysis.pricing import each_offered
from odds.analysis.removal import BetRemoval, bet_removal
from odds.describe.pay_table import EFFECT
from odds.game.cards import VALUE_LABELS
from odds.game.shoe import Shoe, finite_stock
from odds.output.table import ROOT, SHARE, Column, Headings, Table
from odds.reference.pricing import known_to, require_bets
from odds.reference.subject import CATALOGUE_DECKS, TableSubject, bet_names, shoe_name, shoes_name
from odds.reference.table import ReferenceTable, decks_cell, pages_across, twins, with_basis

_NOTES = (
    "An effect is the change in the bettor's expected win when one such card leaves the shoe. "
    "Card 0 is a ten or a court card.",
    "The tags are a balanced count. Its betting correlation is how closely it follows the effects.",
)


def removal(subject: TableSubject) -> ReferenceTable:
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
    rows = [
        [
            decks_cell(shoe),
            bet.id,
            label,
            effect,
            effect,
            found.tags[label],
            found.squared_correlation,
        ]
        for shoe, bets in zip(shoes, by_shoe, strict=True)
        for bet, found in zip(game.bets, bets, strict=True)
        for label, effect in found.effects.items()
    ]

    def pages() -> list[Table]:
        return [
            page
            for shoe, bets in zip(shoes, by_shoe, strict=True)
            for page in _pages(shoe, bet_names(game.bets), bets)
        ]

    keys = ["decks", "bet", "card"]
    columns: Headings = [*keys, *twins("effect", SHARE.to(8))]
    columns += ["suggested tag", Column("betting correlation", ROOT.to(4))]
    bets = "" if subject.picks_bets else " on the core bets"
    title = f"Effects of removal{bets}, for {shoes_name(shoes)}"
    table = Table(title, columns, rows, [*_NOTES, *warnings])
    return ReferenceTable(with_basis(table, game), pages, game, shoes)


def _pages(shoe: Shoe, names: Sequence[str], bets: Sequence[BetRemoval]) -> Iterator[Table]:
    named = list(zip(names, bets, strict=True))
    effects = {Column(name, EFFECT): list(bet.effects.values()) for name, bet in named}
    yield from pages_across(f"Effect of removal, {shoe_name(shoe)}", "Card", VALUE_LABELS, effects)
    rows = [[name, *bet.tags.values(), bet.squared_correlation] for name, bet in named]
    columns: Headings = ["Bet", *VALUE_LABELS, Column("Betting correlation", ROOT.to(3))]
    yield Table(f"Suggested tags, {shoe_name(shoe)}", columns, rows)
