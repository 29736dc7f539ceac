"""Keeping an open lesson and its record of progress in step."""

import time
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from pac_explorer.files.fingerprints import is_page_of_version_2, scene_fingerprint, scene_fingerprints, wording_of
from pac_explorer.files.progress import LONG_AGO, KeptPage, KeptText, KeptWork, Progress, Timed
from pac_explorer.files.scene_file import StoredPair, StoredScene, stored_sides
from pac_explorer.lessons.carrying import carried_over
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.tasks import Replies
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.scene import Scene

_MOST_TRIED = 100


class _PageState(NamedTuple):
    scenes: Scenes
    replies: Replies
    done: bool
    corrected: bool


class ProgressMirror:
    """The progress that belongs to the pages of one open lesson. It reads changes off them, and brings others in."""

    def __init__(self, document: Document) -> None:
        assert document.lesson
        self._document, self._lesson = document, document.lesson
        self.histories = document.pages
        self.progress = Progress(student=document.student)
        self._states = [_PageState(page.opening_scenes, {}, False, False) for page in self._lesson.pages]
        self._place = 0

    def _state(self, index: int) -> _PageState:
        document, page = self._document, self._lesson.pages[index]
        replies = document.replies.get(page.task.id, {}) if page.task else {}
        scenes = document.off_stage(self.histories[index])
        return _PageState(scenes, replies, document.is_done(index), page.id in document.corrected)

    def record(self, as_old: bool = False) -> None:
        """Takes in what has been done on the pages. If it is old, it will only fill the gaps of other progress."""

        def stamp(before: Timed) -> int:
            return LONG_AGO if as_old else max(time.time_ns() // 1_000, before.time + 1)

        pages = dict(self.progress.pages)
        for index, page in enumerate(self._lesson.pages):
            old, new = self._states[index], self._state(index)
            kept = pages.get(page.id, KeptPage())
            if new.scenes != old.scenes:
                kept = structs.replace(kept, work=self._work_on(index, new.scenes, stamp(kept.work)))
            for key in {*new.replies, *old.replies}:
                if new.replies.get(key) != old.replies.get(key):
                    reply = KeptText(text=new.replies.get(key, ""), time=stamp(kept.replies.get(key, KeptText())))
                    kept = structs.replace(kept, replies=kept.replies | {key: reply})
            if new.done != old.done:
                kept = structs.replace(kept, done=KeptText(text="yes" if new.done else "", time=stamp(kept.done)))
            kept = self._noting_a_skip(index, kept, stamp(kept.passed))
            if old.corrected and not new.corrected:
                kept = structs.replace(kept, wording=KeptText(text=wording_of(page), time=stamp(kept.wording)))
            elif page.task and not kept.wording.text and not new.corrected:
                kept = structs.replace(kept, wording=KeptText(text=wording_of(page), time=LONG_AGO))
            pages[page.id], self._states[index] = kept, new
        place = self.progress.place
        if self._place != self._document.index:
            self._place = self._document.index
            place = KeptText(text=self._lesson.pages[self._place].id, time=stamp(place))
        self.progress = Progress(student=self._document.student, place=place, pages=pages)

    def _noting_a_skip(self, index: int, kept: KeptPage, when: int) -> KeptPage:
        is_behind = self.histories[index] in self._document.seen and index != self._document.index
        if self._lesson.pages[index].question and is_behind and not (kept.done.text or kept.passed.text):
            return structs.replace(kept, passed=KeptText(text="yes", time=when))
        return kept

    def _work_on(self, index: int, scenes: Scenes, when: int) -> KeptWork:
        page, prediction = self._lesson.pages[index], self._document.prediction_on(index)
        work = KeptWork(time=when)
        if prediction:
            chosen = [page.ask.options[place] for place in page.ask.places_in(prediction.reply) if page.ask.options]
            work = KeptWork(
                guess=prediction.reply,
                chosen="".join(chosen),
                answered=not prediction.open,
                misses=prediction.misses,
                hints=prediction.hints,
                time=when,
            )
        is_as_posed = scenes.scene.examples.equals(page.scene.examples)
        if is_as_posed if page.has_generated_scene else page.holding(scenes) == page:
            return work
        work = structs.replace(work, scenes=StoredPair(**stored_sides(scenes.unveiled())))
        if page.task:
            return structs.replace(work, start=StoredScene.of(page.scene), page=scene_fingerprint(page))
        return structs.replace(work, page=scene_fingerprint(page))

    def show(self, progress: Progress, at_opening: bool) -> None:
        """Puts on the pages what differs from the progress so far. Pages that are as they were are not touched."""
        document = self._document
        if progress.times == self.progress.times:
            return
        with document.at_once():
            for index, page in enumerate(self._lesson.pages):
                old, new = self.progress.pages.get(page.id, KeptPage()), progress.pages.get(page.id, KeptPage())
                if new.times != old.times:
                    self._show_page(index, old, new, at_opening)
                    self._states[index] = self._state(index)
            self.progress = progress
            ids = [page.id for page in self._lesson.pages]
            if at_opening and progress.place.text in ids:
                self._place = ids.index(progress.place.text)
                document.turn_to(self._place)

    def _show_page(self, index: int, old: KeptPage, new: KeptPage, at_opening: bool) -> None:
        document, page, history = self._document, self._lesson.pages[index], self.histories[index]
        if new.work.time != old.work.time:
            scenes = _scenes(page, new.work)
            if not at_opening:
                _edit_to(history, scenes)
            elif page.task and new.work.scenes and _is_out_of_date(page, new.work):
                history.reset(new.work.scenes.scenes())  # so that Undo brings back whatever could not be carried over
                _edit_to(history, scenes)
            else:
                history.reset(scenes)
        if new.done.text or new.passed.text:
            document.seen.add(history)
        if page.task:
            document.replies[page.task.id] = {key: reply.text for key, reply in new.replies.items()}
            known = new.wording.text == wording_of(page)
            if new.wording.time <= LONG_AGO:  # the student has not confirmed any correction yet
                known = (known or not new.wording.text) and not _is_out_of_date(page, new.work)
            if known:
                document.corrected.discard(page.id)
            else:
                document.corrected.add(page.id)


def _is_out_of_date(page: Page, work: KeptWork) -> bool:
    """Whether the work began from another scene than the page now has."""
    if work.scenes is None:
        return False
    if work.page in scene_fingerprints(page):
        return False
    if work.start is not None:
        return True
    if page.task is None and page.id.rstrip("+") == work.page:  # version 2.0 knew a page by its fingerprint
        return False
    # What the teacher has hidden since then is no change to the page.
    hidden_then = replace(page, scene=page.scene.showing(hidden=frozenset(work.scenes.scene.view.hidden)))
    return not any(is_page_of_version_2(each, work.page) for each in (page, hidden_then))


def _scenes(page: Page, work: KeptWork) -> Scenes:
    scenes = page.opening_scenes
    if work.scenes and not _is_out_of_date(page, work):
        scenes = work.scenes.scenes()
    elif work.scenes and page.task:
        own = work.scenes.scenes().in_domain(page.scene.domain)
        start = work.start.restored() if work.start else _presumed_start(own, page, work.page)
        scenes = work.scenes.scenes().showing(carried_over(page.task, own, start, page.scene))
    prediction = page.opening_scene.view.prediction
    if prediction is None:
        return scenes
    options = page.ask.options
    reply = (
        str(options.index(work.chosen)) if work.chosen and work.chosen in options else work.guess
    )  # it may have moved
    prediction = replace(prediction, reply=reply, open=not work.answered, misses=work.misses, hints=work.hints)
    scene = scenes.in_domain(page.scene.domain).showing(prediction=prediction, veiled=page.veils and prediction.open)
    return scenes.showing(scene)


def _presumed_start(own: Scene, page: Page, fingerprint: str) -> Scene:
    """Version 2.0 kept only a fingerprint of the page. Its given examples came first among the student's."""
    if (own.n, own.bits) != (page.scene.n, page.scene.bits):
        return page.scene

    def giving(count: int) -> Scene:
        return replace(page.scene, examples=own.examples.first(count))

    for count in range(min(own.examples.m, _MOST_TRIED) + 1):
        if is_page_of_version_2(replace(page, scene=giving(count)), fingerprint):
            return giving(count)
    return giving(page.scene.examples.m)


def _edit_to(history: History, scenes: Scenes) -> None:
    """As steps that can be undone. A scene that differs only in its view makes no step."""
    for scene in (*scenes.others, scenes.scene):
        present = history.scenes.in_domain(scene.domain)
        if scene.examples.equals(present.examples):
            scene = replace(scene, examples=present.examples)  # samples compare by identity
        history.edit(scene)
