import inspect

import pytest
from click.testing import CliRunner
from hypothesis import settings

from odds.cli import main
from odds.errors import Message, OddsError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def no_message_loses_its_mentions():
    """An f-string flattens a message, and the command would then name arguments and not flags."""

    def checked(self, style):
        message = self.message if isinstance(self, OddsError) else self
        if inspect.currentframe().f_back.f_globals["__name__"].startswith("odds."):
            assert all(isinstance(part, str) for part in message.parts), f"flattened: {self!s}"
        return format(str(self), style)

    Message.__format__ = OddsError.__format__ = checked


@pytest.fixture
def run():
    """Run `odds ARGS...` in this process. A traceback fails the test."""

    def invoke(*args, input=None):
        return CliRunner().invoke(
            main, [str(arg) for arg in args], input=input, catch_exceptions=False, prog_name="odds"
        )

    return invoke


@pytest.fixture
def write(tmp_path):
    """Write a file in a scratch folder, and return its path."""

    def make(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return make


@pytest.fixture
def bet_file(write):
    """A bet file with a line for each condition, paying 1, 2, 3 and so on."""

    def make(*conditions, name="mine.toml"):
        lines = (
            f'[[line]]\nwhen = "{when}"\npays = "{pays} to 1"\n'
            for pays, when in enumerate(conditions, 1)
        )
        return write(name, "\n".join(lines))

    return make
