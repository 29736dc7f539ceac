"""Whether a task's conditions on the scene can be met: a scene that meets them, or the reason why none does."""

import itertools
import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from pac_explorer.lessons.answers import computed
from pac_explorer.lessons.conditions import (
    AtMost,
    Condition,
    Fits,
    Forced,
    GeneralPosition,
    Kept,
    LeastDraws,
    Separable,
    Shattered,
)
from pac_explorer.lessons.tasks import Freedom, Task, admitted
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts.from_scene import vc_dimension

_MOST_LISTED, _MOST_TRIED = 3_000, 5_000
_MOST_ADDED, _MOST_DRAWS = 8, 5_000


@dataclass(frozen=True)
class Search:
    """How it ended. With neither a scene nor an obstacle, it is undecided."""

    scene: Scene | None = None
    obstacle: str = ""


def search(task: Task, start: Scene, seconds: float, like: Scene | None = None) -> Search:
    """`like` met the task in another student's version, and so is a good place to begin."""
    obstacle = _obstacle(task, start)
    if obstacle:
        return Search(obstacle=obstacle)
    listed = _every_scene(task, start)
    end = time.monotonic() + seconds
    for scene in listed or itertools.islice(_some_scenes(task, start, like or start), _MOST_TRIED):
        heartbeat()
        if _meets(task, scene, start):
            return Search(scene)
        if time.monotonic() > end and not listed:
            break
    return Search(obstacle="Every scene that it allows has been tried, and none meets it." if listed else "")


def _holds(condition: Condition, scene: Scene, start: Scene) -> bool:
    with suppress(InputError):
        return condition.check(scene, start).met
    return False


def _meets(task: Task, scene: Scene, start: Scene) -> bool:
    """Some sample size is the least that suffices, so that is not searched for."""
    with suppress(InputError):
        own = admitted(task, scene, start)
        return all(_holds(each, own, start) for each in task.on_scene if not isinstance(each, LeastDraws))
    return False


def _only_adds(task: Task) -> bool:
    return set(task.free) == {"examples"} and any(isinstance(each, Kept) for each in task.on_scene)


def _obstacle(task: Task, start: Scene) -> str:
    if task.domain(start) != start.domain:
        return ""
    wanted = {each.spec(start) for each in task.on_scene if isinstance(each, Fits) and each.fits}
    for condition in task.on_scene:
        if isinstance(condition, Fits) and not condition.fits and condition.spec(start) in wanted:
            return f"It asks both that some {condition.spec(start).noun} is consistent and that none is."
        with suppress(InputError):
            obstacle = _beyond_the_class(condition, task, start) or _beyond_mending(condition, task, start)
            if obstacle:
                return obstacle
    return ""


def _beyond_the_class(condition: Condition, task: Task, start: Scene) -> str:
    if "class" in task.free:
        return ""
    if isinstance(condition, Shattered) and (condition.examples or 0) > vc_dimension(start):
        return f"The class shatters at most {counted(int(vc_dimension(start)), 'example')}."
    if isinstance(condition, Forced) and start.bits and (condition.mistakes or 0) > computed("mistake-bound", start):
        return "That is more mistakes than the learner's bound allows."
    return ""


def _beyond_mending(condition: Condition, task: Task, start: Scene) -> str:
    """A fault of the given scene that nothing which the student may change can take away."""
    if isinstance(condition, Separable):
        is_fixed = {"class", "target", "distribution", "noise"}.isdisjoint(task.free) and start.draws_on
        return "The target is not in the class." if is_fixed and not _holds(condition, start, start) else ""
    if not _only_adds(task):
        return ""
    needed = Fits() if isinstance(condition, Forced) else condition
    if isinstance(needed, Fits) and needed.fits and _holds(Fits(needed.class_id, needed.k, False), start, start):
        return f"No {needed.spec(start).noun} is consistent with the given examples, which must be kept."
    if isinstance(needed, Shattered):
        needed = Shattered(examples=0)
    if isinstance(needed, Shattered | GeneralPosition | AtMost) and not needed.check(start, start).met:
        return f"The given examples must be kept, and they already break it. {needed.check(start, start).reason}"
    return ""


def _room(task: Task, start: Scene) -> int:
    """How many examples may be added."""
    limits = [each.examples - start.sample.m * (not each.added) for each in task.on_scene if isinstance(each, AtMost)]
    return min(limits, default=10**6)


