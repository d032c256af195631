"""A nested record as cells, each under a path such as `game.result.winner`."""

import json
from collections.abc import Callable
from typing import Any

from odds.sheets.json_stream import MAX_DEPTH, too_deep

SUMMARY_CHARACTERS = 200
_NESTED = frozenset([dict, list])

Fields = dict[str, str]
# Is shown the path of each object and nested list, the value there, and the fields so far. It
# says whether it has dealt with the value, which is otherwise flattened.
Take = Callable[[str, Any, Fields], bool]


def flatten(value: Any, take: Take, depth: int) -> Fields:
    """The cells of an object, but for the values that `take` deals with."""
    fields: Fields = {}
    _flatten(value, "", fields, take, depth)
    return fields


def _flatten(value: Any, path: str, fields: Fields, take: Take, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()
    for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
        name = f"{path}{key}"
        if isinstance(item, str):
            fields[name] = item
        elif not _is_nested(item):
            fields[name] = cell_text(item)
        elif named := by_name(item):
            _flatten(named, f"{name}.", fields, take, depth + 1)
        elif not take(name, item, fields):
            _flatten(item, f"{name}.", fields, take, depth + 1)


def _is_nested(value: Any) -> bool:
    if isinstance(value, list):
        return not _NESTED.isdisjoint(map(type, value))
    return isinstance(value, dict)


def by_name(items: Any) -> dict[str, Any]:
    """Two parts that name themselves, `[{"side": "a", "cards": ...}, ...]`, under those names."""
    if len(items) == 2 and all(isinstance(item, dict) and "cards" in item for item in items):
        for key in ("side", "role", "position", "name", "type", "hand"):
            if _are_two_names(items[0].get(key), items[1].get(key)):
                return {
                    str(item.get(key)): {k: v for k, v in item.items() if k != key}
                    for item in items
                }
    return {}


def _are_two_names(first: Any, second: Any) -> bool:
    """Numbers count records, and do not name the parts of one."""
    return first != second and not (str(first).isdigit() and str(second).isdigit())


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        try:
            return " ".join(value)
        except TypeError:
            return " ".join(cell_text(item) for item in value if item is not None)
    if isinstance(value, dict):
        return summary(value)
    return "" if value is None else str(value)


def summary(value: Any) -> str:
    """The start of a value, as compact JSON."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(value):
        text += piece
        if len(text) >= SUMMARY_CHARACTERS:
            break
    return text[:SUMMARY_CHARACTERS]
