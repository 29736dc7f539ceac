"""What the room sees at one beat: a title, one focus, a few words and the numbers that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pac_explorer.views.cards import Offer
from pac_explorer.views.charts import open_chart, sheet_of
from pac_explorer.views.facts import figures_of, on_show
from pac_explorer.views.focus import focus_of, place_in_run
from pac_explorer.views.graphics import ExampleTable, Figure
from pac_explorer.views.passages import Passage, PassageRole, Wording
from pac_explorer.views.pointing import for_the_room, pointed, without, witness_alone
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run
from pac_explorer.views.slides import chart_of_proof, picture
from pac_explorer.views.text import Paragraph, note

_MOST_FOLDED = 3
_ROLES: dict[str, PassageRole] = {"question": "question", "answer": "answer"}  # by the kind of cue


@dataclass(frozen=True)
class Cue:
    """What a lesson's script brings to one slide: its title, its words, and the ids of the facts to show."""

    title: str = ""
    words: str = ""
    kind: str = "say"
    facts: tuple[str, ...] = ()
    progress: tuple[int, int] | None = None
    status: tuple[Paragraph, ...] = ()
    off_script: bool = False
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True, eq=False)
class Board:
    """The content of one slide, before it is laid out: a title, a figure, the words beside it and some numbers."""

    title: str
    figure: Figure | None
    wordings: Sequence[Wording]  # the fullest first
    numbers: Sequence[tuple[str, str]] = ()
    progress: tuple[int, int] | None = None
    footnote: str = ""
    own_picture: bool = False  # the figure shows the scene's examples, so it can be edited


def board_of(run: Run, cue: Cue) -> Board:
    focus = focus_of(run)
    cue = replace(cue, facts=on_show(run.scene, cue.facts))
    role = _ROLES.get(cue.kind, "plain")
    words = [Paragraph(cue.words, "markdown")]
    if cue.off_script and cue.kind != "question" and focus != "text":  # they may be false now
        words, role = [Paragraph("Before the change:", "bad"), *words], "plain"
    said = []
    if cue.words:
        said.append(Passage(words, role, cue.offers))
    if cue.status:
        said.append(Passage(cue.status))
    footnote = "Changed from the script. R resets." if cue.off_script else ""
    if focus == "text" and said:
        return Board(cue.title, None, [said], progress=cue.progress)
    title, figure, own_picture, wordings = _FOCUSES.get(focus, _picture)(run, cue)
    progress = place_in_run(run) if focus in ("algorithm", "proof") else cue.progress
    numbers = figures_of(run, cue.facts)
    return Board(
        cue.title or title, figure, [[*said, *each] for each in wordings], numbers, progress, footnote, own_picture
    )


class _Content(NamedTuple):
    title: str
    figure: Figure | None
    own_picture: bool
    wordings: Sequence[Wording]


def _own_figure(run: Run, cue: Cue) -> Figure:
    figure = witness_alone(for_the_room(picture(run), run.obvious_roles))
    if isinstance(figure, ExampleTable):
        figure = replace(figure, awaits_answers=True)
    return figure if "news" in cue.facts else without(figure, "newest")


def _picture(run: Run, cue: Cue) -> _Content:
    return _Content(run.title, _own_figure(run, cue), True, list(run.result_wordings(cue.facts)))


def _chart(run: Run, cue: Cue) -> _Content:
    chart = open_chart(run.scene)
    assert chart
    sheet = sheet_of(chart, run)
    gist = [each for each in sheet.card.paragraphs if each.kind not in ("hint", "rule")]
    if sheet.gist is not None:
        gist = list(sheet.gist)
    results = list(run.chart_wordings(cue.facts))
    wordings: list[Wording] = []
    # A warning stays to the last, and so does a headline.
    for kinds in (None, ("bad", "headline", "good", "body", "math", "strong", "formula"), ("bad", "headline")):
        lines = [
            replace(each, kind="banner") if each.kind == "headline" else each
            for each in gist
            if not kinds or each.kind in kinds
        ]
        wordings += [[Passage(lines), *result] for result in (results[1], results[-1])]
    return _Content(chart.name, sheet.figure and for_the_room(sheet.figure), False, wordings)


def _algorithm(run: Run, cue: Cue) -> _Content:
    return _Content(run.learner_name, _own_figure(run, cue), True, list(run.step_wordings()))


def _proof(run: Run, cue: Cue) -> _Content:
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
    current = Passage(lines, "proof")
    if run.unsound and proof.needs_draws and place:
        current = replace(current, paragraphs=[claims[0].paragraphs[0], *current.paragraphs])
    earlier = [note(f"✓ {claim.brief}") for claim in claims[:place] if claim.brief]
    wordings = [
        [Passage(earlier[len(earlier) - count :]), current] for count in range(min(_MOST_FOLDED, len(earlier)), -1, -1)
    ]
    return _Content(proof.title, figure, charted is None, wordings)


_FOCUSES = {"chart": _chart, "algorithm": _algorithm, "proof": _proof}
