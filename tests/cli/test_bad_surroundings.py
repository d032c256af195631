"""Closed and full streams, too little memory, and a damaged cache."""

import os
import subprocess
import sys

import pytest

ODDS = [sys.executable, "-m", "odds"]
posix = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a shell and /dev/full")


def refusal(redirection, *args):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *ODDS, *args]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2 and result.stderr.count("\n") <= 1
    return result.stderr


@posix
@pytest.mark.parametrize("command", ["batch", "batch -", "validate log", "validate figures"])
def test_a_closed_standard_input(command):
    assert "standard input is closed" in refusal("<&-", *command.split())


@posix
@pytest.mark.parametrize("command", ["--help", "--version", "compute", "validate log --help"])
def test_a_full_standard_output(command):
    assert "No space left" in refusal(">/dev/full", *command.split())


@posix
def test_other_outputs_that_take_nothing():
    assert refusal(">/dev/full 2>&1", "compute") == ""
    assert "standard output is closed" in refusal(">&-", "compute")


@pytest.mark.parametrize("format", ["csv", "markdown", "tidy"])
def test_data_is_utf8_in_a_pipe_of_another_encoding(write, format):
    shoes = write("shoes.csv", "table,0,A,2,3,4,5,6,7,8,9\n澳门,16,4,4,4,4,4,4,4,4,4\n")
    command = [*ODDS, "batch", shoes, "--bet", "tie", "--format", format]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "澳门" in output.decode()


def test_a_bet_file_is_utf8_in_such_a_pipe(write):
    bet = write("mine.toml", 'name = "Égalité"\nline = [{ when = "tie", pays = "9 to 1" }]')
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert (
        "Égalité"
        in subprocess.check_output([*ODDS, "bets", bet, "--toml"], env=environment).decode()
    )


def test_running_out_of_memory(run, monkeypatch):
    monkeypatch.setattr("odds.cli.compute.compute", lambda **_: bytes(1 << 62))
    result = run("compute")
    assert result.exit_code == 2 and "out of memory" in result.stderr


@pytest.mark.parametrize("cards", ["-", "", " , "])
def test_a_removal_must_name_a_card(run, cards):
    result = run("compute", "--remove", "K", "--remove", cards)
    assert result.exit_code == 2 and "names no card" in result.stderr


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[ {} ]]", "x = {{ y = 1, {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", ' "a" ', "'.'"])
def test_a_long_dotted_key(run, write, line, part):
    path = write("long.toml", "\n" + line.format(".".join([part] * 20_000)))
    result = run("compute", "--bet", path)
    assert result.exit_code == 2 and "line 2: a key has over 100 parts" in result.stderr


def test_a_damaged_cache_is_rebuilt(write, tmp_path):
    write(
        "doubling.py",
        "from odds.batch.lanes import compiled\n"
        "@compiled\ndef double(n): return 2 * n\n"
        "print(double(21), sum(double.stats.cache_hits.values()))",
    )

    def output():
        return subprocess.check_output(
            [sys.executable, tmp_path / "doubling.py"],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
            text=True,
        )

    assert output() == "42 0\n"
    (index,), (code,) = tmp_path.rglob("*.nbi"), tmp_path.rglob("*.nbc")
    index.write_bytes(index.read_bytes()[:40])
    assert output() == "42 0\n"
    data = bytearray(code.read_bytes())
    data[len(data) // 4] ^= 1
    code.write_bytes(data)
    assert (output(), output()) == ("42 0\n", "42 1\n")
