"""The logic for Windows, against mocks of its calls."""

import errno
import io
from unittest.mock import Mock

import pytest

import odds
from odds.validate.engine import launch


@pytest.fixture
def windows(monkeypatch):
    system = Mock()
    system.kernel32.CreateJobObjectW.return_value = 7
    system.kernel32.OpenProcess.return_value = 8
    found = {"npx": r"C:\Program Files (x86)\npx.CMD", "node": r"C:\node.exe"}
    monkeypatch.setenv("SYSTEMROOT", r"C:\Win")
    monkeypatch.setattr(launch, "_WINDOWS", True)
    monkeypatch.setattr("shutil.which", found.get)
    monkeypatch.setattr("subprocess.Popen", system.Popen)
    monkeypatch.setattr("ctypes.WinDLL", lambda name: getattr(system, name), raising=False)
    return system


def test_a_batch_file_starts_by_its_bare_name(windows):
    launch.launch(["npx", "--yes", "my engine\\", ""])
    assert windows.Popen.call_args.args == (
        r'"C:\Win\System32\cmd.exe" /d /v:off /s /c '
        r'""C:\Program Files (x86)\npx.CMD" --yes "my engine\\" """',
    )


@pytest.mark.parametrize("program", ["npx", "run.bat", "run.cmd. "])
@pytest.mark.parametrize("word", ["a&b", "a|b", "%PATH%", "!a!", 'a"b', "a>b", "a^", "a\nb"])
def test_no_word_that_cmd_would_act_on_reaches_it(windows, program, word):
    with pytest.raises(odds.OddsError, match="batch file"):
        launch.launch([program, word])
    windows.Popen.assert_not_called()


def test_a_program_gets_any_word_with_no_shell(windows):
    launch.launch(["node", "a&b"])
    assert windows.Popen.call_args.args == (["node", "a&b"],)
    assert "shell" not in windows.Popen.call_args.kwargs


def test_closed_pipes_are_quiet_and_the_whole_job_ends(windows):
    class Closed(io.RawIOBase):
        def read(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

        write = read

    windows.Popen.return_value = Mock(
        stdin=Closed(), stdout=Closed(), stderr=Closed(), returncode=3
    )
    with pytest.raises(odds.OddsError, match="crashed with exit status 3"):
        odds.validate_engine(["node"], quick=True)
    calls = [(name.split(".")[-1], args) for name, args, _ in windows.mock_calls]
    steps = ["AssignProcessToJobObject", "NtResumeProcess", "TerminateJobObject"]
    assert [(name, args[0].value) for name, args in calls if name in steps] == list(
        zip(steps, [7, 8, 7], strict=True)
    )


@pytest.mark.parametrize(
    ("on_windows", "file", "status"), [(True, None, 141), (True, "a?b", 2), (False, None, 2)]
)
def test_our_own_closed_output_is_quiet(run, monkeypatch, on_windows, file, status):
    monkeypatch.setattr("odds.cli.group._WINDOWS", on_windows)
    failure = OSError(errno.EINVAL, "Invalid argument", file)
    monkeypatch.setattr("odds.cli.bets.show", Mock(side_effect=failure))
    result = run("bets")
    assert (result.exit_code, bool(result.stderr)) == (status, status == 2)
