"""Exit status 1 means what the docs say, whatever else goes wrong."""

import shlex
import subprocess
from pathlib import Path

import pytest

from lampline import lightup
from lampline.cli.main import run
from support.command import COMMAND, lampline, started

FULL = pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")


def in_shell(line):
    return subprocess.run(f"{shlex.join(COMMAND)} lightup {line}", shell=True, capture_output=True, text=True)


@pytest.mark.posix
@pytest.mark.parametrize("redirect", ["2>&-", pytest.param("2>/dev/full", marks=FULL)])
@pytest.mark.parametrize(
    ("line", "status"), [("solve ...", 0), ("solve 4.", 1), ("solve .9", 2), ("solve -z", 2)]
)
def test_a_broken_standard_error_leaves_the_status_alone(line, status, redirect):
    done = in_shell(f"{line} {redirect}")
    assert (done.returncode, done.stdout) == (status, lampline("lightup", *line.split()).out)


@pytest.mark.posix
@pytest.mark.parametrize("redirect", [">&-", pytest.param(">/dev/full", marks=FULL)])
def test_a_broken_standard_output_is_named(redirect):
    done = in_shell(f"solve '.#.' {redirect}")
    [line] = done.stderr.splitlines()
    assert (done.returncode, "standard output" in line) == (2, True)


def test_a_closed_pipe_is_no_error():
    with started("lightup", "list", "--size", 20) as process:
        assert "*" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, "")


def test_a_bug_has_a_status_of_its_own(monkeypatch, capsys):
    monkeypatch.setattr(lightup.LIGHTUP, "solve", lambda *_, **__: {}["bug"])
    assert run(["lightup", "solve", "..."]) == 70
    assert "Traceback" in capsys.readouterr().err
