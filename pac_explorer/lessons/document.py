"""All that one window holds: the user's own scene, and a lesson whose pages each keep their own undo list."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pac_explorer.lessons.asks import is_answered
from pac_explorer.lessons.handout import sealed
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.marking import HandIn, Marked, Solution, TaskMark
from pac_explorer.lessons.script import carried, departs, scene_of
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Replies, Task, marked_scene, require_as_posed, require_same_question
from pac_explorer.lessons.versions import student_version
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene, View
from pac_explorer.views.symbols import USUAL, Symbols

if TYPE_CHECKING:
    from pac_explorer.lessons.beats import Beat

_MOST_UNDONE = 200


class Place(Enum):
    """The parts of the application, by the names on their tabs."""

    EXPLORE = "Explore"
    LEARN = "Learn"
    PRACTICE = "Practice"
    TEACH = "Teach"


def name_of(path: Path) -> str:
    """A file's name need not be Unicode, and a title must be."""
    return os.fsencode(path.stem).decode(errors="replace")


def first_difference(old: str, new: str) -> int:
    """The number of the first line in which two texts differ."""
    pairs = zip_longest(old.split("\n"), new.split("\n"))
    return next((number for number, (one, other) in enumerate(pairs, 1) if one != other), 1)


def _put(history: History, scene: Scene) -> None:
    history.edit(scene)
    history.edit(scene)  # an edit ends the stepping, which a page or a beat may start with


@dataclass(eq=False)
class PlaceState:
    """What one place has open: perhaps a lesson, with the work done on its pages; and what it knows of its files."""

    master: Lesson | None = None  # as the file has it
    lesson: Lesson | None = None  # the student's own version of that
    student: Student | None = None
    corrected: set[str] = field(default_factory=set)  # the ids of pages whose task changed since the student saw it
    lesson_path: Path | None = None
    lesson_modified: bool = False
    authoring: bool = False  # the user has edited this lesson, and not only played with its pages
    editing: bool = False  # the editor is open, so whatever is done to a page's scene is meant
    reviewing: bool = False  # the pages hold a hand-in that is being marked
    from_scene_file: bool = False  # its one task was saved as a scene, and is again
    index: int = 0
    replies: dict[str, Replies] = field(default_factory=dict)  # by the id of the task
    attached: dict[str, Path] = field(default_factory=dict)  # where each attachment came from, by its name
    seen: set[History] = field(default_factory=set)
    beat: int | None = None  # of this page, while it is on the stage
    left_at: tuple[History, int, View] | None = None  # the page, the beat and its view, where presenting ended
    pages: list[History] = field(default_factory=list)
    earlier: list[Lesson] = field(default_factory=list)  # for Undo and Redo in the editor
    later: list[Lesson] = field(default_factory=list)
    with_old_ids: list[Lesson] = field(default_factory=list)  # those of them from before the lesson got its ids
    given_id: str = ""  # the lesson's id since then, which a version with faulty settings cannot tell
    # Of each file: when this place last read or wrote it, and what it says that was not understood.
    stamps: dict[Path, tuple[int, ...]] = field(default_factory=dict)
    unread_parts: dict[Path, list[str]] = field(default_factory=dict)

    def take_over(self, other: "PlaceState") -> None:
        for each in fields(PlaceState):
            setattr(self, each.name, getattr(other, each.name))


