"""A teacher's own sheet, with the grades of one homework filled in."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from pac_explorer.files.examples_csv import spreadsheet_text
from pac_explorer.files.gradebook_layouts import Layout, layout_of
from pac_explorer.files.gradebook_rows import Rows
from pac_explorer.files.grades import Grades
from pac_explorer.files.sheet_cells import Sheet
from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.marking import Marked
from pac_explorer.lessons.scores import Scores
from pac_explorer.lessons.written import in_notation
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.views.symbols import USUAL, Symbols

_OURS = "<p><b>Feedback on the tasks</b></p>"


@dataclass
class Filled:
    """The sheet as it goes back, and all that the teacher should know before it is written."""

    layout: Layout
    heading: str
    maximum: float
    content: bytes = b""
    entered: list[Marked] = field(default_factory=list)
    unmatched: list[tuple[str, str]] = field(default_factory=list)  # each file, with the reason
    by_name: list[tuple[str, str]] = field(default_factory=list)  # each file without a platform's id, and its row
    other_names: list[tuple[str, str]] = field(default_factory=list)  # likewise, where only the id matches
    replaced: list[str] = field(default_factory=list)  # the grades that the sheet had
    excused: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # the students in the sheet who have no hand-in

    @property
    def summary(self) -> str:
        sheet = f"a sheet of {self.layout.platform}" if self.layout.platform else "a roster"
        return (
            f"This is {sheet}. Its column “{self.heading}” gets {counted(len(self.entered), 'grade')}, "
            f"out of {self.maximum:g}."
        )


def _maximum(text: str) -> float:
    """Of two marks, the last is the decimal one."""
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]))(?:[.,](\d+))?", text)
    if found is None or re.fullmatch(r"\d{1,3}[.,]\d{3}", text):
        raise InputError(
            f"The assignment's maximum, “{text[:20]}”, is not plainly a number. Write it as in 1000 or 2.5."
        )
    value = float(f"{re.sub('[., ]', '', found[1])}.{found[2] or 0}")
    if not value:
        raise InputError(
            "The assignment has 0 points in the sheet. Give it points on the platform, and export it again."
        )
    return value


def _value(cell: str) -> float | str:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else cell


def _decimal_mark(sheet: Sheet, layout: Layout) -> str:
    cells = [layout.maximum, *(cell.text for row in layout.students for cell in sheet.rows[row])]
    marks = (re.fullmatch(r"[\d.,]*\d([.,])\d{1,2}|\d+([.,])\d{4,5}", each) for each in cells)
    return next((each[1] or each[2] for each in marks if each), "," if sheet.separator == ";" else ".")


def _grade_text(grade: float, layout: Layout, mark: str) -> str:
    text = str(Decimal(f"{grade:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))
    if layout.maximum.isdecimal() or not layout.platform:
        text = text.rstrip("0").removesuffix(".")
    return text.replace(".", mark)


def _written_out(comment: str, page: Page, symbols: Symbols) -> str:
    """No platform knows the lesson's macros."""

    def formula(found: re.Match[str]) -> str:
        latex = in_notation(found[1], page, symbols)
        return found[0] if latex == found[1] else f"${latex.strip()}$"

    return re.sub(r"\$([^$]+)\$", formula, comment)


def _feedback(student: Marked, scores: Scores, symbols: Symbols, only_comments: bool) -> str:
    """As HTML, which is how the platforms show it. None of the student's own text is in it."""
    paragraphs = []
    for mark in student.tasks:
        said = [_written_out(each, mark.page, symbols) for each in mark.comments(scores)]
        if said or not only_comments:
            lines = [f"{mark.page.title}: {mark.score(scores):g} of {mark.task.worth:g}", *said]
            paragraphs.append(f"<p>{'<br>'.join(map(html.escape, lines))}</p>")
    return re.sub(
        r"(?<!\$)\$([^$\s<][^$<]*?)\$(?![$\d])", r"\\(\1\\)", "".join(paragraphs)
    )  # as their formulas are marked


