"""A result's attributes as a record of tidy output. Keys are JSON's, joined by `_` where nested."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from odds.output.tidy import rounded_down, rounded_up
from odds.risk.bounds import Bounds


def record(source: Any, *names: str) -> dict[str, Any]:
    """The named attributes of `source`, or else all the fields of a dataclass."""
    names = names or tuple(field.name for field in dataclasses.fields(source))
    return {key: part for name in names for key, part in flat(name, getattr(source, name)).items()}


def flat(name: str, value: Any) -> dict[str, Any]:
    """A value under one key, or its parts under several. Bounds are rounded outward."""
    if isinstance(value, Bounds):
        return {f"{name}_low": rounded_down(value.low), f"{name}_high": rounded_up(value.high)}
    if hasattr(value, "_asdict"):
        value = {key: part for key, part in value._asdict().items() if part is not None}
    elif isinstance(value, tuple):
        value = dict(enumerate(value, 1))
    if not isinstance(value, Mapping):
        return {name: value}
    return {k: v for key, part in value.items() for k, v in flat(f"{name}_{key}", part).items()}
