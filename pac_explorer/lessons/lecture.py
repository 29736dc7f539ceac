"""A document on the stage: what one button does to it, and what the room then sees."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.answering import feedback_on, judged
from pac_explorer.lessons.asks import Comparison
from pac_explorer.lessons.beats import Beat, beats_of
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.reading import composed, filler_for, heading_of, live_text, reading_of, worded
from pac_explorer.lessons.script import departs, scene_of
from pac_explorer.lessons.status import GOAL_MET, SIGN_AND_KIND, check_line, guess_beside_truth
from pac_explorer.lessons.tasks import Task, scene_checks
from pac_explorer.markup.blocks import Boxed, Emphasised, Text, opening_with
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.scene.history import History
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.setup_edits import with_pick
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.focus import focus_of, focusing, unscripted, within_run
from pac_explorer.views.live.filling import Filler, filled
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import Slide, SlideScript, slide_of
from pac_explorer.views.symbols import Symbols
from pac_explorer.views.text import Kind, Paragraph

_BEFORE_THE_CHANGE = Paragraph("Before the change:", "bad")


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
    page, lesson, scripted = document.page, document.lesson, document.scripted
    if page is None or lesson is None or scripted is None or document.beat is None:
        return slide_of(run, SlideScript(page.title if page else "", facts=run.usual_facts))
    beat = document.beats[min(document.beat, len(document.beats) - 1)]
    focus, withheld = focus_of(run), not run.reveals(Secret.ANSWER)
    if beat.kind == "title" and focus == "text":
        cards = [Card([Paragraph.of(filled((Boxed("muted", beat.blocks),), run))])] if beat.blocks else []
        return slide_of(run, SlideScript(lesson.title, cards, heading=filled(beat.asked, run), is_title=True))
    if focus != beat.focus and not (focus == "picture" and (withheld or beat.fullest)):  # the teacher has switched
        beat = Beat(focus, reading_of(page).before if focus == "text" else (), facts=run.usual_facts)
    off_script = not (page.task or document.editing) and departs(run.scene, scripted)
    if scripted.playing and not run.scene.playing:  # revealed, so it is no longer to be guessed
        beat = replace(beat, blocks=(), fullest=None)
    cards = _cards(beat, page, run, off_script)
    if page.task and not (withheld or focus == "text"):
        cards.append(Card(_still_to_do(run, page.task, page)))
    script = SlideScript(
        page.title,
        cards,
        beat.facts or (run.usual_facts if off_script and not beat.fullest else ()),
        beat.lights,
        live_text(page, heading_of(page), run),
        _cards(beat.fullest, page, run, off_script) + cards[len(cards) - bool(page.task) :] if beat.fullest else (),
        (lesson.title, f"{document.index + 1} / {len(lesson.pages)}"),
        off_script=off_script,
        ends_in_the_past=bool(cards) and _BEFORE_THE_CHANGE in cards[-1].paragraphs,
    )
    return slide_of(run, script)


def _cards(beat: Beat, page: Page, run: Run, off_script: bool) -> list[Card]:
    cards = []
    words = live_text(page, beat.blocks, run)
    if words:
        is_stale = off_script and beat.is_typed and beat.focus != "text"
        cards.append(Card([*[_BEFORE_THE_CHANGE] * is_stale, Paragraph.of(words)]))
    if beat.kind not in ("question", "answer"):
        return cards
    # Without live numbers, the words of a question are true only of the scene that they were written for.
    # With them, they still speak of the class that they were written for.
    has_its_class = run.scene.spec.class_id == page.scene.spec.class_id
    follows = off_script and has_its_class and page.question is not None and page.question.follows_the_scene
    scene = run.scene if follows else page.scene
    filler = filler_for(page, scene, run.work, run.symbols)
    reply = run.view.prediction.reply if run.view.prediction else ""
    if beat.asked:
        options = _options(page, run, filler) if beat.kind == "question" else ()
        cards.append(Card([Paragraph.of(filler.blocks(beat.asked))], options, role="question"))
    if beat.kind == "question":
        guess = judged(page, reply, run.work, scene=scene).guess if page.ask.kind != "choice" else ""
        return [*cards, Card(guess_beside_truth(Comparison(guess), "The room"))] if guess else cards
    lines = list(map(_as_words, _verdict(beat, page, run, scene, reply)))
    lines += [Paragraph.of(filler.blocks(beat.answer))] if beat.answer else []
    if off_script and not follows and page.has_scene:
        return [*cards, Card([_BEFORE_THE_CHANGE, *lines])]
    return [*cards, Card(lines, role="answer")]


def _as_words(line: Paragraph) -> Paragraph:
    """Like the lesson's own words, it then stays large enough for the back row."""
    if line.kind != "strong":
        return line
    first, *rest = line.blocks or (Text((line.text,)),)
    bold = Text((Emphasised("strong", first.inlines),)) if isinstance(first, Text) else first
    return Paragraph(line.text, "markdown", blocks=(bold, *rest))


