"""The file of a marker's scores, comments and rubric (*.pacscores)."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pac_explorer.files.atomic import read_whole, stamp_of, write_whole
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.asks import Size
from pac_explorer.lessons.scores import Note, Scores

VERSION = 2


class _Version1(Stored, kw_only=True):
    scores: dict[str, Size]


def scores_beside(lesson_path: Path) -> Path:
    """The file of a lesson's scores. It is never among the hand-ins, where a student could put one."""
    return lesson_path.with_suffix(".pacscores")


def carry_scores(old_file: Path, new_lesson: Path) -> None:
    """Copies the scores along with a lesson that is saved under another name."""
    if old_file.exists() and not scores_beside(new_lesson).exists():
        write_whole(scores_beside(new_lesson), bytes(read_whole(old_file)))


def load_scores(path: Path) -> Scores:
    if not path.exists():
        return Scores()
    with reading(read_whole(path), "scores", VERSION, path.name, Scores, older={1: _Version1}) as stored:
        if isinstance(stored, _Version1):
            return Scores({key: Note(score) for key, score in stored.scores.items()})
        return stored


class ScoreFile:
    """Each change is written at once, together with whatever another window has written meanwhile."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = stamp_of(path)
        self.scores = load_scores(path)

    def update(self, change: Callable[[Scores], Scores]) -> None:
        """If the file has gone, it is written again whole."""
        if stamp_of(self.path) not in (None, self._stamp):
            self.scores = load_scores(self.path)
        changed = change(self.scores)
        with suppress(OSError):  # the write will name the cause
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, document("scores", VERSION, changed))
        self.scores, self._stamp = changed, stamp_of(self.path)
