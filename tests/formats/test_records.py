import json

import pytest

from lampline import lightup, meander
from lampline.verbs.answers import Answer
from support.reading import formats_of, readings

RECORDS = [{"id": "a", "grid": [".."]}, {"grid": ["#", "1"], "author": {"unknown": "[key"}}]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(map(json.dumps, RECORDS)),
        "".join(map(json.dumps, RECORDS)),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=0),
        json.dumps(RECORDS, indent=2),
    ],
)
def test_layouts_of_json(text):
    assert readings(lightup, text) == [("..",), ("#", "1")]


def test_a_long_id_keeps_its_digits():
    assert lightup.parse(json.dumps({"id": 10**30 + 1, "grid": ["."]})).id == 10**30 + 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"grid": [', "not JSON"),
        ("..", "not JSON"),
        ("[1, 2]", "JSON object"),
        ('{"id": 1}', 'no "grid"'),
        ('{"grid": [".7"]}', "r1c2"),
        ('{"kind": "meander", "grid": [".."]}', "kind is 'meander'"),
        ('{"grid": [".."], "solution": ["*"]}', "solution is 1x1"),
        ('{"grid": [".."], "solution": 7}', "in the solution"),
        ('{"grid": ' + "[" * 50_000 + "]" * 50_000 + "}", "nested too deeply"),
        ('{"grid": ' + "9" * 9000 + "}", "too many digits"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_does_not_spoil_its_batch(line, cause):
    first, bad, last = formats_of(lightup).read(f'{{"grid": ["."]}}\n{line}\n{{"grid": ["#"]}}')
    assert (first.puzzle.grid, bad.line, last.puzzle.grid, last.line) == ((".",), 2, ("#",), 3)
    assert cause in bad.error


def test_an_error_record_is_passed_along():
    [entry] = formats_of(lightup).read('{"line": 7, "error": "no", "id": 0}')
    assert (entry.line, entry.error, entry.id) == (7, "no", 0)


def test_a_record_keeps_its_id_solution_marks_and_doubles():
    record = {
        "kind": "meander",
        "id": 0,
        "grid": [[0, 6], [0, 0]],
        "doubles": False,
        "marks": [[5, 0], [0, 0]],
    }
    record["solution"] = [[5, 6], [4, 3]]
    entry = formats_of(meander).read_one(json.dumps(record))
    assert json.loads(formats_of(meander).write(entry.puzzle, "json", entry.solution)) == record


def test_tiles_as_data_frames_write_them():
    assert readings(meander, '{"grid": [[null, 6.0], ["0", -1]]}') == [((0, 6), (0, -1))]
    assert "r1c2 holds 0.5" in readings(meander, '{"grid": [[0, 0.5]]}')[0]
    assert "r1c2" in readings(meander, '{"grid": [[0, true]]}')[0]


def test_a_verb_passes_on_the_solution_and_the_grade():
    record = {"grid": [".#"], "solution": ["*#"], "grade": "easy", "score": 1.5}
    entry = formats_of(lightup).read_one(json.dumps(record))
    passed = json.loads(json.dumps(Answer("", {"score": 2}).record(entry, str)))
    assert passed == record | {"kind": "lightup", "score": 2}


@pytest.mark.parametrize(
    "value",
    [
        ".1/..",
        ".1\n..",
        "2 2\n- 1\n- -",
        "2x2:a1b",
        [".1", ".."],
        [[".", 1], [".", "."]],
        {"grid": [".1", ".."]},
    ],
)
def test_a_field_holds_a_puzzle_in_any_format_at_any_depth(value):
    record = {"id": 7, "split": "test", "grid": ["#"], "task": {"board": value}}
    entry = formats_of(lightup).read_one(json.dumps(record), field="board")
    assert entry.puzzle == lightup.Puzzle([".1", ".."], id=7)
    assert Answer("", {}).record(entry, str)["split"] == "test"


def test_a_table_of_records_gives_ids_and_solutions_and_outlives_a_bad_one():
    table = {
        "a": {"problem": "1 2\n- 1", "solution": "1 2\no 1"},
        "b": {"problem": ".7"},
        "c": {"problem": ".."},
    }
    table["c"]["solution"] = "see page 9"
    first, bad, last = formats_of(lightup).read(json.dumps({"data": table}, indent=1), field="problem")
    assert (first.puzzle.id, first.solution, bad.id, last.puzzle.id) == ("a", ("*1",), "b", "c")
    assert "solution is left out" in last.warnings[0]


def test_a_field_may_list_puzzles():
    text = json.dumps({"week": ["2x2:d", "akari/2/1/g."]})
    assert readings(lightup, text, field="week") == [("..", ".."), (".#",)]


@pytest.mark.parametrize("field", [None, "typo"])
def test_a_record_without_a_puzzle_names_the_field_to_try(field):
    record = {"name": "set", "answer": "*../.1./...", "items": [{"text": ".../.1./..."}]}
    [error] = readings(lightup, f"{json.dumps(record)}\n" * 3, field=field)
    assert "try field='text'" in error


def test_parse_takes_a_record_as_a_dict():
    puzzle = meander.Puzzle([[0, 6], [0, 0]], doubles=False, marks=[[5, 0], [0, 0]], id="a")
    assert meander.parse(puzzle.record()) == puzzle
    assert lightup.parse({"grid": list("..#1.."), "id": 1}, width=3) == lightup.Puzzle(["..#", "1.."], id=1)


def test_a_record_s_solution_is_any_answer():
    for solution in [[0, 0]], "r1c1", ["LB"]:
        text = json.dumps({"grid": ["WB"], "solution": solution})
        assert formats_of(lightup).read_one(text, legend="white=W").solution == ("*#",)


@pytest.mark.parametrize("value", [None, 1, True, [], ""])
def test_a_field_without_a_puzzle_is_no_board_of_one_cell(value):
    [error] = readings(lightup, json.dumps({"task": value}), field="task")
    assert isinstance(error, str)


NESTED = [
    {"id": "p1", "puzzle": {"rows": 1, "board": [".#"]}, "solution": [[0, 0]]},
    {"puzzle": {"rows": 1, "board": ["#."]}, "solution": [[0, 1]]},
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"id": "set", "puzzles": NESTED}),
        json.dumps({"id": "set", "puzzles": NESTED}, indent=0),
        '{"id": "set", "puzzles": [\n' + ",\n".join(map(json.dumps, NESTED)) + "]}",
        '{"id": "set", "puzzles": [\n\n' + "\n,".join(map(json.dumps, NESTED)) + "\n]}",
    ],
)
def test_a_puzzle_keeps_the_keys_of_the_objects_that_hold_only_it(text):
    entries = formats_of(lightup).read(text, field="board")
    found = [(entry.puzzle.id, entry.solution, entry.record["rows"]) for entry in entries]
    assert found == [("p1", ("*#",), 1), (None, ("#*",), 1)]


