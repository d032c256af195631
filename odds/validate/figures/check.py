"""`odds.validate_figures`: hold each claimed number against the exact one."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain

from odds.bets.arguments import (
    BetNames,
    Commission,
    GameName,
    PayChanges,
    select_game,
    select_shoe,
)
from odds.bets.game import Game
from odds.errors import Argument, Message, OddsError, located, plural
from odds.game.shoe import Shoe
from odds.numbers import Number
from odds.sheets.columns import Ignored
from odds.sheets.flat import Fields
from odds.sheets.json_stream import MAX_VALUE_CHARACTERS
from odds.sheets.reading import open_sheets
from odds.sheets.sheet import Sheet
from odds.sheets.text import Source, check_encoding, decoded, is_frame, open_bytes, source_name
from odds.validate.figures.blocks import Blocks
from odds.validate.figures.comparison import MAX_SEARCHES, Comparison
from odds.validate.figures.known_forms import OwnTable
from odds.validate.figures.our_sheets import but_workings, implied_bet, unfolded, with_pays_joined
from odds.validate.figures.results import is_result, result_entries, result_fields
from odds.validate.figures.roles import GivenColumns
from odds.validate.figures.stated_rules import Stated, mismatches
from odds.validate.figures.subjects import Subjects
from odds.validate.figures.table import ClaimTable, Reading
from odds.validate.findings import Finding, Report, Unchecked


@dataclass(frozen=True, repr=False)
class FiguresReport(Report):
    """`checked` counts the figures that were compared, and `failed` the wrong ones among them."""

    checked: int
    failed: int
    unreadable: int


def validate_figures(
    file: Source,
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    meter: Number | None = None,
    players: Number | None = None,
    columns: Mapping[str, str | int] | None = None,
    ignore: str | Iterable[str] | None = None,
    strict: bool = True,
    encoding: str | None = None,
) -> FiguresReport:
    """Hold each number of a table against the exact one.

    Args:
        file: a path, "-" for standard input, an open file, or a DataFrame.
        shoe: the `Shoe` to assume where the table names none; the game's decks, or eight.
        game, bets, pays, commission, meter, players: the game, as for `compute`.
        columns: the heading or number of the column for a role or a measure: {"rtp": "Return"}.
        ignore: columns, bets, measures or tables to set aside unchecked.
        strict: if False, an incomplete check counts as passed.
        encoding: the file's encoding, if it is not Unicode.

    >>> from io import StringIO
    >>> odds.validate_figures(StringIO("bet,house edge\\nBanker,1.06%")).verdict
    'passed'
    """
    selection = select_game(game, bets, pays, commission).at_meter(meter, players)
    reading = Reading(GivenColumns(columns), Ignored(ignore))
    check_encoding(encoding)
    with _opened(file, encoding) as (found, stated):
        if game is None and not selection.named and (named := stated.built_in):
            selection = select_game(named, None, pays, commission)
            reading.readings.append(f"The game is the one that the file names, {named}.")
        subjects = Subjects(selection.game)
        comparison = Comparison(select_shoe(shoe, selection.game), reading.ignored)
        if isinstance(found, dict):
            for entry in result_entries(found, subjects, reading):
                comparison.add(entry, entry.column, subjects)
        else:
            only_bet = selection.named[0] if len(selection.named) == 1 else ""
            sheets = map(with_pays_joined, but_workings(found, reading.workings))
            for table in (table for sheet in sheets for table in unfolded(sheet)):
                _check_sheet(table, subjects, only_bet, reading, comparison)
            reading.given.require_found()
            _require_its_rules(stated, selection.game, comparison)
        findings = tuple(finding for check in comparison.checks for finding in check.findings)
        if not comparison.checked:
            raise OddsError(_why_nothing(findings, reading, comparison))
    return FiguresReport(
        "the summary of " * bool(reading.workings) + source_name(file),
        findings,
        (
            "Each figure, against the exact value rounded to its printed digits.",
            *comparison.covered,
            *_bases(selection.game),
            *dict.fromkeys(reading.readings),
        ),
        tuple(_not_checked(reading, comparison)),
        comparison.checked,
        comparison.failed,
        comparison.unreadable,
        unchecked=tuple(_unchecked(reading, comparison)),
        checks=tuple(comparison.checks),
        strict=strict,
        game=selection.game,
    )


def _require_its_rules(stated: Stated, game: Game, comparison: Comparison) -> None:
    """Figures that are for other rules are not shown to be wrong by these."""
    if comparison.failed or comparison.unreadable:
        for mismatch in mismatches(stated, game, comparison.shoe):
            raise OddsError("it says that its figures are for {}.", mismatch)


def _bases(game: Game) -> Iterator[str]:
    if any(bet.fee for bet in game.bets):
        yield "A bet with a fee, per unit put up, which is stake plus fee."
    if any(bet.offer for bet in game.bets):
        yield "A bet that is offered during the coup, as one that was offered and taken."


class _Named(io.BufferedReader):
    name = ""


@contextmanager
def _opened(
    file: Source, encoding: str | None
) -> Iterator[tuple[Fields | Iterator[Sheet], Stated]]:
    """A result's JSON, whose nested lists are no table, or else the sheets; and its rules."""
    with ExitStack() as stack:
        start = b""
        if not is_frame(file):
            stream = stack.enter_context(open_bytes(file))
            if is_result(start := stream.peek()):
                with located(source_name(file)), decoded(file, stream, encoding) as text:
                    fields = result_fields(text.stream.read(MAX_VALUE_CHARACTERS))
                    yield fields, Stated(fields=fields)
                return
            # A pipe cannot be opened twice, and open text is past any encoding.
            encoding = None if isinstance(file, io.TextIOBase) else encoding
            named = _Named(stream)
            stack.callback(named.detach)
            named.name, file = source_name(file), named
        sheets = stack.enter_context(open_sheets(file, encoding=encoding))
        first = next(sheets, None)
        yield chain(filter(None, [first]), sheets), Stated.read(start, first)


