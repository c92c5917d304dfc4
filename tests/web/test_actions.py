"""Random sequences of the page's actions, taken by its own store in Node. actions.mjs has the checks."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from lampline import lightup, meander

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not on PATH")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_sequence_of_actions_and_no_cut_link_loses_anything(seed):
    made = [
        *lightup.generate(size=5, count=2, seed=seed),
        *meander.generate(size=4, count=1, seed=seed),
        *meander.generate(size=5, clues="holes", count=1, seed=seed),
    ]
    pages = [{"puzzle": one.puzzle.record(), "solution": one.solution, "steps": []} for one in made]
    run = subprocess.run(
        ["node", Path(__file__).with_name("actions.mjs")],
        input=json.dumps({"seed": seed, "steps": 1000, "pages": pages}),
        text=True,
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert report["actions"] == 14 and report["solves"] > 5
