"""`odds.write_report`: a game's mathematics as one self-contained page."""

import os
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path

from odds.analysis.compute import compute_game
from odds.bets.selection import Selection
from odds.counting.count import DEFAULT_CUT, DEFAULT_TRIALS, count_game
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
from odds.game.shoe import Shoe
from odds.numbers import DEFAULT_DIGITS, Number, check_digits
from odds.output.writing import check_writable, write_text
from odds.publish.command import command_words, meter_words
from odds.publish.page import page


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
    words = command_words(shoe, chosen, bets, pays, commission) + meter_words(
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
        out, page(result, simulation, count, shlex.join([*words, "--out", "report.html"]), digits)
    )
    return Path(out)
