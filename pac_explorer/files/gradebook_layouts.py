"""Which platform has exported a sheet, and where in it the students and an assignment's grades are."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from pac_explorer.files.sheet_cells import Sheet
from pac_explorer.lessons.students import folded
from pac_explorer.model.core.errors import InputError

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_PARTICIPANT = re.compile(r"[^\W\d]\D{2,}(\d+)")  # the word is in the site's language
_OF_CANVAS = re.compile(r"(?P<title>.*\S) *\(\d+\)", re.DOTALL)
_OF_BLACKBOARD = re.compile(r"(?P<title>.*?) *\[[^\[\]]*?(?P<most>\d[\d.,]*)(?P<kind>[^\[\]]*)\] *\|\w+", re.DOTALL)
_FEEDBACK = re.compile(
    r"feedback|[ck]omm?ent|opmerking|retroaliment|palaute|комментар|評語|评语|コメント", re.IGNORECASE
)


class ChoiceNeededError(InputError):
    """No assignment of the sheet is plainly this one."""

    def __init__(self, message: str, headings: list[str]) -> None:
        super().__init__(message)
        self.headings = headings


@dataclass(frozen=True)
class Layout:
    """Where things stand in a sheet. Rows and columns count from 0."""

    platform: str  # empty for a roster
    heading_row: int
    students: dict[int, str]  # their ids on the platform, by their rows
    names: list[int]  # the columns that may say who a student is
    grade: int
    maximum: str = ""  # as the sheet writes it. A roster has none
    feedback: int | None = None
    feedback_format: int | None = None
    assignments: tuple[str, ...] = ()  # the headings that could be chosen


class _Reader:
    def __init__(self, sheet: Sheet, title: str, column: str) -> None:
        self._sheet, self._title, self._wanted = sheet, title, column
        filled = [sum(bool(cell.text) for cell in cells) for cells in sheet.rows]
        usual = sorted(filled)[len(filled) // 2]
        self._top = next(row for row, count in enumerate(filled) if 2 * count > usual)  # a title may stand above it
        self._headings = [normalize("NFKC", cell.text) for cell in sheet.rows[self._top]]
        self._body = range(self._top + 1, len(sheet.rows))

    def _column(self, column: int) -> list[str]:
        return [self._sheet.at(row, column) for row in self._body]

    def _headed(self, *names: str) -> int | None:
        return next((place for place, each in enumerate(self._headings) if folded(each) in names), None)

    def _ids(self, column: int) -> dict[int, str]:
        return {
            row: self._sheet.at(row, column).removesuffix(".0") for row in self._body if self._sheet.at(row, column)
        }

    def _assignments(self, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
        found = {place: pattern.fullmatch(each) for place, each in enumerate(self._headings)}
        return {place: match for place, match in found.items() if match}

    def _chosen(self, assignments: dict[int, re.Match[str]], first_row: int) -> int:
        wanted = folded(self._wanted or self._title)
        same = [place for place, each in assignments.items() if wanted in (folded(each[0]), folded(each["title"]))]
        if len(same) == 1:
            return same[0]
        only = next(iter(assignments))
        graded = sum(bool(_NUMBER.fullmatch(each)) for each in self._column(only)[first_row - self._body.start :])
        if len(assignments) == 1 and not (self._wanted or graded):  # with grades in it, it may be last week's
            return only
        headings = [each[0] for each in assignments.values()]
        listing = "; ".join(f"“{each}”" for each in headings)
        problem = f"{'Several' if same else 'None'} of the sheet's assignments {'are' if same else 'is'} called"
        raise ChoiceNeededError(f"{problem} “{self._wanted or self._title}”. It has: {listing}.", headings)

    def moodle(self, is_expected: bool) -> Layout | None:
        """Its headings are in the site's language, so it is known by its cells. The grade stands before its maximum."""
        is_named = self._headed("identifier") is not None
        identifier, most = self._headed("identifier") or 0, self._headed("maximum grade")
        found = {row: _PARTICIPANT.fullmatch(text) for row, text in self._ids(identifier).items()}
        ids = {row: match[1] for row, match in found.items() if match}
        if not ids or 2 * len(ids) <= len(found):
            return None
        if most is None:
            most = next((each for each in reversed(range(2, len(self._headings))) if self._is_maximum(each, ids)), None)
        if most is None and is_named and self._headed("scale") is not None:
            raise InputError("This assignment is graded on a scale. Give it a number of points, and export it again.")
        maximum = "" if most is None else self._sheet.at(next(iter(ids)), most)
        if most is None or not (is_named or is_expected or self._has_participants(identifier)):
            return None
        grade = self._headed("grade") or most - 1
        feedback = next((each for each, text in enumerate(self._headings) if _FEEDBACK.search(text)), None)
        return Layout("Moodle", self._top, ids, [self._headed("full name") or 1], grade, maximum, feedback)

    def _has_participants(self, column: int) -> bool:
        """A long word before each number is no student number."""
        return bool(self._body) and all(re.fullmatch(r"[^\W\d]\D{8,}\d+", each) for each in self._column(column))

    def require_no_participants(self) -> None:
        for column in range(len(self._headings)):
            if self._has_participants(column):
                raise InputError(
                    "This looks like Moodle's grading worksheet, but its grade and its maximum cannot be found. "
                    "Export it again, and leave its columns as they are."
                )

    def _is_maximum(self, column: int, rows: dict[int, str]) -> bool:
        values, before = ({self._sheet.at(row, each) for row in rows} for each in (column, column - 1))
        return len(values) == 1 and all(_NUMBER.fullmatch(each) for each in values | (before - {"", "-"}))

    def canvas(self) -> Layout | None:
        assignments, ids = self._assignments(_OF_CANVAS), self._headed("id")
        if ids is None:
            return None
        without_id = [row for row in self._body if not self._sheet.at(row, ids)]
        possible = [row for row in without_id if any(_NUMBER.match(self._sheet.at(row, each)) for each in assignments)]
        if not possible:
            if assignments and self._headed("section") is not None:
                raise InputError("This sheet of Canvas lacks its row “Points Possible”. Export it again.")
            return None
        grade = self._chosen(assignments, possible[0] + 1)
        names = [place for place in range(min(assignments)) if place != ids]
        headings = tuple(each[0] for each in assignments.values())
        maximum = self._sheet.at(possible[0], grade)
        return Layout("Canvas", self._top, self._ids(ids), names, grade, maximum or "0", assignments=headings)

    def blackboard(self) -> Layout | None:
        assignments = self._assignments(_OF_BLACKBOARD)
        if not assignments:
            return None
        grade, usernames = self._chosen(assignments, self._body.start), self._headed("username")
        if re.search("Percent|Letter|Complete|Text", assignments[grade]["kind"]):
            raise InputError(
                f"The column “{self._headings[grade]}” does not hold points. Show it as a score, and export it again."
            )
        following = range(grade + 1, min((each for each in assignments if each > grade), default=len(self._headings)))
        feedback, kind, *_ = [*(each for each in following if _FEEDBACK.search(self._headings[each])), None, None]
        ids = self._ids(2 if usernames is None else usernames)  # after the last and the first name, in any language
        headings = tuple(each[0] for each in assignments.values())
        names = list(range(min(assignments)))
        return Layout("Blackboard", self._top, ids, names, grade, assignments[grade]["most"], feedback, kind, headings)

    def roster(self, heading: str) -> Layout:
        """Its first row may be a student's too. It gains a column, unless it has that already."""
        width = max(map(len, self._sheet.rows))
        grade = self._headed(folded(self._wanted or heading))
        rows = dict.fromkeys(range(self._top, len(self._sheet.rows)), "")
        names = [place for place in range(width) if place != grade]
        return Layout("", self._top, rows, names, width if grade is None else grade)


def layout_of(sheet: Sheet, title: str, heading: str, column: str = "", platform: str = "") -> Layout:
    """`heading` is for a roster's new column. `column` names the assignment, and `platform` is that of the hand-ins."""
    reader = _Reader(sheet, title, column)
    layout = reader.blackboard() or reader.canvas() or reader.moodle(platform == "Moodle")
    if layout and sheet.is_workbook:
        raise InputError(f"{layout.platform} imports its sheet as text. Export it as CSV, and not as a workbook.")
    if layout is None and platform == "Moodle":
        reader.require_no_participants()
    return layout or reader.roster(heading)