def _every_scene(task: Task, start: Scene) -> list[Scene]:
    """Nothing, if they are too many."""
    if not task.free or (_only_adds(task) and _room(task, start) <= 0 and not start.draws_on):
        return [start]
    if set(task.free) == {"m"} and start.draws_on and start.m + _room(task, start) <= 100:
        return [setup_edits.with_m(start, m) for m in range(start.m + _room(task, start) + 1)]
    room = _room(task, start)
    if not (_only_adds(task) and start.bits and start.n < 12 and room < 4) or start.draws_on or start.online:
        return []
    if math.comb(2 ** (start.n + 1) + room, room) > _MOST_LISTED:
        return []
    rows = np.array(list(itertools.product((False, True), repeat=start.n + 1)))
    chosen = (list(each) for count in range(room + 1) for each in itertools.combinations(range(len(rows)), count))
    return [example_edits.add(start, rows[each, :-1], rows[each, -1]) if each else start for each in chosen]


def _some_scenes(task: Task, start: Scene, like: Scene) -> Iterator[Scene]:
    random = Random(0)
    first = start if task.domain(start) == start.domain else Scene.blank(task.domain(start))
    if "m" in task.free:
        sizes = {round(1.08**power) for power in range(int(math.log(_MOST_DRAWS, 1.08)))}
        for m in sorted(sizes, key=lambda m: abs(math.log(m / max(like.m, 1)))):
            with suppress(InputError):
                yield setup_edits.with_m(start, m)
    while set(task.free) - {"m"}:
        scene = first
        for freedom in task.free:
            with suppress(InputError):
                scene = (
                    _changed(scene, freedom, task, random)
                    if freedom == task.free[0] or random.random() < 0.6
                    else scene
                )
        yield scene


def _changed(scene: Scene, freedom: Freedom, task: Task, random: Random) -> Scene:
    if freedom == "examples":
        return _with_other_examples(scene, task, random)
    if freedom == "class":
        return setup_edits.with_class(scene, random.choice(catalog.for_domain(scene.bits)).id)
    if freedom == "target":
        return setup_edits.with_random_target(scene, random)
    if freedom == "distribution":
        x, y, spread = random.random(), random.random(), random.choice((0.02, 0.1, 0.3))
        text = f"bits({x:.2f})" if scene.bits else f"gaussian({x:.2f}, {y:.2f}, {spread}, {spread}, 0)"
        return setup_edits.for_trials(scene, distribution=text)
    if freedom == "noise":
        return replace(scene, noise=random.choice((0, 0.05, 0.2, 0.4)))
    if freedom == "m":
        return setup_edits.with_m(scene, round(_MOST_DRAWS ** random.random()))
    return setup_edits.with_seed(scene, random.randrange(10**6))


def _with_other_examples(scene: Scene, task: Task, random: Random) -> Scene:
    start = scene
    if not any(isinstance(each, Kept) for each in task.on_scene) and random.random() < 0.5:
        scene = replace(scene, examples=Sample.empty(scene.n, scene.bits))
    most = max(1, min(_room(task, scene), _MOST_ADDED + scene.n))
    if any(isinstance(each, Forced) for each in task.on_scene):
        return _with_mistakes(scene, start, most, random)
    for _ in range(random.randint(1, most)):
        scene = example_edits.add(scene, _new_example(scene, random), np.array([random.random() < 0.5]))
    return scene


def _with_mistakes(scene: Scene, start: Scene, most: int, random: Random) -> Scene:
    """Keeps each new example that the learner gets wrong."""
    made, m = int(computed("mistakes", scene)), scene.sample.m
    for _ in range(6 * most):
        longer = example_edits.add(scene, _new_example(scene, random), np.array([random.random() < 0.5]))
        if longer.sample.m <= m + most and _holds(Forced(made + 1), longer, start):
            scene, made = longer, made + 1
    return scene


def _new_example(scene: Scene, random: Random) -> Array:
    """Most lie near the others, which is where they make a difference."""
    X = scene.sample.X
    is_near = len(X) > 0 and random.random() < 0.7
    if scene.bits:
        if is_near:
            return np.asarray(X[[random.randrange(len(X))]] ^ (np.arange(scene.n) == random.randrange(scene.n)))
        return np.array([[random.random() < 0.5 for _ in range(scene.n)]])
    window = window_of(scene) if scene.planar else None
    low, sides = (window.low, window.sides) if window else (X.min(initial=0), np.ptp(np.append(X, [0, 1])))
    shares = np.array([random.random() for _ in range(scene.n)])
    if is_near:
        one, other = X[random.randrange(len(X))], X[random.randrange(len(X))]
        weights = shares if random.random() < 0.5 else random.random()
        jitter = np.array([random.gauss(0, 0.04) for _ in range(scene.n)])
        return np.round([one + weights * (other - one) + sides * jitter], 6)
    return np.round([low + sides * shares], 6)
