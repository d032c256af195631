"""How the command line spells the library's arguments and functions in a message."""

from collections.abc import Mapping

from odds.errors import Argument, Job, shell_word

# An option that is repeated has the singular of its argument's name.
_REPEATED = ("bets", "columns", "headers", "outcomes", "pays", "stakes")
_COMMANDS = {"catalogue": "bets", "play": "coup", "write_report": "report"}


def on_command_line(mention: Argument | Job) -> str:
    """An option, ready to paste into a shell: `--column player=2`. Or a command: `odds bets`."""
    name = mention.name
    if mention == Job("propose_layout"):
        return "--show-layout"
    if isinstance(mention, Job):
        return f"`odds {_COMMANDS.get(name, name.replace('_', ' '))}`"
    option = "--" + (name[:-1] if name in _REPEATED else name).replace("_", "-")
    if mention.value is None or mention.value is True:
        return option
    if isinstance(mention.value, Mapping):
        values = [f"{key}={item}" for key, item in mention.value.items()]
    else:
        values = [str(mention.value)]
    return " ".join(f"{option}{'=' if v.startswith('-') else ' '}{shell_word(v)}" for v in values)
