"""A task of homework: conditions that must all hold, and what they are worth."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import PROBLEM, Ask, Comparison, Size, compared
from pac_explorer.lessons.conditions import (
    AtMost,
    Condition,
    ConditionResult,
    Fits,
    Forced,
    GeneralPosition,
    Kept,
    LeastDraws,
    Measured,
    Separable,
    Shattered,
    Solved,
)
from pac_explorer.model.classes.conjunctions import CONJUNCTION, MONOTONE_CONJUNCTION
from pac_explorer.model.classes.decision_list import DECISION_LIST
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.scene import sources
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.prediction import POINTED
from pac_explorer.scene.scene import Domain, Mode, Scene, View
from pac_explorer.views.facts.catalog import ASKABLE
from pac_explorer.views.facts.fact import Askable

Part: TypeAlias = (
    Fits | AtMost | Kept | Shattered | Measured | GeneralPosition | LeastDraws | Separable | Forced | Solved | Ask
)
Replies: TypeAlias = Mapping[str, str]  # by the key of the ask
Freedom: TypeAlias = Literal["examples", "m", "class", "target", "distribution", "noise", "seed"]
Variation: TypeAlias = Literal["draws", "examples", "target", "goal", "m"]
FREEDOMS: dict[Freedom, str] = {
    "examples": "the examples",
    "m": "the sample size",
    "class": "the class",
    "target": "the target",
    "distribution": "the distribution",
    "noise": "the noise",
    "seed": "the seed",
}
# The fields of a scene that each freedom covers, the examples aside.
FIELDS: dict[Freedom, tuple[str, ...]] = {
    "m": ("m",),
    "class": ("spec",),
    "target": ("target",),
    "distribution": ("distribution",),
    "noise": ("noise",),
    "seed": ("seed", "trial"),
}
_FIELD_OF_KEY = {"class": "spec"}  # where a scene file's key is not the name of the scene's field
_INPUTS_OF_A_FORMULA = frozenset[str]().union(*(each.inputs for each in ASKABLE.values()))
_MOST_CELLS = 200_000


class Arrangement(Struct, frozen=True):
    """The number of rows and the window from which a task's examples are rearranged for each student."""

    rows: int
    window: tuple[float, ...] = ()  # left, bottom, right and top, in the plane


