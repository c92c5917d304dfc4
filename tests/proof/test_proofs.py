"""Formulas and proofs, held to brute force and to checkers that are not the solver."""

import json
import runpy
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

from lampline import BadInputError, LimitError, ManySolutionsError, Result, lightup, meander
from lampline.proof import cnf
from support.brute_force import all_solutions
from support.command import json_lines, lampline
from support.makers import small_puzzles

check_formula = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "check_formula.py"))["main"]

UNIQUE = lightup.Puzzle([".3..#", "..#..", "#...0", "..#..", "#...."])
LOOSE = lightup.Puzzle(["..", ".."])


def true_variables(solution):
    cells = enumerate(value for row in solution for value in row)
    if isinstance(solution[0], str):
        return frozenset(cell + 1 for cell, symbol in cells if symbol == "*")
    return frozenset(8 * cell + tile for cell, tile in cells if tile > 0)


def models(clauses, shown):
    with Minisat22(bootstrap_with=[[shown, -shown]]) as solver:
        solver.append_formula(clauses)
        while solver.solve():
            model = solver.get_model()[:shown]
            yield frozenset(variable for variable in model if variable > 0)
            solver.add_clause([-literal for literal in model])


def follows(lemma, holding):
    """Whether denying the lemma leads to a conflict. Clauses are held by literal, and units at 0."""
    true = {-literal for literal in lemma}
    waiting = [clause for literal in (0, *lemma) for clause in holding[literal]]
    for clause in waiting:
        left = {literal for literal in clause if -literal not in true}
        if not left:
            return True
        if len(left) == 1 and not left <= true:
            true |= left
            waiting += holding[-min(left)]
    return False


def is_refutation(formula, proof):
    """Whether each lemma follows by unit propagation, up to the empty one."""
    clauses, holding = CNF(from_string=formula).clauses, defaultdict(list)
    lemmas = [[int(word) for word in line.split()[:-1]] for line in proof.splitlines() if line[0] != "d"]
    for number, clause in enumerate(clauses + lemmas):
        if number >= len(clauses) and not follows(clause, holding):
            return False
        for literal in clause if len(clause) > 1 else [0]:
            holding[literal].append(clause)
    return [] in lemmas


def verdict_of_the_script(folder, puzzle, formula, capsys):
    rows = str(puzzle) if puzzle.kind == "lightup" or puzzle.width > 1 else "no doubles\n" + str(puzzle)
    (folder / "puzzle.txt").write_text(rows)
    (folder / "given.cnf").write_text(formula)
    try:
        check_formula(folder / "puzzle.txt", folder / "given.cnf")
    except SystemExit as refusal:
        return str(refusal)
    return capsys.readouterr().out


def proved(kind, puzzle, folder):
    result = kind.solve(puzzle, proof=folder / "p")
    return result, (folder / "p.cnf").read_text(), (folder / "p.drat").read_text()


def test_the_models_of_a_formula_are_the_solutions(kind, tmp_path, capsys):
    for puzzle in small_puzzles(kind, 30):
        formula, shown = kind.dumps(puzzle, format="dimacs"), puzzle.width * puzzle.height
        found = models(CNF(from_string=formula).clauses, shown * (8 if kind is meander else 1))
        assert set(found) == set(map(true_variables, all_solutions(puzzle)))
        assert "has no solution" in verdict_of_the_script(tmp_path, puzzle, formula, capsys)


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not on the PATH")
@pytest.mark.parametrize("command", ["lightup", "meander", "simpleloop"])
def test_debians_cadical_finds_the_solution(command):
    made = lampline(command, "generate", "--size", 8, "--seed", 1, "--json")
    formula = lampline(command, "convert", "--to", "dimacs", stdin=made.out).out
    said = subprocess.run(["cadical", "-q"], input=formula, capture_output=True, text=True, timeout=60).stdout
    true = {int(word) for line in said.splitlines() if line[0] == "v" for word in line.split()[1:]}
    shown = range(1, 1 + 64 * (1 if command == "lightup" else 8))
    assert true.intersection(shown) == true_variables(made.records[0]["solution"])


def test_one_solution_or_none_is_proved(kind, tmp_path, capsys):
    generated = [made.puzzle for made in kind.generate(size=6, grade="hard", count=3, seed=1)]
    statuses = set()
    for puzzle in [*generated, *(p for p in small_puzzles(kind, 30) if len(all_solutions(p)) < 2)]:
        result, formula, proof = proved(kind, puzzle, tmp_path)
        assert is_refutation(formula, proof)
        claim = "the only solution" if result.status == "unique" else "has no solution"
        assert claim in verdict_of_the_script(tmp_path, puzzle, formula, capsys)
        statuses.add(result.status)
    assert statuses == {"unique", "none"}