class Document(PlaceState):
    """All that is open in a window: the scenes of Explore, and perhaps a lesson in each other place.

    Its own lesson is that of the place on show. Those of the other places are parked.
    """

    def __init__(self) -> None:
        super().__init__()
        self.listeners: list[Callable[[], None]] = []
        self.place = Place.EXPLORE
        self._parked: dict[Place, PlaceState] = {}
        self.scratch = self._history(Scenes.of(Scene.blank("plane")))
        self.path: Path | None = None
        self.name = "Untitled"
        self._own_prediction: Prediction | None = None  # while the room's takes its place
        self._quiet = False
        self._gesture: object = None
        self._what_if: tuple[History, Scene, Scene] | None = None  # a page, with its scene before and after the stage
        self.changes = 0  # it grows with each, so that nothing need be looked through while it stays the same
        self.preferred_symbols = USUAL  # for all but a lesson that names its own
        self.openings = 0  # how many files the user's own scene has been
        self.opened = object()  # a new one whenever a scene, a lesson or a hand-in is opened

    def go_to(self, place: Place) -> None:
        """The place that is left keeps its lesson, with the page, the answers and the undo lists."""
        if place is self.place:
            return
        with self.at_once():
            if self.beat is not None:
                self.script(None)
            self._parked[self.place] = PlaceState()
            self._parked[self.place].take_over(self)
            self.take_over(self._parked.pop(place, PlaceState()))
            self.place = place

    def carry_lesson_to(self, place: Place) -> None:
        """The open lesson takes the place of the one that is open there."""
        self._parked.pop(place, None)
        self.place = place
        self.announce()

    def seen_from(self, place: Place) -> "Document":
        """A stand-in that has this place on show. It is only for reading."""
        if place is self.place:
            return self
        other = copy(self)
        other.take_over(self._parked.get(place, PlaceState()))
        other.place = place
        return other

    @property
    def at_home(self) -> bool:
        """Whether Learn or Teach shows its first page, on which there is no scene."""
        return self.lesson is None and self.place is not Place.EXPLORE

    @property
    def history(self) -> History:
        return self.pages[self.index] if self.lesson else self.scratch

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def page(self) -> Page | None:
        return self.lesson.pages[self.index] if self.lesson else None

    @property
    def symbols(self) -> Symbols:
        return (self.lesson and self.lesson.symbols) or self.preferred_symbols

    @property
    def beats(self) -> "tuple[Beat, ...]":
        """Of the page on show."""
        from pac_explorer.lessons.beats import beats_of  # the first screen has no lesson

        return beats_of(self.page) if self.page else ()

    @property
    def untouched(self) -> bool:
        has_lesson = any(each.lesson for each in (self, *self._parked.values()))
        return not (has_lesson or self.path or self.scratch.modified or self.scratch.scene.examples.m)

    @property
    def keeps_progress(self) -> bool:
        is_kept_otherwise = self.from_scene_file or self.place is Place.PRACTICE
        return bool(self.lesson) and not (self.authoring or self.editing or self.reviewing or is_kept_otherwise)

    @property
    def unsaved_homework(self) -> bool:
        """Whether a task from a scene file has changes. Work on any other lesson is kept without asking."""
        return self.from_scene_file and self.history.modified

    @property
    def needs_name(self) -> bool:
        return self.keeps_progress and self.student is None and self.lesson is not None and bool(self.lesson.tasks)

    @property
    def is_sealed(self) -> bool:
        """The page is a task in the students' copy, where nothing that is hidden can be brought up."""
        return bool(self.lesson and self.lesson.handout and self.page and self.page.task)

    def require_allowed(self, scene: Scene) -> None:
        """Refuses an edit to the scene on show that the page's task does not allow."""
        page = self.page
        if page and page.task and page.has_generated_scene:
            require_as_posed(page.task, self.page_scene, scene, self.editing)
        as_teacher = self.editing or self.reviewing or (self.beat is not None and not self.is_sealed)
        if page and page.task and not as_teacher and scene.domain == page.scene.domain:
            require_same_question(page.task, self.page_scene, scene)

    @property
    def page_scene(self) -> Scene:
        """The scene that the page is about, even while another domain is on show."""
        return self.history.scenes.in_domain(self.page.scene.domain) if self.page else self.scene

    def prediction_on(self, index: int) -> Prediction | None:
        assert self.lesson
        return self.off_stage(self.pages[index]).in_domain(self.lesson.pages[index].scene.domain).view.prediction

    def is_done(self, index: int) -> bool:
        """Whether a page is read and answered; or, if it is a task, worked on in each of its parts."""
        assert self.lesson
        page = self.lesson.pages[index]
        history = self.pages[index]
        prediction = self.prediction_on(index)
        if page.id in self.corrected:
            return False
        if page.task:
            replies = page.task.in_order(self.replies.get(page.task.id, {}))
            answered = all(map(is_answered, page.task.asks, replies))
            if answered and page.task.on_scene:
                return departs(history.scene, page.scene)
            return answered
        return history in self.seen and not (prediction and prediction.open)

    def predict(self, reply: str, final: bool, **changes: Any) -> None:
        scene = self.page_scene
        prediction = scene.view.prediction
        if prediction:
            prediction = replace(prediction, reply=reply, open=not final, **changes)
        self.history.edit(scene.showing(prediction=prediction, veiled=scene.view.veiled and not final))

    def reply(self, task: Task, place: int, text: str) -> None:
        with self.at_once():
            self.replies[task.id] = {**self.replies.get(task.id, {}), task.ask_keys[place]: text}
            if task.asks[place] is task.pointed_ask:
                self.predict(text, final=False)

    def _take_reply_from_the_picture(self) -> None:
        """What is picked or drawn there is the reply to the page's task."""
        task = self.page.task if self.page else None
        ask = task.pointed_ask if task else None
        pointed = self.page_scene.asking if ask and self.beat is None and not self.reviewing else None
        if task and ask and pointed and pointed.reply != self.replies.get(task.id, {}).get(ask.id, ""):
            self.replies[task.id] = {**self.replies.get(task.id, {}), ask.id: pointed.reply}

    def note_correction(self) -> None:
        """The student has seen that this page's task has changed."""
        if self.page:
            self.corrected.discard(self.page.id)
            self.announce()

    @property
    def changed_pages(self) -> list[int]:
        """The indices of the pages on which the window shows anything else than the lesson holds."""
        pages = self.lesson.pages if self.lesson else ()
        return [index for index in range(len(pages)) if self.has_changed(index)]

    def has_changed(self, index: int) -> bool:
        assert self.lesson
        page = self.lesson.pages[index]
        return page.holding(self.off_stage(self.pages[index])) != page

    @property
    def lesson_unsaved(self) -> bool:
        return self.lesson_modified or (self.editing and self.has_changed(self.index))

    def open_scenes(self, scenes: Scenes, path: Path | None = None, name: str = "Untitled", saved: bool = True) -> None:
        with self.at_once():
            self.go_to(Place.EXPLORE)
            self.opened = object()
            self.path = path
            self.name = name_of(path) if path else name
            self.openings += 1
            self.scratch.reset(scenes, saved)

    def open_work(self, scenes: Scenes, page: Page | None, path: Path) -> None:
        """Homework opens on its own page, where Reset leads back to the task as it was set."""
        if page is None:
            self.open_scenes(scenes, path)
        else:
            with self.at_once():
                self.open_lesson(Lesson(name_of(path), pages=(page,)))
                self.from_scene_file = True
                self.history.reset(scenes)

    def open_lesson(self, lesson: Lesson | None, path: Path | None = None, student: Student | None = None) -> None:
        """Opens it in the place on show, or in Learn if that is Explore. None closes the open one."""
        with self.at_once():
            if lesson and self.place is Place.EXPLORE:
                self.go_to(Place.LEARN)
            self._open(lesson, path, student)

    def _open(self, lesson: Lesson | None, path: Path | None, student: Student | None) -> None:
        self.master, self.lesson_path = lesson, path
        self.lesson_modified = self.authoring = self.editing = self.reviewing = self.from_scene_file = False
        self.earlier, self.later, self.with_old_ids, self.left_at = [], [], [], None
        self._show(lesson and student_version(lesson, student), student)

    def _show(self, lesson: Lesson | None, student: Student | None) -> None:
        self.lesson = lesson
        self.student = student
        self.pages = []
        for page in lesson.pages if lesson else ():
            is_sealed = lesson and lesson.handout and page.task and self.place is not Place.PRACTICE
            self.pages.append(self._history(page.opening_scenes, page.scene if is_sealed else None))
        self.index = 0
        self.beat = None
        self.replies = {}
        self.corrected = set()
        self.seen = set(self.pages[:1])
        self.opened = object()
        self.announce()

    def take_up(self, hand_in: HandIn) -> None:
        """Puts the scenes and replies of a hand-in on the pages of the lesson that is open."""
        with self.at_once():
            for page, history in zip(self.lesson.pages if self.lesson else (), self.pages, strict=True):
                if page.task and page.task.id in hand_in.solutions:
                    solution = hand_in.solutions[page.task.id]
                    scene = marked_scene(page.task, solution.scene, page.scene)
                    pointed = page.task.pointed_ask
                    if pointed:
                        guess = Prediction(pointed.kind, solution.replies.get(pointed.id, ""), open=not self.reviewing)
                        scene = page.scene.showing(prediction=guess)
                    history.edit(scene)
                    self.replies[page.task.id] = solution.replies

    def review(self, student: Marked, mark: TaskMark) -> None:
        """Shows a student's work on one task as it was marked. The teacher's lesson stays as it is."""
        assert self.master
        with self.at_once():
            self._show(replace(self.master, pages=(mark.page,)), student.hand_in.student)
            self.editing, self.reviewing = False, True
            self.take_up(student.hand_in)
            self.history.reset(self.history.scenes)  # the student's work is no step that the marker could undo

    def solutions(self) -> dict[str, Solution]:
        solutions = {}
        for page, history in zip(self.lesson.pages if self.lesson else (), self.pages, strict=True):
            if page.task:
                scene = page.task.scene_in(self.off_stage(history), page.scene)
                solutions[page.task.id] = Solution(scene, self.replies.get(page.task.id, {}))
        return solutions

    def turn_to(self, index: int) -> None:
        if 0 <= index < len(self.pages) and index != self.index:
            with self.at_once():
                self.script(None)
                self._end_what_if()
                self.index = index
                self.seen.add(self.history)

    def _before_what_if(self) -> Scene:
        """The page's scene without what was tried on the stage. Work that was done on it since then stays."""
        history, before, after = self._what_if or (None, self.page_scene, self.page_scene)
        return before if history is self.history and not departs(self.page_scene, after) else self.page_scene

    def _end_what_if(self) -> None:
        """Or a rehearsal's change would come up in the lecture. Undo brings it back."""
        before, now = self._before_what_if(), self.page_scene
        self._what_if = None
        if self.page and not (self.page.task or self.editing) and before is not now and departs(now, before):
            _put(self.history, before.showing(prediction=now.view.prediction, veiled=now.view.veiled))

    @property
    def scripted(self) -> Scene | None:
        """The scene that the page, or its beat, calls for."""
        if self.page is None:
            return None
        if self.beat is None:
            return self.page.opening_scene
        beats = self.beats
        return scene_of(self.page, beats[min(self.beat, len(beats) - 1)])

    def script(self, beat: int | None, at_end: bool = False) -> None:
        """Go to a beat of this page. With None it leaves the stage, and looks as a page does."""
        old = self.scripted
        if self.page is None or old is None:
            return
        if self.editing and beat is None and self.beat is None:
            return  # in the editor, another domain on show is a change to the page
        with self.at_once():
            if beat is None:
                _put(self.history, self.off_stage(self.history).in_domain(old.domain))
                if self.beat is not None and self._what_if:
                    self._what_if = *self._what_if[:2], self.page_scene
            else:
                if self.beat is None:
                    self._what_if = self.history, self._before_what_if(), self.page_scene
                    self._own_prediction = self.page_scene.view.prediction
                    self.history.edit(self.page_scene.showing(prediction=None))
                new = scene_of(self.page, self.beats[beat], at_end)
                _put(self.history, carried(self.history.scenes.in_domain(old.domain), old, new))
            self.beat = beat

    def enter_stage(self) -> None:
        """On the step where it was left, if that was on this page."""
        history, beat, view = self.left_at or (None, 0, View())
        self.left_at = None
        if history is not self.history or beat >= len(self.beats):
            self.script(0)
            return
        with self.at_once():
            self.script(beat)
            if view.focus == self.scene.view.focus:
                self.history.show(step=view.step, proof_stage=view.proof_stage)

    def leave_stage(self) -> None:
        with self.at_once():
            if self.beat is not None:
                self.left_at = self.history, self.beat, self.scene.view
            self.script(None)
            for history in (self.scratch, *self.pages):
                history.scenes = history.scenes.locked()

    def off_stage(self, history: History) -> Scenes:
        """A history's scenes without what the beat on show has done to them."""
        if self.page is None or self.beat is None or history is not self.history:
            return history.scenes.locked()
        scripted = self.scripted
        assert scripted
        live = history.scenes.in_domain(scripted.domain)
        own = self._own_prediction
        if own and own.open and any(beat.kind == "answer" for beat in self.beats[: self.beat + 1]):
            rooms_reply = live.view.prediction.reply if live.view.prediction else ""
            own = replace(own, reply=rooms_reply, open=False)
        veiled = self.page.veils and own is not None and own.open
        scene = carried(live, scripted, self.page.scene).showing(veiled=veiled, prediction=own)
        return history.scenes.showing(scene).locked()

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
        if self.page is None:
            return
        scene = self.page.scene if self.editing and self.beat is None else self.scripted
        assert scene
        with self.at_once():
            for other in self.page.others:
                self.history.edit(other)
            _put(self.history, scene)

    def edit_lesson(self, editing: bool) -> None:
        """Editing starts from the lesson, never from what was played on it, and ends with the pages as they open.

        What has been arranged in the editor must have been written into the lesson before it ends.
        """
        if self.master is None or editing == self.editing:
            return
        with self.at_once():
            self.script(None)
            if self.reviewing:  # its pages may be those of another edition
                self.open_lesson(self.master, self.lesson_path)
            self.lesson = self.master
            self.student = None
            self.replies = {}
            self.corrected = set()
            self.editing = editing
            self.reviewing = self.from_scene_file = False
            self.pages = list(self.pages)  # they no longer hold anybody's progress
            for page, history in zip(self.master.pages, self.pages, strict=True):
                scenes = page.opening_scenes.unveiled() if editing else page.opening_scenes
                for other in scenes.others:
                    if not (other.unused and history.scenes.in_domain(other.domain).unused):
                        history.edit(other)
                _put(history, scenes.scene)

    def take_saved(self, lesson: Lesson) -> None:
        """It differs from the open lesson at most in its ids, and in where it is kept."""
        assert self.master and self.lesson
        if lesson.id != self.master.id:
            self.with_old_ids, self.given_id = [*self.earlier, *self.later], lesson.id
        self.lesson = lesson if self.lesson is self.master else replace(self.lesson, id=lesson.id)
        self.master = lesson

    def adopt(self, lesson: Lesson, as_a_step: bool = False) -> None:
        """Takes a lesson that differs from the open one in more than its texts, with each page as it opens.

        The editor keeps its undo list. With `as_a_step`, the pages have changed in a way that Undo can take back.
        """
        assert self.master
        index, editing = self.index, self.editing
        earlier, later = ([*self.earlier, self.master], []) if as_a_step else (self.earlier, self.later)
        with self.at_once():
            self.open_lesson(lesson, self.lesson_path)
            self.earlier, self.later, self._gesture = earlier, later, None
            self.with_old_ids, self.given_id = [*earlier, *later], lesson.id
            self.lesson_modified = self.authoring = True
            self.edit_lesson(editing)
            self.turn_to(index)

    def revise(self, lesson: Lesson, index: int | None = None, gesture: object = None) -> None:
        """One step that can be undone, or a part of the last if it has the same gesture."""
        if self.master and (gesture is None or gesture is not self._gesture):
            self.earlier = [*self.earlier[-_MOST_UNDONE:], self.master]
        self._gesture, self.later = gesture, []
        self._become(lesson, index)

    def undo_revision(self, redo: bool = False) -> None:
        source, destination = (self.later, self.earlier) if redo else (self.earlier, self.later)
        if source and self.master:
            self._gesture = None
            destination.append(self.master)
            lesson = replace(source.pop(), editions=self.master.editions, rulings=self.master.rulings)
            self._become(lesson, lesson.index_at(first_difference(self.master.source, lesson.source)))

    def _become(self, lesson: Lesson, index: int | None) -> None:
        """Each page keeps its live scene, unless the new lesson gives it another."""
        with self.at_once():
            beat, was_on = self.beat, self.history
            self.script(None)
            old = list(zip(self.lesson.pages if self.lesson else (), self.pages, strict=True))
            by_id, ids = {page.id: (page, history) for page, history in old}, {page.id for page in lesson.pages}
            self.pages = []
            for place, page in enumerate(lesson.pages):
                renamed = old[place] if place < len(old) and old[place][0].id not in ids else None
                self.pages.append(self._history_for(page, by_id.get(page.id, renamed)))
            self.master = self.lesson = lesson
            self.lesson_modified = self.authoring = True
            if index is None:
                index = self.pages.index(was_on) if was_on in self.pages else self.index
            self.index = min(index, len(self.pages) - 1)
            if beat is not None:
                self.script(min(beat, len(self.beats) - 1) if self.history is was_on else 0)

    def _history_for(self, page: Page, known: tuple[Page, History] | None) -> History:
        def opening() -> Scenes:
            return page.opening_scenes.unveiled() if self.editing else page.opening_scenes

        if known is None:
            return self._history(opening())
        before, history = known
        if (before.scene, before.others) != (page.scene, page.others) and page.holding(history.scenes) != page:
            history.reset(opening())
        return history

    def announce(self) -> None:
        self.changes += 1
        if not self._quiet:
            for listener in self.listeners:
                listener()

    def _history(self, scenes: Scenes, sealed_as: Scene | None = None) -> History:
        history = History(scenes, partial(sealed, sealed_as)) if sealed_as else History(scenes)
        history.listeners += [self._take_reply_from_the_picture, self.announce]
        return history
