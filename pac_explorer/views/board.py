"""What the room sees at one beat: a title, one focus, a few words and the numbers that they are about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from pac_explorer.model.core.notation import counted
from pac_explorer.views import online, scores
from pac_explorer.views.cards import Offer
from pac_explorer.views.charts import open_chart, sheet_of
from pac_explorer.views.charts.beliefs import state_of
from pac_explorer.views.charts.tree import tree_diagram
from pac_explorer.views.focus import focus_of, place_in_run
from pac_explorer.views.graphics import ExampleTable, Figure, Plot
from pac_explorer.views.numbers import figures_of, on_show
from pac_explorer.views.own_learner import code_lines, report_lines
from pac_explorer.views.pointing import for_the_room, pointed, without, witness_alone
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.situation import Situation
from pac_explorer.views.slides import chart_of_proof, picture
from pac_explorer.views.stepping import rule_offers
from pac_explorer.views.text import Paragraph, formula, note, verdict_line
from pac_explorer.views.verdict import asked, news

_FORMULA_LENGTHS = (200, 40, 12, 4)  # in parts; the longest that there is room for is used
_MOST_FOLDED, _MOST_OFFERS = 3, 12
PassageRole = Literal["plain", "question", "answer", "proof"]
_ROLES: dict[str, PassageRole] = {"question": "question", "answer": "answer"}  # by the kind of cue


@dataclass(frozen=True)
class Cue:
    """What a script brings to a beat."""

    title: str = ""
    words: str = ""
    kind: str = "say"
    numbers: tuple[str, ...] = ()
    progress: tuple[int, int] | None = None
    status: tuple[Paragraph, ...] = ()
    off_script: bool = False
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Passage:
    """Paragraphs that stand together on a slide. Unless its `role` is plain, the theme puts a card behind them."""

    paragraphs: Sequence[Paragraph] = ()
    role: PassageRole = "plain"
    offers: Sequence[Offer] = ()
    diagram: Plot | None = None  # under its words


Wording = list[Passage]


@dataclass(frozen=True, eq=False)
class Board:
    title: str
    figure: Figure | None
    wordings: Sequence[Wording]  # the fullest first
    numbers: Sequence[tuple[str, str]] = ()
    progress: tuple[int, int] | None = None
    footnote: str = ""
    own_picture: bool = False  # the figure shows the scene's examples, so it can be edited


def board_of(now: Situation, cue: Cue) -> Board:
    focus, cue = focus_of(now), replace(cue, numbers=on_show(now.scene, cue.numbers))
    role = _ROLES.get(cue.kind, "plain")
    words = [Paragraph(cue.words, "markdown")]
    if cue.off_script and cue.kind != "question" and focus != "text":  # they may be false now
        words, role = [Paragraph("Before the change:", "bad"), *words], "plain"
    said = [Passage(words, role, cue.offers)] if cue.words else []
    said += [Passage(cue.status)] if cue.status else []
    footnote = "Changed from the script. R resets." if cue.off_script else ""
    if focus == "text" and said:
        return Board(cue.title, None, [said], progress=cue.progress)
    title, figure, own_picture, wordings = _FOCUSES.get(focus, _picture)(now, cue)
    progress = place_in_run(now) if focus in ("algorithm", "proof") else cue.progress
    numbers = figures_of(now, cue.numbers)
    return Board(
        cue.title or title, figure, [[*said, *each] for each in wordings], numbers, progress, footnote, own_picture
    )


_Parts = tuple[str, Figure | None, bool, Sequence[Wording]]  # a title, the figure, whether it is the picture, the text


def _own_figure(now: Situation, cue: Cue) -> Figure:
    figure = witness_alone(for_the_room(picture(now)))
    figure = replace(figure, awaits_answers=True) if isinstance(figure, ExampleTable) else figure
    return figure if "news" in cue.numbers else without(figure, "newest")


def _picture(now: Situation, cue: Cue) -> _Parts:
    title = scores.GAME if now.scene.playing else now.scene.method.title
    title = f"{learner.name}: {title}" if (learner := now.scene.online_learner) else title
    return title, _own_figure(now, cue), True, list(_results(now, cue.numbers))


def _rounds(now: Situation, numbers: tuple[str, ...]) -> Iterator[Wording]:
    """With the news come the buttons that play the next round, and the learner's state where there is room."""
    scene, live = now.scene, "news" in numbers and not now.withheld
    offers = online.label_offers(now) if live else []
    if live and not offers and focus_of(now) != "algorithm":
        offers = [each for each in online.adversary_offers(now) if each.enabled]
    state = state_of(now) if live and focus_of(now) != "chart" else None
    for most, full, diagram in ((12, True, state), (12, False, state), (12, False, None), (4, False, None)):
        lines = [note(now.rounds.refusal)] if now.rounds.refusal else []
        lines += online.contradiction(now, full) if numbers else []
        if "target" in numbers and now.target:
            lines.append(Paragraph(formula(now.target, scene.names, "c", most), "formula"))
        if "hypothesis" in numbers and now.shown:
            lines.append(Paragraph(formula(now.shown, scene.names, most=most), "formula"))
        if live:
            said = online.your_lines(now) if scene.against_adversary else online.last_round(now) + online.on_offer(now)
            lines += (said if most > 4 else said[-1:]) or online.invitation(now)
        yield [Passage(lines, offers=offers, diagram=diagram)] if lines else []


