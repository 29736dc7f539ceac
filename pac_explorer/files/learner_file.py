"""A user's learner as a Python file: reading it, and the texts that one can start from. Nothing here runs it."""

import os
from pathlib import Path

from pac_explorer.files.atomic import read_whole, stamp_of
from pac_explorer.jobs.learner_process import LearnerFile
from pac_explorer.model.core.errors import InputError
from pac_explorer.resources import resource
from pac_explorer.scene.scene import Scene, default_target

_MOST_BYTES = 1_000_000
EXAMPLES = {
    "nearest_neighbour.py": "Nearest neighbour",
    "sklearn_tree.py": "A tree from scikit-learn",
    "tightest_fit_with_a_bug.py": "A tightest fit with a bug to find",
}


def text_of(data: bytes) -> str | None:
    """The bytes of a file as text, in whichever encoding they seem to have. None if they are no text."""
    from pac_explorer.files.tables.reading import guessed_encoding

    try:
        text = data.decode(guessed_encoding(data), errors="replace") if data else ""
    except InputError:
        return None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_learner(path: Path) -> LearnerFile:
    path = path.absolute()
    stamp, source = stamp_of(path), text_of(bytes(read_whole(path, _MOST_BYTES)))
    if source is None:
        raise InputError(f"{path.name} is not a text file, so it cannot be a learner in Python.")
    name = os.fsencode(path.name).decode(errors="replace")
    return LearnerFile(name, source, str(path), (str(path.parent),), stamp or ())


NOTEBOOK = "starter.ipynb"


def example(name: str) -> str:
    return (resource("learners") / name).read_text("utf-8")


def template(scene: Scene) -> str:
    spec = scene.spec
    shown = default_target(spec, scene.n, scene.bits).write(scene.names, most=6)
    as_text = "" if "..." in shown or "\\" in shown or len(shown) > 80 else f", such as {shown!r}"
    with_k = f", with k = {spec.k}" if spec.k else ""
    return f"""# A learner for the class: {spec.concept_class.summary}{with_k}.
# Save this file, and PAC Explorer runs it again.
import numpy as np


def learn(X, y):
    # X has a row of {"booleans" if scene.bits else "numbers"} for each example, and y is True for +.
    # There may be no example at all, or none of one label.
    positives, negatives = X[y], X[~y]

    def h(Z):
        # One answer for each row of Z: True for +.
        return np.zeros(len(Z), dtype=bool)

    # Return None if no {spec.noun} is consistent.
    # Or return h as text{as_text}.
    return h
"""
