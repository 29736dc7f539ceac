"""How a prediction or a task stands, in words."""

from contextlib import suppress

from pac_explorer.lessons.asks import Comparison, compared
from pac_explorer.lessons.conditions import Check
from pac_explorer.lessons.goals import FREEDOMS, admitted, scene_asked_about, scene_checks
from pac_explorer.lessons.lesson import Page
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed
from pac_explorer.scene.scene import Scene
from pac_explorer.views.run import Situation
from pac_explorer.views.text import Paragraph, note

GOAL_MET = Paragraph("Goal met", "headline")
_SETTINGS = ("method", "m", "distribution", "test_distribution", "noise", "seed", "epsilon", "delta", "target")


def check_line(check: Check | None) -> Paragraph:
    if check is None:
        return note("Checking…")
    return Paragraph(f"✓ {check.reason}", "good") if check.met else Paragraph(f"○ {check.reason}")


def scene_status(now: Situation, page: Page, scene: Scene) -> list[Paragraph]:
    checks = scene_checks(page.goal, scene, page.scene, now.work) if page.goal else []
    met = bool(checks) and all(check and check.met for check in checks)
    return [*map(check_line, checks), *[GOAL_MET] * met]


def freedom_note(page: Page, scene: Scene) -> list[Paragraph]:
    """A warning, once the student has changed something that the goal does not leave to them."""
    if page.goal and page.goal.on_scene and (scene.n, scene.bits) == (page.scene.n, page.scene.bits):
        with suppress(InputError):
            own = admitted(page.goal, scene, page.scene)
            if any(getattr(own, key) != getattr(scene, key) for key in _SETTINGS) or own.draws_on != scene.draws_on:
                free = listed([FREEDOMS[each] for each in page.goal.free] or ["nothing"])
                return [note(f"Only your changes to {free} count.")]
    return []


def number_note(page: Page, scene: Scene) -> list[Paragraph]:
    """For a task that has the student change the very scene about which it asks a number."""
    about = scene_asked_about(page.goal, scene, page.scene) if page.goal else ""
    return (
        [Paragraph(f"The numbers below are about {about}. Reset shows it, and Undo comes back.", "strong")]
        if about
        else []
    )


def outcome(now: Situation, page: Page, reply: str) -> Comparison:
    return compared(page.ask, reply, page.scene, now.work)


def guess_beside_truth(found: Comparison, whose: str) -> list[Paragraph]:
    sign, kind = {True: ("✓ ", "good"), False: ("✗ ", "bad"), None: ("", "strong")}[found.right]
    lines = [Paragraph(f"{sign}{whose}: {found.guess}", kind)] if found.guess else []  # type: ignore[arg-type]
    if found.truth and (found.guess != found.truth):
        lines.append(Paragraph(f"Answer: {found.truth}", "strong"))
    if found.remark and not found.guess and found.right is not None:
        return [Paragraph(f"{sign}{'Close' if found.right else 'Not close'}", kind), note(found.remark)]  # type: ignore[arg-type]
    return [*lines, *([note(found.remark)] if found.remark else [])]
