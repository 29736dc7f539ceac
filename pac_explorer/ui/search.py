"""One search for commands, classes, algorithms, analyses, glossary terms, lesson pages and the manual."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pac_explorer.files.chapters import course, course_lesson
from pac_explorer.files.glossary import Term, glossary
from pac_explorer.files.manual import Section, manual_pages, sections_of
from pac_explorer.lessons.document import Place
from pac_explorer.ui.actions import Listed
from pac_explorer.ui.dialogs.manual import show_manual
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.panels import class_chooser
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.popup_list import PopupList, Row
from pac_explorer.views.analyses import pages
from pac_explorer.views.analyses.catalog import ANALYSES
from pac_explorer.views.class_list import ClassChoice, findable_choices
from pac_explorer.views.search import Findable, found

_MOST_ROWS = 30
_ANALYSIS_WEIGHT = 8  # so that an analysis comes before the glossary's entry and the lesson's page of its name


@dataclass(frozen=True)
class _LessonPage:
    path: Path
    index: int


Result = Row | ClassChoice | Term | _LessonPage | Section


@cache
def _pages_of(path: Path) -> list[Findable[Result]]:
    """Without the answers, which would give a question away."""
    lesson = course_lesson(path)
    return [
        Findable.of(_LessonPage(path, index), page.title, "" if index else lesson.title, f"{page.text} {lesson.title}")
        for index, page in enumerate(lesson.pages)
    ]


@cache
def _sections_of(page: str) -> list[Findable[Result]]:
    return [Findable.of(section, section.heading, "manual", section.text, weight=-1) for section in sections_of(page)]


@cache
def _terms() -> list[Findable[Result]]:
    return [
        Findable.of(term, term.name, " ".join([*term.forms, term.other_names]), term.meaning, weight=1)
        for term in glossary().values()
    ]


def reading_steps() -> list[Callable[[], list[Findable[Result]]]]:
    """Each reads one file that ships with the product, once. The window runs them after its start, one at a time."""
    manual = [partial(_sections_of, page) for page in manual_pages()]
    return [_terms, *(partial(_pages_of, path) for path in course()), *manual]


class Search:
    """The results for one opening of the search box, which depend on what is on show at that moment."""

    def __init__(self, session: Session, files: FileCommands, commands: list[Listed], anchor: QWidget) -> None:
        self._session, self._files, self._anchor = session, files, anchor
        self._analyses = list(self._findable_analyses())
        classes: list[Findable[Result]] = findable_choices(session.document.history.scenes)  # type: ignore[assignment]
        shipped = [each for step in reading_steps() for each in step()]
        own_terms: list[Findable[Result]] = [
            Findable.of(term, term.name, "", term.meaning, weight=2) for term in session.own_terms
        ]
        self._candidates = [*self._analyses, *classes, *_findable_commands(commands), *own_terms, *shipped]

    def open(self) -> PopupList:
        return PopupList(self._session, self._anchor, self.rows_for, 600, "Search for anything")

    def rows_for(self, typed: str) -> list[Row]:
        if not typed.strip():
            return [Row("Type a command, a class, an algorithm, a term or a topic.")]
        rows: dict[tuple[str, str], Row] = {}
        for result in found(typed, self._candidates):
            row = self._row(result)
            # An algorithm that many classes have is listed once, for the nearest of them.
            rows.setdefault((row.title, row.aside if isinstance(result, ClassChoice) else row.detail), row)
            if len(rows) == _MOST_ROWS:
                break
        return list(rows.values())

    def _findable_analyses(self) -> Iterator[Findable[Result]]:
        scene = self._session.scene
        for analysis in ANALYSES.values():
            if not pages.may_open(analysis, scene):
                continue
            question = analysis.question_in(self._session.run)
            show = partial(self._in_a_scene, partial(self._session.edit, partial(pages.with_analysis, analysis)))
            row = Row(analysis.name, question, "Analysis", show)
            yield Findable.of(row, analysis.name, f"analysis {pages.pages_of(analysis)[0]}", question, _ANALYSIS_WEIGHT)
            for page in pages.pages_of(analysis) if pages.may_choose_charts(scene) else ():
                name, tip = pages.name_and_tip(page)
                if page != analysis.own_page and name != analysis.name:
                    show = partial(self._in_a_scene, partial(self._session.edit, partial(pages.with_page, page)))
                    yield Findable.of(Row(name, tip, f"Analysis: {analysis.name}", show), name, page, tip, weight=3)

    def _in_a_scene(self, change: Callable[[], object]) -> None:
        """Practice and the first pages of Learn and Teach have no scene to change, so it is done in Explore."""
        if self._session.document.at_home or self._session.document.place is Place.PRACTICE:
            self._files.go_to(Place.EXPLORE)
        change()

    def _row(self, result: Result) -> Row:
        session = self._session
        match result:
            case ClassChoice():
                choose = partial(self._in_a_scene, partial(class_chooser.choose, session, result))
                row = Row(result.concept_class.name, result.about, "Hypothesis class", choose)
                if not result.learner_name:
                    return row
                kind = "Online algorithm" if result.online else "Algorithm"
                return replace(row, title=result.learner_name, detail=f"For “{row.title}”.", aside=kind)
            case Term():
                return Row(result.name, result.meaning, "Glossary", partial(session.term_wanted.emit, result.name))
            case _LessonPage():
                lesson = course_lesson(result.path)
                where = f"{lesson.title}, page {result.index + 1}"
                turn = partial(session.course_page_wanted.emit, result.path, result.index)
                return Row(lesson.pages[result.index].title, where, "Lesson", turn)
            case Section():
                show = partial(show_manual, self._anchor.window(), session, result)
                return Row(result.heading, result.page_title, "Manual", show)
        return result


def _findable_commands(commands: list[Listed]) -> Iterator[Findable[Result]]:
    for listed in commands:
        action, name = listed.action, listed.command.name
        if name == "search" or name.startswith("analysis-"):  # those are found as analyses
            continue
        title = action.text().replace("&", "")
        where = " > ".join(listed.menus)
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        choose = action.trigger if action.isEnabled() else None
        detail = f"{where}. {listed.command.tip}".strip() if choose else f"{where}. It does not apply just now."
        row = Row(title, detail, keys or "Command", choose)
        yield Findable.of(row, title, listed.menus[-1], listed.command.tip, weight=2 if choose else -8)
