"""What the editor does to an open lesson. Each is one change to its source, which can be undone."""

from collections.abc import Sequence
from dataclasses import replace

from pac_explorer.files.markdown import edits
from pac_explorer.files.markdown.copying import free_image_name, with_pages_of
from pac_explorer.files.markdown.images import images_of
from pac_explorer.files.markdown.reading import free_id, has_faulty_scene
from pac_explorer.files.markdown.scene_block import with_the_usual_controls
from pac_explorer.files.markdown.writing import page_markdown
from pac_explorer.lessons.document import Document, Place
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene

_LONGEST_LINE = 200_000  # that a text editor can show


def start_editing(document: Document) -> None:
    """The ids that are missing go in first, so that a page stays the same page whatever is done to its title."""
    assert document.master
    lesson = document.master if document.master.source else edits.written(document.master)
    if max(map(len, lesson.source.split("\n"))) > _LONGEST_LINE:
        raise InputError(
            "This lesson holds more examples than its editor can show. It can still be read and presented."
        )
    with document.at_once():
        document.edit_lesson(True)
        with_ids, was = edits.with_ids(lesson), (document.lesson_modified, document.authoring, document.earlier)
        if with_ids is not document.master:
            document.revise(with_ids)
            document.lesson_modified, document.authoring, document.earlier = was


def stop_editing(document: Document) -> None:
    with document.at_once():
        if document.editing:
            keep_scenes(document)
        document.edit_lesson(False)


def keep_scenes(document: Document) -> None:
    """Each page's block is rewritten for what the window has made of its scene."""
    lesson = document.lesson
    if lesson is None:
        return
    changed = []
    for index in document.changed_pages:
        if has_faulty_scene(lesson.pages[index]):  # its block holds what the author has typed, and is mended there
            document.pages[index].reset(lesson.pages[index].opening_scenes)
        else:
            changed.append(index)
    if not changed:
        return
    for index in changed:
        lesson = lesson.with_page(index, lesson.pages[index].holding(document.off_stage(document.pages[index])))
    rewritten = edits.written(lesson)
    if rewritten.source != lesson.source:
        document.revise(rewritten)
    else:  # nothing that a block holds has changed
        document.take_saved(lesson)


def retype(document: Document, source: str, line: int, gesture: object = None) -> None:
    """The page on show becomes the one that has this line."""
    assert document.lesson
    lesson = edits.with_source(document.lesson, source)
    document.revise(lesson, lesson.index_at(line), gesture)


def undo(document: Document, redo: bool = False) -> None:
    """It never takes back the ids that saving or handing out gave, since students' work is tied to them."""
    steps = document.later if redo else document.earlier
    if steps and document.master and any(steps[-1] is each for each in document.with_old_ids):
        steps[-1] = edits.with_ids_of(steps[-1], document.master, document.given_id)
    document.undo_revision(redo)


def add_page(document: Document, scene: Scene | None) -> None:
    """After the open page, or as the first of a new lesson. From Explore, it goes to the lesson in Teach."""
    page = Page("New page", scene or Scene.blank("plane"), has_scene=scene is not None)
    with document.at_once():
        if document.place is Place.EXPLORE:
            document.go_to(Place.TEACH)
        if document.lesson is None:
            if scene and not (scene.examples.m or scene.draws_on):  # it has nothing yet that needs more controls
                page = replace(page, scene=with_the_usual_controls(scene))
            document.open_lesson(edits.written(Lesson("My lesson", pages=(replace(page, id="page"),))))
            document.editing = document.lesson_modified = document.authoring = True
            return
        if not document.editing:
            start_editing(document)
        keep_scenes(document)
        page = replace(page, id=free_id("page", document.lesson.context.labels))
        document.revise(edits.inserting(document.lesson, document.index + 1, page_markdown(page)), document.index + 1)


def move_page(document: Document, index: int, to: int) -> None:
    assert document.lesson
    if index != to and 0 <= to < len(document.pages):
        document.revise(edits.moving(document.lesson, index, to), to)


def remove_page(document: Document) -> None:
    assert document.lesson
    if len(document.pages) > 1:
        document.revise(edits.removing(document.lesson, document.index), document.index)


def copy_pages(document: Document, other: Lesson, places: Sequence[int]) -> None:
    assert document.lesson
    document.revise(with_pages_of(document.lesson, document.index + 1, other, places), document.index + 1)


def add_image(document: Document, name: str, data: bytes) -> str:
    """The lesson carries it until it is saved. Returns the name by which the text can show it."""
    lesson = document.lesson
    assert lesson
    name = free_image_name(name, data, lesson)
    origin = replace(lesson.origin, images={**lesson.origin.images, name: data})
    image = images_of([name], origin)[name]
    if isinstance(image, str):
        raise InputError(image)
    document.take_saved(replace(lesson, origin=origin))
    return name
