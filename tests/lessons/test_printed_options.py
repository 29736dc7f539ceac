from pac_explorer.lessons.printing import whole_text
from pac_explorer.markup.blocks import ItemList
from pac_explorer.views.runs import run_for
from tests.lessons.made import from_markdown


def start(*options):
    listed = "\n".join(f"- [x] {each}" for each in options)
    (page,) = from_markdown(f"## Page\n\n::: question\nWhich?\n\n{listed}\n:::\n").pages
    question = whole_text(page, run_for(page.scene))[0]
    return next(each.start for each in question.blocks if isinstance(each, ItemList))


def test_options_that_count_themselves_are_not_numbered_again():
    assert start("Step 1. This", "Step 2. That") is None
    assert start("This", "That") == 1
