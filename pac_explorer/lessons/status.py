"""How a prediction or a task stands, in words."""

from contextlib import suppress
from textwrap import shorten

from pac_explorer.lessons.asks import Comparison, is_answered
from pac_explorer.lessons.conditions import ConditionResult
from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.marking import Solution
from pac_explorer.lessons.reading import worded
from pac_explorer.lessons.tasks import FREEDOMS, Replies, Task, admitted, scene_asked_about, scene_checks
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed
from pac_explorer.scene.scene import Scene
from pac_explorer.views.run import Run
from pac_explorer.views.text import Kind, Paragraph, note

GOAL_MET = Paragraph("Task complete", "headline")
SIGN_AND_KIND: dict[bool | None, tuple[str, Kind]] = {True: ("✓ ", "good"), False: ("✗ ", "bad"), None: ("", "strong")}
_SETTINGS = ("spec", "m", "distribution", "test_distribution", "noise", "seed", "epsilon", "delta", "target")


def check_line(check: ConditionResult | None) -> Paragraph:
    if check is None:
        return note("Checking…")
    return Paragraph(f"✓ {check.reason}", "good") if check.met else Paragraph(f"○ {check.reason}")


def verdict_line(check: ConditionResult) -> Paragraph:
    """For work that is finished."""
    sign, kind = SIGN_AND_KIND[check.met]
    return Paragraph(f"{sign}{check.reason}", kind)


def _scene_done(task: Task, replies: Replies) -> Paragraph:
    if not task.asks:
        return GOAL_MET
    is_all_answered = all(map(is_answered, task.asks, task.in_order(replies)))
    rest = "" if is_all_answered else " It also asks for an answer below."
    return Paragraph(f"The scene meets the task.{rest}", "strong")


def scene_status(run: Run, page: Page, scene: Scene, replies: Replies) -> list[Paragraph]:
    checks = scene_checks(page.task, scene, page.scene, run.work) if page.task else []
    lines = [check_line(check) for check in checks]
    if page.task and checks and all(check and check.met for check in checks):
        lines.append(_scene_done(page.task, replies))
    return lines


def freedom_note(page: Page, scene: Scene) -> list[Paragraph]:
    """A warning, once the student has changed something that the task does not leave to them."""
    if page.task and page.task.on_scene and (scene.n, scene.bits) == (page.scene.n, page.scene.bits):
        with suppress(InputError):
            own = admitted(page.task, scene, page.scene)
            if any(getattr(own, key) != getattr(scene, key) for key in _SETTINGS) or own.draws_on != scene.draws_on:
                free = listed([FREEDOMS[each] for each in page.task.free] or ["nothing"])
                return [note(f"Only your changes to {free} count.")]
    return []


def number_note(page: Page, scene: Scene) -> list[Paragraph]:
    """A reminder, in a task that has the student change the very scene about which it asks a number."""
    about = scene_asked_about(page.task, scene, page.scene) if page.task else ""
    if not about:
        return []
    return [Paragraph(f"The numbers below are about {about}. Reset shows it, and Undo comes back.", "strong")]


def guess_beside_truth(found: Comparison, whose: str) -> list[Paragraph]:
    sign, kind = SIGN_AND_KIND[found.right]
    if found.remark and not found.guess and found.right is not None:  # a drawn shape
        verdict = "Close" if found.right else "Not close"
        return [Paragraph(f"{sign}{verdict}", kind), note(found.remark)]
    lines = []
    if found.guess:
        lines.append(Paragraph(f"{sign}{whose}: {found.guess}", kind))
    if found.truth and found.guess != found.truth:
        lines.append(Paragraph(f"Answer: {found.truth}", "strong"))
    if found.remark:
        lines.append(note(found.remark))
    return lines


def points_text(points: float) -> str:
    return f"{points:g} {'point' if points == 1 else 'points'}"


def left_to_do(page: Page, solution: Solution, run: Run) -> list[str]:
    """A sentence for each part of a task that is unanswered. It says nothing that the page itself would not."""
    assert page.task
    checks = scene_checks(page.task, solution.scene, page.scene, run.work)
    sentences = [check.reason for check in checks if check and not check.met][:1]
    for ask, reply in zip(page.task.asks, page.task.in_order(solution.replies), strict=True):
        if not is_answered(ask, reply):
            prompt = Paragraph.of(worded(page, ask.prompt, run.work, run.symbols)).text
            what = f"“{shorten(prompt, 90, placeholder='…')}”" if prompt else "The question"
            sentences.append(f"{what} has {'an answer that cannot be read' if reply.strip() else 'no answer'}.")
    return sentences
