"""What the user says of the columns, and what a check asks the user to say."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from odds.errors import Argument, Message, OddsError, did_you_mean, quoted
from odds.sheets.columns import Column, named_columns
from odds.validate.figures.headings import ROLES
from odds.validate.figures.measures import MEASURES, Measure, find_measure
from odds.validate.findings import Unchecked, or_ignore

# Arguments of `validate_figures`, each with its value.
Settings = Sequence[tuple[str, str | Mapping[str, str]]]


def key_of(measure: Measure) -> str:
    return measure.name.lower().replace(" ", "_")


class GivenColumns:
    """`columns=`: a role or a measure for each named column, in every table that has it."""

    def __init__(self, columns: Mapping[str, str | int] | None) -> None:
        if not isinstance(columns, Mapping | None):
            raise OddsError(
                f"columns must map roles to headings, like {{'bet': 2}}, not {quoted(columns)}."
            )
        self._wanted = [(_meaning(str(key)), str(names)) for key, names in (columns or {}).items()]
        self._missing: dict[str, OddsError | None] = {}

    def among(self, columns: Sequence[Column]) -> dict[Column, str | Measure]:
        found: dict[Column, str | Measure] = {}
        for meaning, names in self._wanted:
            try:
                found |= dict.fromkeys(named_columns(columns, names), meaning)
                self._missing[names] = None
            except OddsError as error:
                self._missing.setdefault(names, error)
        return found

    def require_found(self) -> None:
        for error in filter(None, self._missing.values()):
            raise error


def _meaning(key: str) -> str | Measure:
    if key.lower() in ROLES:
        return key.lower()
    if (measure := find_measure(key)) and measure in MEASURES:
        return measure
    known = [*ROLES, *map(key_of, MEASURES)]
    hint = did_you_mean(key, known, f"Use one of: {', '.join(known)}.")
    raise OddsError("{}: unknown role {}. {}", Argument("columns"), quoted(key), hint)


class Gap(NamedTuple):
    """Figures that were not checked. Any one of `settings`, each an argument, would read them."""

    what: str
    why: str
    advice: str
    settings: Settings
    name: str  # to set them aside by

    def unchecked(self) -> Unchecked:
        return Unchecked(self.what, self.why, or_ignore(self._remedy(), self.name))

    def refusal(self) -> str:
        return Unchecked(self.what, self.why, self._remedy()).message

    def _remedy(self) -> str:
        choices = Message.joined(" or ", (Argument(*each) for each in self.settings))
        return Message.joined(" ", filter(None, [self.advice, choices]))


def naming(keys: Sequence[str], wanted: Sequence[Column], among: Sequence[Column]) -> Settings:
    """A `columns` argument for each key. A heading that could mislead gives way to its number."""
    headings = [column.heading.casefold() for column in among]
    names = ",".join(
        column.heading
        if headings.count(column.heading.casefold()) == 1
        and column.heading
        and "," not in column.heading
        else f"{column.index + 1}"
        for column in wanted
    )
    return [("columns", {key: names}) for key in keys]