def _results(now: Situation, numbers: tuple[str, ...]) -> Iterator[Wording]:
    scene, fit = now.scene, now.fit
    if scene.online is not None:
        yield from _rounds(now, numbers)
        return
    card = scores.game_card(now)
    game = [each for each in card.paragraphs if each.text != scores.GAME] if card else []
    for most, full in (*product(_FORMULA_LENGTHS[:2], [True]), *product(_FORMULA_LENGTHS[1:], [False])):
        lines = [each for each in game if full or each.kind != "hint"]
        if "target" in numbers and now.target:
            lines.append(Paragraph(formula(now.target, scene.names, "c", most), "formula"))
        if fit and ("verdict" in numbers or ("hypothesis" in numbers and fit.hypothesis is None)):
            lines.append(verdict_line(fit, scene.method, now.sample.m))
        elif "verdict" in numbers and not now.withheld:
            lines.append(note(now.fitting.refusal or "The learner is still at work."))
        if now.method.own and not now.withheld and {"verdict", "hypothesis"} & set(numbers):
            lines += report_lines(now, most)
        elif fit and fit.hypothesis and "hypothesis" in numbers:
            lines.append(Paragraph(formula(fit.hypothesis, scene.names, most=most), "formula"))
        elif fit and "hypothesis" in numbers and full:
            lines.append(note(fit.reason or fit.remark))
        lines += asked(now, "h") if fit and fit.hypothesis and numbers else []
        if fit and "news" in numbers and not now.method.own and scene.draws_on and scene.m and full:
            lines.append(note(news(now, fit)))
        if "promise" in numbers and (promise := scores.promise_card(now, brief=True)):
            lines += promise.paragraphs[: None if full else 1]
        yield [Passage(lines)] if lines else []


def _chart(now: Situation, cue: Cue) -> _Parts:
    chart = open_chart(now.scene)
    assert chart
    sheet, wordings = sheet_of(chart, now), list[Wording]()
    gist = [each for each in sheet.card.paragraphs if each.kind not in ("hint", "rule")]
    if sheet.gist is not None:
        gist = list(sheet.gist)
    online_news = now.scene.online is not None  # the rounds can be played beside the learner's state
    results = list(_results(now, tuple(key for key in cue.numbers if key != "news" or online_news)))
    # A warning stays to the last, and so does a headline.
    for kinds in (None, ("bad", "headline", "good", "body", "math", "strong", "formula"), ("bad", "headline")):
        lines = [
            replace(each, kind="banner") if each.kind == "headline" else each
            for each in gist
            if not kinds or each.kind in kinds
        ]
        wordings += [[Passage(lines), *result] for result in (results[1], results[-1])]
    return chart.name, sheet.figure and for_the_room(sheet.figure), False, wordings


def _algorithm(now: Situation, cue: Cue) -> _Parts:
    scene, frame, figure = now.scene, now.frame, _own_figure(now, cue)
    code, title = scene.method.learner.pseudocode, scene.method.learner.name
    if now.method.own:
        return now.method.learner.name, figure, True, [[Passage(code_lines(now, most))] for most in (24, 12, 6, 2)]
    if scene.online is not None:
        lines, name = online.online_code(now), scene.online_learner.name if scene.online_learner else ""
        parts = [lines, [each for each in lines if each.kind == "lit"], []]
        return name, figure, True, [[Passage(part), *rest] for rest in _rounds(now, ("news",)) for part in parts]
    if frame is None:
        return title, figure, True, [[Passage([note(now.running.refusal or "Working…")])]]
    failed = not now.midway and now.fit is not None and now.fit.hypothesis is None
    offers = rule_offers(now)
    if scene.method.learner.boosts:  # the best few, and the last one again
        offers = offers[:3] + offers[3:][-1:]

    def wording(reach: int, most: int, choices: int) -> Wording:
        lines = [
            Paragraph(line, "code" if number != frame.line else "failed" if failed else "lit")
            for number, line in enumerate(code)
            if abs(number - frame.line) <= reach
        ]
        step = [Paragraph(frame.sentence)]
        diagram = tree_diagram(frame.hypothesis, scene.names, 8) if most > 4 else None
        if frame.hypothesis is not None and not scene.on_canvas and not diagram:
            step.append(Paragraph(formula(frame.hypothesis, scene.names, most=most), "good"))
        step += [note("The next stump (its e):")] if offers and scene.method.learner.boosts else []
        more = [note(f"and {counted(len(offers) - choices, 'more choice')}")] if len(offers) > choices else []
        return [Passage(lines), Passage(step, offers=offers[:choices], diagram=diagram), Passage(more)]

    sizes = [(reach, 40, _MOST_OFFERS) for reach in (len(code), 1, 0)] + [(0, 12, 6), (-1, 12, 6), (-1, 4, 3)]
    return title, figure, True, [wording(*size) for size in sizes]


def _proof(now: Situation, cue: Cue) -> _Parts:
    proof = chosen_proof(now.scene)
    assert proof
    claims, place = proof.claims(now), place_in_run(now)[0]
    charted = chart_of_proof(proof, now)
    figure = pointed(for_the_room(charted or picture(now)), claims[place])
    first, *rest = claims[place].paragraphs
    lines = [replace(first, kind="strong") if first.kind == "body" and not first.aside else first, *rest]
    current = Passage([replace(each, kind="display") if each.kind == "math" else each for each in lines], "proof")
    if now.unsound and proof.needs_draws and place:
        current = replace(current, paragraphs=[claims[0].paragraphs[0], *current.paragraphs])
    earlier = [note(f"✓ {claim.brief}") for claim in claims[:place] if claim.brief]
    wordings = [
        [Passage(earlier[len(earlier) - count :]), current] for count in range(min(_MOST_FOLDED, len(earlier)), -1, -1)
    ]
    return proof.title, figure, charted is None, wordings


_FOCUSES = {"chart": _chart, "algorithm": _algorithm, "proof": _proof}
