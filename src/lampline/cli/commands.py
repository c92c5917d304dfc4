"""Makes a click command of a `Request`, and runs a verb with what was typed."""

import os
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import Field
from functools import partial
from inspect import cleandoc
from typing import Any, Literal, get_args, get_origin

import click

from lampline.cli.inputs import argument_bytes, entries_of, one_puzzle
from lampline.cli.output import Output, open_output, spelled, terminal_columns, wants_colour
from lampline.genre import AnyGenre
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.options import Option, Readers, Request, checked, options_of
from lampline.model.puzzle import AnyPuzzle
from lampline.verbs.answers import Outcome, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import Question, Verb

PUZZLE_HELP = (
    "PUZZLE is the text itself, a link, a game ID, a file, a picture of a Light Up, "
    "or - or nothing for standard input."
)

Typed = dict[str, Any]
"""What click has made of the command line, by the name of each parameter."""


def verb_command(name: str, verb: type[Verb], genre: AnyGenre | None = None) -> click.Command:
    """A verb's command, with those of its options that the genre has."""
    shared = [one for one in parameters(Job, genre) if genre or one.name != "json"]
    return click.Command(
        name,
        params=[*parameters(verb, genre), *shared],
        callback=lambda **typed: _run(verb, genre, typed),
        help=cleandoc(verb.__doc__ or ""),
        epilog=PUZZLE_HELP if issubclass(verb, Question) else None,
    )


def parameters(request: type[Request], genre: AnyGenre | None = None) -> Iterator[click.Parameter]:
    for field, about in _typeable(request, genre):
        flags = about.flags or ("--" + field.name.replace("_", "-"),)
        is_repeated = field.default == ()
        if isinstance(about.help, dict):
            yield from (
                click.Option([f"--{value}"], is_flag=True, help=text) for value, text in about.help.items()
            )
        elif not flags[0].startswith("-"):
            yield click.Argument(
                [field.name], required=False, nargs=-1 if is_repeated else 1, metavar=f"[{flags[0]}]"
            )
        else:
            yield click.Option(
                [*flags, field.name],
                is_flag=field.type is bool or None,
                multiple=is_repeated,
                metavar=about.metavar or _metavar(field.type),
                help=about.help(genre)
                if callable(about.help)
                else _with_default(str(about.help), field, about),
            )


def values(request: type[Request], genre: AnyGenre | None, typed: Typed) -> dict[str, Any]:
    """The values of the options that were given."""
    readers: Readers = {int: int, float: float, bytes: argument_bytes, AnyPuzzle: partial(one_puzzle, genre)}
    found: dict[str, Any] = {}
    for field, about in _typeable(request, genre):
        if isinstance(about.help, dict):
            if len(chosen := [value for value in about.help if typed[value]]) > 1:
                raise BadInputError(f"--{chosen[0]} and --{chosen[1]} ask for different things; give one")
            if chosen:
                found[field.name] = chosen[0]
        elif (text := typed.get(field.name)) not in (None, (), False):
            found[field.name] = _value(field, about, text, readers)
    return found


def _typeable(request: type[Request], genre: AnyGenre | None) -> list[tuple[Field[Any], Option]]:
    return [
        (field, about)
        for field, about in options_of(request, genre.name if genre else None)
        if about.help is not None
    ]


def _value(field: Field[Any], about: Option, text: Any, readers: Readers) -> object:
    if field.type is bool:
        return not field.default
    if about.read is None:
        return checked(field.name, text.lower() if _choices(field.type) else text, field.type, readers)
    try:
        return tuple(map(about.read, text)) if isinstance(text, tuple) else about.read(text)
    except BadInputError as error:
        raise BadInputError(named(field.name) + ": " + str(error)) from None


def _choices(wanted: Any) -> tuple[str, ...]:
    return next((get_args(part) for part in (wanted, *get_args(wanted)) if get_origin(part) is Literal), ())


def _metavar(wanted: Any) -> str | None:
    if wanted is bool:
        return None
    return "|".join(_choices(wanted)) or ("TEXT" if str in (wanted, *get_args(wanted)) else "N")


def _with_default(text: str, field: Field[Any], about: Option) -> str:
    is_telling = field.default and field.type is not bool and about.read is None
    return f"{text} [{field.default}]" if is_telling else text


def _run(request: type[Verb], genre: AnyGenre | None, typed: Typed) -> Outcome:
    verb = request(**values(request, genre, typed), **({"genre": genre} if genre else {}))
    outputs = [field.name for field, about in _typeable(request, genre) if about.is_output]
    job = Job(
        **values(Job, genre, typed),
        spelling=spelled,
        colour=wants_colour(),
        columns=terminal_columns(),
        inputs=tuple(_files_among([text for name, text in typed.items() if name not in outputs])),
    )
    outcomes = {Outcome.ANSWERED}
    # A reader that closes the pipe has all that it wants, but the status still says what was found.
    with suppress(BrokenPipeError), open_output() as output, closing(_each(verb, job)) as replies:
        _show(replies, output, job, outcomes)
    return max(outcomes)


def _each(verb: Verb, job: Job) -> Generator[Reply, None, None]:
    """As a generator, whose closing stops the workers."""
    entries = entries_of(verb, job.limits)
    if isinstance(verb, Question) and sys.stderr.isatty():
        from lampline.cli.tally import with_tally

        yield from with_tally(verb, entries, job)
    else:
        yield from verb.replies(entries, job)


def _files_among(arguments: list[Any]) -> Iterator[os.stat_result]:
    """Standard input, and each file that an argument names."""
    names = [name for given in arguments for name in (given if isinstance(given, tuple) else [given])]
    for name in [0, *filter(lambda name: isinstance(name, str), names)]:
        with suppress(OSError, ValueError):
            yield os.stat(name)  # noqa: PTH116 (pathlib slows start-up)


def _show(replies: Iterator[Reply], output: Output, job: Job, outcomes: set[Outcome]) -> None:
    started, last_stood_apart, noticed = False, False, set()
    for out, notes, outcome, stands_apart, notice, files, _ in replies:
        outcomes.add(outcome)
        for name, content in files:
            with job.saving(name) as file:
                file.write(content)
        if out is not None:
            output.print(f"\n{out}" if started and (stands_apart or last_stood_apart) else out)
            started, last_stood_apart = True, stands_apart
        for note in notes:
            output.note(note)
        if notice and notice not in noticed:
            noticed.add(notice)
            output.note(notice)
