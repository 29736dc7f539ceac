"""Whatever is given as `learner=`: an id, a file, a function or a classifier."""

import copy
import inspect
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pac_explorer.files.learner_file import read_learner
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.own import FunctionLearner, OwnLearner
from pac_explorer.model.experiments.learner_spec import id_of, names_a_file
from pac_explorer.scene.scene import Scene


def code_of(learner: Any) -> OwnLearner | None:
    """The user's own code that `learner` stands for, or None for a built-in learner."""
    if learner is None or (isinstance(learner, str) and not names_a_file(learner)):
        return None
    if isinstance(learner, str | os.PathLike):
        file = read_learner(Path(learner))
        file.require_loading()
        return file
    if hasattr(learner, "fit") and not isinstance(learner, type):
        return FunctionLearner(type(learner).__name__, repr(learner), lambda X, y: _fitted(learner, X, y))
    if not callable(learner):
        raise InputError(f"A learner is an id, a .py file, a function or a classifier, not {learner!r:.40}.")
    source = ""
    with suppress(OSError, TypeError):  # not every function has text
        source = inspect.getsource(learner)
    return FunctionLearner(str(getattr(learner, "__name__", "learn")).strip("<>"), source, learner)


def _fitted(classifier: Any, X: Any, y: Any) -> Any:
    fresh = copy.deepcopy(classifier)
    fresh.fit(X, y)
    return fresh


def id_for(learner: Any, code: OwnLearner | None) -> str | None:
    return id_of(code) if code else learner


def running(scene: Scene, code: OwnLearner | None) -> Scene:
    """The scene with the user's code as its learner. A scene that names such a learner is refused without it."""
    if code:
        return replace(scene, spec=scene.spec.running(code))
    if scene.spec.own:
        raise InputError(
            f"The scene uses a learner of your own, {scene.spec.learner_id}, and opening a scene never runs code. "
            "Name its file, or a built-in learner, with --learner or learner=."
        )
    return scene
