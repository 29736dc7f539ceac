"""A new class is one file and one line of the catalog. This is that file, for parities."""

import json
from functools import reduce

import numpy as np
import pytest

from pac_explorer.cli.main import main
from pac_explorer.model import catalog
from pac_explorer.model.boolean.cube import all_rows
from pac_explorer.model.boolean.formulas import NormalForm
from pac_explorer.model.bounds import ln
from pac_explorer.model.concept_class import ConceptClass
from pac_explorer.model.learner import Learner, Outcome, Step, all_agree
from pac_explorer.scene import settings
from pac_explorer.scene.charts import charts_for, sheet_of
from pac_explorer.scene.proofs import chosen_proof
from pac_explorer.scene.situation import Situation


def parity(variables):
    """As a DNF, which will do for a few variables."""
    signs = np.where(all_rows(len(variables)), 1, -1)
    return NormalForm.of([tuple(row * np.add(variables, 1)) for row in signs if (row > 0).sum() % 2], is_cnf=False)


def solve(task):
    sample, pivots = task.sample, {}
    yield Step(0, lambda w: "Each example is an equation.")
    for row, equation in enumerate(np.column_stack([sample.X, sample.y])):
        for column, other in pivots.items():
            equation = equation ^ (other & equation[column])
        yield Step(1, lambda w, row=row: f"Reduce {w.rows(row)}.", rows=[row])
        if equation[:-1].any():
            pivot = int(equation.argmax())
            pivots = {column: other ^ (equation & other[pivot]) for column, other in pivots.items()} | {pivot: equation}
        elif equation[-1]:
            return Outcome(witness=range(row + 1))
    h = parity(sorted(column for column, equation in pivots.items() if equation[-1]))
    yield all_agree(2, h)
    return Outcome(h)


PARITY = ConceptClass(
    id="parity",
    name="Parities",
    noun="parity",
    summary="an XOR of variables",
    learners=(
        Learner("gauss", "Gauss", ("write the equations", "reduce each; 0 = 1: nothing fits", "return h"), solve),
    ),
    is_member=lambda concept, k: concept == parity(sorted(concept.variables())),
    random_target=lambda n, k, random: parity(sorted(random.sample(range(n), min(n, 3)))),
    log_size=lambda n, k: n * ln(2),
)


@pytest.fixture(autouse=True)
def in_the_catalog(monkeypatch):
    monkeypatch.setattr(catalog, "CLASSES", (*catalog.CLASSES, PARITY))


def answer(capsys, *words):
    assert main([*words, "--class", "parity", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_commands_learn_refute_bound_and_try_it(tmp_path, capsys):
    (path := tmp_path / "rows.txt").write_text("100 +\n010 +\n110 -\n001 -\n")
    assert answer(capsys, "learn", str(path))["hypothesis"] == "(!z1 & z2) | (z1 & !z2)"
    path.write_text("100 +\n001 -\n010 +\n110 +\n")
    assert answer(capsys, "learn", str(path))["witness"] == [1, 3, 4]
    assert answer(capsys, "bound")["bounds"][0]["m"] == 100
    # A run can fail only if its draws do not span the space.
    spans = reduce(lambda chance, i: chance * (1 - 2.0 ** (i - 8)), range(4), 1)
    assert 0 < answer(capsys, "trials", "-n", "4", "-m", "8")["failure_rate"] <= 1 - spans + 0.02


def test_it_gets_a_promise_a_proof_and_its_charts():
    now = Situation(settings.for_trials(None, class_id="parity", n=4, m=70).showing(trials=20))
    assert now.guarantee.holds and chosen_proof(now.scene).id == "finite-class"
    drawn = {chart.id for chart in charts_for(now.scene) if sheet_of(chart, now).figure}
    assert {"curve", "trials", "sweep", "bounds", "compare", "cube"} <= drawn
