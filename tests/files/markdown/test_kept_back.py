"""An analysis that a page opens, but that its own settings keep back."""

from pac_explorer.files.markdown.reading import read_lesson
from pac_explorer.lessons.checking import problems_of
from pac_explorer.lessons.lesson import Lesson


def complaints(shown):
    source = f"## Page\n\n```scene\nclass: rectangle\nanalysis: dimension\nshow: [{shown}]\n```\n\nText.\n"
    return [each.message for each in problems_of(read_lesson(source, Lesson("Lesson")))]


def test_the_search_for_the_dimension_names_what_the_page_must_show():
    assert complaints("verdict") == ["The analysis “dimension” needs “guarantee” among what this page shows."]
    assert complaints("verdict, guarantee") == []
