"""What the user docs show is public, and no such name, parameter, field or flag ever goes.

Run this file to add new ones to the stored list.
"""

import dataclasses
import re
from inspect import Parameter, isclass, isroutine, signature
from pathlib import Path

import click

import lampline
from lampline import lightup, meander
from lampline.cli.main import lampline as main_group

STORED = Path(__file__).with_name("public_names.txt")
ROOT = Path(__file__).parent.parent
FOR_DEVELOPERS = {"architecture.md", "extending.md", "performance.md"}
USER_PAGES = [
    ROOT / "README.md",
    *(page for page in ROOT.glob("docs/*.md") if page.name not in FOR_DEVELOPERS),
]


def parameters(function):
    """One that can be given by position is named with its place, and one that must be given has a `!`."""
    for place, parameter in enumerate(signature(function).parameters.values()):
        name = parameter.name + (f"@{place}" if parameter.kind != Parameter.KEYWORD_ONLY else "")
        yield name + "!" * (parameter.default is Parameter.empty)


def members(value):
    if isroutine(value):
        return set(parameters(value))
    if isclass(value) and issubclass(value, Exception):
        return {base.__name__ for base in value.__mro__[1:-1]}
    if not dataclasses.is_dataclass(value):
        return set()
    names = {*dir(value), *(field.name for field in dataclasses.fields(value))}
    # Users make puzzles, but only read results.
    arguments = set(parameters(value)) if value.__name__ == "Puzzle" else set()
    return {name for name in names if not name.startswith("_")} | arguments


def commands(command, path, parent=None):
    if not isinstance(command, click.Group):
        options = (parameter for parameter in command.params if isinstance(parameter, click.Option))
        yield path, {flag for option in options for flag in option.opts}
        return
    context = click.Context(command, parent)
    for name in command.list_commands(context):
        yield from commands(command.get_command(context, name), f"{path} {name}", context)


def current():
    names = {
        f"{module.__name__}.{name}": members(getattr(module, name))
        for module in (lampline, lightup, meander)
        for name in module.__all__
    }
    return names | dict(commands(main_group, "lampline"))


def words_in_code(markdown):
    """The words in backticks. A flag also stands for the keyword of the same name."""
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", markdown, re.DOTALL))
    flags = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", code)
    return {*re.findall(r"\w+", code), *flags, *(flag.lstrip("-").replace("-", "_") for flag in flags)}


def documented():
    """What the user docs show of `current`. A field counts only where python.md describes its own type."""
    anywhere = set().union(*(words_in_code(page.read_text()) for page in USER_PAGES))
    reference = (ROOT / "docs/python.md").read_text()
    puzzles, results = (
        re.search(rf"^## {heading}\n(.*?)^## ", reference, re.DOTALL | re.MULTILINE)[1]
        for heading in ("Puzzles", "Results")
    )
    rows = re.findall(r"^\| `(\w+)` \|(.*)", results, re.MULTILINE)
    of_type = {name: words_in_code(text) for name, text in [("Puzzle", puzzles), *rows]}
    shown = {}
    for name, parts in current().items():
        last = re.split("[. ]", name)[-1]
        if last in anywhere:
            words = of_type.get(last, anywhere)
            shown[name] = {part for part in parts if re.split("[@!]", part)[0] in words}
    return shown


def pairs(names):
    """Each name alone and with each of its parts, whether or not that part must be given."""
    return {(name, part.rstrip("!")) for name, parts in names.items() for part in ("", *parts)}


def stored():
    lines = (line.partition(":") for line in STORED.read_text().splitlines())
    return {name: set(parts.split()) for name, _, parts in lines}


def test_all_that_was_public_still_is():
    now = current()
    for name, parts in stored().items():
        assert name in now
        assert {part.rstrip("!") for part in parts} <= {part.rstrip("!") for part in now[name]}, name
        assert {part for part in now[name] if part.endswith("!")} <= parts, f"{name} needs more than it did"


def test_the_docs_show_every_listed_name():
    assert not pairs(stored()) - pairs(documented())


def test_every_name_that_the_docs_show_is_listed():
    assert not pairs(documented()) - pairs(stored()), "run python tests/test_public_names.py"


if __name__ == "__main__":
    test_all_that_was_public_still_is()
    test_the_docs_show_every_listed_name()
    STORED.write_text(
        "".join(f"{' '.join([name + ':', *sorted(parts)])}\n" for name, parts in documented().items())
    )
