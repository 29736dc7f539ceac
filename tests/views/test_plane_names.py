from pac_explorer.views.plane import plane_picture
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import Symbols
from tests.lessons.made import SCENE, from_markdown


def test_the_hulls_are_named_by_the_labels_of_the_notation():
    (page,) = from_markdown(f"## Page\n\n{SCENE.replace('rectangle', 'half-space')}").pages
    names = dict(plane_picture(run_for(page.scene.showing(hulls=True), symbols=Symbols(labels=("1", "0")))).legend)
    assert (names["hull-plus"], names["hull-minus"]) == ("hull of the 1", "hull of the 0")
