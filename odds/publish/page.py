"""The math report as one self-contained web page."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import jinja2
from markupsafe import Markup

from odds.analysis.pricing import PricedBet
from odds.describe.pay_table import TotalLabel
from odds.describe.rules import game_title, tableau_grid
from odds.describe.terms import multiplier_terms
from odds.game.tableau import STANDARD
from odds.output.grid import Grid, cell_text
from odds.output.markup import to_html
from odds.output.seal import sealed
from odds.output.table import Table
from odds.progress import Progress
from odds.publish.report_data import ReportData
from odds.publish.sections import SectionPart, bet_parts, count_part
from odds.publish.summary import summary_tables
from odds.publish.together import together_tables
from odds.risk.bands import BUDGET
from odds.version import VERSION
from odds.views import plots
from odds.views.simulation import method

_MARGIN_CHARACTERS = 80


def render(data: ReportData, progress: Progress) -> bytes:
    """The page. Each bet is a step of `progress`, and the bets together are the last."""
    result, digits = data.odds, data.digits
    shoe, game, simulation = result.shoe, result.game, data.simulation
    steps = len(result.bets) + 1
    progress(0, steps)
    template = _environment(digits).get_template("report.html")
    page = template.render(
        title=data.title,
        authorship=data.authorship,
        shoe=shoe,
        game=game_title(game),
        rules=game,
        multipliers=game.multipliers and multiplier_terms(game.multipliers),
        summary=summary_tables(result, digits),
        tableau=[tableau_grid(game.tableau, "Drawing rules")],
        standard=game.tableau == STANDARD,
        sections=_sections(data, lambda done: progress(done, steps)),
        together=lambda: together_tables(shoe, game),
        simulation=simulation and " ".join([method(simulation), *simulation.warnings]),
        budget=BUDGET,
        version=VERSION,
        command=data.command("report.html"),
        files=data.files,
    )
    progress(steps, steps)
    return sealed(page.encode(), "html")


def _sections(
    data: ReportData, done: Callable[[int], None]
) -> Iterator[tuple[PricedBet, list[SectionPart]]]:
    """Each is worked out as the template comes to it, so that progress counts its plots too."""
    result, digits = data.odds, data.digits
    verdicts = data.simulation.bets if data.simulation else {}
    for number, bet in enumerate(result.bets.values(), start=1):
        parts = bet_parts(bet, result.shoe, result.game.tableau, digits)
        if data.counting and not bet.bet.is_main:
            parts.append(count_part(bet.bet, verdicts.get(bet.id), digits))
        yield bet, parts
        done(number)


def _environment(digits: int) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("odds.publish", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        tables=partial(_html, digits), svg=_svg, text=cell_text, css=_css_text
    )
    return environment


def _html(digits: int, found: Sequence[Table]) -> Markup:
    # `to_html` escapes every cell itself.
    return Markup("\n".join(_styled(table.grid(digits)) for table in found))


def _styled(table: Grid) -> str:
    """The table, with classes for its totals, its long fractions and what favours the bettor."""
    kinds = ["table"]
    if table.rows and isinstance(table.rows[-1][0], TotalLabel):
        kinds.append("totalled")
    if "Exact" in table.columns[-1:]:
        kinds.append("exact")
    if "Favours" in table.columns[-1:]:
        kinds.append("favours")
        rows = [[*row, cell_text(mark).replace("**", "")] for *row, mark in table.rows]
        table = table._replace(rows=rows)
    return to_html([table]).replace('"table"', f'"{" ".join(kinds)}"', 1)


def _css_text(text: str) -> Markup:
    """The inside of a CSS string, which nothing in `text` can end."""
    shown = cell_text(text)
    shown = shown if len(shown) <= _MARGIN_CHARACTERS else f"{shown[:_MARGIN_CHARACTERS]}…"
    return Markup("".join(c if c.isalnum() else f"\\{ord(c):x} " for c in shown))


def _svg(drawing: plots.Drawing) -> str:
    return b64encode(plots.picture([[drawing]], "svg")).decode()
