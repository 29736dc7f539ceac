"""Writing a problem sheet to a file."""

from pathlib import Path

from pac_explorer.files.atomic import write_whole
from pac_explorer.files.kinds import MARKDOWN_SUFFIXES
from pac_explorer.lessons.practice.sheet import printed_sheet, sheet_markdown, title_of
from pac_explorer.lessons.problems.catalog import Ticket
from pac_explorer.model.core.errors import InputError
from pac_explorer.views.symbols import USUAL, Symbols


def write_sheet(path: Path, tickets: list[Ticket], with_solutions: bool, symbols: Symbols = USUAL) -> None:
    """By the ending. Only a PDF needs Qt."""
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        write_whole(path, sheet_markdown(tickets, with_solutions))
    elif path.suffix.lower() == ".pdf":
        from pac_explorer.figures.report import report_pdf

        parts = printed_sheet(tickets, with_solutions, symbols)
        write_whole(path, report_pdf(parts, title_of(tickets), symbols.labels).data)
    else:
        raise InputError(f"Cannot tell the format of {path.name}: it must end in .md for a lesson, or in .pdf.")
