"""`odds.write_report`: a game's mathematics as one self-contained page."""

import os
import shlex
from base64 import b64encode
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path

from odds.analysis.compute import Odds, compute_game
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.pays import parse_commission, parse_net_pays, spell_pay
from odds.bets.selection import Selection
from odds.counting.count import DEFAULT_CUT, DEFAULT_TRIALS, count_game
from odds.counting.verdict import Simulation
from odds.errors import OddsError, require_extra
from odds.files.arguments import (
    BetNames,
    Commission,
    GameName,
    PayChanges,
    listed,
    select_game,
    select_shoe,
)
from odds.files.game_file import BetName
from odds.game.shoe import Shoe
from odds.game.tableau import STANDARD
from odds.numbers import DEFAULT_DIGITS, Number, check_digits, exact_text
from odds.output.markup import to_html
from odds.output.table import cell_text
from odds.output.writing import check_writable, write_text
from odds.risk.bands import BUDGET
from odds.version import VERSION
from odds.views import tables
from odds.views.rules import game_title, tableau_grid
from odds.views.simulation import method
from odds.views.terms import multiplier_terms


def write_report(
    out: str | os.PathLike[str],
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    meter: Number | None = None,
    players: Number | None = None,
    digits: int = DEFAULT_DIGITS,
    count: bool = False,
    cut: int | str | Iterable[int] = DEFAULT_CUT,
    trials: int | str = DEFAULT_TRIALS,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Path:
    """Write a game's math report as one web page, and return its path.

    Args:
        out: the file, ending in .html.
        shoe: a `Shoe`; by default the game's decks, or eight.
        game, bets, pays, commission, meter, players: the game, as for `compute`.
        digits: the decimals of a percentage.
        count: add each side bet's counting verdict.
        cut, trials, seed, jobs, progress: that simulation, as for `count`.

    >>> odds.write_report("tie.html", bets="tie").name
    'tie.html'
    """
    require_extra("full", "odds report", "jinja2", "matplotlib")
    from odds.publish.sections import why_not_counted

    check_digits(digits)
    check_writable(out)
    if Path(out).suffix.lower() not in (".html", ".htm"):
        raise OddsError(
            f"the report would replace {out}, which is not a web page. End the name in .html."
        )
    bets = listed(bets)
    selection = select_game(game, bets, pays, commission).at_meter(meter, players)
    shoe = select_shoe(shoe, selection.game)
    result = compute_game(shoe, selection)
    chosen = result.game
    words = _command(shoe, chosen, bets, pays, commission) + _meter_words(
        selection.game, meter, players
    )
    words += ["--digits", str(digits)] * (digits != DEFAULT_DIGITS)
    simulation = None
    side_bets = tuple(bet for bet in chosen.bets if not (bet.is_main or why_not_counted(bet)))
    if count and side_bets:
        simulation = count_game(
            shoe,
            Selection(chosen.with_bets(side_bets)),
            cut=cut,
            trials=trials,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
        if simulation.interrupted:
            raise KeyboardInterrupt
        cuts = ",".join(map(str, simulation.procedure.cuts))
        words += ["--count", "--cut", cuts, "--trials", str(simulation.trials), "--seed", str(seed)]
    elif count:
        words.append("--count")
    write_text(
        out, _page(result, simulation, count, shlex.join([*words, "--out", "report.html"]), digits)
    )
    return Path(out)


def _command(
    shoe: Shoe, game: Game, bets: Iterable[BetName], pays: PayChanges, commission: Commission
) -> list[str]:
    """The command line that gives these arguments."""
    words = ["odds", "report", *_shoe_words(shoe)]
    if game.source:
        words += ["--game", game.source]
    for bet in bets:
        words += ["--bet", bet.path if isinstance(bet, Bet) else os.fspath(bet)]
    for name, lines in (pays or {}).items():
        words += ["--pay", f"{name}={','.join(map(_pay_word, parse_net_pays(lines)))}"]
    if commission is not None:
        words += ["--commission", f"{exact_text(100 * parse_commission(commission))}%"]
    return words


def _meter_words(game: Game, meter: Number | None, players: Number | None) -> list[str]:
    words = []
    for priced in [bet.meter for bet in game.bets if bet.meter][:1]:
        words += ["--meter", exact_text(priced.amount)] * (meter is not None)
        words += ["--players", str(priced.players)] * (players is not None)
    return words


def _shoe_words(shoe: Shoe) -> list[str]:
    if shoe.decks or shoe.infinite:
        return ["--decks", str(shoe.decks or "inf")]
    return ["--shoe", ",".join(f"{label}={n}" for label, n in shoe.counts.items())]


def _pay_word(pay: Fraction) -> str:
    return spell_pay(pay) if pay < 0 else exact_text(pay)


def _page(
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