@pytest.mark.parametrize(
    ("order", "cut"), [({"clues": "holes"}, "Cut: the path leaves"), ({}, "Cut: no short loop")]
)
def test_cuts_are_named_and_checked(order, cut, tmp_path, capsys):
    for made in meander.generate(size=6, grade="medium", count=20, seed=1, **order):
        _, formula, _ = proved(meander, made.puzzle, tmp_path)
        if cut in formula:
            break
    lines = formula.splitlines()
    at = next(at for at, line in enumerate(lines) if cut in line) + 1
    assert "FAITHFUL" in verdict_of_the_script(tmp_path, made.puzzle, formula, capsys)
    lines[at] = lines[at].split(maxsplit=1)[1]
    assert "REJECTED" in verdict_of_the_script(tmp_path, made.puzzle, "\n".join(lines), capsys)


def test_a_damaged_proof_or_formula_is_rejected(tmp_path, capsys):
    [made] = lightup.generate(size=10, grade="expert", seed=1)
    _, formula, proof = proved(lightup, made.puzzle, tmp_path)
    *rules, last = formula.splitlines()
    assert is_refutation(formula, proof)
    assert not is_refutation(formula, "0")
    assert not is_refutation("\n".join(rules), proof)
    for damaged in (
        [*rules[:-2], "0", *rules[-1:], last],
        [*rules, last.split(maxsplit=1)[1]],
        [*rules, last, "1 0"],
    ):
        assert "REJECTED" in verdict_of_the_script(tmp_path, made.puzzle, "\n".join(damaged), capsys)
    assert "REJECTED" in verdict_of_the_script(tmp_path, UNIQUE, formula, capsys)


@pytest.mark.parametrize("text", ['{"grid":[".1."]}', "0 # 0", "..\n.", ""])
def test_the_script_passes_no_verdict_on_a_file_that_it_cannot_read(tmp_path, text):
    (tmp_path / "puzzle.txt").write_text(text)
    with pytest.raises(SystemExit, match="NOT CHECKED"):
        check_formula(tmp_path / "puzzle.txt", tmp_path / "p.cnf")


def test_several_solutions_get_no_proof(tmp_path):
    with pytest.raises(ManySolutionsError):
        lightup.solve(LOOSE, proof=tmp_path / "p")
    run = lampline("lightup", "solve", LOOSE, "--proof", tmp_path / "p", "--json")
    assert (run.status, run.records[0]["proof"], list(tmp_path.iterdir())) == (1, None, [])


def test_a_batch_names_its_proofs(tmp_path):
    text = json_lines(lightup.Puzzle(UNIQUE.grid, id=name) for name in ("a", "../b", "A", None))
    assert "{n}" in lampline("lightup", "solve", "--proof", tmp_path / "p", stdin=text).err
    run = lampline("lightup", "solve", "--proof", tmp_path / "{id}", "--json", stdin=text)
    assert (run.status, ["error" in record for record in run.records]) == (2, [False, False, True, False])
    names = {f"{stem}.{ending}" for stem in ("a", "_._b", "4") for ending in ("cnf", "drat")}
    assert {file.name for file in tmp_path.iterdir()} == names


def test_marks_are_not_part_of_a_proof(tmp_path):
    with pytest.raises(BadInputError, match="marks"):
        lightup.solve(UNIQUE, proof=tmp_path / "p", from_marks=True)


def test_a_limit_leaves_no_file_and_keeps_the_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(cnf, "MOST_BYTES", -1)
    with pytest.raises(LimitError):
        lightup.solve(UNIQUE, proof=tmp_path / "p")
    run = lampline("lightup", "solve", json.dumps(UNIQUE.record()), "--proof", tmp_path / "p", "--json")
    assert (run.status, run.records[0]["status"], list(tmp_path.iterdir())) == (3, "unique", [])


@pytest.mark.parametrize(
    "wrong", [Result("none"), Result("unique", ("*.", ".*")), Result("unique", ("**", ".."))]
)
def test_a_disagreement_with_the_search_is_a_fault(wrong, tmp_path, monkeypatch):
    from lampline.cli.main import run

    monkeypatch.setattr("lampline.genre.solve_cells", lambda *_: wrong)
    assert run(["lightup", "solve", str(LOOSE), "--proof", str(tmp_path / "p")]) == 70
    assert not list(tmp_path.iterdir())
