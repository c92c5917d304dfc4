import pytest

from lampline import AmbiguousInputError
from lampline.genres import read_any


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("..\n.1", "lightup"),
        ("[1,5,9,13,17]", "lightup"),
        ("5x3:f2Bf2", "lightup"),
        ("https://puzz.link/p?akari/5/3/l2.lc", "lightup"),
        ('{"grid": [".."]}', "lightup"),
        ("2 3\n- 1 -\n- - x", "lightup"),
        ("0 6\n0 0", "meander"),
        ("0 0 #\n0 0 0", "meander"),
        ("┌┐\n└┘", "meander"),
        ("https://puzz.link/p?simpleloop/5/5/sg020", "meander"),
        ('{"grid": [[0, 0], [0, 0]]}', "meander"),
    ],
)
def test_the_kind_is_detected(text, kind):
    assert [entry.puzzle.kind for entry in read_any(text)] == [kind]


def test_one_input_may_hold_both_kinds():
    records = '{"kind": "meander", "grid": [[0, 6]]}\n{"kind": "lightup", "grid": [".1"]}'
    assert [entry.puzzle.kind for entry in read_any(f"..\n.1\n\n0 6\n0 0\n\n{records}")] == [
        "lightup", "meander", "meander", "lightup",
    ]  # fmt: skip


@pytest.mark.parametrize("text", ["0 6 0 0", "0 0\n0 0", "2 3\n- - x\n- - -"])
def test_what_fits_both_kinds_is_refused_unless_one_is_preferred(text):
    [entry] = read_any(text)
    assert isinstance(entry.exception(), AmbiguousInputError)
    for kind in "lightup", "meander":
        assert [entry.puzzle.kind for entry in read_any(text, prefer=kind)] == [kind]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("..\n.q", "a cell is"), ("0 9\n0 0", "a tile is"), ('{"grid": [[9]]}', "a tile is"), ("", "empty")],
)
def test_the_error_is_that_of_the_likelier_kind(text, cause):
    [entry] = read_any(text)
    assert cause in entry.error