class Task(Struct, frozen=True, omit_defaults=True):
    """What a page of homework asks for: the conditions that must all hold, and what they are worth."""

    conditions: tuple[Part, ...] = ()
    points: Size = 1.0  # for all its computed conditions together, but for those that have points of their own
    id: str = ""  # ties a student's work to this task, whatever is reworded later
    free: tuple[Freedom, ...] = ("examples",)  # what counts of the student's scene. The rest is the page's
    varies: tuple[Variation, ...] = ()  # from one student to the next
    bits: bool | None = None  # the domain in which it is met; None for the page's
    inputs: tuple[str, ...] = ()  # in the students' copy, the parts of the scene that its answers are computed from
    layout: Arrangement | None = None  # as when it was first handed out, so that a correction moves nobody's examples
    problem: str = ""  # the id of a kind of generated problem, which brings its own scene and first condition
    level: int = 1
    seed: Annotated[int, Meta(ge=0, lt=10**18)] | None = None  # of the problem, if all students get the same

    @property
    def typed_conditions(self) -> tuple[Part, ...]:
        """Without the one that its problem adds."""
        generated = [each for each in self.on_scene if isinstance(each, Solved)] + [
            ask for ask in self.asks if ask.id == PROBLEM
        ]
        return tuple(each for each in self.conditions if each not in generated)

    @property
    def differs_by_student(self) -> bool:
        return bool(self.varies) or (bool(self.problem) and self.seed is None)

    @property
    def pointed_ask(self) -> Ask | None:
        """The one that can be answered in the picture."""
        return next((ask for ask in self.asks if ask.kind in POINTED), None)

    @property
    def asks(self) -> list[Ask]:
        return [each for each in self.conditions if isinstance(each, Ask)]

    @property
    def ask_keys(self) -> list[str]:
        return [ask.id or str(place) for place, ask in enumerate(self.asks)]

    def in_order(self, replies: Replies) -> list[str]:
        """The reply to each ask, in the order of the asks."""
        return [replies.get(key, "") for key in self.ask_keys]

    @property
    def on_scene(self) -> list[Condition]:
        return [each for each in self.conditions if not isinstance(each, Ask)]

    @property
    def quantities(self) -> list[Askable]:
        """The numbers that it asks for, where the lesson says how they are computed."""
        named = " ".join(f"@{ask.quantity} {ask.formula}" for ask in self.asks)
        return [ASKABLE[name] for name in re.findall(r"@([a-z0-9]+(?:-[a-z][a-z0-9]*)*)", named) if name in ASKABLE]

    @property
    def answer_inputs(self) -> frozenset[str]:
        """The fields of the page's scene from which its answers are computed."""
        stored = frozenset(_FIELD_OF_KEY.get(key, key) for key in self.inputs)
        if any(ask.formula for ask in self.asks):
            stored |= _INPUTS_OF_A_FORMULA
        return stored.union(*(quantity.inputs for quantity in self.quantities))

    @property
    def fixed_inputs(self) -> frozenset[str]:
        """Those of them that no condition calls on the student to change."""
        fixed = self.answer_inputs
        for part in self.free if self.on_scene else ():
            fixed -= {*FIELDS.get(part, ("examples", "mode", "order")), "picks"}  # any such edit forgets the picks
        return fixed

    @property
    def inputs_to_store(self) -> tuple[str, ...]:
        keys = {field: key for key, field in _FIELD_OF_KEY.items()}
        return tuple(sorted(keys.get(field, field) for field in self.answer_inputs))

    @property
    def computed(self) -> list[Part]:
        return [each for each in self.conditions if not (isinstance(each, Ask) and each.by_hand)]

    @property
    def joint_points(self) -> float:
        return 0 if all(each.points for each in self.computed) else self.points

    @property
    def worth(self) -> float:
        return self.joint_points + sum(each.points for each in self.conditions)

    def require_sense(self, start: Scene) -> None:
        if self.typed_conditions != self.conditions or any(ask.problem for ask in self.asks):
            raise InputError("A generated problem is named above the conditions, in a line such as “problem: sauer”.")
        if self.problem and (self.on_scene or self.answer_inputs or self.varies):
            raise InputError("A problem varies by itself, and its task can only ask for further answers of your own.")
        if self.layout and (not 0 <= self.layout.rows <= limits.POINTS or len(self.layout.window) not in (0, 4)):
            raise InputError("“layout” must have a number of rows, and a window of four numbers or none.")
        for key in self.inputs:
            if _FIELD_OF_KEY.get(key, key) not in vars(start):
                raise InputError(f"“inputs” names {key!r}, which is no part of a scene.")
        for each in self.conditions:
            if isinstance(each, Fits):
                each.spec(start)
            elif isinstance(each, Ask):
                each.require_sense()
                if each.kind not in ("words", "choice", "number", "file"):
                    raise InputError("An answer in a task is a number, a choice, words or a file.")

    def scene_in(self, scenes: Scenes, start: Scene) -> Scene:
        return scenes.in_domain(self.domain(start))

    def domain(self, start: Scene) -> Domain:
        if self.bits is None:
            return start.domain
        return "table" if self.bits else "plane"


# A file may name one of these in place of writing it out.
NAMED = {
    "break-conjunction": Task((Kept(), Fits(MONOTONE_CONJUNCTION.id, fits=False), AtMost(1, added=True)), bits=True),
    "break-half-plane": Task((Fits(HALF_SPACE.id, fits=False), AtMost(4), GeneralPosition()), bits=False),
    "real-m": Task((LeastDraws(),), free=("m",)),
    "hard-distribution": Task(
        (Separable(), Measured("failure-rate", above=True)), free=("distribution", "target", "noise")
    ),
    "list-not-conjunction": Task((Fits(CONJUNCTION.id, fits=False), Fits(DECISION_LIST.id)), bits=True),
    "shatter": Task((Shattered(),)),
}


