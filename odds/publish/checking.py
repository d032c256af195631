"""Compare a folder of tables with a fresh count.

Where this release would write the very bytes that the folder has on record, any other cell is an
error. Where it would not, another release wrote the file: its figures must be right, and what is
new or laid out differently is a warning.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from odds.errors import OddsError, argument, plural
from odds.publish.contents import Progress, content_of, text_in
from odds.publish.differences import Data, in_data, in_page, read_data
from odds.publish.folder import FORMATS, INDEX, files_of, index_text
from odds.publish.names import ANY_GAME, all_names, whole_set
from odds.publish.record import (
    DATA_ENDINGS,
    RECORD,
    Recipe,
    Record,
    read_record,
    text_of,
    unrecorded_release,
)
from odds.publish.topics import Subject, Topic
from odds.validate.engine.cases import CARDS
from odds.validate.engine.vectors import Vectors
from odds.validate.findings import ERROR, WARNING, Finding, Report, Unchecked
from odds.views.rules import rule_notes

MAX_CELLS_NAMED = 10

_SAME = "the figures are right, but laid out differently"


def check_folder(folder: Path, named: Sequence[str], given: Recipe, progress: Progress) -> Report:
    """Check the named tables or else all, by the folder's record unless a subject is `given`."""
    kept = read_record(folder)
    record = kept or unrecorded_release()
    recipes = _recipes(record, named, None if given.subject == Subject() else given)
    check = _FolderCheck(folder, record)
    for done, (name, recipe) in enumerate(recipes.items()):
        if progress:
            progress(done, len(recipes))
        check.table(name, recipe, is_due=bool(named) or name in record.recipes)
    if progress:
        progress(len(recipes), len(recipes))
    if not named:
        check.file(INDEX, index_text(record), None, is_due=True)
    basis = f"what {RECORD} records" if kept else f"the default tables, since there is no {RECORD}"
    basis = basis if given.subject == Subject() else "the options given"
    games = {tuple(rule_notes(r.subject.game)): r.subject.game for r in recipes.values()}
    several = [f"Among them: {' '.join(notes)}" for notes in games] if len(games) > 1 else []
    pages = [f"The figures in {', '.join(check.other_pages)}."] if check.other_pages else []
    return Report(
        f"{', '.join(named) or 'the tables'} in {folder}",
        (*check.findings, *check.warnings()),
        (f"{plural(check.compared, 'file')}, cell by cell, against {basis}.", *several),
        (*pages, "Any other files there."),
        unchecked=tuple(check.unchecked),
        game=None if several else next(iter(games.values())),
    )


def _recipes(record: Record, named: Sequence[str], given: Recipe | None) -> Mapping[str, Recipe]:
    """A folder that holds a whole set is asked for the tables that are new since, too."""
    if unknown := [name for name in record.recipes if name not in all_names()]:
        raise OddsError(f"{RECORD} names an unknown table, {unknown[0]!r}. Upgrade baccarat-odds.")
    whole = next((recipe for recipe in record.recipes.values() if recipe.whole), None)
    recipes = {}
    due = {*record.recipes, *(whole_set((given or whole).subject) if whole else ())}
    for name in named or filter(due.__contains__, all_names()):
        if recipe := record.recipes.get(name, whole) or (given if named else None):
            # A built-in game's table in a set is no part of what the options describe.
            is_given = named or name in ANY_GAME
            recipes[name] = recipe._replace(subject=given.subject) if given and is_given else recipe
        elif named:
            raise OddsError(
                f"the folder has no {name} on record. Write it, or name one that it has: "
                f"{', '.join(record.recipes)}."
            )
    return recipes


