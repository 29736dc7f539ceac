import numpy as np
import pytest

from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.views.runs import run_for
from pac_explorer.views.text import formula_paragraph


@pytest.mark.parametrize(("n", "cut_short"), [(2, False), (12, False), (13, True)])
def test_dots_in_a_name_are_not_taken_for_parts_that_are_left_out(n, cut_short):
    names = ("and so on…", *(f"z{j}" for j in range(2, n + 1)))
    paragraph = formula_paragraph(Junction(tuple(range(1, n + 1))), names)
    assert paragraph.leaves_out_parts == cut_short
    assert (f"({n} literals)" in paragraph.text) == cut_short

    sample = Sample.checked(np.ones((1, n), bool), np.ones(1, bool), names)
    actions = run_for(Scene.of(sample, LearnerSpec.of("monotone-conjunction"))).verdict_card().actions
    assert any(action.command == "whole-formula" for action in actions) == cut_short
