"""The version space between its boundaries S and G, example by example."""

from collections.abc import Sequence

from pac_explorer.model.core.notation import counted, whole
from pac_explorer.model.experiments.boundaries import (
    MOST_WRITTEN,
    Boundaries,
    Written,
    are_conjunctions,
    boundaries_around,
)
from pac_explorer.model.experiments.online.voting import can_be_listed
from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, waiting
from pac_explorer.views.graphics import TextTable
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, note

_MOST_COLUMNS, _MOST_ROWS = 8, 12


def _cells(h: Written, attributes: Sequence[str]) -> list[Paragraph]:
    if len(attributes) <= _MOST_COLUMNS:
        return [note(value) if value == "?" else Paragraph(value) for value in h]
    tests = [f"{name} = {value}" for name, value in zip(attributes, h, strict=True) if value != "?"]
    return [Paragraph("false" if "∅" in h else " ∧ ".join(tests) or "true")]


def _between(found: Boundaries) -> tuple[Written, ...]:
    """Only as many as leave G in view."""
    between = found.between or ()
    return between if len(found.specific) + len(between) + len(found.general) <= _MOST_ROWS else ()


def _table(found: Boundaries) -> TextTable:
    places = {h: "S, G" if h in found.general else "S" for h in found.specific[:MOST_WRITTEN]}
    places |= dict.fromkeys(_between(found), "")
    places |= {h: "G" for h in found.general[:MOST_WRITTEN] if h not in found.specific}
    headings = ["", *(found.attributes if 0 < len(found.attributes) <= _MOST_COLUMNS else ["hypothesis"])]
    rows = []
    for h, place in places.items():
        cells = _cells(h, found.attributes)
        spoken = ActionSpec(f"{place} {', '.join(cell.text for cell in cells)}".strip(), enabled=False)
        rows.append(([Paragraph(place, "strong"), *cells, Paragraph("")], spoken))
    elastic = 1 if len(headings) == 2 else len(headings)  # a value is never cut short
    return TextTable([*headings, ""], rows, elastic, essential=tuple(range(len(headings))))


def _what_changed(before: Boundaries, after: Boundaries, seen: int, label: bool) -> str:
    opening = f"Example {seen:,} is {'positive' if label else 'negative'}"
    if not after.specific:
        return f"{opening}, and {'no hypothesis is left' if before.specific else 'the version space stays empty'}."
    changes = []
    for name, old, new, way in (
        ("S", before.specific, after.specific, "general"),
        ("G", before.general, after.general, "specific"),
    ):
        if set(new) < set(old):
            changes.append(f"{name} loses {counted(len(old) - len(new), 'member')}")
        elif set(new) != set(old):
            changes.append(f"{name} becomes more {way}")
    return f"{opening}, so {' and '.join(changes)}." if changes else f"{opening}, and neither boundary changes."


def _about(found: Boundaries, columns: int) -> list[Paragraph]:
    text = "S holds the most specific consistent hypotheses, and G the most general. All the others lie between them."
    if 0 < len(found.attributes) <= _MOST_COLUMNS:
        text += " A ? allows any value." + " A ∅ allows none." * ("∅" in found.specific[0])
    lines = [note(text)]
    if 0 < len(found.attributes) < columns:
        lines.append(note("Only conjunctions that require at most one value of each attribute are counted."))
    if found.between != _between(found):
        lines.append(note(f"Those between are listed once there are at most {_MOST_ROWS} in all."))
    if max(len(found.specific), len(found.general)) > MOST_WRITTEN:
        sizes = f"S has {len(found.specific):,} members and G has {len(found.general):,}"
        lines.append(note(f"{sizes}. At most {MOST_WRITTEN} of each are listed."))
    if not found.sure:
        lines.append(note("These shapes were compared on a sample of points, so their order is an estimate."))
    return lines


def _stepping(seen: int, m: int) -> list[ActionSpec]:
    return [
        ActionSpec("From the start", "Go back to before the first example", showing(step=0), enabled=seen > 0),
        ActionSpec("◀", "Take back the last example", showing(step=seen - 1), enabled=seen > 0),
        ActionSpec("Next example", "Show one more example to the learner", showing(step=seen + 1), enabled=seen < m),
    ]


def _draw(run: Run) -> ChartContent:
    sample = run.sample
    seen = sample.m if run.examples_seen is None else run.examples_seen
    job = run.work.result("boundaries", boundaries_around, sample, run.scene.spec.deciding(), seen, patience=0.05)
    actions = _stepping(seen, sample.m) if sample.m else []
    if job.value is None:
        card = waiting(job).card
        return ChartContent(None, Card(card.paragraphs, actions, job, actions_first=True))
    before, found = job.value
    size = "Many" if found.size is None else whole(found.size)
    gist = [headline(f"{size} consistent {'hypothesis' if found.size == 1 else 'hypotheses'}")]
    gist.append(Paragraph(f"After {seen:,} of {counted(sample.m, 'example')}." if seen else "Before any example."))
    if before:
        gist.append(Paragraph(_what_changed(before, found, seen, bool(sample.y[seen - 1]))))
    if not found.specific:
        return ChartContent(None, Card(gist, actions, actions_first=True))
    return ChartContent(_table(found), Card([*gist, *_about(found, sample.n)], actions, actions_first=True), gist)


def _suits(scene: Scene) -> bool:
    return are_conjunctions(scene.spec, scene.n) or can_be_listed(scene.spec, scene.bits)


BOUNDARIES = Chart(
    "boundaries",
    "Boundaries S and G",
    "Which consistent hypotheses are the most specific, and which the most general?",
    _draw,
    _suits,
    needs_draws=False,
    reveals_target=False,
    tab="S and G",
    text_first=True,
    stands_alone=True,
    needs="This needs conjunctions, or a finite class that can be listed.",
)