@pytest.mark.parametrize("indent", [None, 1])
def test_records_that_were_cut_short_swallow_no_other(indent):
    text = '{"grid": [\n' * 30 + "\n\n".join(json.dumps(record, indent=indent) for record in RECORDS)
    *errors, first, last = readings(lightup, text)
    assert (len(errors), first, last) == (30, ("..",), ("#", "1"))


@pytest.mark.parametrize("separator", ",;\t")
def test_a_field_picks_a_column_of_a_csv_file(separator):
    text = 'id,puzzle,solution,level\na,".1\n..",r1c1,easy\n\nb,.,.,.,#\nc,...#,,hard'.replace(",", separator)
    first, bad, last = formats_of(lightup).read(text, field="puzzle", width=2)
    assert (first.puzzle, first.solution) == (lightup.Puzzle([".1", ".."], id="a"), ("*1", ".."))
    assert (bad.line, "more cells than the header" in bad.error) == (5, True)
    assert (last.puzzle.grid, last.solution, last.record["level"]) == (("..", ".#"), None, "hard")


def test_an_open_quote_in_a_csv_file_drops_no_row_in_silence():
    [error] = readings(lightup, 'puzzle,note\n.#,"a\n#.,b', field="puzzle")
    assert "not CSV" in error


@pytest.mark.parametrize("field", [None, "typo"])
@pytest.mark.parametrize(("kind", "board"), [(lightup, "....1...."), (meander, "0 6 0 0")])
def test_a_csv_file_of_puzzles_names_the_field_to_try(kind, board, field):
    [error] = readings(kind, f"puzzle_id,puzzle\n1,{board}\n2,{board}", field=field)
    assert "try field='puzzle'" in error


def test_a_form_s_export_is_not_read_as_loose_text():
    text = 'Timestamp,Your puzzle\n2026/03/01 10:00,"...\n.1.\n..."'
    assert "try field='Your puzzle'" in readings(lightup, text)[0]
    assert readings(lightup, text, field="Your puzzle") == [("...", ".1.", "...")]


@pytest.mark.parametrize(
    "text",
    [
        "Puzzle,easy\n.,.\n.,.",
        "Puzzle, easy\nMarch, 2019\n..\n..",
        "id,puzzle\n1,https://puzz.link/p?akari/2/2/j",
    ],
)
def test_a_title_with_a_comma_or_a_column_of_links_needs_no_field(text):
    assert readings(lightup, text) == [("..", "..")]
