"""What the page knows before its engine has loaded. The build runs this."""

import json

import odds
from bridge import prices
from bridge.printed import Json
from bridge.table import Table, game_with, usual_pays
from odds.files.bet_file import bet_to_toml
from odds.files.game_file import game_ids
from odds.logs.layout import ROLES as LOG_ROLES
from odds.risk.plan import AT_LIMIT, IF_SHORT
from odds.risk.streaks import SIDES, TIES
from odds.risk.systems import SYSTEM_NAMES
from odds.validate.figures.headings import ROLES as FIGURE_ROLES
from odds.validate.figures.measures import MEASURES
from odds.validate.figures.options import key_of

FIRST_TABLE = Table(game="", decks="8", bets=[], pays={}, commission="")


def _bet(bet: odds.Bet) -> Json:
    names = (bet.line_names[line] for line in bet.winning_lines)
    return {
        "id": bet.id,
        "name": bet.name,
        "standsFor": bet.stands_for,
        "lines": [{"name": n, "pays": p} for n, p in zip(names, usual_pays(bet), strict=True)],
        "toml": bet_to_toml(bet),
    }


def _game(id: str) -> Json:
    game = game_with(id)
    return {"id": id, "name": game.name or "Core bets", "bets": list(map(_bet, game.bets))}


def built() -> Json:
    systems = [name.partition(":") for name in SYSTEM_NAMES]
    return {
        "version": odds.__version__,
        "games": [_game(id) for id in ("", *game_ids())],
        "catalogue": list(map(_bet, odds.catalogue().values())),
        "choices": {
            "system": [name for name, _, _ in systems],
            "at_limit": AT_LIMIT,
            "if_short": IF_SHORT,
            "streak_side": SIDES,
            "streak_ties": TIES,
        },
        "steps": {name: steps for name, _, steps in systems if steps},
        "roles": {"log": LOG_ROLES, "figures": [*FIGURE_ROLES, *map(key_of, MEASURES)]},
        "first": {"table": FIRST_TABLE, "prices": prices.answer(FIRST_TABLE)},
    }


if __name__ == "__main__":
    print(json.dumps(built()))