def admitted(task: Task, scene: Scene, start: Scene) -> Scene:
    """The page's scene with those changes that the task leaves to the student, and no others."""
    domain = task.domain(start)
    bits = start.bits if task.bits is None else task.bits
    if (scene.bits, scene.domain) != (bits, domain):
        raise InputError(f"This task must be done {'on' if domain == 'line' else 'in'} the {domain}.")
    scene = sources.back_from_a_visit(scene, start)
    limits.require_at_most(scene.cells, max(_MOST_CELLS, 2 * start.cells), "numbers in a scene that is checked")
    if (scene.n, scene.bits) != (start.n, start.bits):
        if "examples" not in task.free or start.uses_target:
            raise InputError(f"Keep the {counted(start.n, 'variable')}.")
        return Scene.of(scene.sample, start.spec.suiting(scene.examples.variables))
    taken = {field: getattr(scene, field) for part in task.free for field in FIELDS.get(part, ())}
    if "examples" in task.free and not (scene.draws_on and start.draws_on):
        taken |= {"examples": scene.sample, "mode": Mode.EDITED_DRAWS if start.uses_target else Mode.BY_HAND}
    elif scene.draws_on and not start.draws_on and taken:
        taken["mode"] = Mode.DRAWS
    return replace(start, **taken, view=View())


def marked_scene(task: Task, scene: Scene, start: Scene) -> Scene:
    """The scene that a student's mark is about, for showing beside that mark."""
    if task.on_scene:
        with suppress(InputError):
            return replace(admitted(task, scene, start), view=scene.view)
    elif task.answer_inputs:
        return start
    return scene


def require_same_question(task: Task, before: Scene, after: Scene) -> None:
    """Refuses an edit that the task does not call for, if an answer is computed from what it would change."""
    if any(getattr(before, field) != getattr(after, field) for field in task.fixed_inputs):
        raise InputError("This task asks about the scene as your teacher set it, so that cannot be changed here.")


def require_as_posed(task: Task, before: Scene, after: Scene, in_the_editor: bool) -> None:
    """Of a generated problem's scene only the examples can change, and only where they are the answer."""
    if task.free and not in_the_editor and (after.n, after.bits) == (before.n, before.bits):
        after = replace(after, examples=before.examples)
    if replace(after, view=before.view) != before:
        raise InputError("This problem brings its own scene, so that cannot be changed here.")


def scene_asked_about(task: Task, scene: Scene, start: Scene) -> str:
    """Names the page's scene, if the answers are computed from that and the student has moved on from it."""
    if scene.examples.equals(start.examples):
        scene = replace(scene, examples=start.examples)
    if all(getattr(scene, field) == getattr(start, field) for field in task.answer_inputs):
        return ""
    return f"the scene as it was set, with {counted(start.sample.m, 'example')}"


def scene_checks(task: Task, scene: Scene, start: Scene, work: Work) -> list[ConditionResult | None]:
    """One for each condition on the scene; None while it is being worked out."""
    try:
        counted_scene = admitted(task, scene, start)
    except InputError as error:
        return [ConditionResult(False, str(error))] if task.on_scene else []
    jobs = [
        work.result(f"task-{place}", type(each).check, each, counted_scene, start)
        for place, each in enumerate(task.on_scene)
    ]
    return [ConditionResult(False, job.refusal) if job.refusal else job.value for job in jobs]


def reply_checks(task: Task, replies: Replies, start: Scene, work: Work) -> list[ConditionResult | None]:
    """One for each ask; None for words, and wherever the truth is not at hand."""
    asked = enumerate(zip(task.asks, task.in_order(replies), strict=True))
    return [check_of(ask, reply, compared(ask, reply, start, work, f"reply-{place}")) for place, (ask, reply) in asked]


def check_of(ask: Ask, reply: str, found: Comparison) -> ConditionResult | None:
    if not reply.strip():
        return None if ask.by_hand else ConditionResult(False, "No answer.")
    if found.right is None:
        return None
    verdict = "That is right" if found.right else "That is not right"
    how_read = f" ({found.guess[:60]})" if ask.kind == "number" and found.guess != reply.strip() else ""
    return ConditionResult(found.right, found.remark or f"{verdict}{how_read}.")
