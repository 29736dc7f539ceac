"""A page as slides. They follow from the same parts as its text: one beat for each press of the button."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pac_explorer.lessons.lesson import Page, Question
from pac_explorer.lessons.reading import composed, in_order, steps_of
from pac_explorer.markup.blocks import Block, Blocks, Boxed, Chain, Text
from pac_explorer.markup.cutting import GAP, Column
from pac_explorer.markup.outline import STATEMENTS, Division, Pause, Prose, is_own_slide
from pac_explorer.scene.scene import FOCUSES, Scene
from pac_explorer.views.facts import on_show
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.live.composing import Composer
from pac_explorer.views.live.derivation import Step, has_steps, steps_in
from pac_explorer.views.live.included import with_included
from pac_explorer.views.live.lights import IN_THE_PICTURE
from pac_explorer.views.runs import run_for

# What a slide of 16:9 holds in the smallest type that the back row can read; or, without a picture, in a larger one.
BESIDE_A_PICTURE, ALONE = Column(44, 18), Column(64, 14)
_RUNNING_BESIDE_A_PICTURE = Column(40, 16)  # less, since it can go on, and then suits a screen of 4:3 too
_NUMBER_LINES, _CARD_LINES, _OPTION_LINES, _REPLY_LINES = 3, 1.4, 0.6, 4
_LEEWAY = 1.12  # by which an estimate may pass the room, since it errs on the safe side


@dataclass(frozen=True)
class Beat:
    """One step of a page on the stage: what is in focus, and the words that go with it.

    It takes one press of the button; or, for the algorithm or a built-in proof, one for each of its steps.
    """

    focus: str = "picture"
    blocks: Blocks = ()
    kind: Literal["title", "say", "question", "answer"] = "say"
    asked: Blocks = ()  # the question, in a card of its own
    answer: Blocks = ()
    facts: tuple[str, ...] = ()  # the ids of the results that it is about
    lights: tuple[str, ...] = ()
    veiled: bool = False
    waits: bool = False  # it comes before the answer, and gives nothing away
    is_typed: bool = False  # it is a slide of its own with no live number, so a change of the scene may belie it
    line: int = 0  # of the source, where its newest words begin
    overflow: float = 0.0  # how many times its words fill their room
    fullest: "Beat | None" = None  # the one that shows most among those of its slide
    # Where it departs from the page's scene.
    m: int | None = None
    chart: str = ""
    scene: Scene | None = None

    @property
    def is_too_full(self) -> bool:
        return self.overflow > _LEEWAY**2


def beats_of(page: Page) -> tuple[Beat, ...]:
    if "beats" not in page.derived:
        page.derived["beats"] = _Script(page).beats()
    beats: tuple[Beat, ...] = page.derived["beats"]
    return beats


def focus_for(page: Page, lights: tuple[str, ...]) -> str:
    return "chart" if page.scene.view.chart and IN_THE_PICTURE.keys().isdisjoint(lights) else "picture"


class _Script:
    """Goes through a page's parts, and fills one slide after another."""

    def __init__(self, page: Page) -> None:
        self._page, self._composer = page, Composer(page.around.context, for_slides=True)
        self._column = BESIDE_A_PICTURE if page.has_scene else ALONE
        self._running = _RUNNING_BESIDE_A_PICTURE if page.has_scene else ALONE
        self._parts = list(in_order(page.parts, "slides"))
        self._done: list[Beat] = []
        self._slide: list[Beat] = []  # the beats so far of the slide that is being filled
        self._text: list[tuple[Block, bool, int]] = []  # not yet on a slide; each with whether it pauses, and its line
        self._pauses = self._has_proved = False
        self._waits = any(_is(part, "question") for part in self._parts) and page.question is not None
        self._has_own_slides = any(map(is_own_slide, self._parts))

    def beats(self) -> tuple[Beat, ...]:
        page = self._page
        for part in self._parts:
            if isinstance(part, Pause):
                self._pauses = True
            elif isinstance(part, Division) and part.has("focus"):
                self._end_slide()
                self._done.append(self._own_slide(part))
            elif isinstance(part, Division) and part.kind == "proof" and has_steps(part):
                self._proof(part)
            elif _is(part, "question") and page.question and self._waits:
                self._question(page.question, part.line, getattr(part, "end", 0))
            elif not (page.task and _is(part, "solution")):
                self._pauses |= _is(part, "solution")
                self._add_text((*self._composer.part(part), *self._composer.footnotes()), part.line)
        self._end_slide()
        if not self._done:
            self._slide = [self._beat((), page.lines[0])]
            self._end_slide()
        if not any(beat.kind == "answer" for beat in self._done):
            self._done += self._panel()
        return (*self._title_slide(), *self._done)

    def _title_slide(self) -> list[Beat]:
        opening = self._page.around.title_slide
        if opening is None:
            return []
        lines = tuple(block for line in opening.lines for block in self._composer.prose(line))
        return [
            Beat("text", lines, "title", (Text(self._composer.line(opening.title)),), veiled=self._page.veils, line=1)
        ]

    def _panel(self) -> list[Beat]:
        """The steps or the proof that the page has open."""
        page, panel = self._page, self._page.scene.view.panel
        is_open = panel in ("algorithm", "proof") and not (page.task or self._has_own_slides)
        return [Beat(panel, line=page.lines[1])] if is_open else []

    def _beat(self, blocks: Sequence[Block], line: int, lights: tuple[str, ...] = ()) -> Beat:
        page, focus = self._page, "picture"
        awaited = page.prediction.waits if self._waits and page.prediction else frozenset()
        if not page.has_scene:
            focus = "text"
        elif "charts" not in awaited:
            focus = focus_for(page, lights)
        return Beat(
            focus, tuple(blocks), lights=lights, veiled=self._waits and page.veils, waits=self._waits, line=line
        )

    def _height(self, beat: Beat, column: Column) -> float:
        inside = column.narrower(3)
        height = column.height(beat.blocks)
        height += sum(inside.height(card) + _CARD_LINES for card in (beat.asked, beat.answer) if card)
        if beat.kind == "question":
            options = (composed(self._page, option) for option in self._page.ask.options)
            height += sum(max(1, inside.height(option)) + _OPTION_LINES for option in options)
        return height + _REPLY_LINES * (beat.kind == "answer")

    def _fits(self, beat: Beat) -> bool:
        return self._height(beat, self._running) <= self._running.lines

    def _add_text(self, blocks: Blocks, line: int) -> None:
        for part in (part for block in blocks for part in self._running.parts(block)):
            self._text.append((part, self._pauses, line))
            self._pauses = False

    def _set_text(self) -> None:
        """Puts the waiting text on as many slides as it needs. The last of them may still be added to."""
        text, self._text = self._text, []
        starts = self._running.starts([block for block, _, _ in text])
        for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
            self._end_slide()
            first = start
            for place in range(start + 1, end + 1):
                if place == end or text[place][1]:
                    self._slide.append(self._beat([block for block, _, _ in text[start:place]], text[first][2]))
                    first = place

    def _end_slide(self) -> None:
        if self._text:
            self._set_text()
        if not self._slide:
            return
        fullest = max(self._slide, key=lambda beat: self._height(beat, self._column))
        height = self._height(fullest, self._running)
        has_room = height + _NUMBER_LINES <= self._running.lines and not any(beat.lights for beat in self._slide)
        facts: tuple[str, ...] = ()
        if self._page.has_scene and has_room:
            usual = (fact for fact in run_for(self._page.scene).usual_facts if fact != "news")
            facts = on_show(self._page.scene, tuple(usual))
        for beat in self._slide:
            overflow = self._height(beat, self._column) / self._column.lines
            self._done.append(replace(beat, facts=facts, fullest=fullest, overflow=overflow))
        self._slide = []

    def _question(self, question: Question, line: int, end: int) -> None:
        self._set_text()
        prompt = composed(self._page, question.prompt)
        asking = replace(self._beat(self._slide[-1].blocks if self._slide else (), line), kind="question", asked=prompt)
        if not self._fits(asking):
            self._end_slide()
            asking = replace(asking, blocks=())
        self._slide.append(asking)
        self._waits = False
        if self._panel():
            self._end_slide()
            self._done += self._panel()
        solution = (*self._composer.parts(with_included(question.solution)), *self._composer.footnotes())
        for piece in self._running.narrower(3, _CARD_LINES + _REPLY_LINES).cut(solution) or [()]:
            answer = replace(
                self._beat(asking.blocks, question.solution[0].line if question.solution else end),
                kind="answer",
                asked=prompt,
                answer=piece,
            )
            if not (self._fits(answer) and self._slide):
                self._end_slide()
                answer = replace(answer, blocks=())
            self._slide.append(answer if self._fits(answer) else replace(answer, asked=()))
        self._end_slide()

    def _proof(self, proof: Division) -> None:
        steps = steps_of(proof, self._page, self._composer, is_first=not self._has_proved)
        self._has_proved = True
        before = self._parts[: next(place for place, part in enumerate(self._parts) if part is proof)]
        self._set_text()
        above = self._slide[-1].blocks if self._slide else ()
        if before and _is(before[-1], "restate") and not self._pauses:  # it is known, and needs no step of its own
            alone = len(above) == 1 or (len(self._slide) > 1 and self._slide[-2].blocks == above[:-1])
            self._slide = self._slide[: len(self._slide) - alone]
        if not above or not all(self._column.holds([*above, *step.earlier, *step.on_a_slide]) for step in steps):
            self._end_slide()
            above = self._statement_for(steps, above)
        lines = [step.line or proof.line for step in steps_in(proof)]
        for step, line in zip(steps, lines, strict=True):
            self._slide += [self._beat(blocks, line, step.lights) for blocks in self._views_of(step, above)]
        footnotes = self._composer.footnotes()
        self._slide[-1] = replace(self._slide[-1], blocks=self._slide[-1].blocks + footnotes)
        self._end_slide()

    def _statement_for(self, steps: list[Step], above: Blocks) -> Blocks:
        """The theorem stays in view while its chain grows, even if it was stated on an earlier page."""
        stated = tuple(block for block in above if isinstance(block, Boxed) and block.kind in STATEMENTS)
        has_chain = any(isinstance(block, Chain) for step in steps for block in step.blocks)
        statement = self._page.around.statement
        if stated or statement is None:
            return stated[-1:]
        earlier = Composer(self._page.around.context, for_slides=True).part(statement)
        has_room = all(self._column.holds([*earlier, *step.earlier, *step.on_a_slide]) for step in steps)
        return earlier if has_chain or has_room else ()

    def _views_of(self, step: Step, above: Blocks) -> list[Blocks]:
        """One, unless the step's own words fill more than a slide."""
        for blocks in ((*above, *step.earlier), above, step.earlier, ()):
            if self._column.height([*blocks, *step.on_a_slide]) <= _LEEWAY * self._column.lines + GAP:
                return [(*blocks, *step.on_a_slide)]
        return self._column.cut(step.on_a_slide)

    def _own_slide(self, slide: Division) -> Beat:
        page, role = self._page, slide.get("role")
        words = (*self._composer.parts(slide.parts), *self._composer.footnotes())
        beat = Beat(
            slide.get("focus") if slide.get("focus") in FOCUSES else "picture",
            words,
            facts=tuple(fact for fact in slide.get("numbers").replace(",", " ").split() if fact in FACTS),
            veiled=slide.has("veiled"),
            is_typed=not any(isinstance(part, Prose) and "@" in part.text for part in slide.parts),
            line=slide.line,
            m=int(slide.get("m")) if re.fullmatch("[0-9]{1,7}", slide.get("m")) else None,
            chart=slide.get("chart"),
            scene=dict(page.slide_scenes).get(slide.line),
        )
        question = page.question or Question(())
        if role == "question":
            beat = replace(beat, blocks=(), kind="question", asked=words or composed(page, question.prompt))
        elif role == "answer":
            beat = replace(beat, blocks=(), kind="answer", answer=words or composed(page, question.solution))
        column = ALONE if beat.focus == "text" else BESIDE_A_PICTURE
        return replace(beat, overflow=self._height(beat, column) / column.lines)


def _is(part: object, kind: str) -> bool:
    return isinstance(part, Division) and part.kind == kind
