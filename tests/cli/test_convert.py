import pytest

from support.command import lampline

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
