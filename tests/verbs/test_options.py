"""Python, the command and the page take the same options, and refuse the same values."""

import inspect
import json
import pickle
import pydoc

import pytest

from lampline import BadInputError, lightup, meander
from lampline.genres import GENRES
from lampline.model.messages import named, worded
from lampline.model.options import options_of
from lampline.verbs import VERBS, WRITTEN, verb_named
from lampline.verbs.answers import Outcome
from lampline.verbs.verb import Question
from lampline.web.questions import reply_to
from support.command import lampline

PUZZLE = lightup.Puzzle(["..", ".#"])

SHARED_WITH_PYTHON = ["solve", "analyze", "count", "sample", "explain", "hint", "grade", "generate"]


def on_the_page(question, **request):
    reply = reply_to(question, json.dumps(request).encode(), {})
    return reply.outcome, json.loads(reply.body)


@pytest.mark.parametrize("genre", GENRES.values(), ids=GENRES)
@pytest.mark.parametrize("name", SHARED_WITH_PYTHON)
def test_each_option_of_a_verb_is_a_keyword_with_the_same_default(genre, name):
    keywords = inspect.signature(getattr(genre, name)).parameters
    of_the_input = set() if name == "generate" else set(Question.__dataclass_fields__)
    for field, _ in options_of(verb_named(name), genre.name):
        if field.name != "distribution":  # In Python that is a function of its own.
            assert field.name in of_the_input or keywords[field.name].default == field.default


@pytest.mark.parametrize(
    ("verb", "option", "value"),
    [
        ("sample", "count", -1),
        ("sample", "seed", "x"),
        ("generate", "count", -1),
        ("generate", "blocks", 101),
        ("generate", "style", "dotty"),
        ("generate", "grade", "tricky"),
        ("generate", "technique", "luck"),
    ],
)
def test_a_bad_value_is_refused_by_all_three_and_each_names_it_in_its_own_way(verb, option, value):
    puzzles = [PUZZLE] * (verb != "generate")
    with pytest.raises(BadInputError, match=f"^{option}= takes"):
        getattr(lightup, verb)(*puzzles, **{option: value})
    run = lampline("lightup", verb, *map(str, puzzles), f"--{option}={value}")
    assert (run.status, run.err.startswith(f"lampline: --{option} takes")) == (2, True)
    request = {"puzzle": PUZZLE.record()} if puzzles else {"genre": "lightup"}
    outcome, body = on_the_page(verb, **request, **{option: value})
    assert (outcome, body["error"].startswith(f"{option.capitalize()} takes")) == (Outcome.BAD_INPUT, True)


def test_another_genres_option_is_refused():
    assert on_the_page("generate", genre="meander", blocks=20)[0] is Outcome.BAD_INPUT
    assert lampline("meander", "generate", "--blocks", 20).status == 2


@pytest.mark.parametrize("option", ["scheduler", "jobs", "time_limit", "threads"])
def test_the_page_cannot_say_how_a_verb_is_run(option):
    assert on_the_page("count", puzzle=PUZZLE.record(), **{option: 1})[0] is Outcome.BAD_INPUT


def test_advice_names_the_option_as_each_caller_has_it():
    with pytest.raises(BadInputError, match=r"give width=$"):
        meander.parse("0 0 0 0 0 0")
    run = lampline("meander", "solve", "--json", "--jobs", 2, "0 0 0 0 0 0")
    assert run.err.endswith("give --width\n")
    assert run.records[0]["error"].endswith("give --width")
    assert on_the_page("read", data="MCAwIDAgMCAwIDA=", kind="meander")[1]["error"].endswith(
        "Width under Open"
    )


def test_a_message_keeps_its_options_in_another_process():
    error = pickle.loads(pickle.dumps(BadInputError("give " + named("width", 5) + ".")))
    assert worded("line 2: " + str(error), lambda option: option.name.upper()) == "line 2: give WIDTH."


@pytest.mark.parametrize("name", [name for name in VERBS if name != "generate"])
def test_the_table_of_verbs_names_every_finding(name):
    assert set(verb_named(name).FIELDS) - {"grade", "score"} <= WRITTEN


def test_the_public_functions_can_be_sent_to_a_pool_and_read_by_help(kind):
    assert pickle.loads(pickle.dumps(kind.count))(kind.Puzzle.blank(2, 2)) == kind.count(
        kind.Puzzle.blank(2, 2)
    )
    assert "Count the solutions exactly" in pydoc.render_doc(kind, renderer=pydoc.plaintext)
