"""No public name, parameter, field or flag ever goes. Run this file to add new ones to the stored list."""

import dataclasses
from inspect import Parameter, isclass, isroutine, signature
from pathlib import Path

import click

import lampline
from lampline import lightup, meander
from lampline.cli.main import lampline as main_group

STORED = Path(__file__).with_name("public_names.txt")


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
    return {name for name in dir(value) if not name.startswith("_")} | set(parameters(value))


def commands(command, path, parent=None):
    if not isinstance(command, click.Group):
        yield path, {flag for parameter in command.params for flag in parameter.opts}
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


def stored():
    lines = (line.partition(":") for line in STORED.read_text().splitlines())
    return {name: set(parts.split()) for name, _, parts in lines}


def test_all_that_was_public_still_is():
    now = current()
    for name, parts in stored().items():
        assert name in now
        assert {part.rstrip("!") for part in parts} <= {part.rstrip("!") for part in now[name]}, name
        assert {part for part in now[name] if part.endswith("!")} <= parts, f"{name} needs more than it did"


if __name__ == "__main__":
    test_all_that_was_public_still_is()
    STORED.write_text(
        "".join(f"{' '.join([name + ':', *sorted(parts)])}\n" for name, parts in current().items())
    )
