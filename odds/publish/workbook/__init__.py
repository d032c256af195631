"""The math report as a workbook with working formulas."""

from odds.output.grid import cell_text
from odds.progress import Progress
from odds.publish.report_data import ReportData
from odds.publish.workbook.bet_sheet import BetSheet
from odds.publish.workbook.counts import Counts
from odds.publish.workbook.factors import Factors
from odds.publish.workbook.front import rules_page, stamp, summary_page
from odds.publish.workbook.names import cell_prefixes, sheet_names
from odds.publish.workbook.xlsx import to_xlsx


def render(data: ReportData, progress: Progress) -> bytes:
    """The workbook. Counting each bet is a step of `progress`, and the file is the last."""
    result = data.odds
    steps, counts = len(result.bets) + 1, {}
    for done, (key, priced) in enumerate(result.bets.items()):
        progress(done, steps)
        counts[key] = Counts(priced.bet, result.shoe, result.game.tableau)
    factors = Factors(
        (priced.bet.require_multipliers(), case.shape)
        for key, priced in result.bets.items()
        for case in counts[key].cases
        if priced.bet.scope
    )
    names, prefixes = sheet_names(list(counts)), cell_prefixes(list(counts))
    sheets = [
        BetSheet(priced, counts[key], factors, names[key], prefixes[key])
        for key, priced in result.bets.items()
    ]
    pages = [summary_page(data, sheets), rules_page(data), *(sheet.page for sheet in sheets)]
    pages += [factors.page()] if factors.shapes else []
    properties = {"title": cell_text(data.title), "author": data.authorship.get("author", "")}
    content = to_xlsx(pages, data.digits, properties, stamp(data))
    progress(steps, steps)
    return content
