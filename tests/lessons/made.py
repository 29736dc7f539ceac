"""Lessons for tests: from Markdown, or from the fields that a page had in JSON, which go through the migration."""

from dataclasses import replace

from pac_explorer.files.markdown.edits import written
from pac_explorer.files.markdown.reading import read_lesson
from pac_explorer.files.old_lessons import OldBeat, OldPage
from pac_explorer.files.scene_file import StoredScene
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson, Origin


def from_markdown(source, folder=None):
    return read_lesson(source, Lesson("Untitled", origin=Origin(folder)))


def beat_of(focus="picture", text="", kind="say", facts=(), **more):
    return OldBeat(focus=focus, text=text, kind=kind, numbers=facts, **more)


def page_of(title, scene, text="", question="", answer="", task=None, **more):
    old = OldPage(
        scene=StoredScene.of(scene), title=title, text=text, question=question, answer=answer, goal=task or "", **more
    )
    page = replace(old.migrated(1), id=more.get("id") or new_id())
    return replace(written(Lesson("", pages=(page,))).pages[0], scene=scene)


def lesson_of(title, summary="", pages=(), title_slide=False, **more):
    lesson = written(Lesson(title, summary, tuple(pages), **more))
    if title_slide:
        return lesson
    first = lesson.pages[0]
    return lesson.with_page(0, replace(first, around=replace(first.around, title_slide=None)))
