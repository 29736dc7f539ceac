"""Lessons for tests: from Markdown, or from the fields that a page had in JSON, which go through the migration."""

from dataclasses import replace
from pathlib import Path

from pac_explorer.files.markdown.edits import written
from pac_explorer.files.markdown.reading import read_lesson
from pac_explorer.files.old_lessons import OldBeat, OldPage
from pac_explorer.files.scene_file import StoredScene
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson, Origin
from pac_explorer.lessons.printing import whole_text
from pac_explorer.lessons.reading import worded
from pac_explorer.markup.blocks import plain_text
from pac_explorer.markup.outline import Prose, all_parts, divisions
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import USUAL

MODEL = Path(__file__).parent / "pac-model.md"
SCENE = '```scene\nclass: rectangle\ntarget: "[0.2, 0.8] x [0.2, 0.8]"\nm: 50\n```\n'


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


def with_pages(lesson, *pages):
    return written(replace(lesson, pages=pages, source=""))


def said(blocks):
    """As plain text, with each formula's LaTeX between dollar signs."""
    return "\n".join(plain_text(block, "${}$".format) for block in blocks)


def filled(page, parts):
    return said(worded(page, parts, Work()))


def read_out(page, symbols=USUAL):
    """All that a reader is shown of the page."""
    return said(whole_text(page, run_for(page.scene, symbols=symbols))).replace("\u00a0", " ")


def typed(page, kind):
    """The Markdown in the page's blocks of this kind."""
    found = divisions(page.parts, kind)
    return "\n\n".join(part.text for each in found for part in all_parts(each.parts) if isinstance(part, Prose))
