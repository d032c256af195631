"""The bet that a figure is about: by its name, at the pays that the table states."""

import re
from contextlib import suppress
from fractions import Fraction
from html import unescape

from odds.bets.arguments import known_bet
from odds.bets.bet import Bet, plain_name
from odds.bets.conditions import parse_condition
from odds.bets.game import Game
from odds.bets.line import Line
from odds.bets.outcomes import outcome_bet
from odds.bets.pays import LOSE
from odds.bets.printed import missing_suit, reads_a_missing_suit
from odds.errors import Job, OddsError, quoted
from odds.validate.figures.terms import on_terms
from odds.validate.figures.words import simplified

_ANY_COUP = Line("any coup", parse_condition("True"), Fraction(1), True)
_EVERY_COUP = Bet("total", "Total", (_ANY_COUP,))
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


class BetsByName:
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
            bet = on_terms(bet, remark)
        if bet is None:
            raise UnknownBetError(f"unknown bet {quoted(name)}.")
        if reads_a_missing_suit(bet, self.game.tableau):
            raise OddsError(f"{bet.id} {missing_suit(self.game.tableau)}")
        return bet if as_outcome else on_terms(bet, terms)

    def usual_name(self, label: str) -> str | None:
        """The id that means just what a label does, or else the label, if all of it is known."""
        outcome, bet = _outcome(_english_name(label), ""), self.named(label)
        name = outcome.id if outcome else bet.id if bet else ""
        if name and self.named(name) == bet:
            return name
        with suppress(OddsError):
            if not (outcome or bet):
                self.find(label, "", as_outcome=False)  # Any remark in brackets must be its terms.
            return label
        return None

    def pays_so(self, name: str, terms: str) -> bool:
        """Whether `terms` only repeat what the bet pays anyway."""
        with suppress(OddsError):
            stated, own = (self.find(name, text, False) for text in (terms, ""))
            return (stated.winning_pays, stated.fee) == (own.winning_pays, own.fee)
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
        raise OddsError("{} has no line {}. {} lists them.", bet.id, quoted(name), Job("catalogue"))
    lines = (
        Line(line.name, line.when, Fraction(1) if wins else LOSE, wins)
        for line, wins in zip((*bet.lines, _ANY_COUP), wanted, strict=True)
    )
    return Bet(f"{bet.id} ({name})", bet.name, tuple(lines), offer=bet.offer)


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
