"""A made-up week of homework: its lesson, thirty students, and what each course platform would hand over."""

import csv
import io
import math
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pac_explorer.files.hand_in import edition_of, save_hand_in
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.versions import student_version
from pac_explorer.scene import example_edits

LESSON = r"""---
title: Week 3
id: week-3
---

## Thresholds {#size}

```scene
class: threshold
target: x > 0.4
m: 10
show: []
```

A threshold is learned with ε = @epsilon and δ = @delta.

::: task
```yaml
free: []
varies: [goal]
conditions:
- {prompt: "How many examples suffice, by the proof with one strip?", answer: "ceil(ln(1/@delta)/@epsilon)", points: 2}
- {prompt: "What is the VC dimension of thresholds?", answer: 1, points: 1}
- {prompt: "Prove the bound.", points: 3}
```
:::

::: solution
The strip is missed with probability $(1 - \varepsilon)^\m \le e^{-\varepsilon\m}$. That is at most δ from
@{ceil(ln(1/@delta)/@epsilon)} examples on.
:::

## No rectangle {#break}

```scene
class: rectangle
examples:
- 0.3 0.3 +
- 0.6 0.7 +
```

Add one point, so that no rectangle is consistent.

::: task
```yaml
points: 2
varies: [examples]
conditions: [kept, {type: fits, fits: false}, {type: at-most, examples: 1, added: true}]
```
:::
"""
PROOF = r"""Take a strip of probability $\varepsilon$.
All $m$ examples miss it with probability
$$(1-\varepsilon)^m \le e^{-\varepsilon m}.$$"""
_FIRST = ("Ada", "Bo", "Chloé", "Dev", "Emre", "Fatima", "Gus")
_LAST = ("Müller", "O'Neil", "Sato", "Quist")


@dataclass(frozen=True)
class Pupil:
    """A made-up student, whose number decides which mistakes they make."""

    number: int
    first: str
    last: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def id(self) -> int:
        return 100 + self.number

    @property
    def computed_points(self) -> int:
        return 2 * (self.number % 3 > 0) + (self.number % 4 > 0) + 2 * (self.number % 5 > 0)


_NAMES = [("Alex", "Roe")] * 2 + [(first, last) for first in _FIRST for last in _LAST]
CLASS = [Pupil(number, *name) for number, name in enumerate(_NAMES)]
LATE, RESUBMITTING, MISSING = CLASS[7], CLASS[11], CLASS[13]


def hand_in_of(lesson: Lesson, pupil: Pupil, is_first_try: bool = False) -> HandIn:
    student = Student(pupil.name, id=f"work {pupil.number}")
    size, plane = (page.scene for page in student_version(lesson, student).pages)
    needed = math.ceil(math.log(1 / size.delta) / size.epsilon) - (pupil.number % 3 == 0)
    replies = {"0": str(needed), "1": "1" if pupil.number % 4 else "2", "2": f"{PROOF} (Proof number {pupil.number}.)"}
    spot = plane.sample.X.mean(axis=0) if pupil.number % 5 else np.array([0.98, 0.02])
    solutions = {
        "size": Solution(size, {} if is_first_try else replies),
        "break": Solution(example_edits.add(plane, spot[None], np.array([False]))),
    }
    time = "2026-12-01 09:00" if is_first_try else "2026-12-02 09:00"
    return HandIn(student, lesson.title, time, solutions, lesson.id, edition_of(lesson))


def path_on(platform: str, pupil: Pupil, attempt: int = 2) -> str:
    if platform == "Moodle":
        return f"{pupil.name}_{pupil.id}_assignsubmission_file/week {attempt}.pacwork"
    if platform == "Canvas":
        name = "".join(filter(str.isalpha, f"{pupil.last}{pupil.first}".lower()))
        return f"{name}_{'LATE_' * (pupil is LATE)}{pupil.id}_{attempt}0{pupil.id}_week.pacwork"
    return f"Week 3_u{pupil.id}_attempt_2026-12-0{attempt}-10-00-00_week.pacwork"


def write_download(path: Path, lesson: Lesson, platform: str, pupils: list[Pupil]) -> None:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(path, "w") as archive:
        for pupil in pupils:
            for attempt in (1, 2) if pupil is RESUBMITTING else (2,):
                save_hand_in(Path(folder, "work"), hand_in_of(lesson, pupil, is_first_try=attempt == 1))
                archive.write(Path(folder, "work"), path_on(platform, pupil, attempt))


def sheet_of(platform: str) -> bytes:
    """Moodle's is that of a German site, and Blackboard's is in UTF-16 with tabs. The assignment has 20 points."""
    if platform == "Moodle":
        head = [
            "ID",
            "Vollständiger Name",
            "Status",
            "Bewertung",
            "Bestwertung",
            "Zuletzt geändert",
            "Feedback als Kommentar",
        ]
        rows = [head, *([f"Teilnehmer/in{each.id}", each.name, "Abgegeben", "", "20,00", "-", ""] for each in CLASS)]
    elif platform == "Canvas":
        rows = [["Student", "ID", "SIS Login ID", "Section", "Week 2 (71)", "Week 3 (72)", "Current Score"]]
        rows.append(["    Points Possible", "", "", "", "10.00", "20.00", "(read only)"])
        rows += [
            [f"{each.last}, {each.first}", str(each.id), f"00{each.id}", "A", "7.50", "", "75.00"] for each in CLASS
        ]
    else:
        rows = [["Last Name", "First Name", "Username", "Week 3 [Total Pts: 20 Score] |551", "Grading Notes"]]
        rows[0] += ["Notes Format", "Feedback to Learner", "Feedback Format"]
        rows += [
            [each.last, each.first, f"u{each.id}", "" if each is MISSING else "Needs Grading", "", "", "", ""]
            for each in CLASS
        ]
    text = io.StringIO()
    if platform == "Blackboard":
        csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)
        return text.getvalue().encode("utf-16")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
