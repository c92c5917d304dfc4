import pytest

from lampline import lightup, meander
from lampline.formats.penpa import parameter
from support.command import lampline
from support.reading import formats_of

BATCH = '{"id": "a", "grid": [".1"], "solution": ["*1"]}\n{"id": 2, "grid": [".7"]}\n{"grid": ["#."]}\n'


def test_json_keeps_ids_solutions_and_bad_records():
    once = lampline("lightup", "convert", "--to", "json", stdin=BATCH)
    assert once.status == 2
    assert once.records[0] == {"kind": "lightup", "id": "a", "grid": [".1"], "solution": ["*1"]}
    assert (once.records[1]["line"], once.records[1]["id"]) == (2, 2)
    assert lampline("lightup", "convert", "--json", stdin=once.out).records == once.records


def test_a_refused_puzzle_does_not_stop_the_rest():
    run = lampline("lightup", "convert", "--to", "masks", stdin=BATCH)
    assert (run.status, run.out) == (2, "[2]\n")
    assert "number on r1c2" in run.err
    assert "--width 2" in run.err


def test_with_json_the_converted_text_is_a_field():
    [record] = lampline("lightup", "convert", "../.1", "--to", "tatham", "--json").records
    assert record["text"] == "2x2:c1"


@pytest.mark.parametrize(
    ("kind", "format", "text"), [("meander", "flat", "0 6\n0 0"), ("lightup", "text", ".1")]
)
def test_a_batch_of_one_line_grids_stays_a_batch(kind, format, text):
    written = lampline(kind, "convert", "--to", format, stdin=f"{text}\n\n{text}").out
    assert len(lampline(kind, "convert", "--json", stdin=written).records) == 2


def test_a_target_is_needed():
    run = lampline("meander", "convert", "0 6 0 0")
    assert (run.status, run.out) == (2, "")
    assert "--to" in run.err


@pytest.mark.parametrize(
    ("genre", "kind", "text"), [("lightup", lightup, ".2/#."), ("simpleloop", meander, "000/0#0/000")]
)
def test_a_penpa_link_gets_its_answer_check_title_and_author(genre, kind, text):
    run = lampline(genre, "convert", text, "--to", "penpa", "--title", "Sun, <b>", "--author", "A & B")
    entry = formats_of(kind).read_one(run.out)
    assert (run.err, entry.puzzle.id) == ("", "Sun, <b>")
    assert entry.solution and kind.check(entry.puzzle, entry.solution)
    assert ",Title: Sun%2C &lt;b&gt;,Author: A &amp; B," in parameter(run.out, "p")


@pytest.mark.parametrize(("text", "cause"), [("../..", "several solutions"), (".4/..", "no solution")])
def test_a_penpa_link_checks_no_answer_that_is_not_the_only_one(text, cause):
    run = lampline("lightup", "convert", text, "--to", "penpa")
    assert (run.status, "&a=" in run.out) == (0, False)
    assert cause in run.err


def test_credits_pass_through_a_record_and_are_never_lost_in_silence():
    credits = "--title", "Monday", "--author", "A"
    record = lampline("lightup", "convert", ".2/#.", "--to", "json", *credits).out
    link = lampline("lightup", "convert", "--to", "penpa", stdin=record).out
    assert ",Title: Monday,Author: A," in parameter(link, "p")
    assert (
        "leaves out the title and author"
        in lampline("lightup", "convert", ".2/#.", "--to", "tatham", *credits).err
    )
