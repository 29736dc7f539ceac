"""What the room sees at one beat: a title, one focus, a few words and the numbers that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pac_explorer.markup.blocks import Blocks
from pac_explorer.views.captions import chart_of_proof, picture
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.facts import numbers_of, on_show
from pac_explorer.views.focus import focus_of, place_in_run
from pac_explorer.views.graphics import ExampleTable, Figure
from pac_explorer.views.pointing import for_the_room, pointed, without, witness_alone
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import USUAL
from pac_explorer.views.text import Paragraph

_NOW = Card([Paragraph("Now:", "strong")])


@dataclass(frozen=True)
class SlideScript:
    """What a lesson brings to one slide: its title, its words, and the ids of the facts to show."""

    title: str = ""
    cards: Sequence[Card] = ()
    facts: tuple[str, ...] = ()
    lights: tuple[str, ...] = ()
    heading: Blocks = ()  # the title, if it holds a formula
    fullest: Sequence[Card] = ()  # the most that any step of this slide shows
    footer: tuple[str, str] = ("", "")
    is_title: bool = False
    off_script: bool = False
    ends_in_the_past: bool = False  # its last card speaks of the scene as it was before a change


@dataclass(frozen=True, eq=False)
class Slide:
    """The content of one slide, before it is laid out: a title, a figure, the words beside it and some numbers."""

    title: str
    figure: Figure | None
    slide_texts: Sequence[SlideText]  # the fullest first
    numbers: Sequence[tuple[str, str]] = ()
    progress: tuple[int, int] | None = None  # through the steps of an algorithm or a built-in proof
    own_picture: bool = False  # the figure shows the scene's examples, so it can be edited
    script: SlideScript = SlideScript()
    labels: tuple[str, str] = USUAL.labels

    @property
    def footnote(self) -> str:
        return "The scene has been changed. Press R to reset it." if self.script.off_script else ""


def slide_of(run: Run, script: SlideScript) -> Slide:
    focus = focus_of(run)
    script = replace(script, facts=on_show(run.scene, script.facts))
    said = list(script.cards)
    if focus == "text" and (said or script.title):
        return Slide(script.title, None, [said], script=script)
    title, figure, own_picture, slide_texts = _FOCUSES.get(focus, _picture)(run, script)
    if script.ends_in_the_past:
        slide_texts = [[_NOW, *each] if any(card.paragraphs for card in each) else each for each in slide_texts]
    texts = [[*said, *each] for each in slide_texts]
    if script.fullest and focus in ("picture", "chart"):  # the author's own words come before ours
        warnings = [each for card in slide_texts[-1] for each in card.paragraphs if each.kind == "bad"]
        texts = [*texts * (focus == "picture"), [*said, Card(warnings)]]
    progress = place_in_run(run) if focus in ("algorithm", "proof") else None
    chart = open_chart(run.scene) if focus == "chart" else None
    numbers = [] if chart and chart.stands_alone and not script.title else numbers_of(run, script.facts)
    return Slide(script.title or title, figure, texts, numbers, progress, own_picture, script, run.symbols.labels)


class _Content(NamedTuple):
    title: str
    figure: Figure | None
    own_picture: bool
    slide_texts: Sequence[SlideText]


def _own_figure(run: Run, script: SlideScript) -> Figure:
    figure = witness_alone(for_the_room(picture(run), run.obvious_roles))
    if isinstance(figure, ExampleTable):
        figure = replace(figure, awaits_answers=True)
    return figure if "news" in script.facts else without(figure, "newest")


def _picture(run: Run, script: SlideScript) -> _Content:
    figure = pointed(_own_figure(run, script), script.lights, run)
    return _Content(run.title, figure, True, list(run.result_texts(script.facts)))


def _chart(run: Run, script: SlideScript) -> _Content:
    chart = open_chart(run.scene)
    assert chart
    content = content_of(chart, run)
    gist = [each for each in content.card.paragraphs if each.kind not in ("hint", "rule")]
    if content.gist is not None:
        gist = list(content.gist)
    results = [[], []] if chart.stands_alone else list(run.chart_texts(script.facts))
    slide_texts: list[SlideText] = []
    # A warning stays to the last, and so does a headline.
    for kinds in (None, ("bad", "headline", "good", "body", "math", "strong", "formula"), ("bad", "headline")):
        lines = [
            replace(each, kind="banner") if each.kind == "headline" else each
            for each in gist
            if not kinds or each.kind in kinds
        ]
        slide_texts += [[Card(lines), *result] for result in (results[1], results[-1])]
    figure = content.figure and pointed(for_the_room(content.figure), script.lights, run)
    return _Content(chart.name, figure, False, slide_texts)


def _algorithm(run: Run, script: SlideScript) -> _Content:
    return _Content(run.learner_name, _own_figure(run, script), True, list(run.step_texts()))


def _proof(run: Run, script: SlideScript) -> _Content:
    proof = chosen_proof(run.scene)
    assert proof
    from pac_explorer.views.live.filling import filled

    step = proof.steps[place_in_run(run)[0]]
    charted = chart_of_proof(proof.chart, run)
    figure = pointed(for_the_room(charted or picture(run), run.obvious_roles), step.lights, run)
    # The theorem and the earlier formulas stay in view as long as there is room.
    slide_texts = []
    for above in ((*proof.statement, *step.earlier), step.earlier, ()):
        argument = Paragraph.of(filled((*above, *step.on_a_slide), run))
        slide_texts.append([Card([*proof.caveats(run), argument], role="proof")])
    return _Content(proof.title, figure, charted is None, slide_texts)


_FOCUSES = {"chart": _chart, "algorithm": _algorithm, "proof": _proof}
