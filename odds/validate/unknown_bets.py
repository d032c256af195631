"""What to say of a bet that an engine or a log names, and that is not known here."""

from collections.abc import Iterable

from odds.bets.catalogue import all_bets
from odds.bets.game_file import owning_game
from odds.errors import Argument, Message, did_you_mean
from odds.validate.findings import Unchecked, or_ignore


def unknown_bet(what: str, name: str, likely: Iterable[str]) -> Unchecked:
    """`likely` are the ids to suggest ahead of the catalogue's."""
    if game := owning_game(name):
        return Unchecked(
            what,
            f"it belongs to the game {game}",
            or_ignore(Message("Use {}", Argument("game", game)), name),
        )
    hint = did_you_mean(name, likely, "") or did_you_mean(name, all_bets(), "")
    remedy = Message("{}Correct the name, add it with {}", hint and f"{hint} ", Argument("bets"))
    return Unchecked(what, "no such bet is known", or_ignore(remedy, name))
