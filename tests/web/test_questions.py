"""The page's requests are checked before they are answered, so that only a bug raises."""

import json

import pytest
from hypothesis import given, settings, strategies as st

from lampline import lightup
from lampline.verbs.answers import Outcome
from lampline.web.questions import QUESTIONS, reply_to
from support.command import lampline

PUZZLES = [{"kind": "lightup", "grid": ["..", ".#"]}, {"kind": "meander", "grid": [[0, 6], [0, 0]]}]
NAMES = "puzzle goal links kind size grade count data width ending genre step pen seed fast answer on_show"
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 4)
    | st.sampled_from(["", "meander", "svg", "step", "first", "é"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["kind", "grid", "pen"]), inner)
    ),
    max_leaves=4,
)


def ask(question, **request):
    reply = reply_to(question, json.dumps(request).encode(), {"time_limit": 0.2})
    return reply.outcome, reply.body


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(sorted(QUESTIONS)),
    st.sampled_from(PUZZLES),
    st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=2),
)
def test_any_request_gets_an_answer_or_a_cause(question, puzzle, options):
    needed = {"read": {}, "draw": {"puzzle": puzzle, "ending": "svg"}}
    needed |= {
        "generate": {"genre": puzzle["kind"], "size": 4, "grade": "easy"},
        "book": {"puzzles": [puzzle]},
    }
    outcome, body = ask(question, **needed.get(question, {"puzzle": puzzle}) | options)
    assert body if outcome is Outcome.ANSWERED else json.loads(body)["error"]


@pytest.mark.parametrize(("question", "field"), [("count", "checkpoint"), ("draw", "output")])
def test_no_request_names_a_file(question, field, tmp_path):
    ending = {"ending": "svg"} if question == "draw" else {}
    outcome, body = ask(question, puzzle=PUZZLES[0], **ending, **{field: str(tmp_path / "a.svg")})
    assert (outcome, field.capitalize() in body.decode(), list(tmp_path.iterdir())) == (
        Outcome.BAD_INPUT,
        True,
        [],
    )


@pytest.mark.parametrize("question", ["solve", "check", "analyze", "count", "explain", "hint"])
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle["kind"])
def test_the_page_and_the_command_get_the_same_fields(question, puzzle):
    [record] = lampline(puzzle["kind"], question, "--json", json.dumps(puzzle)).records
    record.pop("warnings", None)  # They are about the input, and no field of the answer.
    fields = json.loads(ask(question, puzzle=puzzle)[1])
    assert record == {"doubles": True} | puzzle | fields or record == puzzle | fields


def test_a_bug_is_not_blamed_on_the_request(monkeypatch):
    monkeypatch.setattr(lightup.LIGHTUP, "solve", lambda *_, **__: {}["bug"])
    with pytest.raises(KeyError):
        ask("solve", puzzle=PUZZLES[0])
