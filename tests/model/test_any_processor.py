"""numpy sorts with whatever vector instructions it finds, and they put equal values in different orders."""

import ast
from pathlib import Path

import numpy as np

import pac_explorer
from pac_explorer.model.solvers.separation import least


def test_every_sort_of_places_is_stable():
    calls = [
        (path.name, node)
        for path in Path(pac_explorer.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("argsort", "argpartition")
    ]
    assert len(calls) > 10
    assert [(name, call.lineno) for name, call in calls if "kind='stable'" not in ast.unparse(call)] == []


def test_ties_among_the_least_go_by_place():
    values = np.random.default_rng(0).integers(5, size=500).astype(float)
    for count in (1, 7, 150, 600):
        assert least(values, count).tolist() == sorted(range(500), key=values.__getitem__)[:count]
