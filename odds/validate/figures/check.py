"""`odds.validate_figures`: hold each claimed number against the exact one."""

from collections.abc import Iterator
from dataclasses import dataclass

from odds.bets.game import Game
from odds.bets.selection import require_detail
from odds.errors import OddsError, quoted
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, select_game
from odds.game.shoe import Shoe, as_shoe
from odds.sheets.reading import open_sheets
from odds.sheets.sheet import Sheet
from odds.sheets.text import Source, source_name
from odds.validate.figures.causes import cached_price, find_causes
from odds.validate.figures.claims import parse_claim
from odds.validate.figures.measures import MEASURES, PROBABILITY, WAYS, find_measure
from odds.validate.figures.subjects import find_bet
from odds.validate.figures.table import Entry, find_table
from odds.validate.findings import ERROR, WARNING, Finding, Report

MAX_FIGURES = 100_000
# Each search for a cause can take a second.
MAX_SEARCHES = 100


@dataclass(frozen=True, repr=False)
class FiguresReport(Report):
    """`checked` counts the figures that were compared, and `failed` the wrong ones among them."""

    checked: int
    failed: int
    unreadable: int


class _Checker:
    """Compares claims one at a time, and keeps the account."""

    def __init__(self, shoe: Shoe, game: Game) -> None:
        self.shoe, self.game = shoe, game
        self.checked = self.failed = self.unreadable = 0
        self.findings: list[Finding] = []
        self.covered: list[str] = []
        self.gaps: list[str] = []

    def read(self, sheet: Sheet) -> None:
        table = find_table(sheet)
        if table is None:
            self.gaps.append(
                f"The table at {sheet.place(sheet.head[0][0])}, which has no known headings."
            )
            return
        if table.unread:
            self.gaps.append(f"The columns {', '.join(table.unread)}.")
        for entry in table.entries():
            if self.checked + self.unreadable >= MAX_FIGURES:
                raise OddsError(f"there are over {MAX_FIGURES:,} figures. Split the file.")
            place = sheet.place(entry.row)
            try:
                found = [*self._compare(entry)]
            except OddsError as error:
                self.unreadable += 1
                found = [("unreadable_figure", ERROR, f"not checked: {error}")]
            for kind, severity, words in found:
                self.findings.append(
                    Finding(
                        kind, severity, f"{place[0].upper()}{place[1:]}: {words}", rows=(entry.row,)
                    )
                )

    def _compare(self, entry: Entry) -> Iterator[tuple[str, str, str]]:
        if not (entry.measure or entry.value):
            raise OddsError(
                "its cells do not line up with the headings. Put quotes around a number "
                "with commas."
            )
        named = find_measure(entry.measure)
        if named is None:
            raise OddsError(
                f"unknown measure {quoted(entry.measure)}. Use: "
                f"{', '.join(m.name for m in MEASURES)}."
            )
        claim = parse_claim(entry.value, *named)
        shoe = Shoe.from_decks(entry.decks) if entry.decks else self.shoe
        game = self.game
        bet = find_bet(entry.bet, entry.terms, game, claim.measure in (WAYS, PROBABILITY))
        require_detail(bet, shoe.stock.detail)
        true = claim.measure.of(cached_price(bet, shoe.stock, game.tableau))
        if true is None:
            raise OddsError(
                f"{bet.id} has no {claim.measure.name} on the {shoe}. Remove the figure."
            )
        self.checked += 1
        assumed = "" if entry.decks else ", which is assumed where the table names no shoe"
        self.covered.append(f"Figures for {shoe}{assumed}.")
        if claim.is_percent and not (named[1] or claim.text.endswith("%")):
            self.covered.append("Numbers too large to be shares of 1 were read as percentages.")
        if claim.matches(true):
            return
        wrong = (
            f"the {claim.measure.name} of {bet.id} for {shoe} is {claim.spell(true)}, not "
            f"{claim.text}."
        )
        if claim.is_spreadsheet_cut(true):
            yield "spreadsheet_cut", WARNING, f"{wrong} A spreadsheet has cut it to 15 digits."
            return
        self.failed += 1
        if self.failed > MAX_SEARCHES:
            self.gaps.append(f"The causes of wrong figures after the first {MAX_SEARCHES}.")
            yield "wrong_figure", ERROR, wrong
        elif causes := find_causes(claim, bet, shoe, game.tableau):
            yield "wrong_figure", ERROR, f"{wrong} Likely cause: {'; or '.join(causes)}."
        else:
            yield "wrong_figure", ERROR, f"{wrong} No known mistake gives this figure."


def validate_figures(
    file: Source,
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
) -> FiguresReport:
    """Hold each number of a table against the exact one.

    Args:
        file: a path, "-" for standard input, or an open file.
        shoe: the `Shoe` to assume where the table names none; eight decks by default.
        game, bets, pays, commission: the game, as for `compute`.

    >>> from io import StringIO
    >>> odds.validate_figures(StringIO("bet,house edge\\nBanker,1.06%")).passed
    True
    """
    checker = _Checker(as_shoe(shoe), select_game(game, bets, pays, commission).game)
    with open_sheets(file) as sheets:
        for sheet in sheets:
            checker.read(sheet)
        if checker.findings and not checker.checked:
            raise OddsError(f"no figure could be checked. {checker.findings[0].message}")
        if not checker.checked:
            raise OddsError(
                "no figures were found. Use the headings decks,bet,measure,value, or decks, bet "
                "and a column for each measure, such as house edge."
            )
    return FiguresReport(
        source_name(file),
        tuple(checker.findings),
        (
            "Each figure, against the exact value rounded to its printed digits.",
            *dict.fromkeys(checker.covered),
        ),
        (
            *dict.fromkeys(checker.gaps),
            "Pays: a bet is priced as its row states, or else by --pay, --game or the catalogue.",
        ),
        checker.checked,
        checker.failed,
        checker.unreadable,
    )
