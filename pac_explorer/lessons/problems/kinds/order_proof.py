"""Put the steps of a proof in order. Any order is right in which each step follows those that it uses."""

import re

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.proofs import PROOFS
from pac_explorer.model.core.errors import InputError


def pose(level: int, luck: Luck) -> Exercise | None:
    proof = luck.pick(PROOFS[level])
    steps = proof.steps
    letters = luck.shuffled("ABCDE"[: len(steps)])  # of each step
    if letters == sorted(letters):
        return None

    def judge(reply: str) -> Feedback:
        given = re.findall(r"[^\W_]", re.sub(r"\b(AND|THEN)\b", "", reply.upper()))
        if sorted(given) != sorted(letters):
            raise InputError(f"Give each of the letters A to {max(letters)} once.")
        for place, letter in enumerate(given):
            for earlier in steps[letters.index(letter)].needs:
                if letters[earlier] not in given[:place]:
                    reason = f"It uses {steps[earlier].gives}, which no step before it has supplied."
                    return Feedback(False, f"Not yet: step {letter} comes too early.", reason)
        return RIGHT

    listing = "\n\n".join(f"**{letter}.** {steps[letters.index(letter)].text}" for letter in sorted(letters))
    reasons = "\n".join(f"- {letter}: {step.why}" for letter, step in zip(letters, steps, strict=True))
    return Exercise(
        "Put the proof in order",
        f"*Claim.* {proof.claim}\n\n{listing}\n\nType the letters in an order that makes a proof.",
        "words",
        judge,
        " ".join(letters),
        ("For each step, ask which words or numbers it takes from another.", f"Step {letters[0]} can come first."),
        f"One valid order is {', '.join(letters)}.\n\n{reasons}",
        page=proof.page,
        slips=(" ".join(reversed(letters)),),
    )


_PAGES = (("07-counting-hypotheses", "The finite-class theorem"),)
KIND = Kind("order-proof", "Put a proof in order", "sample-size", _PAGES, pose)
