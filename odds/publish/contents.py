"""`odds.tables`: reference tables for any shoes and any game, and their text in each format."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from odds import views
from odds.describe.rules import game_title, is_default
from odds.errors import MissingExtraError, OddsError, did_you_mean, quoted
from odds.files.arguments import (
    BetNames,
    Commission,
    Decks,
    GameName,
    PayChanges,
    Shoes,
    select_game,
    select_shoes,
    several,
)
from odds.numbers import DEFAULT_DIGITS, Number, check_digits
from odds.output.render import TIDY, render_tables, to_json
from odds.output.streaming import stream_json
from odds.output.table import Figure, Table
from odds.output.tidy import from_table, tidy_parts, to_frame
from odds.progress import Progress
from odds.reference import Subject, Topic, topic
from odds.reference.names import ANY_GAME, VECTORS, all_names, game_tables, whole_set
from odds.result import Result
from odds.version import SCHEMA_VERSION
from odds.views.headings import csv_notes

if TYPE_CHECKING:
    from odds.validate.engine.vectors import Vectors

DEFAULT_FOLDER = "tables"

Names = str | Iterable[str] | None

_VECTORS_TITLE = "Test vectors that kill every known fault, dealt Player, Banker, Player, Banker"


@dataclass(frozen=True, repr=False)
class Tables(Result, Mapping[str, list[dict[str, Any]]]):
    """What `tables` returns: a mapping from each table's name to its rows, by their JSON keys."""

    contents: Mapping[str, "Topic | Vectors"]
    left_out: Mapping[str, str]  # why a table of the whole set has no meaning here

    def __getitem__(self, name: str) -> list[dict[str, Any]]:
        content = self.contents[name]
        if not isinstance(content, Topic):
            return list(map(vars, content))
        keys = [column.replace(" ", "_") for column in content.table.columns]
        return [dict(zip(keys, row, strict=True)) for row in content.table.rows]

    def __iter__(self) -> Iterator[str]:
        return iter(self.contents)

    def __len__(self) -> int:
        return len(self.contents)

    def to_dict(self) -> dict[str, Any]:
        """One table's JSON document, or those of several under `tables`."""
        found = {name: json.loads(text_in(self.contents[name], "json")) for name in self}
        if len(found) == 1:
            return dict(*found.values())
        return {"schema_version": SCHEMA_VERSION, "tables": found}

    def render(self, format: str = "table", *, digits: int = DEFAULT_DIGITS) -> str:
        """The text that the command prints for `--format`. One table is as in its file."""
        check_digits(digits)
        if format == TIDY:
            only = self._only()
            if isinstance(only, Topic):
                return "".join(tidy_parts(from_table(only.table)))
            return only.render(format)
        if len(self) > 1 and format == "json":
            return to_json(self.to_dict())
        texts = {name: text_in(self.contents[name], format, digits) for name in self}
        if len(self) > 1 and format == "csv":
            return render_tables([_from_csv(*item) for item in texts.items()], format)
        return "\n".join(texts.values())

    def to_frame(self) -> Any:
        """The one table's rows of `--format tidy`, as a pandas data frame."""
        only = self._only()
        return to_frame(from_table(only.table)) if isinstance(only, Topic) else only.to_frame()

    def _only(self) -> "Topic | Vectors":
        if len(self) != 1:
            raise OddsError(
                f"a tidy table or a data frame is one table, and here are {len(self)}. "
                "Ask for one by its name, like odds.tables('edges')."
            )
        return next(iter(self.contents.values()))

    def notes_beside(self, format: str) -> list[str]:
        """The rules, if the text in this format has no place for them."""
        games = (content.game for content in self.contents.values())
        return list(dict.fromkeys(note for game in games for note in csv_notes(game, format)))

    def _repr_html_(self) -> str:
        from odds.output.markup import to_html

        return "\n".join(
            to_html(content.pages(DEFAULT_DIGITS))
            if isinstance(content, Topic)
            else views.html(content)
            for content in self.contents.values()
        )


