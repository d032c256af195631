"""The built-in bets, which are the TOML files in `catalogue/`."""

import os
from collections.abc import Mapping
from functools import cache

from odds.bets.bet import Bet, goes_by
from odds.bets.bet_file import parse_bets, toml_text
from odds.errors import Job, Message, OddsError, did_you_mean, quoted

_FOLDER = os.path.join(os.path.dirname(__file__), "catalogue")


@cache
def _file_ids() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in os.listdir(_FOLDER) if ".toml" in name)


@cache
def _read(file_id: str) -> tuple[Bet, ...]:
    name = f"{file_id}.toml"
    return parse_bets(toml_text(os.path.join(_FOLDER, name)), file_id, name)


@cache
def all_bets() -> Mapping[str, Bet]:
    """Every built-in bet, by id."""
    return {bet.id: bet for file_id in _file_ids() for bet in _read(file_id)}


def catalogue_bet(name: str) -> Bet:
    """The built-in bet with this id or name."""
    if name in _file_ids() and _read(name)[0].id == name:
        return _read(name)[0]
    for bet in all_bets().values():
        if goes_by(bet, name):
            return bet
    hint = did_you_mean(
        name, all_bets(), Message("{} lists them, and a bet file ends in .toml.", Job("catalogue"))
    )
    raise OddsError("unknown bet {}. {}", quoted(name), hint)
