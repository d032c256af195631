"""Hold one claimed number against the exact one, and keep the account."""

from collections.abc import Iterator
from fractions import Fraction

from odds.bets.bet import Bet
from odds.bets.selection import require_detail
from odds.errors import OddsError, quoted
from odds.game.shoe import Shoe
from odds.sheets.cells import Float, damage
from odds.sheets.columns import Ignored
from odds.sheets.sheet import is_blank, tidy
from odds.validate.figures.ambiguous import READINGS, settle_cell
from odds.validate.figures.claims import Claim, parse_claim
from odds.validate.figures.measures import (
    MEASURES,
    OF_OUTCOMES,
    Measure,
)
from odds.validate.figures.prices import cached_price
from odds.validate.figures.subjects import Subjects, UnknownBetError, on_line
from odds.validate.figures.table import Entry
from odds.validate.findings import ERROR, WARNING, Check, Finding, or_ignore

MAX_FIGURES = 100_000
MAX_SEARCHES = 100

# A finding's kind, severity and words.
_Found = tuple[str, str, str]


class Comparison:
    """Compares claims one at a time."""

    def __init__(self, shoe: Shoe, subjects: Subjects, ignored: Ignored) -> None:
        self.shoe, self.subjects, self.ignored = shoe, subjects, ignored
        self.checked = self.failed = self.unreadable = 0
        self.checks: list[Check] = []
        self.covered: dict[str, None] = {}

    def add(self, entry: Entry, place: str) -> None:
        names = filter(None, (entry.facts.bet, entry.keys.get("measure")))
        if any(map(self.ignored.covers, names)):
            return
        if len(self.checks) >= MAX_FIGURES:
            raise OddsError(f"there are over {MAX_FIGURES:,} figures. Split the file.")
        try:
            found = [*self._compare(entry)]
        except OddsError as error:
            self.unreadable += 1
            found = [("unreadable_figure", ERROR, f"not checked: {error}{_remedy(error, entry)}")]
        place = place[0].upper() + place[1:]
        about = dict.fromkeys([entry.facts.bet, entry.keys.get("measure"), entry.column])
        findings = (
            Finding(kind, severity, f"{place}: {words}", rows=(entry.row,))
            for kind, severity, words in found
        )
        self.checks.append(Check(", ".join(filter(None, [place, *about])), tuple(findings)))

    def _compare(self, entry: Entry) -> Iterator[_Found]:
        measure = self._measure(entry)
        shoe = Shoe.from_decks(entry.facts.decks) if entry.facts.decks else self.shoe
        bet = self._bet(entry, measure)
        require_detail(bet, shoe.stock.detail)
        priced = cached_price(bet, shoe.stock, self.subjects.game.tableau)
        if measure.of(priced) is None and is_blank(tidy(entry.value)):
            return  # NaN is the truth about the ways of an infinite shoe.
        claim = parse_claim(entry.value, measure, entry.facts.percents)
        true = claim.measure.of(priced)
        if true is None:
            raise OddsError(f"{bet.id} has no {measure.name} on the {shoe}. Remove the figure.")
        self.checked += 1
        self._note_assumptions(entry, claim, shoe)
        if not self._is_right(entry, claim, true):
            yield self._wrong(claim, true, bet, shoe)

    def _measure(self, entry: Entry) -> Measure:
        """The entry's measure, unless its row cannot be read."""
        if entry.complaint:
            raise OddsError(entry.complaint)
        for cause in filter(None, map(damage, entry.keys.values())):
            raise OddsError(f"{cause}.")
        measure = entry.facts.measure
        if measure and measure in READINGS:
            word, measure = measure.name, settle_cell(measure, tidy(entry.value))
            if measure:
                self.covered[f"The measure {word!r} was read as {measure.name}."] = None
        if measure is None:
            raise OddsError(
                f"unknown measure {quoted(entry.keys.get('measure', entry.column))}. Use: "
                f"{', '.join(m.name for m in MEASURES)}."
            )
        return measure

    def _bet(self, entry: Entry, measure: Measure) -> Bet:
        line = entry.keys.get("line") if measure in OF_OUTCOMES else None
        if line:
            return on_line(self.subjects.find(entry.facts.bet, "", as_outcome=False), line)
        return self.subjects.find(entry.facts.bet, entry.terms, measure in OF_OUTCOMES)

    def _note_assumptions(self, entry: Entry, claim: Claim, shoe: Shoe) -> None:
        assumed = "" if entry.facts.decks else ", which is assumed where the table names no shoe"
        self.covered[f"Figures for {shoe}{assumed}."] = None
        if claim.is_percent and not (entry.facts.percents or "%" in claim.text):
            self.covered["Numbers too large to be shares of 1 were read as percentages."] = None

    def _is_right(self, entry: Entry, claim: Claim, true: Fraction) -> bool:
        if claim._replace(float_error=Fraction()).matches(true):
            return True
        if claim.matches(true):
            self.covered["Binary floats, to within their own rounding."] = None
            return True
        shown = entry.value.shown if isinstance(entry.value, Float) else ""
        if not shown or not parse_claim(shown, claim.measure, claim.is_percent).matches(true):
            return False
        self.covered["Some cells are right only to the digits that their format shows."] = None
        return True

    def _wrong(self, claim: Claim, true: Fraction, bet: Bet, shoe: Shoe) -> _Found:
        from odds.validate.figures.causes import find_causes

        wrong = (
            f"the {claim.measure.name} of {bet.id} for {shoe} is {claim.spell(true)}, not "
            f"{claim.text}."
        )
        if claim.is_spreadsheet_cut(true):
            return "spreadsheet_cut", WARNING, f"{wrong} A spreadsheet has cut it to 15 digits."
        self.failed += 1
        if self.failed > MAX_SEARCHES:
            return "wrong_figure", ERROR, wrong
        if causes := find_causes(claim, bet, shoe, self.subjects.game.tableau):
            return "wrong_figure", ERROR, f"{wrong} Likely cause: {'; or '.join(causes)}."
        return "wrong_figure", ERROR, f"{wrong} No known mistake gives this figure."


def _remedy(error: OddsError, entry: Entry) -> str:
    if not isinstance(error, UnknownBetError):
        return ""
    advice = "Use an id from `odds bets`, or add its file with --bet"
    return f" {or_ignore(advice, entry.facts.bet) if entry.facts.bet else advice}."
