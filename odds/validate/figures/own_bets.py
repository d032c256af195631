"""The tables that `odds` writes about the parts of a bet: its lines, and its effects of removal."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from odds.analysis.price_cache import cached_price
from odds.analysis.removal import bet_removal
from odds.bets.bet import Bet, plain_name
from odds.bets.pays import LOSE
from odds.bets.selection import require_detail
from odds.errors import Job, OddsError, quoted
from odds.game.shoe import finite_stock
from odds.numbers import parse_number
from odds.sheets.sheet import label_text
from odds.validate.figures.forms import CHANCES, Asked, Kind, measure
from odds.validate.figures.table import Exact
from odds.validate.figures.terms import has_fixed_lines, line_pay, other_pays

_cached_removal = lru_cache(maxsize=256)(bet_removal)


def at_pays(bet: Bet, stated: Mapping[int, Fraction]) -> Bet:
    """The bet with the pays that a table states, before any fee, in place of its own, by line."""
    if not stated:
        return bet
    pays = [stated.get(n, bet.nets(n).mean + bet.fee) for n in range(len(bet.line_names))]
    if pays.pop() != LOSE:
        raise OddsError(f"{bet.id} loses where no line matches. Correct that row's pay.")
    lines = (line._replace(pays=pay) for line, pay in zip(bet.lines, pays, strict=True))
    return replace(bet, lines=tuple(lines), commission=None)


def _stated_pays(bet: Bet, written: Mapping[int, str]) -> dict[int, Fraction]:
    """The pays that differ from the bet's, as far as one number on a line can replace them."""
    other = {n: text for n, text in written.items() if text and not _is_own_pay(bet, n, text)}
    if other and not has_fixed_lines(bet):
        raise other_pays(bet, next(iter(other.values())))
    return {number: line_pay(text) for number, text in other.items()}


def _is_own_pay(bet: Bet, number: int, text: str) -> bool:
    """Whether this is the line's pay in any words, or what that nets after a fee."""
    if text == bet.written_pays[number]:
        return True
    if number < len(bet.lines) and bet.lines[number].share:
        return plain_name(text) == plain_name(bet.written_pays[number])
    net = replace(bet, multiplied_by="").nets(number).mean
    with suppress(OddsError):
        if bet.fee and parse_number(text) in (net, net / bet.put_up):
            return True
    with suppress(OddsError):
        # A multiplied pay is given before its commission, which comes off the product.
        base = [bet.lines[number].pays] if bet.scope and number < len(bet.lines) else []
        return line_pay(text) in (net + bet.fee, *base)
    return False


def _bet(asked: Asked) -> Bet:
    bet = asked.subjects.find(asked.cells["bet"], "", as_outcome=False)
    require_detail(bet, asked.shoe.stock.detail)
    return bet


def _line(asked: Asked) -> Exact:
    bet = _bet(asked)
    numbers = _line_numbers(bet, asked)
    if "basis" not in asked.cells:  # Beside a basis, pays are mean nets, and so are figures.
        rows = zip(numbers, asked.table, strict=True)
        written = {n: row.get("pays", "") for n, row in rows if n is not None}
        bet = at_pays(bet, _stated_pays(bet, written))
    priced = cached_price(bet, asked.shoe.stock, asked.subjects.game.tableau)
    name = asked.cells["line"]
    number = next(n for row, n in zip(asked.table, numbers, strict=True) if row is asked.cells)
    if number is not None:
        lines, returned = [priced.lines[number]], None
    elif name.lower() == "total":
        lines, returned = list(priced.lines), -priced.house_edge
    elif name.lower() == "envy" and bet.meter:
        return Exact(f"{bet.id} ({name})", priced.envy_return if asked.figure == "return" else None)
    else:
        raise OddsError("{} has no line {}. {} lists them.", bet.id, quoted(name), Job("catalogue"))
    chance = sum((line.probability for line in lines), Fraction())
    values = {
        "ways": None if asked.shoe.infinite else Fraction(sum(line.ways or 0 for line in lines)),
        "pays": None if number is None else lines[0].pays,
        "return": lines[0].pays * chance if returned is None else returned,
    }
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
NETS = LINES._replace(
    keys=(*LINES.keys, "basis"), figures={**LINES.figures, "pays": measure("mean net pay", None)}
)
REMOVAL = Kind(
    "effects of removal, and the tags that they suggest",
    ("bet", "card"),
    {"effect": measure("effect of removal", None)}
    | dict.fromkeys(["tag", "suggested tag"], measure("suggested tag", None))
    | {"betting correlation": measure("betting correlation", None, is_root=True)},
    _removal,
    ("basis",),
)
