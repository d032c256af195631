"""The math report as one self-contained web page."""

from base64 import b64encode

from odds.analysis.compute import Odds
from odds.counting.verdict import Simulation
from odds.game.tableau import STANDARD
from odds.output.markup import to_html
from odds.output.table import cell_text
from odds.risk.bands import BUDGET
from odds.version import VERSION
from odds.views import tables
from odds.views.rules import game_title, tableau_grid
from odds.views.simulation import method
from odds.views.terms import multiplier_terms


def page(
    result: Odds, simulation: Simulation | None, count: bool, command: str, digits: int
) -> str:
    import jinja2
    from markupsafe import Markup

    from odds.publish.plots import picture
    from odds.publish.sections import bet_parts, count_part
    from odds.publish.together import together_tables

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("odds.publish", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # `to_html` escapes every cell itself.
    environment.filters["tables"] = lambda found: Markup(to_html(found))
    environment.filters["svg"] = lambda drawing: b64encode(picture([[drawing]], "svg")).decode()
    environment.filters["text"] = cell_text
    shoe, game = result.shoe, result.game
    verdicts = simulation.bets if simulation else {}
    sections = []
    for key, bet in result.bets.items():
        parts = bet_parts(bet, shoe, game.tableau, digits)
        if count and not bet.bet.is_main:
            parts.append(count_part(bet.bet, verdicts.get(key), digits))
        sections.append((bet, parts))
    return environment.get_template("report.html").render(
        title=game.name or (game.bets[0].name if len(game.bets) == 1 else "Baccarat"),
        shoe=shoe,
        game=game_title(game),
        rules=game,
        multipliers=game.multipliers and multiplier_terms(game.multipliers),
        summary=tables(result, digits)[:3],  # The rest are about one bet, and stand in its section.
        tableau=[tableau_grid(game.tableau, "Drawing rules")],
        standard=game.tableau == STANDARD,
        bets=sections,
        together=together_tables(shoe, game, digits),
        simulation=simulation and method(simulation),
        budget=BUDGET,
        version=VERSION,
        command=command,
    )
