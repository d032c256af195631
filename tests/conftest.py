import pytest
from click.testing import CliRunner
from hypothesis import settings

from odds.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run():
    """Run `odds ARGS...` in this process. A traceback fails the test."""

    def invoke(*args, input=None):
        return CliRunner().invoke(
            main, [str(arg) for arg in args], input=input, catch_exceptions=False, prog_name="odds"
        )

    return invoke
