"""The tables that `odds` writes about the parts of a bet: its lines, and its effects of removal."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from odds.analysis.removal import bet_removal
from odds.bets.bet import Bet, plain_name
from odds.bets.pays import LOSE
from odds.bets.selection import require_detail
from odds.errors import OddsError, quoted
from odds.game.shoe import finite_stock
from odds.sheets.sheet import label_text
from odds.validate.figures.measures import HOUSE_EDGE, PROBABILITY
from odds.validate.figures.own_kinds import CHANCES, Asked, Kind, measure
from odds.validate.figures.prices import cached_price
from odds.validate.figures.subjects import line_pay
from odds.validate.figures.table import Exact

_cached_removal = lru_cache(maxsize=256)(bet_removal)


def at_pays(bet: Bet, stated: Mapping[int, Fraction]) -> Bet:
    """The bet with the net pays that a table states in place of its own, by line number."""
    if not stated:
        return bet
    if bet.unfixed or bet.fee:
        raise OddsError(f"these are not the pays of {bet.id}. Give a bet file that has them.")
    pays = [stated.get(number, pay) for number, pay in enumerate(bet.net_pays)]
    if pays.pop() != LOSE:
        raise OddsError(f"{bet.id} loses where no line matches. Correct that row's pay.")
    lines = (line._replace(pays=pay) for line, pay in zip(bet.lines, pays, strict=True))
    return replace(bet, lines=tuple(lines), commission=None)


def _bet(asked: Asked) -> Bet:
    bet = asked.subjects.find(asked.cells["bet"], "", as_outcome=False)
    require_detail(bet, asked.shoe.stock.detail)
    return bet


def _line(asked: Asked) -> Exact:
    bet = _bet(asked)
    numbers = _line_numbers(bet, asked)
    stated = {
        number: line_pay(row["pays"])
        for row, number in zip(asked.table, numbers, strict=True)
        if number is not None and row.get("pays", "") not in ("", bet.written_pays[number])
    }
    priced = cached_price(at_pays(bet, stated), asked.shoe.stock, asked.subjects.game.tableau)
    name = asked.cells["line"]
    number = next(n for row, n in zip(asked.table, numbers, strict=True) if row is asked.cells)
    if number is None and name.lower() != "total":
        raise OddsError(f"{bet.id} has no line {quoted(name)}. `odds bets {bet.id}` lists them.")
    lines = priced.lines if number is None else [priced.lines[number]]
    values = {
        "ways": None if asked.shoe.infinite else Fraction(sum(line.ways or 0 for line in lines)),
        "return": -priced.house_edge if number is None else lines[0].pays * lines[0].probability,
    }
    chance = sum((line.probability for line in lines), Fraction())
    return Exact(f"{bet.id} ({name})", values.get(asked.figure, chance))


def _line_numbers(bet: Bet, asked: Asked) -> list[int | None]:
    """The line of each row. Lines that share a name are taken in order."""
    left = dict(enumerate(map(plain_name, bet.line_names)))
    numbers = []
    for row in asked.table:
        number = next((n for n, name in left.items() if name == plain_name(row["line"])), None)
        left = {n: name for n, name in left.items() if n != number}
        numbers.append(number)
    return numbers


def _offer(asked: Asked) -> Exact:
    bet = _bet(asked)
    totals = " against ".join(label_text(asked.cells[key]) for key in OFFERS.keys[1:])
    for offer in cached_price(bet, asked.shoe.stock, asked.subjects.game.tableau).offers:
        if totals == f"{offer.player_total} against {offer.banker_total}":
            is_edge = asked.figure == "house edge"
            return Exact(
                f"{bet.id} on {totals}", offer.house_edge if is_edge else offer.probability
            )
    raise OddsError(f"{bet.id} is not offered on {quoted(totals)}. Correct the totals.")


def _removal(asked: Asked) -> Exact:
    bet, stock = _bet(asked), finite_stock(asked.shoe, "effects of removal")
    found = _cached_removal(bet, stock, asked.subjects.game.tableau)
    if asked.figure == "betting correlation":
        return Exact(bet.id, found.squared_correlation)
    by_card = {**found.effects, **found.card_effects} if asked.figure == "effect" else found.tags
    card = label_text(asked.cells["card"])
    if card not in by_card:
        raise OddsError(f"{bet.id} has no {asked.figure} for {quoted(card)}. Use 0, A or 2 to 9.")
    value = by_card[card]
    return Exact(f"a card {card} for {bet.id}", None if value is None else Fraction(value))


LINES = Kind(
    "the lines of a bet, each with its part of the expected win",
    ("bet", "line", "return"),
    CHANCES | {"return": measure("return", None)},
    _line,
    ("pays",),
)
OFFERS = Kind(
    "the offers of a bet",
    ("bet", "player shows", "banker shows"),
    {"of all coups": PROBABILITY, "house edge": HOUSE_EDGE},
    _offer,
    ("favours",),
)
REMOVAL = Kind(
    "effects of removal, and the tags that `odds removal` suggests",
    ("bet", "card"),
    {"effect": measure("effect of removal", None)}
    | dict.fromkeys(["tag", "suggested tag"], measure("suggested tag", None))
    | {"betting correlation": measure("betting correlation", None, is_root=True)},
    _removal,
)
