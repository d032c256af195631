"""Check what a log says was paid."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from odds.bets.expressions import winner_knowledge
from odds.errors import OddsError, argument, plural, quoted
from odds.game.cards import parse_cards
from odds.game.coup import Coup
from odds.numbers import decimal_text
from odds.sheets.sheet import is_blank, tidy
from odds.sheets.written import decimal_marks, parse_money
from odds.validate.findings import ERROR, ROWS_KEPT, Finding, spell_rows
from odds.validate.log.layout import Layout, Wager
from odds.validate.log.notation import Notation
from odds.validate.payouts import FLOAT_NOISE, PayoutCheck
from odds.ways.question import LineFinder

CENT = Fraction(1, 100)
BASES = {
    "net": "the net win: a loss is minus the stake",
    "gross": "all that is returned, stake included: a loss is 0",
    "winnings": "the winnings alone: a loss or a push is 0",
}
# For a log without cards: a coup with each winner, on which only the winner is read.
_STAND_INS = {
    winner: Coup(parse_cards(player), parse_cards(banker))
    for winner, player, banker in (
        ("player", "9 K", "K Q"),
        ("banker", "K Q", "9 K"),
        ("tie", "9 K", "9 Q"),
    )
}

# The finder, the line that pays, the stake and the payout.
Settled = tuple[LineFinder, int, Fraction, Fraction]

_money = lru_cache(maxsize=4096)(parse_money)


def _due(basis: str, pays: Fraction, stake: Fraction) -> Fraction:
    return stake * {"net": pays, "gross": pays + 1, "winnings": max(pays, Fraction())}[basis]


@lru_cache(maxsize=4096)
def _is_right(due: Fraction, payout: Fraction) -> bool:
    """A due that is not whole cents may be rounded to them, either way."""
    error = abs(due - payout)
    is_rounded = error < CENT and due % CENT and not payout % CENT and abs(due) >= CENT
    return bool(is_rounded) or error <= FLOAT_NOISE * min(abs(float(due)), 1000)


class WagerCheck:
    """Checks each wager of each row, and adds up the money."""

    def __init__(self, payouts: PayoutCheck[int], notation: Notation) -> None:
        self.payouts, self.notation = payouts, notation
        self.wagers: list[Wager] = []
        self.basis, self.marks = "net", ""
        self.checked = 0
        self.skipped: Counter[str] = Counter()
        self.underpaid = self.overpaid = Fraction()

    def use(self, layout: Layout) -> None:
        """Take a sheet's wagers, and its decimal mark."""
        self.wagers = layout.wagers
        columns = (layout.columns[n] for wager in self.wagers for n in (wager.stake, wager.payout))
        self.marks = decimal_marks(cell for column in columns for cell in column.cells)

    def settle_basis(self, rows: Iterable[tuple[list[str], Coup | str]]) -> None:
        """Tell from the first rows what the payout column means. Losses tell most."""
        losses: Counter[bool] = Counter()
        wins: Counter[str] = Counter()
        for cells, shown in rows:
            try:
                settled = self._settled(cells, shown, Counter())
            except OddsError:  # It is listed as unreadable when its turn comes.
                continue
            for finder, line, stake, payout in settled:
                pays = finder.bet.net_pays[line]
                if pays < 0 and payout <= 0:
                    losses[payout < 0] += 1
                elif pays >= 0:
                    wins.update(
                        b for b in ("gross", "winnings") if _is_right(_due(b, pays, stake), payout)
                    )
        if self.notation.payout:
            self.basis = self.notation.payout
        elif losses[False] > losses[True]:
            self.basis = "winnings" if wins["winnings"] > wins["gross"] else "gross"
        elif not losses and wins["gross"] > wins["winnings"]:
            raise OddsError(
                "the payouts seem to include the stake, and no loss shows whether they should. "
                f"Say so with {argument('notation', {'payout': 'gross'})}, or payout=net."
            )
        else:
            self.basis = "net"

    def _settled(self, cells: list[str], shown: Coup | str, skipped: Counter[str]) -> list[Settled]:
        settled = []
        for wager in self.wagers:
            name = wager.bet if isinstance(wager.bet, str) else tidy(cells[wager.bet])
            if is_blank(tidy(cells[wager.stake])) and is_blank(tidy(cells[wager.payout])):
                continue
            finder = self.payouts.finder(name) or self.payouts.finder(
                self.notation.winner(name) or ""
            )
            stake = _money(cells[wager.stake], self.marks)
            payout = (
                Fraction()
                if is_blank(tidy(cells[wager.payout]))
                else _money(cells[wager.payout], self.marks)
            )
            if stake < 0 or (not stake and payout):
                raise OddsError("a payout has no stake above 0")
            line = _line(finder, shown) if finder else None
            if finder is None and stake:
                skipped[
                    f"on {quoted(name)}, which is no known bet"
                    if len(skipped) < 20
                    else "on other unknown bets"
                ] += 1
            elif finder and line is None:
                skipped[
                    f"on {finder.bet.id}, which needs more than the log shows of the cards"
                ] += 1
            elif finder and line is not None and stake:
                settled.append((finder, line, stake, payout))
        return settled

    def check(self, row: int, cells: list[str], shown: Coup | str) -> bool:
        """Whether the row's payouts are right for its coup, or for its winner if that is all."""
        right = True
        for finder, line, stake, payout in self._settled(cells, shown, self.skipped):
            self.checked += 1
            pays = finder.bet.net_pays[line]
            due = _due(self.basis, pays, stake)
            if not _is_right(due, payout):
                right, owed = False, due - payout
                self.underpaid += max(owed, Fraction())
                self.overpaid += max(-owed, Fraction())
                paid = pays - owed / stake + (self.basis == "winnings" and pays < 0)
                coup, words = (
                    (_STAND_INS[shown], f"A {shown} result")
                    if isinstance(shown, str)
                    else (shown, "")
                )
                self.payouts.record(finder, line, coup, float(paid), row, owed, words)
        return right

    def findings(self) -> list[Finding]:
        findings = []
        for cause in self.payouts.causes():
            rows = sorted(cause.places)[:ROWS_KEPT]
            money = (
                f"{decimal_text(abs(cause.owed), 2)} "
                f"{'is owed to bettors' if cause.owed >= 0 else 'was overpaid'}"
            )
            message = (
                f"{cause.words}, in {plural(cause.count, 'payout')}; {money}: "
                f"{spell_rows(rows, cause.count)}. Row {cause.places[0]}: {cause.example}."
            )
            findings.append(Finding("wrong_payout", ERROR, message, cause.count, tuple(rows)))
        return findings


def _line(finder: LineFinder, shown: Coup | str) -> int | None:
    if isinstance(shown, Coup):
        return finder.line(shown)
    question = finder.question(finder.start.conditions, winner_knowledge(shown))
    return question.line if question.settled else None
