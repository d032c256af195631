"""The bet that a figure is about: by its name, at the pays that the table states."""

import re
from contextlib import suppress
from fractions import Fraction

from odds.bets.bet import Bet, Line
from odds.bets.conditions import parse_condition
from odds.bets.game import Game
from odds.bets.pays import parse_commission, parse_net_pay
from odds.errors import OddsError, located, quoted
from odds.files.arguments import known_bet
from odds.files.outcomes import outcome_bet

_EVERY_COUP = Bet("total", "Total", (Line("any coup", parse_condition("True"), Fraction(1), True),))
_COMMISSION = re.compile(r"(?i)[ ,(]*(?:less|minus|with|-)? ?([\d.]+%)(?: commission)?\)?")


def find_bet(name: str, terms: str, game: Game, as_outcome: bool) -> Bet:
    """`terms` are any stated pays and commission, which a name may also give in brackets.

    `as_outcome` is for ways and probabilities, where `banker` is any Banker win, whatever it pays.
    """
    bare, _, remark = name.removesuffix(")").partition(" (")
    if as_outcome and name.lower() == "total":
        return _EVERY_COUP
    with suppress(OddsError):
        if as_outcome and "ties" not in remark:
            return outcome_bet(re.sub(r"(?i) wins?$", "", bare))
    bet = known_bet(name, game)
    if bet is None and (bet := known_bet(bare, game)):
        bet = _on_terms(bet, remark)
    if bet is None:
        raise OddsError(
            f"unknown bet {quoted(name)}. Use an id from `odds bets`, or add its file with --bet."
        )
    return bet if as_outcome else _on_terms(bet, terms)


def _on_terms(bet: Bet, terms: str) -> Bet:
    """The bet at `8 to 1`, `12 / 20 to 1`, `1:1 (5% commission)` or the like."""
    with located(f"the terms {quoted(terms)}"):
        if commission := _COMMISSION.search(terms):
            bet = bet.with_commission(parse_commission(commission[1]))
        text = re.sub(r"(?i)even( money|s)?", "1:1", _COMMISSION.sub("", terms)).strip(" -")
        if not text:
            return bet
        *others, last = re.split(r" / |, ", re.sub(r"(?<=\d)-(to-)?(?=\d)", ":", text))
        unit = re.sub(r"^[\d.]+", "", last)
        pays = [pay + unit if re.fullmatch(r"[\d.]+", pay) else pay for pay in others]
        net_pays = tuple(map(parse_net_pay, [*pays, last]))
        # A table may give Banker as even money, and the commission elsewhere.
        is_gross = net_pays == bet.with_commission(Fraction()).winning_pays
        return bet if is_gross else bet.with_pays(net_pays)
