"""A set of problems as a lesson's Markdown, or on paper."""

import zlib
from collections.abc import Iterator

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.posing import lesson_of
from pac_explorer.lessons.printing import figures_of, printed, whole_text
from pac_explorer.lessons.problems.catalog import Ticket
from pac_explorer.lessons.problems.exercise import TOPICS
from pac_explorer.lessons.reading import worded
from pac_explorer.markup.writing import escaped
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.graphics import Figure
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import Symbols
from pac_explorer.views.text import Paragraph, note


def title_of(tickets: list[Ticket]) -> str:
    topic, *others = {ticket.kind.topic for ticket in tickets}
    return "Problems" if others else f"Problems: {TOPICS[topic]}"


def sheet_markdown(tickets: list[Ticket], with_solutions: bool) -> str:
    """Its ids follow from its problems, so progress and hand-ins never pass from one sheet to another."""
    sheet_id = f"{zlib.crc32(repr([each.text for each in tickets]).encode()):08x}"
    parts = [f'---\ntitle: "{title_of(tickets)}"\nid: problems-{sheet_id}\n---']
    for number, ticket in enumerate(tickets, 1):
        heartbeat(number / len(tickets))
        task = f"problem: {ticket.kind_id}\nlevel: {ticket.level}\nseed: {ticket.seed}"
        parts.append(f"## {number}. {escaped(ticket.exercise.title)} {{#problem-{sheet_id}-{number}}}")
        parts.append(f"::: task\n```yaml\n{task}\n```\n:::")
    for number, ticket in enumerate(tickets, 1) if with_solutions else ():
        parts += [f"## Solution {number} {{#solution-{number}}}", ticket.exercise.solution]
    return "\n\n".join(parts) + "\n"


def printed_sheet(tickets: list[Ticket], with_solutions: bool, symbols: Symbols) -> Iterator[Paragraph | Figure]:
    """The solutions begin a new page."""
    work, pages = Work(), [lesson_of(ticket).pages[0] for ticket in tickets]
    yield Paragraph(title_of(tickets), "large")
    for number, (ticket, page) in enumerate(zip(tickets, pages, strict=True), 1):
        run = run_for(page.opening_scene, work, symbols=symbols)
        yield Paragraph(f"{number}. {page.title}", "headline")
        yield note(f"{TOPICS[ticket.kind.topic]}, level {ticket.level}")
        yield from printed(whole_text(page, run))
        if page.has_scene:
            yield from figures_of(run, page)
    if with_solutions:
        yield Paragraph("Solutions", "large")
        for number, (ticket, page) in enumerate(zip(tickets, pages, strict=True), 1):
            yield Paragraph(f"{number}. {page.title}", "headline")
            yield from printed(worded(page, ticket.exercise.solution, work, symbols))
