"""What a command does for the shell: wildcards, which Windows leaves to the program, and completion."""

import os
import re
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

COMPLETION_VARIABLE = "_LAMPLINE_COMPLETE"


def for_any_shell(command: click.Command) -> click.Command:
    """Make the command's arguments take wildcards, and its values complete."""
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = _Completing()
        if isinstance(parameter, click.Argument):
            parameter.callback = _expanded
    return command


def _expanded(context: click.Context, _: click.Parameter, typed: str | tuple[str, ...] | None) -> object:
    """An argument with its wildcards expanded.

    click's own expansion would take the puzzle `[1,5]`, the position `*.*` and a title for patterns too.
    """
    if isinstance(typed, tuple):
        return tuple(name for pattern in typed for name in _matches(pattern))
    if not typed or not re.fullmatch(r".*[*?].*\.[a-zA-Z]{3}[a-zA-Z0-9]*", typed):
        return typed
    first, *others = _matches(typed)
    if others:
        context.fail(f"{typed} matches {len(others) + 1} files, and this command reads one.")
    return first


def _matches(pattern: str) -> list[str]:
    """The files that `*` and `?` match, in order, or else the pattern itself."""
    if not re.search("[*?]", pattern) or os.path.exists(pattern):  # noqa: PTH110 (pathlib slows start-up)
        return [pattern]
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207


class _Completing(click.types.StringParamType):
    """Text that completes to the choices which its help lists, or else to the names of files."""

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        if len(choices := (param.metavar or "").split("|")) == 1:
            return [CompletionItem(incomplete, type="file")]
        return [CompletionItem(choice) for choice in choices if choice.startswith(incomplete)]
