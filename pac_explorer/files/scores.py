"""The scores that the teacher has given to written answers (*.pacscores)."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.asks import Size

VERSION = 1


class _StoredScores(Stored, kw_only=True):
    scores: dict[str, Size]


def scores_beside(lesson_path: Path) -> Path:
    """The file of a lesson's scores. It is never among the hand-ins, where a student could put one."""
    return lesson_path.with_suffix(".pacscores")


def carry_scores(old_file: Path, new_lesson: Path) -> None:
    """Copies the scores along with a lesson that is saved under another name."""
    if old_file.exists() and not scores_beside(new_lesson).exists():
        write_whole(scores_beside(new_lesson), bytes(read_whole(old_file)))


def load_scores(path: Path) -> dict[str, float]:
    if not path.exists():
        return {}
    with reading(read_whole(path), "scores", VERSION, path.name, _StoredScores) as stored:
        return stored.scores


def save_score(path: Path, known: Mapping[str, float], key: str, score: float | None) -> dict[str, float]:
    """Returns them all, with those that another window has given meanwhile. `known` replace a file that has gone."""
    scores = load_scores(path) if path.exists() else dict(known)
    scores.pop(key, None)
    if score is not None:
        scores[key] = score
    with suppress(OSError):  # the write will name the cause
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, document("scores", VERSION, _StoredScores(scores=scores)))
    return scores
