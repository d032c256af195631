"""Tables with a row for each offer of a bet that is made during the coup."""

from collections.abc import Iterator
from functools import partial

from odds.analysis.price_cache import cached_price
from odds.bets.game import Game
from odds.bets.selection import require_detail
from odds.errors import OddsError, quoted
from odds.sheets.sheet import label_text
from odds.validate.figures.forms import Asked, Kind
from odds.validate.figures.measures import EXPECTED_VALUE, HOUSE_EDGE, PROBABILITY, RTP
from odds.validate.figures.table import Exact

_SHOWS = ("player shows", "banker shows")
# These headings mean an offer only in a game that has some.
_OTHER_KEYS = (("player total", "banker total"), ("player", "banker"))
_FIGURES = (
    dict.fromkeys(["house edge", "edge"], HOUSE_EDGE)
    | dict.fromkeys(["expected value", "ev"], EXPECTED_VALUE)
    | {"rtp": RTP, "of all coups": PROBABILITY}
)


def offer_kinds(game: Game) -> Iterator[Kind]:
    """Under any headings but ours, a `probability` could be the chance of winning."""
    yield _kind(_SHOWS)._replace(figures=_FIGURES | {"probability": PROBABILITY})
    if any(bet.offer for bet in game.bets):
        yield from map(_kind, _OTHER_KEYS)


def _kind(keys: tuple[str, str]) -> Kind:
    reading = "the offers of a bet, each with its chance on any one coup"
    return Kind(reading, keys, _FIGURES, partial(_offer, keys), ("bet", "pays", "favours", "basis"))


def _offer(keys: tuple[str, str], asked: Asked) -> Exact:
    """A row that names no bet is for the one that the game offers on its totals."""
    subjects, named = asked.subjects, asked.cells.get("bet")
    totals = " against ".join(label_text(asked.cells[key]) for key in keys)
    bets = [subjects.find(named, "", as_outcome=False)] if named else subjects.game.bets
    for bet in bets if named else ():
        require_detail(bet, asked.shoe.stock.detail)
    found = [
        (bet.id, place)
        for bet in bets
        if bet.offer
        for place, offer in enumerate(
            cached_price(bet, asked.shoe.stock, subjects.game.tableau).offers
        )
        if totals == f"{offer.player_total} against {offer.banker_total}"
    ]
    if not found:
        nothing = f"{bets[0].id} is not" if named else "no bet of the game is"
        raise OddsError(f"{nothing} offered on {quoted(totals)}. Correct the totals.")
    if len(found) > 1:
        raise OddsError(f"several bets are offered on {totals}. Add a column of bets.")
    bet_id, place = found[0]
    bet = subjects.find(named or bet_id, asked.cells.get("pays", ""), as_outcome=False)
    offer = cached_price(bet, asked.shoe.stock, subjects.game.tableau).offers[place]
    edge = offer.house_edge
    values = {HOUSE_EDGE: edge, EXPECTED_VALUE: -edge, RTP: 1 - edge}
    measure = _FIGURES.get(asked.figure, PROBABILITY)
    return Exact(f"{bet.id} on {totals}", values.get(measure, offer.probability))