class _FolderCheck:
    def __init__(self, folder: Path, record: Record) -> None:
        self.folder, self.record = folder, record
        self.findings: list[Finding] = []
        self.unchecked: list[Unchecked] = []
        self.other_pages: list[str] = []
        self.compared = 0
        self._warned: dict[tuple[str, str], list[str]] = defaultdict(list)

    def table(self, name: str, recipe: Recipe, is_due: bool) -> None:
        files = files_of(name, self.record, (self.folder / f"{name}.tex").is_file())
        try:
            content = content_of(name, recipe.subject)
        except OddsError:
            if is_due:
                raise
            return
        for file in files:
            text = text_in(content, FORMATS[file.split(".")[1]], recipe.digits)
            self.file(file, text, None if isinstance(content, Topic) else content, is_due)

    def file(self, file: str, expected: str, vectors: Vectors | None, is_due: bool) -> None:
        path = self.folder / file
        if not path.is_file() and is_due:
            message = f"{file} is missing. Run odds tables to write it."
            self.findings.append(Finding("missing_table", ERROR, message))
        elif not path.is_file():
            self._warned["new_table", "new since the folder was written"].append(file)
        elif (found := text_of(path)) == expected:
            self.compared += 1
        elif file.endswith(DATA_ENDINGS):
            self.compared += 1
            self._data(file, found, expected, vectors)
        elif self.record.wrote(file, expected):
            self.compared += 1
            if not self._errors(file, list(in_page(found, expected))):
                self._layout(file, _SAME)
        else:
            self._other_page(file, found)

    def _other_page(self, file: str, found: str) -> None:
        self._layout(file, "not laid out as this release would")
        if self.record.wrote(file, found):
            self.other_pages.append(file)
        else:
            why = "it is neither as this release writes it, nor as it was written"
            remedy = f"Write it again with {argument('force')}, or read the CSV"
            self.unchecked.append(Unchecked(file, why, remedy))

    def _data(self, file: str, text: str, expected: str, vectors: Vectors | None) -> None:
        ending = file.split(".")[1]
        try:
            found = read_data(ending, text)
        except ValueError as error:
            remedy = f"Restore it, or write it again with {argument('force')}"
            self.unchecked.append(Unchecked(file, f"it cannot be read ({error})", remedy))
            return
        is_current, stamp = self.record.wrote(file, expected), self.record.stamps.get(file)
        if vectors and not is_current:
            expected = text_in(_with_cases_of(found, vectors), ending)
        right = read_data(ending, expected)
        wrong, lacks, spare = in_data(found, right, strictly=is_current)
        if lacks and (is_current or not stamp or found.size < stamp.cells):
            wrong, lacks = [*wrong, *(f"it lacks {what}" for what in lacks)], []
        if spare:
            self.unchecked.append(
                Unchecked(
                    f"{', '.join(spare)} in {file}", "odds writes no such column", "Remove it"
                )
            )
        if not self._errors(file, wrong):
            self._layout(file, f"written without {', '.join(lacks)}" if lacks else _SAME)

    def _errors(self, file: str, cells: Sequence[str]) -> bool:
        for cell in cells[:MAX_CELLS_NAMED]:
            self.findings.append(Finding("table_differs", ERROR, f"{file}: {cell}."))
        if (more := len(cells) - MAX_CELLS_NAMED) > 0:
            message = f"{file}: {plural(more, 'more difference')}."
            self.findings.append(Finding("table_differs", ERROR, message, more))
        return bool(cells)

    def _layout(self, file: str, how: str) -> None:
        self._warned["table_layout", how].append(file)

    def warnings(self) -> Iterator[Finding]:
        """One for each cause, however many files it touches."""
        for (kind, how), files in self._warned.items():
            yield Finding(kind, WARNING, f"{', '.join(files)}: {how}.", len(files))


def _with_cases_of(found: Data, vectors: Vectors) -> Vectors:
    """The folder's own cards, dealt again: another release may have chosen other cases."""
    order, cases = vectors.order, []
    for row in found.rows:
        with suppress(KeyError, TypeError):  # Then the row matches none, and is reported.
            cards = row.cells["cards"]
            names = cards.split() if isinstance(cards, str) else cards
            if len(names) == len(order.positions) and all(name in CARDS for name in names):
                cases.append(order.case(order.unarranged(names), vectors.game.tableau))
    return replace(vectors, cases=list(dict.fromkeys([*cases, *vectors.cases])))
