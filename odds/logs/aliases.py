"""The words that logs are known to use, which are listed in `aliases.toml`."""

import tomllib
from pathlib import Path

_SECTIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def aliases(section: str) -> dict[str, str]:
    """The meaning of each word in one section of the file."""
    listed = _SECTIONS[section].items()
    return {word: meaning for meaning, words in listed for word in words.split()}
