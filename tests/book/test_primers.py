import pytest

from lampline.book.primers import PRIMERS
from lampline.service.kinds import KINDS
from support.brute_force import all_solutions


@pytest.mark.parametrize("primer", PRIMERS.values(), ids=lambda primer: primer.name)
def test_the_worked_example_reaches_the_only_solution(primer):
    worked = primer.example.edited(edit for stage in primer.stages for edit in stage.sets)
    (solution,) = all_solutions(primer.example)
    assert str(worked.grid).replace("+", ".") == str(solution)
    assert KINDS[primer.showpiece.kind].check(primer.showpiece).ok