def _options(page: Page, run: Run, filler: Filler) -> tuple[ActionSpec, ...]:
    """The teacher clicks the room's guess."""
    picked = run.view.prediction.picked if run.view.prediction else frozenset()
    options = []
    for key, option in zip(page.ask.option_keys, page.ask.options, strict=True):
        words = Paragraph.of(filler.blocks(composed(page, option)))
        is_plain = words.blocks == (Text((words.text,)),)
        edit = partial(with_pick, place=key)
        options.append(
            ActionSpec(words.text, edit=edit, checked=key in picked, blocks=() if is_plain else words.blocks)
        )
    return tuple(options)


def _verdict(beat: Beat, page: Page, run: Run, scene: Scene, reply: str) -> list[Paragraph]:
    """The room's guess beside the truth. A slide of the author's own says the truth in its own words."""
    if page.question is None or not (reply or beat.fullest):
        return []
    ask, found = page.ask, judged(page, reply, run.work, scene=scene)
    if ask.kind != "choice":
        return guess_beside_truth(found, "The room")
    lines = []
    for place in sorted(ask.places_in(reply)):
        sign, kind = SIGN_AND_KIND[found.right]
        lines.append(_option_line(f"{sign}The room: ", kind, page, place, run, scene))
    if found.right is False:
        feedback = worded(page, feedback_on(page.question, reply, scene, run.work), run.work, run.symbols, scene)
        lines += [Paragraph.of(feedback, "note")] if feedback else []
    if not found.right:
        lines += [_option_line("Answer: ", "strong", page, place, run, scene) for place in ask.right or ()]
    return lines


def _option_line(opening: str, kind: Kind, page: Page, place: int, run: Run, scene: Scene) -> Paragraph:
    return Paragraph.of(
        opening_with((opening,), worded(page, page.ask.options[place], run.work, run.symbols, scene)), kind
    )


def _still_to_do(run: Run, task: Task, page: Page) -> tuple[Paragraph, ...]:
    """The room needs only the first thing that is missing, or that nothing is."""
    checks = scene_checks(task, run.scene, page.scene, run.work)
    for check in checks:
        if check is None or not check.met:
            return (check_line(check),)
    if checks:
        return (GOAL_MET,)
    prompts = (ask.prompt for ask in task.asks if ask.prompt)
    return tuple(Paragraph.of(worded(page, prompt, run.work, run.symbols)) for prompt in prompts)


def following(document: Document, run: Run) -> Document | None:
    """A stand-in for the document, one beat on. It has only the page on show and the next."""
    ahead = Document()
    ahead.preferred_symbols = document.preferred_symbols
    ahead.scratch.reset(document.scratch.scenes)
    ahead.lesson, ahead.index, ahead.beat = document.lesson, document.index, document.beat
    near = range(document.index, document.index + 2)
    ahead.pages = [History(each.scenes) if place in near else each for place, each in enumerate(document.pages)]
    return ahead if advance(ahead, run, 1) else None


def charts_to_come(document: Document) -> Iterator[Scene]:
    """The scenes of the later beats that show a chart, on this page and the next."""
    pages = document.lesson.pages[document.index : document.index + 2] if document.lesson else ()
    later: list[tuple[Page, Beat]] = [(page, beat) for page in pages for beat in beats_of(page)]
    for page, beat in later[(document.beat or 0) + 1 :]:
        if beat.focus in ("chart", "proof"):
            yield scene_of(page, beat)


def glimpse_of(page: Page, work: Work, symbols: Symbols) -> Slide:
    """The first slide of a page, as full as it gets before anything is given away."""
    document = Document()
    document.open_lesson(Lesson("", pages=(page,), symbols=symbols))
    beats = document.beats
    first = int(beats[0].kind == "title")
    alike = (place for place, beat in enumerate(beats) if beat.fullest and beat.fullest is beats[first].fullest)
    document.script(max((place for place in alike if beats[place].kind != "answer"), default=first))
    slide = slide_for(document, run_for(document.scene, work, symbols=symbols))
    if slide.figure is None and document.scene.view.focus == "chart":  # it is still being worked out
        slide = slide_of(run_for(focusing(document.scene, "picture"), work, symbols=symbols), slide.script)
    return replace(slide, script=replace(slide.script, footer=("", "")))


def slides_of(lesson: Lesson, work: Work) -> Iterator[Slide]:
    return (slide_for(document, run) for document, run in walk(lesson, work))


def walk(lesson: Lesson, work: Work) -> Iterator[tuple[Document, Run]]:
    """Every beat, as the button reaches it."""
    document = Document()
    document.open_lesson(lesson)
    document.script(0)
    while True:
        heartbeat(document.index / len(lesson.pages))
        run = run_for(document.scene, work, symbols=document.symbols)
        yield document, run
        if not advance(document, run, 1):
            return
