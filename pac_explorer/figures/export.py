"""Writing a figure to a file, from the window or without a display."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from pac_explorer.figures import animation, deck, page
from pac_explorer.figures.report import report_pdf
from pac_explorer.figures.theme import Theme
from pac_explorer.files.atomic import write_whole
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.handout import for_export
from pac_explorer.lessons.lecture import slides_of
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.printing import lecture_notes
from pac_explorer.model.core.errors import InputError
from pac_explorer.views.captions import CaptionedFigure, animation_of
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import USUAL, Symbols

SUFFIXES = (".pdf", ".svg", ".png", ".gif")


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Only Linux has fonts without a display; elsewhere the usual platform needs no window either.
        # It is an argument, since a window that is started later would inherit a variable.
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QApplication(["pac-explorer", *platform])  # the views and axes of pyqtgraph need one with widgets


def write_figure(
    run: Run, path: Path, size: page.Size | None, draw: Callable[[Run], CaptionedFigure], theme: Theme
) -> None:
    """The ending decides the format. A GIF runs through whatever the transport bar moves."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"Cannot tell the format of {path.name}: it must end in one of {', '.join(SUFFIXES)}.")
    if suffix == ".gif":
        frames, milliseconds = animation_of(run, draw)
        write_whole(path, animation.animate(frames, theme, size or animation.DEFAULT_SIZE, milliseconds))
    else:
        write_whole(path, page.as_bytes(draw(run), theme, size, suffix))


def write_lessons(
    lessons: Sequence[Lesson],
    work: Work,
    path: Path,
    size: page.Size | None,
    theme_name: str,
    title: str = "",
    as_notes: bool = False,
    symbols: Symbols = USUAL,
) -> int:
    """As slides, notes or a web page. Returns the number of slides, or of the pages of notes.

    The symbols are for the lessons that name no notation of their own.
    """
    lessons = [replace(for_export(lesson), symbols=lesson.symbols or symbols) for lesson in lessons]
    title, suffix = title or lessons[0].title, path.suffix.lower()
    if as_notes:
        return _write_notes(lessons, work, path, size, title)
    if suffix == ".pdf":
        slides = [slide for lesson in lessons for slide in slides_of(lesson, work)]
        write_whole(path, deck.deck(slides, title, theme_name, size or deck.SIZE))
        return len(slides)
    if suffix not in (".html", ".htm"):
        raise InputError(f"Cannot tell the format of {path.name}: it must end in .pdf for slides, or in .html.")
    if size:
        raise InputError("A web page fits any screen, so it takes no size.")
    from pac_explorer.figures.web.document import web_page  # its formulas' library is slow to load

    text, count = web_page(lessons, title, work, theme_name)
    write_whole(path, text)
    return count


def _write_notes(lessons: Sequence[Lesson], work: Work, path: Path, size: page.Size | None, title: str) -> int:
    if path.suffix.lower() != ".pdf" or size:
        raise InputError("Lecture notes are a .pdf of A4 pages, and take no size.")
    parts = (part for lesson in lessons for part in lecture_notes(lesson, work, lesson.symbols or USUAL))
    report = report_pdf(parts, title, (lessons[0].symbols or USUAL).labels)
    write_whole(path, report.data)
    return report.pages