def tables(
    names: Names = None,
    shoe: Shoes = None,
    *,
    decks: Decks = None,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    meter: Number | None = None,
    players: Number | None = None,
    progress: Progress | None = None,
) -> Tables:
    """Make reference tables, and write no file.

    Args:
        names: one or a list of names, such as `"final-totals"`; by default, every table.
        shoe: one `Shoe` or a list of them; by default, each table has its own.
        decks: in place of `shoe`, one or a list of deck counts, `"inf"` among them.
        game, bets, pays, commission, meter, players: the game, as for `compute`.
        progress: called with the tables done and their number.

    >>> rows = odds.tables("edges", decks=[1, 8], bets="player-pair")["edges"]
    >>> [row["exact_house_edge"] for row in rows]
    [Fraction(5, 17), Fraction(43, 415)]
    """
    named = table_names(names)
    subject = subject_of(shoe, decks, game, bets, pays, commission, meter, players)
    return make_tables(named, subject, progress)


def table_names(names: Names) -> tuple[str, ...]:
    """The names in order, each once. None at all stands for the whole set."""
    given = several(names)
    for name in given:
        if name not in ANY_GAME and name not in (known := all_names()):
            hint = did_you_mean(str(name), known, f"Use one of: {', '.join(known)}.")
            raise OddsError(f"unknown table {quoted(name)}. {hint}")
    return tuple(dict.fromkeys(given))


def subject_of(
    shoe: Shoes,
    decks: Decks,
    game: GameName,
    bets: BetNames,
    pays: PayChanges,
    commission: Commission,
    meter: Number | None,
    players: Number | None,
) -> Subject:
    """The shoes and the game that a call's arguments describe."""
    bets, chosen = several(bets), None
    if bets or pays or any(given is not None for given in (game, commission, meter, players)):
        chosen = select_game(game, bets, pays, commission).at_meter(meter, players)
        if shoe is None and decks is None:
            decks = chosen.game.decks
    shoes = select_shoes(shoe, decks)
    if chosen and shoes:
        chosen.within(min(each.stock.detail for each in shoes))  # Refuses a bet that was named.
    return Subject(tuple(shoes) or None, chosen)


def make_tables(named: Sequence[str], subject: Subject, progress: Progress | None) -> Tables:
    """The named tables, or else all that have a meaning for this subject."""
    names = named or whole_set(subject)
    contents, left_out = {}, {}
    for done, name in enumerate(names):
        if progress:
            progress(done, len(names))
        try:
            contents[name] = content_of(name, subject)
        except OddsError as error:
            if named or isinstance(error, MissingExtraError):
                raise
            left_out[name] = error.message
    if progress:
        progress(len(names), len(names))
    return Tables(contents, left_out)


def content_of(name: str, subject: Subject) -> "Topic | Vectors":
    # Only the default is kept, since shoes or games that are equal may differ in their headings.
    return _default_content(name) if subject == Subject() else _content(name, subject)


def _content(name: str, subject: Subject) -> "Topic | Vectors":
    if name not in ANY_GAME:
        return game_tables()[name].topic(subject)
    if name != VECTORS:
        return topic(name, subject)
    from odds.validate.engine.vectors import vectors

    return vectors(game=subject.chosen.game if subject.chosen else None)


@cache
def _default_content(name: str) -> "Topic | Vectors":
    return _content(name, Subject())


def title_of(content: "Topic | Vectors") -> str:
    """A table's title in an index, with its game unless that is the default."""
    title = content.title if isinstance(content, Topic) else _VECTORS_TITLE
    return title if is_default(content.game) else f"{title}: {game_title(content.game)}"


def text_in(content: "Topic | Vectors", format: str, digits: int = DEFAULT_DIGITS) -> str:
    """One table in a format. CSV and JSON hold its data, and the others a layout for readers."""
    if not isinstance(content, Topic):
        text = content.render(format)
        if format in ("csv", "json"):
            return text
        text = f"{render_tables([Table(_VECTORS_TITLE)], format)}\n{text}"
    elif format == "json":
        return "".join(stream_json(content.head(), "rows", [content.records()]))
    else:
        text = render_tables([content.table] if format == "csv" else content.pages(digits), format)
    return text.removeprefix("#") if format == "markdown" else text  # The title is the top heading.


def _from_csv(name: str, text: str) -> Table:
    columns, *rows = csv.reader(io.StringIO(text))
    return Table(name, columns, [list(map(Figure, row)) for row in rows])  # Escaped already.
