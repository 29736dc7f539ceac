"""All that one window holds: the user's own scene, and a lesson whose pages each keep their own undo list."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.script import beats_of, carried, scene_of
from pac_explorer.scene.history import History, ScenePair
from pac_explorer.scene.scene import Scene


def name_of(path: Path) -> str:
    """A file's name need not be Unicode, and a title must be."""
    return os.fsencode(path.stem).decode(errors="replace")


class Document:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []
        self.own = self._history(ScenePair.of(Scene.blank(planar=True)))
        self.path: Path | None = None
        self.name = "Untitled"
        self.lesson: Lesson | None = None
        self.lesson_path: Path | None = None
        self.lesson_modified = False
        self.authoring = False  # the user has edited this lesson, and not only played with its pages
        self.index = 0
        self.beat: int | None = None  # of this page, while it is on the stage
        self._quiet = False
        self.openings = 0  # how many files the user's own scene has been
        self.pages: list[History] = []
        self.stamps: dict[Path, tuple[int, ...]] = {}  # of each file, when it was last read or written here

    @property
    def history(self) -> History:
        return self.pages[self.index] if self.lesson else self.own

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def page(self) -> Page | None:
        return self.lesson.pages[self.index] if self.lesson else None

    @property
    def untouched(self) -> bool:
        return not (self.lesson or self.path or self.own.modified or self.own.scene.examples.m)

    @property
    def unsaved_homework(self) -> list[int]:
        """Play on other pages is not work to keep."""
        pages = self.lesson.pages if self.lesson and not self.authoring else ()
        return [index for index, page in enumerate(pages) if page.goal and self.pages[index].modified]

    @property
    def changed_pages(self) -> list[int]:
        """Those on which the window shows anything else than the lesson holds."""
        pages = self.lesson.pages if self.lesson else ()
        return [index for index, page in enumerate(pages) if page.holding(self.off_stage(self.pages[index])) != page]

    @property
    def lesson_unsaved(self) -> bool:
        return self.lesson_modified or (self.authoring and bool(self.changed_pages))

    def open_scenes(
        self, scenes: ScenePair, path: Path | None = None, name: str = "Untitled", saved: bool = True
    ) -> None:
        self.lesson, self.lesson_modified, self.authoring, self.pages, self.beat = None, False, False, [], None
        self.path, self.name = path, name_of(path) if path else name
        self.openings += 1
        self.own.reset(scenes, saved)

    def open_work(self, scenes: ScenePair, task: Page | None, path: Path) -> None:
        """Homework opens on its own page, where Reset leads back to the task as it was set."""
        if task is None:
            self.open_scenes(scenes, path)
        else:
            self.open_scenes(ScenePair.of(Scene.blank(planar=True)))
            self.open_lesson(Lesson(name_of(path), pages=(task,)))
            self.history.reset(scenes)

    def open_lesson(self, lesson: Lesson | None, path: Path | None = None) -> None:
        """None closes the lesson, and the user's own scene is on show again."""
        self.pages = [self._history(page.opening_scenes) for page in lesson.pages] if lesson else []
        self.lesson, self.lesson_path, self.lesson_modified, self.index = lesson, path, False, 0
        self.authoring, self.beat = False, None
        self.announce()

    def turn_to(self, index: int) -> None:
        if 0 <= index < len(self.pages) and index != self.index:
            with self.at_once():
                self.cue(None)
                self.index = index

    @property
    def scripted(self) -> Scene | None:
        """The scene that the page, or its beat, calls for."""
        if self.page is None or self.beat is None:
            return self.page.opening_scene if self.page else None
        beats = beats_of(self.page)
        return scene_of(self.page, beats[min(self.beat, len(beats) - 1)])

    def cue(self, beat: int | None, at_end: bool = False) -> None:
        """Go to a beat of this page. With None it leaves the stage, and looks as a page does."""
        if self.page is None or (old := self.scripted) is None:
            return
        with self.at_once():
            if beat is None:
                self._put(self.off_stage(self.history).in_domain(old.planar))
            else:
                new = scene_of(self.page, beats_of(self.page)[beat], at_end)
                self._put(carried(self.history.scenes.in_domain(old.planar), old, new))
            self.beat = beat

    def leave_stage(self) -> None:
        with self.at_once():
            self.cue(None)
            for history in (self.own, *self.pages):
                history.scenes = history.scenes.locked()

    def off_stage(self, history: History) -> ScenePair:
        """Its scenes without what the beat on show has done to them."""
        if self.page is None or self.beat is None or history is not self.history or (old := self.scripted) is None:
            return history.scenes.locked()
        live = history.scenes.in_domain(old.planar)
        return history.scenes.showing(carried(live, old, self.page.scene.showing(veiled=live.view.veiled))).locked()

    def _put(self, scene: Scene) -> None:
        self.history.edit(scene)
        self.history.edit(scene)  # an edit ends the stepping, which a page or a beat may start with

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """The listeners hear only of the end, so nothing is worked out for the states between."""
        was_quiet, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was_quiet
        self.announce()

    def reset_page(self) -> None:
        """One undo step, so that a slip of the hand loses nothing."""
        if self.page and (scene := self.scripted):
            with self.at_once():
                if self.page.other:
                    self.history.edit(self.page.other)
                self._put(scene)

    def add_page(self) -> None:
        """The scene on show becomes a page after this one, which stays as it is; or the first of a new lesson."""
        page = Page("New page", self.history.scenes.unveiled().scene)
        with self.at_once():
            self.cue(None)
            self.index = self.index + 1 if self.lesson else 0
            self.lesson_path = self.lesson_path if self.lesson else None
            self.pages.insert(self.index, self._history(ScenePair.of(page.scene)))
            self.revise((self.lesson or Lesson("My lesson")).inserting(self.index, page))

    def keep_scene(self, index: int) -> None:
        """The page's scene becomes what the window has made of it."""
        assert self.lesson
        history = self.pages[index]
        history.mark_saved()
        self.revise(self.lesson.with_page(index, self.lesson.pages[index].holding(self.off_stage(history))))

    def move_page(self, by: int) -> None:
        if self.lesson and 0 <= (to := self.index + by) < len(self.pages):
            self.pages.insert(to, self.pages.pop(self.index))
            lesson, self.index = self.lesson.moving(self.index, to), to
            self.revise(lesson)

    def remove_page(self) -> None:
        if self.lesson and len(self.pages) > 1:
            del self.pages[self.index]
            self.beat = None
            lesson, self.index = self.lesson.without(self.index), min(self.index, len(self.pages) - 1)
            self.revise(lesson)

    def revise(self, lesson: Lesson, quietly: bool = False) -> None:
        self.lesson, self.lesson_modified, self.authoring = lesson, True, True
        if not quietly:
            self.announce()

    def announce(self) -> None:
        for listener in () if self._quiet else self.listeners:
            listener()

    def _history(self, scenes: ScenePair) -> History:
        history = History(scenes)
        history.listeners.append(self.announce)
        return history
