"""The summary and the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from odds.bets.bet import Bet
from odds.describe.rules import describe, game_title
from odds.describe.terms import basis_notes, terms
from odds.game.enumerator import VALUES
from odds.game.shoe import Shoe
from odds.game.tableau import LOWEST_NATURAL, Tableau, spell_numbers
from odds.publish.dossier import Dossier
from odds.publish.workbook.bet_sheet import BetSheet, ways_note
from odds.publish.workbook.counts import DECKS
from odds.publish.workbook.formulas import Cell, Term, constant, span, when
from odds.publish.workbook.layout import Block, Entry, Page, Row
from odds.publish.workbook.names import RULES, SUMMARY
from odds.publish.workbook.xlsx import STALE
from odds.version import VERSION

MAX_DECKS = 1000

_MEASURES = {
    "Offered": "offered",
    "Hit rate": "hit_rate",
    "House edge": "house_edge",
    "RTP": "rtp",
    "Std dev": "std_dev",
}
_VERBS = {"push": "pushes", "lose": "loses"}
_HOW_TO_USE = (
    "Blue on yellow marks an input. Each bet's pays are on its own sheet, which its id links to.",
    "A cell holds 15 digits, so the exact integers and fractions stand beside the formulas as "
    "text. That text is for the inputs as written, and is struck out when they change.",
)
_CONVENTIONS = (
    "Ways count the ordered sequences of the {} cards that a coup can take from the shoe, with "
    "unused cards padded in.",
    "Pays are net, to 1. The first line that matches settles a bet, and anything else loses.",
    "The house edge is minus the bettor's expected net win per unit put up, pushes included. RTP "
    "is 1 minus the house edge. The hit rate is the chance of a net win.",
    "This workbook sets out calculations, and is not a certification.",
)


def stamp(dossier: Dossier) -> str:
    """Who wrote it, and with what."""
    given = (f"{key.capitalize()}: {text}" for key, text in dossier.authorship.items())
    return "; ".join([f"Version: odds {VERSION}", *given])


def summary_page(dossier: Dossier, sheets: Sequence[BetSheet]) -> Page:
    """Laid out so that `odds validate figures` reads it: each row names its shoe and its pays."""
    result, shoe = dossier.odds, dossier.odds.shoe
    decks = _decks(shoe)
    states = [Cell(when(s.stale, constant(STALE), constant("holds")), "status") for s in sheets]
    rows: list[dict[str, Entry]] = [
        {
            "Bet": Cell(sheet.priced.id, "text", link=sheet.page.name),
            "Name": sheet.priced.name,
            "Decks": Cell(decks, decks.style),
            "Pays": Cell(sheet.results["pays"], "text"),
            **{title: _copy(sheet.results.get(key)) for title, key in _MEASURES.items()},
            "Exact text": state,
        }
        for sheet, state in zip(sheets, states, strict=True)
    ]
    notes = [*basis_notes(result.game.bets), *result.warnings, ways_note(shoe)]
    notes = [f"Note: {note}" for note in (*notes, *_HOW_TO_USE)]
    lead = [
        Row("note", [stamp(dossier)]),
        Row("status", [_status(states, shoe)]),
        Row("body", ["Decks", decks], runs_on=False),
    ]
    blocks = [Block("", rows), Block("", notes=notes)]
    return Page(SUMMARY, f"Math workbook: {_title(dossier)}", lead, blocks, frozen=2)


def _title(dossier: Dossier) -> str:
    game = dossier.odds.game
    return game_title(replace(game, name=dossier.title))


def _decks(shoe: Shoe) -> Cell:
    if shoe.decks:
        return Cell(shoe.decks, "count", name=DECKS, limits=(1, max(MAX_DECKS, shoe.decks)))
    return Cell("infinite" if shoe.infinite else f"custom {shoe.size}-card shoe", "text")


def _copy(cell: Cell | None) -> Cell | None:
    return cell and Cell(cell, cell.style)


def _status(states: Sequence[Cell], shoe: Shoe) -> Cell:
    stale = f"{STALE}: an input has changed. The formulas hold, but some exact text does not."
    current = "The inputs are as written, so all the exact text holds."
    status = constant(current)
    if states:
        status = when(
            Term(False, f'COUNTIF({{}},"{STALE}")>0', span(states)), constant(stale), status
        )
    if shoe.decks:  # Pasting gets past a cell's validation.
        whole = Term(True, f"IF(ISNUMBER({DECKS}),AND({DECKS}>=1,{DECKS}=INT({DECKS})),FALSE)")
        wrong = f"{STALE}: no figure holds until the deck count is a whole number from 1."
        status = when(whole, status, constant(wrong))
    return Cell(status, "status")


def rules_page(dossier: Dossier) -> Page:
    """The game as it was written, and what the workbook was written from."""
    shoe, game = dossier.odds.shoe, dossier.odds.game
    slots = "five" if game.tableau.printed else "six"
    blocks = [
        Block("Game", notes=[f"Shoe: {shoe}", *describe(shoe, game)]),
        _tableau(game.tableau),
        *map(_bet_rules, game.bets),
        Block("Conventions", notes=[sentence.format(slots) for sentence in _CONVENTIONS]),
        Block(
            "Reproducing", notes=[stamp(dossier), dossier.command("report.xlsx"), *_files(dossier)]
        ),
    ]
    return Page(RULES, f"Rules, as written: {_title(dossier)}", [], blocks)


def _tableau(tableau: Tableau) -> Block:
    rows: list[dict[str, Entry]] = []
    for total in range(LOWEST_NATURAL):
        thirds = [third for third in VALUES if tableau.banker_draws(total, third)]
        rows.append(
            {
                "Banker's total": str(total),
                "If Player stood": "draws" if tableau.banker_draws(total, None) else "stands",
                "If Player drew": f"draws against {spell_numbers(thirds)}" if thirds else "stands",
            }
        )
    note = (
        "If either hand's first two cards total 8 or 9, nobody draws. Otherwise Player draws on "
        f"{spell_numbers(tableau.player_draws_on)}, and Banker then acts by this table, against "
        "the value of Player's third card."
    )
    return Block("Drawing rules", rows, [note])


def _bet_rules(bet: Bet) -> Block:
    conditions = [*(line.when.text for line in bet.lines), "no line above matches"]
    lines = zip(bet.line_names, bet.written_pays, conditions, strict=True)
    rows: list[dict[str, Entry]] = [
        {
            "Line": f"{number}. {name}",
            "Settles": _VERBS.get(pays, f"pays {pays}"),
            "When": test,
        }
        for number, (name, pays, test) in enumerate(lines, 1)
    ]
    notes = [*filter(None, (bet.rule, bet.credit)), *terms(bet)]
    return Block(f"{bet.name} ({bet.id})", rows, notes)


def _files(dossier: Dossier) -> Iterator[str]:
    for file in dossier.files:
        digest = file.sha256 or "none, since it was text or a pipe, or no longer reads the same"
        yield f"SHA-256 of {file.path} ({file.holds}): {digest}"
