"""What a picture needs on paper, where nothing can be clicked."""

from pac_explorer.lessons.printing import figures_of
from pac_explorer.views.graphics import Label
from pac_explorer.views.runs import run_for
from tests.lessons.made import SCENE, from_markdown


def shapes(text, m):
    (page,) = from_markdown(f"## Page\n\n{SCENE.replace('50', str(m))}\n{text}\n").pages
    return next(figures_of(run_for(page.scene), page)).shapes


def numbers(text, m):
    return [int(each.text) for each in shapes(text, m) if isinstance(each, Label)]


def test_examples_that_are_to_be_picked_have_numbers():
    question = '::: {.question points="2 5"}\nWhich?\n:::'
    assert numbers(question, 14) == list(range(1, 15))
    assert numbers(question, 50) == [2, 5]
    assert numbers("No question.", 14) == []


def test_the_picture_of_a_proof_has_its_strips():
    proof = ":::: proof\n::: {.step light=target}\nLook.\n:::\n\n::: {.step light=strips}\nWatch.\n:::\n::::"
    assert [getattr(each, "role", "") for each in shapes(proof, 14)].count("strip-lit") == 4
