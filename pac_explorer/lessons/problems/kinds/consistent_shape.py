"""Draw a rectangle or a half-plane that is consistent with some points."""

from pac_explorer.lessons.problems.exercise import Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import mislabelled
from pac_explorer.lessons.problems.making import labelled, noun_in, random_points, scene_of
from pac_explorer.model.classes.built.parts import member_like
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.classes.rectangle import RECTANGLE
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE


def _target(level: int, luck: Luck) -> str:
    """Its edges pass between the tenths."""
    if level == 3:
        a, b = luck.pick((-2, -1, 1, 2)), luck.pick((-2, -1, 1, 2))
        return f"{a}x {'+' if b > 0 else '-'} {abs(b)}y > {(5 * (a + b) + luck.whole(-2, 2) + 0.5) / 10:g}"
    lows = luck.whole(1, 5), luck.whole(1, 5)
    return " x ".join(f"[{(low - 0.5) / 10:g}, {(low + luck.whole(2, 4) + 0.5) / 10:g}]" for low in lows)


def pose(level: int, luck: Luck) -> Exercise | None:
    concept_class = HALF_SPACE if level == 3 else RECTANGLE
    text, X = _target(level, luck), random_points(luck, (8, 16, 10)[level - 1])
    target = parse_concept(text, ("x", "y"), bits=False)
    sample = labelled(X, target.predict(X))
    if not 3 <= sample.y.sum() <= sample.m - 3:
        return None

    scene = scene_of(sample, concept_class.id)
    shape = noun_in(scene)

    def judge(reply: str) -> Feedback:
        h = parse_concept(reply, ("x", "y"), bits=False)
        if member_like(concept_class, h, 2, 0) is None:
            raise InputError(f"That is not a {shape}.")
        return mislabelled(h, scene, shape)

    hints = ("It must contain every + and no −.", "Let each side pass just outside the outermost +.")
    if level == 3:
        hints = (
            "All the + must lie on one side of the line.",
            "Find where the + and the − come closest, and pass between them.",
        )
    return Exercise(
        f"Draw a consistent {shape}",
        f"Give {'an axis-parallel' if level < 3 else 'a'} {shape} that is consistent with these examples.",
        "line" if level == 3 else "box",
        judge,
        text,
        hints,
        f"One answer is {target.write(sample.names, UNICODE)}. It contains the {sample.y.sum()} positive examples, and "
        "none of the negative ones. Any other that does so is right too.",
        scene,
        slips=("x > 2" if level == 3 else "[0, 1] x [0, 1]",),
    )


_PAGES = (
    ("04-rectangles-and-half-spaces", "Rectangles"),
    ("04-rectangles-and-half-spaces", "Rectangles"),
    ("04-rectangles-and-half-spaces", "Half-spaces"),
)
KIND = Kind("consistent-shape", "Draw a consistent hypothesis", "consistency", _PAGES, pose)
