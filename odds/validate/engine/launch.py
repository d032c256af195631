"""Start an engine so that it can be ended with all that it starts, on POSIX or on Windows."""

import ctypes
import ntpath
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from typing import Any

from odds.errors import OddsError, quoted

_WINDOWS = sys.platform == "win32"
_CREATE_SUSPENDED = 0x4
_MAY_JOIN_END_AND_RESUME = 0x100 | 0x1 | 0x800
# A batch file can read its arguments again as commands, so no quoting makes these safe.
_CMD_SYNTAX = re.compile(r'["%!^&|<>\x00-\x1f]')

_VALUE = re.compile(r"""(?:[\w.-]=|(?<!\S)--[\w.-]+ +)["']?([^\s"'-][^\s"']*)""")

Launched = tuple[subprocess.Popen[bytes], Callable[[], None]]


def program_name(command: Sequence[str]) -> str:
    """What reports call a command: its program, without the arguments, which may be secret."""
    if shutil.which(command[0]):
        return command[0]
    # The whole command may have been given as one word, or start with TOKEN=value.
    return re.split(r"[\s=]", command[0].strip())[0]


def secrets_in(command: Sequence[str]) -> list[str]:
    """The values of a command's arguments. The name of an option or of a file is no secret."""
    values = []
    for word in command[1:]:
        # One word may be a shell's whole command, or a value in parts, like `Bearer abc`.
        values += [re.sub(r"^--[\w.-]*$|^[\w.-]+=", "", word), *_VALUE.findall(word)]
        values += word.split()[1:] if re.match(r"[\w.-]+=|(?i:bearer|basic) ", word) else ()
    return [value for value in values if not os.path.exists(value)]


def launch(command: Sequence[str]) -> Launched:
    """The process, with three unbuffered pipes, and a function that ends its whole tree."""
    try:
        if _WINDOWS:
            return _launch_in_job(_windows_command(command))
        process = _open(command, start_new_session=True)
        return process, partial(os.killpg, process.pid, signal.SIGKILL)
    except (OSError, ValueError) as error:
        if isinstance(error, OddsError):
            raise
        cause = getattr(error, "strerror", error)
        raise OddsError(
            f"cannot start the engine {quoted(program_name(command))}: {cause}. "
            "Give the program and its arguments as separate words after --."
        ) from None


def _open(command: str | Sequence[str], **settings: Any) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, **settings)


def _windows_command(command: Sequence[str]) -> str | Sequence[str]:
    """Windows finds only an .exe by its bare name, and only cmd.exe can run a batch file."""
    program = shutil.which(command[0]) or command[0]
    if not program.rstrip(". ").lower().endswith((".cmd", ".bat")):
        return command
    words = " ".join(starmap(_batch_word, enumerate([ntpath.normpath(program), *command[1:]], 1)))
    cmd = ntpath.join(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", "cmd.exe")
    return f'"{cmd}" /d /v:off /s /c "{words}"'


def _batch_word(place: int, word: str) -> str:
    if found := _CMD_SYNTAX.search(word):
        raise OddsError(
            f"cannot start the engine: it is a batch file, and cmd.exe would act on the "
            f"{found[0]!r} in word {place} of the command. Move that word into the file, or name "
            "the program that the file runs."
        )
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # A backslash before the closing quote would escape it for the program that the file runs.
    return '"' + word + "\\" * (len(word) - len(word.rstrip("\\"))) + '"'


def _launch_in_job(command: str | Sequence[str]) -> Launched:
    """A job holds every descendant, even one whose parent has gone."""
    load = ctypes.WinDLL  # type: ignore[attr-defined, unused-ignore]
    kernel, handle = load("kernel32"), ctypes.c_void_p
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
    # Suspended, so that it can start nothing before it is in the job.
    process = _open(command, creationflags=_CREATE_SUSPENDED)
    job = handle(kernel.CreateJobObjectW(None, None))
    member = handle(kernel.OpenProcess(_MAY_JOIN_END_AND_RESUME, False, process.pid))
    kernel.AssignProcessToJobObject(job, member)
    load("ntdll").NtResumeProcess(member)
    kernel.CloseHandle(member)

    def end() -> None:
        kernel.TerminateJobObject(job, 1)
        kernel.CloseHandle(job)
        process.kill()  # In case Windows refused it the job.

    return process, end
