"""For tests that give a parser any input at all."""

from contextlib import contextmanager

from odds.errors import OddsError


@contextmanager
def or_a_short_error(longest=600):
    """The body runs to its end, or raises an error that a person can read."""
    try:
        yield
    except OddsError as error:
        assert 10 < len(str(error)) < longest