def _match(rows: Rows, students: list[Marked], filled: Filled) -> dict[int, Marked]:
    """Of two hand-ins for one row, that which came through the platform counts; or else neither."""
    claims = defaultdict[int, list[Marked]](list)
    doubts: dict[str, str] = {}
    for student in students:
        try:
            row, doubts[student.file] = rows.of(student)
            claims[row].append(student)
        except InputError as error:
            filled.unmatched.append((student.file, str(error)))
    matched = {}
    for row, claimants in claims.items():
        surest = [each for each in claimants if each.platform_id] or claimants
        if len(surest) == 1:
            matched[row] = student = surest[0]
            if doubts[student.file]:
                listed = filled.by_name if doubts[student.file] == "by name" else filled.other_names
                listed.append((student.file, f"“{student.name}” is taken for {rows.name_in(row)}"))
        for each in claimants:
            if each is not matched.get(row):
                other = next(one for one in claimants if one is not each)
                filled.unmatched.append((each.file, f"{other.file} belongs to the same row, {rows.name_in(row)}."))
    layout = filled.layout
    filled.missing = [rows.name_in(row) for row in layout.students if row not in claims and row != layout.heading_row]
    return matched


def filled_in(sheet: Sheet, grades: Grades, scores: Scores, column: str = "") -> Filled:
    """A student without a hand-in, or with an answer that is still to be scored, keeps the cell that they had."""
    title = grades.lesson.title
    heading = spreadsheet_text(f"{title} (out of {grades.worth:g})")
    layout = layout_of(sheet, title, heading, column, grades.platform)
    heading = sheet.at(layout.heading_row, layout.grade) or spreadsheet_text(column) or heading
    filled = Filled(layout, heading, _maximum(layout.maximum) if layout.platform else grades.worth)
    rows, mark = Rows(sheet, layout, grades.students), _decimal_mark(sheet, layout)
    matched, changes = _match(rows, grades.students, filled), {}
    if not (layout.platform or layout.heading_row in matched or sheet.at(layout.heading_row, layout.grade)):
        changes[layout.heading_row, layout.grade] = heading
    for row, student in matched.items():
        if sheet.at(row, layout.grade).upper() == "EX":
            filled.excused.append(rows.name_in(row))
            continue
        if student.unread(scores):
            continue
        share = student.score(scores) / student.worth if student.worth else 0
        changes[row, layout.grade] = _grade_text(share * filled.maximum, layout, mark)
        filled.entered.append(student)
        before = sheet.at(row, layout.grade)
        if re.search(r"\d", before) and _value(before) != _value(changes[row, layout.grade]):
            filled.replaced.append(f"{rows.name_in(row)}: {before} becomes {changes[row, layout.grade]}")
        feedback = _feedback(
            student, scores, grades.lesson.symbols or USUAL, only_comments=layout.platform != "Blackboard"
        )
        if feedback and layout.feedback is not None:
            # What the teacher has written on the platform stays, and what an earlier sheet brought is replaced.
            own = sheet.at(row, layout.feedback).partition(_OURS)[0]
            changes[row, layout.feedback] = f"{own}{_OURS}{feedback}"
            if layout.feedback_format is not None:
                changes[row, layout.feedback_format] = "HTML"
    filled.content = sheet.with_cells(changes)
    return filled


def things_to_know(grades: Grades, scores: Scores, filled: Filled | None) -> dict[str, list[str]]:
    """Under their headings, for the teacher to read before anything is written."""
    unscored = [f"{student.name_and_id}: {mark.page.title}" for student, mark in grades.unscored(scores)]
    lists = {"Answers that are not scored yet" + (", so these students get no grade" if filled else ""): unscored}
    # A score that was typed before the answer was corrected may have become unfair.
    lists["Right answers that you have given fewer points"] = [
        f"{student.name_and_id}: {mark.page.title}, {part.score(scores):g} of {part.points:g}"
        for student in grades.students
        for mark in student.tasks
        for part in mark.parts
        if part.computed and (part.score(scores) or 0) < part.computed
    ]
    if filled:
        lists["Hand-ins that match no row, and get no grade"] = [
            f"{file}: {reason}" for file, reason in filled.unmatched
        ]
        lists["Hand-ins without the platform's id, matched by name"] = [
            f"{file}: {row}" for file, row in filled.by_name
        ]
        lists["Hand-ins whose name is not that of their row"] = [f"{file}: {row}" for file, row in filled.other_names]
        lists["Grades in the sheet that are replaced"] = filled.replaced
        lists["Students who are excused, and stay so"] = filled.excused
        lists["Students without a hand-in, whose cells stay as they are"] = filled.missing
    return {heading: lines for heading, lines in lists.items() if lines}
