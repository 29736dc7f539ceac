"""The file that keeps a student's practice."""

from contextlib import suppress
from pathlib import Path

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.progress import put_aside_if_damaged
from pac_explorer.files.stored import document, reading
from pac_explorer.lessons.practice.record import Record

VERSION = 1


def load_record(path: Path) -> Record:
    """A damaged file is put aside, with a DamagedError."""
    if not path.exists():
        return Record()
    content = read_whole(path)
    with put_aside_if_damaged(path), reading(content, "practice", VERSION, path.name, Record) as record:
        for ticket in record.tickets:
            ticket.checked()
        return record


def save_record(path: Path, record: Record) -> None:
    with suppress(OSError):  # the write will name the cause
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, document("practice", VERSION, record))