def _check_sheet(
    sheet: Sheet, subjects: Subjects, only_bet: str, reading: Reading, comparison: Comparison
) -> None:
    entries = OwnTable(sheet, subjects, reading).entries()
    if entries is None:
        if bet := implied_bet(sheet):
            subjects = Subjects(subjects.game.with_bets(()))
            reading.readings.append(f"A table with no column of bets was read as one of {bet}.")
        blocks = Blocks(sheet, subjects)
        tables = (ClaimTable(blocks, *block, reading, bet or only_bet) for block in blocks)
        entries = (entry for table in tables for entry in table.entries())
    for entry in entries:
        comparison.add(entry, sheet.place(entry.row), subjects)


def _why_nothing(findings: tuple[Finding, ...], reading: Reading, comparison: Comparison) -> str:
    if findings:
        return Message("no figure could be checked. {}", findings[0].message)
    for unchecked in comparison.unchecked:
        return Message("no figures could be checked. {}", unchecked.message)
    if reading.gaps:
        return Message("no figures could be checked. {}", reading.gaps[0].refusal())
    if reading.ignored.found:
        return "no figures are left to check. Set fewer aside."
    return (
        "no figures were found. Use the headings decks,bet,measure,value, or decks, bet and a "
        "column for each measure, such as house edge."
    )


def _unchecked(reading: Reading, comparison: Comparison) -> Iterator[Unchecked]:
    if comparison.unreadable:
        what, why = plural(comparison.unreadable, "figure"), "an unreadable figure may be wrong"
        yield Unchecked(what, why, "Mend what the findings name")
    yield from (gap.unchecked() for gap in reading.gaps)
    yield from comparison.unchecked


def _not_checked(reading: Reading, comparison: Comparison) -> Iterator[str]:
    if reading.labels:
        yield f"The columns {', '.join(dict.fromkeys(reading.labels))}, which hold no figures."
    if reading.workings:
        yield f"The sheets behind the workbook's summary: {', '.join(reading.workings)}."
    if reading.empty_cells:
        yield f"{plural(reading.empty_cells, 'cell')} left empty, or marked - or n/a."
    yield from reading.ignored.notes()
    if comparison.failed > MAX_SEARCHES:
        yield f"The causes of wrong figures after the first {MAX_SEARCHES}."
    yield "Numbers in titles, notes and sentences."
    yield Message(
        "Pays: a bet is priced as its row states, or else by {}, {} or the catalogue.",
        Argument("pays"),
        Argument("game"),
    )
