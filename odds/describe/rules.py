"""The shoe and the rules, as the heading of a result and its JSON give them."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from odds.bets.bet import Bet
from odds.bets.catalogue import catalogue_bet
from odds.bets.game import Game
from odds.describe.fields import fields, plain
from odds.describe.terms import multiplier_terms
from odds.distribution import Distribution
from odds.errors import OddsError, plural
from odds.game.cards import Card
from odds.game.shoe import Shoe
from odds.game.tableau import LOWEST_NATURAL, STANDARD, Tableau, spell_numbers
from odds.numbers import exact_text
from odds.output.table import Json, Table

_UNNAMED = "standard baccarat"


def describe(shoe: Shoe, game: Game) -> list[str]:
    """What a reader must know about the shoe and the rules, beyond the shoe's size."""
    return [*shoe_notes(shoe), *rule_notes(game)]


def shoe_notes(shoe: Shoe) -> list[str]:
    """The cards of a shoe that its size does not describe."""
    if shoe.decks or shoe.infinite:
        return []
    return ["Cards: " + " ".join(f"{label}={n}" for label, n in shoe.counts.items() if n)]


def rule_notes(game: Game) -> list[str]:
    """A line for the game, then one for each change to the tableau or to a bet's pays."""
    return [
        f"Game: {game_title(game)}",
        *(f"Changed deal: {_printed(card)}" for card in game.tableau.printed),
        *([multiplier_terms(game.multipliers)] if game.multipliers else ()),
        *_meter_notes(game),
        *(f"Changed draw: {cells}." for cells in _changed_cells(game.tableau)),
        *(
            f"Changed pay: {bet.id} pays {bet.pays_text} (usually {usual.pays_text})."
            for bet, usual in _changed_pays(game)
        ),
    ]


def changed_rule_notes(game: Game) -> list[str]:
    """`rule_notes`, or none for the default rules."""
    return [] if is_default(game) else rule_notes(game)


def _printed(card: Card) -> str:
    return f"Player's first card is a printed {card}, which does not come from the shoe."


def _meter_notes(game: Game) -> Iterator[str]:
    for bet in game.bets:
        if meter := bet.meter:
            table = plural(meter.players, "player")
            yield f"Meter: {bet.id} at {exact_text(meter.amount)}, with {table}."


def rules_document(game: Game) -> Json:
    """What JSON holds under `rules`. Only changes are in `tableau` and `pays`."""
    return {
        "game": game.name or None,
        "tableau": None if game.tableau == STANDARD else plain(game.tableau),
        "pays": {bet.id: plain(bet.winning_pays) for bet, _ in _changed_pays(game)},
        **_money_documents(game),
    }


def _money_documents(game: Game) -> Json:
    """The multiplier cards and the meters, of a game that has any."""
    cards = game.multipliers._asdict() if game.multipliers else {}
    found = {
        "multipliers": {
            key: {str(value): str(p) for value, p in chances.items()}
            for key, chances in cards.items()
        },
        "meters": {
            bet.id: fields(bet.meter, "amount", "players") for bet in game.bets if bet.meter
        },
    }
    return {key: part for key, part in found.items() if part}


def game_title(game: Game) -> str:
    """`EZ Baccarat`, or `House rules, with a changed tableau and changed pays`."""
    changes = {
        "a printed card": game.tableau.printed,
        "a changed tableau": any(_changed_cells(game.tableau)),
        "changed pays": _changed_pays(game),
    }
    changed = " and ".join(words for words, is_so in changes.items() if is_so)
    return (game.name or _UNNAMED) + (changed and f", with {changed}")


def is_default(game: Game) -> bool:
    """Whether these are the rules of a call that names no game and changes nothing."""
    return not any(rules_document(game).values())


def _changed_pays(game: Game) -> list[tuple[Bet, Bet]]:
    pairs = ((bet, _usual(bet, game)) for bet in game.bets)
    return [(bet, usual) for bet, usual in pairs if _wins(bet) != _wins(usual)]


def _wins(bet: Bet) -> list[Distribution]:
    """What each winning line nets. A multiplied pay is tried at two factors, which fix it."""
    factors = map(Fraction, (1, 2) if bet.scope else (1,))
    return [bet.nets_times(n, {times: Fraction(1)}) for times in factors for n in bet.winning_lines]


def _usual(bet: Bet, game: Game) -> Bet:
    """The catalogue's bet of this id, or else the bet as its own file has it."""
    with suppress(OddsError):
        if (listed := catalogue_bet(bet.id)).id == bet.id:
            return listed
    return next((written for written in game.as_written if written.id == bet.id), bet)


def _changed_cells(tableau: Tableau) -> Iterator[str]:
    rows = [
        ("Player {} on {}", tableau.player_draws_on, STANDARD.player_draws_on),
        (
            "Banker {} on {} if Player stood",
            tableau.banker_draws_if_player_stood,
            STANDARD.banker_draws_if_player_stood,
        ),
        *(
            (f"Banker {{}} on {total} against a third card of {{}}", thirds, usual)
            for total, (thirds, usual) in enumerate(
                zip(tableau.banker_draws_against, STANDARD.banker_draws_against, strict=True)
            )
        ),
    ]
    for words, draws, usual in rows:
        for verb, cells in (("draws", draws - usual), ("stands", usual - draws)):
            if cells:
                yield words.format(verb, spell_numbers(cells))


def tableau_grid(tableau: Tableau, title: str = "Tableau") -> Table:
    """The rules as a rule card prints them."""
    thirds = [None, *range(10)]
    rows = [
        [total, *("D" if tableau.banker_draws(total, third) else "S" for third in thirds)]
        for total in range(LOWEST_NATURAL)
    ]
    notes = [
        *map(_printed, tableau.printed),
        "If either hand's first two cards total 8 or 9, nobody draws. Otherwise Player draws "
        f"on {spell_numbers(tableau.player_draws_on)}.",
        "Banker then draws (D) or stands (S) by the row of its total, and by the column of "
        "the value of Player's third card.",
    ]
    return Table(title, ["Banker's total", "Player stood", *map(str, range(10))], rows, notes)
