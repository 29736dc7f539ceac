"""The one mutable object: the scenes of the plane, the line and the table, and their undo list."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pac_explorer.model.core.sample import Sample
from pac_explorer.scene.patches import sample_patch
from pac_explorer.scene.scene import DOMAINS, Domain, Scene


@dataclass(frozen=True)
class Scenes:
    """One scene for each domain: the one on show, and those of the other two."""

    scene: Scene
    others: tuple[Scene, ...]

    @staticmethod
    def of(scene: Scene, *others: Scene) -> "Scenes":
        given = {each.domain: each for each in others}
        return Scenes(scene, tuple(given.get(each) or Scene.blank(each) for each in DOMAINS if each != scene.domain))

    @property
    def used(self) -> tuple[Scene, ...]:
        """The scenes that are not on show, without those that are still blank."""
        return tuple(each for each in self.others if not each.unused)

    def in_domain(self, domain: Domain) -> Scene:
        return next(each for each in (self.scene, *self.others) if each.domain == domain)

    def showing(self, scene: Scene) -> "Scenes":
        return Scenes.of(scene, self.scene, *self.others)

    def _all_showing(self, **changes: Any) -> "Scenes":
        def shown(scene: Scene) -> Scene:
            is_so_already = all(getattr(scene.view, key) == value for key, value in changes.items())
            return scene if is_so_already else scene.showing(**changes)

        return Scenes(shown(self.scene), tuple(map(shown, self.others)))

    def locked(self) -> "Scenes":
        """With the hidden controls hidden again, as they are off the stage."""
        return self._all_showing(unlocked=False)

    def unveiled(self) -> "Scenes":
        return self._all_showing(veiled=False, unlocked=False, sealed=False, lights=(), prediction=None)


@dataclass(frozen=True)
class _Memento:
    """An earlier or later scene, with its examples kept as a difference from those next to it in the list."""

    domain: Domain
    rest: Scene
    examples: Callable[[Sample], Sample]
    revision: int

    @staticmethod
    def of(scene: Scene, neighbour: Scene, revision: int) -> "_Memento":
        rest = replace(scene, examples=Sample.empty(scene.n, scene.bits))
        return _Memento(scene.domain, rest, sample_patch(neighbour.examples, scene.examples), revision)


class History:
    """The scenes of one lesson page, or the user's own, with their lists for undo and redo."""

    def __init__(self, scenes: Scenes, permitted: Callable[[Scene], Scene] = lambda scene: scene) -> None:
        """Every scene goes through `permitted`, which may take off it what must not be shown."""
        self.listeners: list[Callable[[], None]] = []
        self._permitted = permitted
        self._revisions = 0
        self.reset(scenes)

    def reset(self, scenes: Scenes, saved: bool = True) -> None:
        self.scenes = Scenes(self._permitted(scenes.scene), tuple(map(self._permitted, scenes.others)))
        self._undo: list[_Memento] = []
        self._redo: list[_Memento] = []
        # The newest step stays open while a gesture may add to it.
        self._open: tuple[Scene, int] | None = None
        self._gesture: object = None
        self.revision = self._next_revision()
        self._saved = self._work() if saved else None
        self._announce()

    @property
    def scene(self) -> Scene:
        return self.scenes.scene

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or self._open)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def modified(self) -> bool:
        return self._work() != self._saved

    def _work(self) -> object:
        """What is worth saving: the edits, and what a teacher has hidden, though that is no undo step."""
        views = (self.scenes.in_domain(domain).view for domain in DOMAINS)
        return self.revision, [(view.hidden, view.hide_target) for view in views]

    def mark_saved(self) -> None:
        self._saved = self._work()
        self._gesture = None
        self._announce()

    def edit(self, scene: Scene, gesture: object = None) -> None:
        """Edits in a row with the same gesture, such as one drag, are one step. A change of view alone is none."""
        scene = self._permitted(scene)
        before = self.scenes.in_domain(scene.domain)
        if replace(scene, view=before.view) != before:
            goes_on = self._open is not None and self._open[0].domain == scene.domain and gesture is self._gesture
            if gesture is None or not goes_on:
                self._close()
                self._open = before, self.revision
            self._gesture = gesture
            self.revision = self._next_revision()
            self._redo.clear()
            if scene.view.step == before.view.step:
                scene = scene.showing(step=None)
        elif scene == self.scene:
            return
        self.scenes = self.scenes.showing(scene)
        self._announce()

    def show(self, **changes: Any) -> None:
        self.edit(self.scene.showing(**changes))

    def switch(self, domain: Domain) -> None:
        self._gesture = None
        self.edit(self.scenes.in_domain(domain))

    def undo(self) -> None:
        self._close()
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _close(self) -> None:
        if self._open:
            before, revision = self._open
            self._undo.append(_Memento.of(before, self.scenes.in_domain(before.domain), revision))
        self._open = self._gesture = None

    def _travel(self, source: list[_Memento], destination: list[_Memento]) -> None:
        if not source:
            return
        memento = source.pop()
        current = self.scenes.in_domain(memento.domain)
        view = replace(current.view, step=None)
        if (current.n, current.bits) != (memento.rest.n, memento.rest.bits):
            view = replace(view, probe=memento.rest.view.probe, rivals=memento.rest.view.rivals)
        if memento.rest.target != current.target and memento.rest.view.hide_target:
            view = replace(view, hide_target=True)  # showing one target does not give away another
        examples = memento.examples(current.examples)
        if view.probe and examples.names != current.names and set(examples.names) == set(current.names):
            asked = dict(zip(current.names, view.probe, strict=False))  # it follows columns that have moved
            view = replace(view, probe=tuple(asked.get(name, 0.0) for name in examples.names))
        scene = self._permitted(replace(memento.rest, examples=examples, view=view))
        destination.append(_Memento.of(current, scene, self.revision))
        self.scenes = self.scenes.showing(scene)
        self.revision = memento.revision
        self._announce()

    def _next_revision(self) -> int:
        self._revisions += 1
        return self._revisions

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()
