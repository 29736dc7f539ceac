"""What the room sees at one beat: a title, one focus, a few words and the numbers that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.captions import chart_of_proof, picture
from pac_explorer.views.cards import Card, CardRole, SlideText
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.facts import numbers_of, on_show
from pac_explorer.views.focus import focus_of, place_in_run
from pac_explorer.views.graphics import ExampleTable, Figure
from pac_explorer.views.pointing import for_the_room, pointed, without, witness_alone
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note

_MOST_FOLDED = 3
_ROLES: dict[str, CardRole] = {"question": "question", "answer": "answer"}  # by the kind of beat


@dataclass(frozen=True)
class SlideScript:
    """What a lesson's script brings to one slide: its title, its words, and the ids of the facts to show."""

    title: str = ""
    words: str = ""
    kind: str = "say"
    facts: tuple[str, ...] = ()
    progress: tuple[int, int] | None = None
    status: tuple[Paragraph, ...] = ()
    off_script: bool = False
    actions: tuple[ActionSpec, ...] = ()


@dataclass(frozen=True, eq=False)
class Slide:
    """The content of one slide, before it is laid out: a title, a figure, the words beside it and some numbers."""

    title: str
    figure: Figure | None
    slide_texts: Sequence[SlideText]  # the fullest first
    numbers: Sequence[tuple[str, str]] = ()
    progress: tuple[int, int] | None = None
    footnote: str = ""
    own_picture: bool = False  # the figure shows the scene's examples, so it can be edited


def slide_of(run: Run, script: SlideScript) -> Slide:
    focus = focus_of(run)
    script = replace(script, facts=on_show(run.scene, script.facts))
    role = _ROLES.get(script.kind, "plain")
    words = [Paragraph(script.words, "markdown")]
    if script.off_script and script.kind != "question" and focus != "text":  # they may be false now
        words, role = [Paragraph("Before the change:", "bad"), *words], "plain"
    said = []
    if script.words:
        said.append(Card(words, script.actions, role=role))
    if script.status:
        said.append(Card(script.status))
    footnote = "This slide has been changed. Press R to reset it." if script.off_script else ""
    if focus == "text" and said:
        return Slide(script.title, None, [said], progress=script.progress)
    title, figure, own_picture, slide_texts = _FOCUSES.get(focus, _picture)(run, script)
    progress = place_in_run(run) if focus in ("algorithm", "proof") else script.progress
    numbers = numbers_of(run, script.facts)
    return Slide(
        script.title or title,
        figure,
        [[*said, *each] for each in slide_texts],
        numbers,
        progress,
        footnote,
        own_picture,
    )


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
    return _Content(run.title, _own_figure(run, script), True, list(run.result_texts(script.facts)))


def _chart(run: Run, script: SlideScript) -> _Content:
    chart = open_chart(run.scene)
    assert chart
    content = content_of(chart, run)
    gist = [each for each in content.card.paragraphs if each.kind not in ("hint", "rule")]
    if content.gist is not None:
        gist = list(content.gist)
    results = list(run.chart_texts(script.facts))
    slide_texts: list[SlideText] = []
    # A warning stays to the last, and so does a headline.
    for kinds in (None, ("bad", "headline", "good", "body", "math", "strong", "formula"), ("bad", "headline")):
        lines = [
            replace(each, kind="banner") if each.kind == "headline" else each
            for each in gist
            if not kinds or each.kind in kinds
        ]
        slide_texts += [[Card(lines), *result] for result in (results[1], results[-1])]
    return _Content(chart.name, content.figure and for_the_room(content.figure), False, slide_texts)


def _algorithm(run: Run, script: SlideScript) -> _Content:
    return _Content(run.learner_name, _own_figure(run, script), True, list(run.step_texts()))


def _proof(run: Run, script: SlideScript) -> _Content:
    proof = chosen_proof(run.scene)
    assert proof
    claims = proof.claims(run)
    place, _ = place_in_run(run)
    charted = chart_of_proof(proof, run)
    figure = pointed(for_the_room(charted or picture(run), run.obvious_roles), claims[place])
    first, *rest = claims[place].paragraphs
    if first.kind == "body" and not first.aside:
        first = replace(first, kind="strong")
    lines = [replace(each, kind="display") if each.kind == "math" else each for each in (first, *rest)]
    current = Card(lines, role="proof")
    if run.unsound and proof.needs_draws and place:
        current = replace(current, paragraphs=[claims[0].paragraphs[0], *current.paragraphs])
    earlier = [note(f"✓ {claim.brief}") for claim in claims[:place] if claim.brief]
    slide_texts = [
        [Card(earlier[len(earlier) - count :]), current] for count in range(min(_MOST_FOLDED, len(earlier)), -1, -1)
    ]
    return _Content(proof.title, figure, charted is None, slide_texts)


_FOCUSES = {"chart": _chart, "algorithm": _algorithm, "proof": _proof}
