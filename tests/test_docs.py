"""The examples in the README and the docs do what they show. `...` stands for any output."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from PIL import Image, ImageDraw

from lampline import lightup
from support.command import lampline

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "examples/golf/README.md"]

RUN_HERE = {"console", "sh", "pycon", "python", "toml"}
NOT_RUN_HERE = {
    "lightup": "a puzzle, which test_formats_properties.py reads",
    "meander": "a puzzle, which test_formats_properties.py reads",
    "": "a position, which explain/test_catalogue.py explains",
    "text": "not code",
    "html": "a part of the reader's own page",
}
"""The other languages of a block, each with the reason."""

SKIPPED_COMMANDS = {
    r"^(python3 -m venv|pip|uv|micromamba|\.ci/)": "installs, builds or tests the project, as .ci/run does",
    r"^(dask|python3 -m http\.server|lampline web)": "starts a server that runs until it is stopped",
    r"^(cd build/site|touch \.nojekyll|git )": "publishes the site, or fetches a program",
    r"^drat-trim/": "is an outside checker, which benchmarks/proofs.py runs",
    r"^vpype": "render/test_vpype.py runs it",
    r"--scheduler": "needs a cluster, which runtime/test_cluster.py has",
    r"meander count --size (1[89]|2\d)": "counts for too long",
}
"""Patterns for the lines of an `sh` block that are not run. Any other line must call `lampline`."""

STATUSES = {
    r"^lampline: gave up": 3,
    r"^(No Output|The puzzle has no solution)\.": 1,
    r"^bulbs-meet: ": 1,
}
"""A command must end with status 0, unless the output that is shown for it has one of these patterns."""


def blocks(page):
    """The language and the text of each fenced block."""
    found = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [(language, dedent(text)) for language, text in found]


def commands(page):
    """Each command that can run, with the output that is shown for it."""
    for language, text in blocks(page):
        if language == "console":
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
        elif language == "sh":
            for line in text.splitlines():
                if line and not any(re.search(pattern, line) for pattern in SKIPPED_COMMANDS):
                    assert line.startswith("lampline "), (
                        f"say in SKIPPED_COMMANDS why this is not run: {line}"
                    )
                    number = re.search(r"# (\d+)$", line)
                    yield line, f"{number[1]}\n" if number else "..."


def pages_with(*texts):
    chosen = [page for page in PAGES if any(text in page.read_text() for text in texts)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def folder(tmp_path):
    """A working folder with the files that the examples expect of their reader."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "impressum.txt").write_text("Copyright: der Verlag\n")
    (tmp_path / "vorwort.txt").write_text("Vorwort\n\nEin Weg, alle Felder.\n")
    Image.linear_gradient("L").resize((32, 256)).save(tmp_path / "portrait.jpg")
    logo = Image.new("L", (120, 120), "white")
    ImageDraw.Draw(logo).ellipse((10, 10, 110, 110), "black")
    logo.save(tmp_path / "logo.png")
    solved = lightup.Puzzle(next(lightup.generate(size=7, seed=1)).solution)
    (tmp_path / "shot.png").write_bytes(lightup.draw(solved).png())
    return tmp_path


@pages_with("```")
def test_no_kind_of_block_is_overlooked(page):
    assert {language for language, _ in blocks(page)} <= {*RUN_HERE, *NOT_RUN_HERE}
    assert 2 * len(blocks(page)) == page.read_text().count("```")


@pages_with("```console", "```sh")
def test_commands_print_what_is_shown(page, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in list(commands(page)):
        run = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        printed = run.stdout.decode()
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"
        statuses = (status for pattern, status in STATUSES.items() if re.search(pattern, shown, re.MULTILINE))
        assert run.returncode == next(statuses, 0), f"{command}\n{printed}"


@pages_with("```pycon")
def test_python_gives_what_is_shown(page):
    assert doctest.testfile(str(page), module_relative=False, optionflags=doctest.ELLIPSIS).failed == 0


@pages_with("```python")
def test_programs_run(page, tmp_path):
    """A block that imports nothing is a line to add to a source file, and no program."""
    for language, text in blocks(page):
        if language == "python" and "import " in text:
            (program := tmp_path / "example.py").write_text(text)
            run = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True)
            assert (run.returncode, run.stderr) == (0, ""), text


@pages_with("```toml")
def test_language_tables_make_a_book(page, tmp_path):
    for language, text in blocks(page):
        if language == "toml":
            (table := tmp_path / "language.toml").write_text(text)
            run = lampline("book", "-", "-o", tmp_path / "book.pdf", "--language", table, stdin=".#.")
            assert run.status == 0, run.err


@pages_with("](")
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings
            ]
