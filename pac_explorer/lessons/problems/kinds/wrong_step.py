"""Find the one step of a proof that is wrong."""

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import picked_in
from pac_explorer.lessons.problems.proofs import PROOFS
from pac_explorer.model.core.errors import InputError


def pose(level: int, luck: Luck) -> Exercise | None:
    proof = luck.pick(PROOFS[level])
    steps = proof.steps
    wrong = luck.pick([place for place, step in enumerate(steps) if step.spoiled])

    def judge(reply: str) -> Feedback:
        picked = picked_in(reply, len(steps))
        if len(picked) != 1:
            raise InputError("Pick one step.")
        if picked == [wrong]:
            return Feedback(True, RIGHT.headline, steps[wrong].fault)
        return Feedback(False, f"Not yet: step {picked[0] + 1} is as in the correct proof.", steps[picked[0]].why)

    return Exercise(
        "Find the wrong step",
        f"*Claim.* {proof.claim}\n\nOne step of this proof has been changed. Which is the first that is wrong?",
        "choice",
        judge,
        str(wrong),
        (
            "Check the reason that each step gives, as well as its result.",
            f"The fault is in one of the {'first' if wrong < 2 else 'last'} three steps.",
        ),
        f"Step {wrong + 1} is wrong. {steps[wrong].fault} It should say: {steps[wrong].text}",
        options=tuple(
            f"Step {place + 1}. {step.spoiled if place == wrong else step.text}" for place, step in enumerate(steps)
        ),
        page=proof.page,
        slips=tuple(str(place) for place in range(len(steps)) if place != wrong),
    )


_PAGES = (("06-pac", "Proof: the union bound"),)
KIND = Kind("wrong-step", "Find the wrong step", "sample-size", _PAGES, pose)
