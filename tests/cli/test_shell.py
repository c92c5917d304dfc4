"""Wildcards, completion, and what a Windows console needs."""

import subprocess
import sys

import pytest

from lampline.cli.output import spelled
from support.command import INTERRUPTIBLE, lampline

# It draws in a console that starts as cmd.exe leaves it, and then prints the console's mode.
DRAW_IN_CONSOLE = """
import ctypes, msvcrt, os, sys
pipe = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open("CONOUT$", os.O_RDWR), 1)
sys.stdout = open(1, "w", encoding="utf-8", closefd=False)
from lampline.cli.main import run
windows, console = ctypes.windll.kernel32, ctypes.c_void_p(msvcrt.get_osfhandle(1))
windows.SetConsoleMode(console, 3)
assert run(["lightup", "draw", ".1./.../..#", "--solve"]) == 0
mode = ctypes.c_ulong()
assert windows.GetConsoleMode(console, ctypes.byref(mode))
print(mode.value, file=pipe, flush=True)
"""
OBEYS_ESCAPE_CODES = 4


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a1.txt": ".2.", "a[2].txt": ".../.4./...", "b.txt": "4.", "1": "4."}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(("pattern", "made"), [("a*.txt", "2 puzzles"), ("a[?].*", "1 puzzle")])
def test_a_book_takes_wildcards_in_its_files_and_nowhere_else(folder, pattern, made):
    run = lampline("book", pattern, "-o", "book.html", "--title", "?.txt")
    assert run.status == 0 and made in run.err
    assert "<title>?.txt</title>" in (folder / "book.html").read_text("utf-8")


def test_a_wildcard_that_matches_nothing_is_named(folder):
    run = lampline("book", "c*.txt", "-o", "book.html")
    assert run.status == 2 and "c*.txt" in run.err


def test_a_verb_takes_a_wildcard_that_matches_one_file(folder):
    assert lampline("lightup", "solve", "a?.txt").out == "*2*\n"
    run = lampline("lightup", "solve", "*.txt")
    assert run.status == 2 and "matches 3 files" in run.err


@pytest.mark.parametrize("text", ["*.*", "[1]"])
def test_a_puzzle_is_never_taken_for_a_wildcard(folder, text):
    run = lampline("lightup", "solve", text)
    assert (run.status, run.out) == (0, lampline("lightup", "solve", stdin=text).out)


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("lampline mea", "plain,meander"),
        ("lampline lightup sol", "plain,solve"),
        ("lampline lightup solve --few", "plain,--fewest"),
        ("lampline lightup generate --style sp", "plain,spaced"),
        ("lampline lightup solve puz", "file,puz"),
        ("lampline book -o bo", "file,bo"),
    ],
)
def test_the_shell_can_complete(monkeypatch, line, offer):
    monkeypatch.setenv("_LAMPLINE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    assert lampline().out.split() == [offer]


@pytest.mark.windows
def test_advice_is_quoted_for_the_command_prompt():
    assert spelled(("legend", "white=W block=B")) == '--legend "white=W block=B"'


@pytest.mark.windows
def test_colour_is_turned_on_in_a_console(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("TERM", raising=False)
    done = subprocess.run([sys.executable, "-c", DRAW_IN_CONSOLE], capture_output=True, **INTERRUPTIBLE)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) & OBEYS_ESCAPE_CODES
