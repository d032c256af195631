"""The settings that every screen shares, as the library's arguments."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypedDict

import odds
from bridge.wording import FieldError, field


class Table(TypedDict):
    """As the page's fields hold them. An empty one keeps its default."""

    game: str
    decks: str
    bets: list[str]
    pays: dict[str, list[str]]
    commission: str


def fresh_shoe(decks: str) -> odds.Shoe:
    with field("decks"):
        return odds.Shoe.from_decks(decks)


@lru_cache(maxsize=16)
def game_with(name: str, *added: str) -> odds.Game:
    """Added bets join the game's own, so that one with no price is left out with a note."""
    with field("game"):
        game = odds.load_game(name or None)
    with field("bets"):
        more = [bet for id in added for bet in odds.catalogue(id).values()]
        own = {bet.id for bet in game.bets}
        return game.with_bets([*game.bets, *(bet for bet in more if bet.id not in own)])


def rules(table: Table) -> dict[str, Any]:
    """The keywords `game`, `pays` and `commission`. Each is tried alone, to place its error."""
    game = game_with(table["game"], *table["bets"])
    commission = table["commission"].strip()
    # The field is labelled as a percentage, and a phone's number pad has no % key.
    share = commission.removesuffix("%") + "%" if commission else None
    if share:
        with field("commission"):
            odds.load_game(game, commission=share)
    return {"game": game, "pays": _pays(game, table["pays"]), "commission": share}


def _pays(game: odds.Game, typed: Mapping[str, list[str]]) -> dict[str, list[str]]:
    usual = {bet.id: [pay for _, pay in bet.pays] for bet in game.bets if bet.id in typed}
    pays = {}
    for id, lines in typed.items():
        if len(lines) != len(usual.get(id, ())):
            raise FieldError("pays", f"The pays of {id} do not fit this game. Reset the pays.")
        if any(map(str.strip, lines)):
            pays[id] = [new.strip() or old for new, old in zip(lines, usual[id], strict=True)]
            with field(f"pay.{id}"):
                odds.load_game(game, pays={id: pays[id]})
    return pays
