"""Bets' ids as a spreadsheet allows them in the names of sheets and of cells."""

from collections.abc import Iterable, Sequence
from itertools import count

SUMMARY, RULES, MULTIPLIERS = "Summary", "Rules", "Multipliers"

_RESERVED = (SUMMARY, RULES, MULTIPLIERS, "History")  # Excel keeps the last for itself.
_LONGEST_SHEET, _LONGEST_IN_A_NAME = 31, 200


def sheet_names(ids: Sequence[str]) -> dict[str, str]:
    """The sheet of each id."""
    return _distinct(ids, "-", _LONGEST_SHEET, _RESERVED)


def cell_prefixes(ids: Sequence[str]) -> dict[str, str]:
    """`bet_banker_ez_` for `banker-ez`."""
    return {key: f"bet_{name}_" for key, name in _distinct(ids, "_", _LONGEST_IN_A_NAME).items()}


def _distinct(
    ids: Sequence[str], hyphen: str, longest: int, reserved: Iterable[str] = ()
) -> dict[str, str]:
    """Names that differ in more than case. An id that needs no cleaning has the first claim."""
    wanted = {key: "".join(_cleaned(c, hyphen) for c in key)[:longest] or "_" for key in ids}
    taken, names = set(map(_folded, reserved)), {}
    for key in sorted(ids, key=lambda key: wanted[key] != key.replace("-", hyphen)):
        if _folded(wanted[key]) not in taken:
            names[key] = wanted[key]
            taken.add(_folded(wanted[key]))
    for key in (key for key in ids if key not in names):
        numbered = (f"{wanted[key][: longest - len(str(n)) - 1]}_{n}" for n in count(2))
        names[key] = next(name for name in numbered if _folded(name) not in taken)
        taken.add(_folded(names[key]))
    return names


def _cleaned(character: str, hyphen: str) -> str:
    is_kept = character in "0123456789" or (character.isalpha() and character <= "\uffff")
    return character if is_kept else hyphen if character == "-" else "_"


def _folded(name: str) -> str:
    return name.upper().casefold()
