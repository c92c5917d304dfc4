"""The commands that the docs give for vpype work on our plots."""

import re
from itertools import pairwise
from math import dist
from pathlib import Path

import pytest

from lampline import meander

DOCS = Path(__file__).parents[2] / "docs" / "line-art.md"


def test_a_plot_converts_and_splits(tmp_path, monkeypatch):
    vpype = pytest.importorskip("vpype")
    command_line = pytest.importorskip("vpype_cli")
    pytest.importorskip("vpype_gcode")
    (tmp_path / "plot.svg").write_text(meander.draw(meander.Puzzle.blank(17, 12), trim=True, plot=True).svg())
    monkeypatch.chdir(tmp_path)
    for command in re.findall("^vpype (.*)", DOCS.read_text(), re.MULTILINE):
        command_line.execute(command)

    assert (tmp_path / "plot.hpgl").read_text().count("PD") == 1
    assert (tmp_path / "plot.hpgl").read_text().count("PU") == 2
    moves = re.findall(r"G0(\d) X(\S+) Y(\S+)", (tmp_path / "plot.gcode").read_text())
    points = [(float(x), float(y)) for _, x, y in moves]
    assert [kind for kind, _, _ in moves].count("0") == 1
    assert dist(points[0], points[-1]) < 0.01

    parts = [vpype.read_svg(str(file), 0.1)[0] for file in sorted(tmp_path.glob("part-*.svg"))]
    assert [len(part) for part in parts] == [1, 1]
    assert abs(parts[0][0][-1] - parts[1][0][0]) < 0.01
    millimetres = sum(part.length() for part in parts) / vpype.convert_length("1mm")
    assert millimetres == pytest.approx(sum(dist(*pair) for pair in pairwise(points)), rel=1e-3)
