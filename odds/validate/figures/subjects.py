"""The bet that a figure is about: by its name, at the pays that the table states."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from html import unescape

from odds.bets.bet import Bet, Line, plain_name
from odds.bets.conditions import parse_condition
from odds.bets.game import Game
from odds.bets.pays import LOSE, parse_commission, parse_net_pay
from odds.errors import OddsError, located, quoted
from odds.files.arguments import known_bet
from odds.files.outcomes import outcome_bet
from odds.sheets.cells import damage, ratio_behind_time
from odds.validate.figures.words import simplified

_ANY_COUP = Line("any coup", parse_condition("True"), Fraction(1), True)
_EVERY_COUP = Bet("total", "Total", (_ANY_COUP,))
_COMMISSION = re.compile(r"(?i)[ ,(]*(?:less|minus|with|-)? ?([\d.]+%)(?: commission)?\)?")
_CHINESE = {
    "banker": "庄|庄家",
    "player": "闲|闲家",
    "tie": "和|和局|平局|打和",
    "banker-pair": "庄家?对子?",
    "player-pair": "闲家?对子?",
    "either-pair": "任[意一]对子?",
    "perfect-pair": "完美对子?",
    "banker-half-six": "免佣庄家?",
    "big": "大",
    "small": "小",
    "dragon7": "龙[7七]",
    "panda8": "熊猫[8八]",
    "tiger": "幸运[6六]|老虎",
    "lucky7": "幸运[7七]",
    "super-lucky7": "超级幸运[7七]",
    "super6": "超级[6六]",
    "big-tiger": "大老虎",
    "small-tiger": "小老虎",
    "tiger-pair": "老虎对子?",
    "tiger-tie": "老虎和局?",
    "dragon-bonus-banker": "庄家?龙宝",
    "dragon-bonus-player": "闲家?龙宝",
    "total": "总计|合计",
}


class UnknownBetError(OddsError):
    """A name that neither the game nor the catalogue has."""


class Subjects:
    """The bets of a game, and of the catalogue, by the names that tables give them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._known: dict[str, Bet | None] = {}

    def knows(self, name: str) -> bool:
        """Whether `name` is a bet's, with or without a remark in brackets."""
        return bool(self.named(name) or self.named(_parts(name)[0]))

    def find(self, name: str, terms: str, as_outcome: bool) -> Bet:
        """`terms` are any stated pays and commission, which a name may also give in brackets.

        With `as_outcome`, `banker` is any Banker win, whatever it pays.
        """
        bare, remark = _parts(name)
        if as_outcome and (outcome := _outcome(_english_name(bare), remark)):
            return outcome
        bet = self.named(name)
        if bet is None and (bet := self.named(bare)):
            bet = _on_terms(bet, remark)
        if bet is None:
            raise UnknownBetError(f"unknown bet {quoted(name)}.")
        return bet if as_outcome else _on_terms(bet, terms)

    def pays_so(self, name: str, terms: str) -> bool:
        """Whether `terms` only repeat what the bet pays anyway."""
        with suppress(OddsError):
            return self.find(name, terms, False).net_pays == self.find(name, "", False).net_pays
        return False

    def named(self, name: str) -> Bet | None:
        """The bet of just this name, which Markdown may have escaped."""
        if name not in self._known:
            self._known[name] = known_bet(unescape(name), self.game) or (
                None if name.isascii() else known_bet(_english_name(name), self.game)
            )
        return self._known[name]


def on_line(bet: Bet, name: str) -> Bet:
    """A bet that wins just where this line of `bet` is the one that settles it."""
    same = str if name in bet.line_names else plain_name  # `margin > 4` is not `margin < 4`
    wanted = [same(line) == same(name) for line in bet.line_names]
    if not any(wanted):
        raise OddsError(f"{bet.id} has no line {quoted(name)}. `odds bets {bet.id}` lists them.")
    lines = (
        line._replace(pays=Fraction(1) if wins else LOSE, winning=wins)
        for line, wins in zip((*bet.lines, _ANY_COUP), wanted, strict=True)
    )
    return replace(bet, id=f"{bet.id} ({name})", lines=tuple(lines), commission=None)


def line_pay(text: str) -> Fraction:
    """The net pay in `1 to 1, less 5%`, `push` or `lose`."""
    with located(f"the pay {quoted(text)}"):
        commission = _COMMISSION.search(text := _in_english(text))
        bare = _COMMISSION.sub("", text)
        pay = LOSE if bare == "-1" else parse_net_pay(bare)
        return pay * (1 - parse_commission(commission[1])) if commission and pay > 0 else pay


def _parts(name: str) -> tuple[str, str]:
    bare, _, remark = name.removesuffix(")").partition(" (" if name.isascii() else "(")
    return bare.strip(), remark


def _outcome(name: str, remark: str) -> Bet | None:
    if name.lower() == "total" and not remark:
        return _EVERY_COUP
    with suppress(OddsError):
        if not re.search("ties|和", remark):
            return outcome_bet(re.sub(r"(?i) wins?$", "", name))
    return None


def _english_name(name: str) -> str:
    bare = re.sub(r"^[押买買]|[赢胜]$| ", "", simplified(name))
    return next((id for id, pattern in _CHINESE.items() if re.fullmatch(pattern, bare)), name)


def _in_english(terms: str) -> str:
    """Terms as `parse_net_pay` reads them, unless a spreadsheet has spoilt them."""
    if cause := damage(terms):
        raise OddsError(f"{cause}.")
    if ratio := ratio_behind_time(terms):
        raise OddsError(
            f"a spreadsheet has turned {ratio} into a time. Write {ratio.replace(':', ' to ')}."
        )
    return re.sub(r"([\d.]+) ?赔 ?([\d.]+)", r"\2:\1", simplified(terms))


def _on_terms(bet: Bet, terms: str) -> Bet:
    """The bet at `8 to 1`, `12 / 20 to 1`, `1:1 (5% commission)` or the like."""
    if terms == bet.pays_text:
        return bet
    with located(f"the terms {quoted(terms)}"):
        terms = _in_english(terms)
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
