"""A document on the stage: what one button does to it, and what the room then sees."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Comparison
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lesson import Beat, Lesson, Page
from pac_explorer.lessons.script import beats_of, departs, scene_of, words_of
from pac_explorer.lessons.status import GOAL_MET, check_line, guess_beside_truth, outcome
from pac_explorer.lessons.tasks import Task, scene_checks
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.setup_edits import with_pick
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.focus import focus_of, unscripted, within_run
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import Slide, SlideScript, slide_of
from pac_explorer.views.text import Paragraph


def advance(document: Document, run: Run, by: int) -> bool:
    """One beat on or back. False at either end."""
    if document.page is None or document.beat is None:
        scene = unscripted(run, by)
    else:
        scene = within_run(run, by) or _game_shown(document.page, document.beat, run.scene, by)
        if scene is None:
            return _to_other_beat(document, document.page, document.beat, by)
    if scene is None:
        return False
    document.history.edit(scene)
    return True


def _game_shown(page: Page, beat: int, scene: Scene, by: int) -> Scene | None:
    """A page of Beat the learner ends with the target and the winner."""
    is_game = page.scene.playing and scene.guess
    can_go = scene.playing if by > 0 else not scene.playing
    if is_game and can_go and beat >= len(beats_of(page)) - 1:
        return scene.showing(hide_target=by < 0)
    return None


def _to_other_beat(document: Document, page: Page, beat: int, by: int) -> bool:
    count = len(beats_of(page))
    other_beat = min(beat, count - 1) + by
    if 0 <= other_beat < count:
        document.script(other_beat, at_end=by < 0)
        return True
    other_page = document.index + by
    if document.lesson is None or not 0 <= other_page < len(document.pages):
        return False
    nearest_beat = 0 if by > 0 else len(beats_of(document.lesson.pages[other_page])) - 1
    with document.at_once():
        document.turn_to(other_page)
        document.script(nearest_beat, at_end=by < 0)
    return True


def slide_for(document: Document, run: Run) -> Slide:
    page, scripted = document.page, document.scripted
    if page is None or scripted is None or document.beat is None:
        return slide_of(run, SlideScript(page.title if page else "", facts=run.usual_facts))
    beats = beats_of(page)
    place = min(document.beat, len(beats) - 1)
    beat = beats[place]
    focus = focus_of(run)
    withheld = not run.reveals(Secret.ANSWER)
    script = SlideScript(page.title, words_of(page, beat), beat.kind, beat.facts, (place, len(beats)))
    if focus != beat.focus and not (withheld and focus == "picture"):  # the teacher has switched to it
        script = SlideScript(
            page.title,
            page.worded(page.text) if focus == "text" else "",
            facts=run.usual_facts,
            progress=script.progress,
        )
    if page.task:
        script = replace(script, status=() if withheld or focus == "text" else _still_to_do(run, page.task, page.scene))
    elif departs(run.scene, scripted):
        script = replace(script, off_script=True, facts=script.facts or run.usual_facts)
    if scripted.playing and not run.scene.playing:  # revealed, so it is no longer to be guessed
        script = replace(script, words="")
    prediction = run.view.prediction
    if script.kind != "say" and prediction:
        script = _with_guess(script, run, page, prediction)
    return slide_of(run, script)


def _still_to_do(run: Run, task: Task, start: Scene) -> tuple[Paragraph, ...]:
    """The room needs only the first thing that is missing, or that nothing is."""
    checks = scene_checks(task, run.scene, start, run.work)
    for check in checks:
        if check is None or not check.met:
            return (check_line(check),)
    return (GOAL_MET,) if checks else ()


def _with_guess(script: SlideScript, run: Run, page: Page, prediction: Prediction) -> SlideScript:
    """The teacher enters the room's guess at the question, and it stands beside the answer."""
    if prediction.open and prediction.kind == "choice":
        actions = (
            ActionSpec(option, edit=partial(with_pick, place=key), checked=key in prediction.picked)
            for key, option in zip(page.ask.option_keys, page.ask.options, strict=True)
        )
        return replace(script, actions=tuple(actions))
    if not prediction.reply:
        return script
    found = outcome(run, page, prediction.reply)
    lines = guess_beside_truth(Comparison(found.guess) if prediction.open else found, "The room")
    return replace(script, status=(*script.status, *lines))


def following(document: Document, run: Run) -> Document | None:
    """A stand-in for the document, one beat on."""
    ahead = Document()
    ahead.scratch.reset(document.scratch.scenes)
    ahead.open_lesson(document.lesson)
    ahead.index, ahead.beat = document.index, document.beat
    for copy, history in zip(ahead.pages, document.pages, strict=True):
        copy.reset(history.scenes)
    return ahead if advance(ahead, run, 1) else None


def charts_to_come(document: Document) -> Iterator[Scene]:
    """The scenes of the later beats that show a chart, on this page and the next."""
    pages = document.lesson.pages[document.index : document.index + 2] if document.lesson else ()
    later: list[tuple[Page, Beat]] = [(page, beat) for page in pages for beat in beats_of(page)]
    for page, beat in later[(document.beat or 0) + 1 :]:
        if beat.focus in ("chart", "proof"):
            yield scene_of(page, beat)


def slide_of_beat(page: Page, beat: int, work: Work) -> Slide:
    document = Document()
    document.open_lesson(Lesson("", pages=(page,)))
    document.script(beat)
    return slide_for(document, run_for(document.scene, work))


def slides_of(lesson: Lesson, work: Work) -> Iterator[Slide]:
    return (slide_for(document, run) for document, run in walk(lesson, work))


def walk(lesson: Lesson, work: Work) -> Iterator[tuple[Document, Run]]:
    """Every beat, as the button reaches it."""
    document = Document()
    document.open_lesson(lesson)
    document.script(0)
    while True:
        heartbeat(document.index / len(lesson.pages))
        run = run_for(document.scene, work)
        yield document, run
        if not advance(document, run, 1):
            return
