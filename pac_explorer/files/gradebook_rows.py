"""Which row of a sheet a hand-in belongs to. Where that is in any doubt, it belongs to none."""

import re
import unicodedata
from collections import defaultdict
from typing import Literal, NamedTuple

from pac_explorer.files.gradebook_layouts import Layout
from pac_explorer.files.sheet_cells import Sheet
from pac_explorer.lessons.marking import Marked
from pac_explorer.lessons.students import folded, name_key
from pac_explorer.model.core.errors import InputError

_ID_HEADING = re.compile(r"(?i)(?<![a-z])(id|user ?name|login|participant)(?![a-z])")
_LEAST_DIGITS = 4  # of a student number. A shorter one could be a group's, or a score
Index = dict[str, set[int]]  # the rows that have each key


class Match(NamedTuple):
    """A row, and what the teacher should check about it."""

    row: int
    doubt: Literal["", "by name", "other name"] = ""


def _words_of(text: str) -> list[str]:
    """The same for “Roe, Alex” and “Alex Roe”, and for a number that a spreadsheet has changed."""
    words = (name_key(word) for word in text.strip("'").removesuffix(".0").replace(",", " ").split())
    return sorted(word.lstrip("0") if word.isdecimal() else word for word in words)


def _without_accents(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))


def _keys_of(text: str) -> list[str]:
    """The closest first. Some names are written with or without a space."""
    words = " ".join(_words_of(text))
    return [words, name_key(text), f"~{_without_accents(words)}"] if words else []


def _found(index: Index, text: str) -> set[int]:
    return next((index[key] for key in _keys_of(text) if key in index), set())


class Rows:
    """The columns of the names and the ids are chosen once, so that no lab partner or score is taken for a student."""

    def __init__(self, sheet: Sheet, layout: Layout, students: list[Marked]) -> None:
        self._sheet, self._layout = sheet, layout
        self._columns = {column: self._index(column) for column in layout.names}
        pairs = {(each, each + 1): self._index(each, each + 1) for each in layout.names if each + 1 in layout.names}
        choices: dict[tuple[int, ...], Index] = {(column,): index for column, index in self._columns.items()}
        choices.update(pairs.items())
        names = [each.hand_in.student.name for each in students]
        counts = {
            key: sum(bool(_found(index, name)) for name in names if not _is_a_number(name))
            for key, index in choices.items()
        }
        self._name_columns: tuple[int, ...] = max(counts, key=counts.__getitem__, default=())
        self._names = choices.get(self._name_columns, {})
        self._ids: Index = defaultdict(set)
        for row, given in layout.students.items():
            self._ids[folded(given).strip("'")].add(row)
        if not layout.platform:
            self._ids = self._ids_in_a_roster([each for each in students if each.platform_id])

    def _index(self, *columns: int) -> Index:
        index: Index = defaultdict(set)
        for row in self._layout.students:
            for key in _keys_of(" ".join(self._sheet.at(row, column) for column in columns)):
                index[key].add(row)
        return index

    def _ids_in_a_roster(self, students: list[Marked]) -> Index:
        """A column holds the platform's ids if the names bear that out; or if it says so, and they do not belie it."""
        named = [(each.platform_id or "", _found(self._names, each.hand_in.student.name)) for each in students]
        named = [(given, rows) for given, rows in named if rows]
        for column, index in self._columns.items():
            agreeing = sum(bool(_found(index, given) & rows) for given, rows in named)
            is_borne_out = agreeing >= max(2, 0.8 * len(named))
            says_so = len(self._columns) == 1 or _ID_HEADING.search(self._sheet.at(self._layout.heading_row, column))
            if is_borne_out or (says_so and (len(named) < 2 or 2 * agreeing > len(named))):
                return index
        return {}

    def _numbered(self, text: str) -> set[int]:
        found = (_found(index, text) for index in self._columns.values()) if _is_a_number(text) else ()
        return next(filter(None, found), set())

    def _of_the_platform(self, student: Marked, given: str) -> Match:
        """Blackboard's paths do not show where a username with an underscore begins, so the longest is taken."""
        stem = folded(student.feedback_path.rpartition("_attempt_")[0]) if self._layout.platform == "Blackboard" else ""
        endings = (stem[place + 1 :] for place, sign in enumerate(stem) if sign == "_")
        rows = next((self._ids[each] for each in (*endings, folded(given)) if each in self._ids), set())
        if len(rows) != 1:
            raise InputError(f"The sheet has {len(rows) or 'no'} student{'s' * bool(rows)} with the id {given}.")
        return self._checked(student, min(rows))

    def _checked(self, student: Marked, row: int) -> Match:
        known = " ".join(self._sheet.at(row, column) for column in self._layout.names)
        known_words, given = (set(_words_of(_without_accents(each))) for each in (known, student.hand_in.student.name))
        return Match(row, "" if known_words & given else "other name")

    def of(self, student: Marked) -> Match:
        """The platform's id decides. A name counts only if it has none, or if the sheet is a roster."""
        given, person = student.platform_id, student.hand_in.student
        if given and self._layout.platform:
            return self._of_the_platform(student, given)
        named = _found(self._names, person.name) or self._numbered(person.name)
        by_id = _found(self._ids, given) if given else set()
        if by_id and named and not by_id & named:
            raise InputError(f"The id {given} and the name “{student.name}” are in different rows of the sheet.")
        rows = (named & by_id) or by_id or named
        if len(rows) > 1 and person.detail:
            rows = {
                row for row in rows if any(row in _found(each, person.detail) for each in self._columns.values())
            } or rows
        if len(rows) != 1:
            raise InputError(f"The sheet has {len(rows) or 'no'} student{'s' * bool(rows)} called “{student.name}”.")
        if not named:
            return Match(min(rows), "other name")
        return Match(min(rows), "by name" if self._layout.platform else "")

    def name_in(self, row: int) -> str:
        columns = self._name_columns if len(self._name_columns) > 1 or self._layout.platform != "Blackboard" else (0, 1)
        cells = [self._sheet.at(row, column) for column in columns]
        return ", ".join(filter(None, [*cells, self._layout.students[row]]))


def _is_a_number(text: str) -> bool:
    return sum(map(str.isdecimal, text)) >= _LEAST_DIGITS
