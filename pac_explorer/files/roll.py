"""The files of a download, sorted into one hand-in for each student. Every other file is listed with the reason."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pac_explorer.files.hand_in import parse_hand_in
from pac_explorer.files.platforms import Account, Origin, origin_of, username_in
from pac_explorer.files.submissions import Submission
from pac_explorer.lessons.marking import HandIn
from pac_explorer.lessons.students import name_key
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed

_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")
_MOST_NAMED = 5


@dataclass
class Entry:
    """One hand-in, with the file that it came from."""

    file: str
    origin: Origin
    hand_in: HandIn
    is_for_this_lesson: bool
    platform_id: str | None = None
    flags: list[str] = field(default_factory=list)  # what the teacher should look into
    feedback_path: str = ""

    @property
    def name(self) -> str:
        return name_key(self.hand_in.student.name)

    @property
    def work(self) -> tuple[str, str, str]:
        return self.hand_in.student.id, self.hand_in.student.branch, self.name


@dataclass
class Roll:
    """The hand-ins that count, and each other file with the reason why it does not."""

    entries: list[Entry] = field(default_factory=list)
    unreadable: list[tuple[str, str]] = field(default_factory=list)
    ignored: list[tuple[str, str]] = field(default_factory=list)  # no student's work


def call_roll(files: Iterable[Submission], belongs: Callable[[HandIn], bool]) -> Roll:
    """`belongs` refuses a hand-in for another lesson, and returns False for one that may be."""
    roll = Roll()
    found: list[Entry] = []
    receipts: dict[str, Account] = {}
    usernames: dict[Account, str] = {}
    pdfs: dict[Account, str] = {}  # Canvas shows feedback under the name of the file that it answers
    for file in files:
        heartbeat()
        origin = origin_of(file.path)
        if origin.account and origin.account.platform == "Canvas" and file.name.lower().endswith(".pdf"):
            pdfs[origin.account] = origin.feedback_path
        try:
            if origin.account and origin.is_receipt and not _is_system_file(file.name):
                usernames[origin.account] = username_in(file.read(), origin.account)
                receipts[file.name] = origin.account
            else:
                found.append(_entry(file, origin, belongs))
        except InputError as error:
            if _is_system_file(file.name):
                roll.ignored.append((file.name, "The operating system made this file."))
            else:
                roll.unreadable.append((file.name, str(error)))
    _drop_chance_accounts(found)
    for entries in _grouped(found, lambda entry: entry.origin.account or entry.work):
        latest = _latest(entries, roll)
        if latest.origin.account:
            latest.platform_id = usernames.get(latest.origin.account, latest.origin.account.id)
            latest.feedback_path = pdfs.get(latest.origin.account, latest.origin.feedback_path)
        roll.entries.append(latest)
    roll.entries.sort(key=lambda entry: (entry.name, entry.file))
    _flag_copies_and_namesakes(roll.entries)
    _list_receipts(receipts, roll)
    return roll


def _is_system_file(path: str) -> bool:
    name = PurePosixPath(path).name
    return name in _SYSTEM_FILES or name.startswith("._")


def _entry(file: Submission, origin: Origin, belongs: Callable[[HandIn], bool]) -> Entry:
    name = PurePosixPath(file.name).name
    if name.lower().endswith(".pdf"):
        raise InputError("A PDF is for reading. Only the file that Hand in writes can be marked.")
    hand_in = parse_hand_in(file.read(), name)
    return Entry(file.name, origin, hand_in, belongs(hand_in))


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return list(groups.values())


def _drop_chance_accounts(entries: list[Entry]) -> None:
    """Different work under one id, whose path spells none of the names in it, was not named by a platform."""
    for holders in _grouped(entries, lambda entry: entry.origin.account):
        account = holders[0].origin.account
        if account is None or len({entry.work for entry in holders}) == 1:
            continue
        if not any(account.is_surely_of(entry.name) for entry in holders):
            for entry in holders:
                entry.origin = Origin()


def _latest(entries: list[Entry], roll: Roll) -> Entry:
    """The platform's own order of attempts counts for more than the clock of the student's computer."""
    latest = max(
        entries, key=lambda each: (each.is_for_this_lesson, each.origin.attempt, each.hand_in.time, -len(each.file))
    )
    for other in entries:
        if other is latest:
            continue
        roll.unreadable.append((other.file, f"A duplicate: the same student's file {latest.file} is marked instead."))
        if latest.origin.account is None:
            latest.flags.append(f"{other.file} counts as an earlier attempt. Check that the same student sent both.")
        elif other.name != latest.name:
            name = other.hand_in.student.name
            latest.flags.append(f"{other.file} came from the same student, under the name {name}.")
    return latest


def _flag_copies_and_namesakes(entries: list[Entry]) -> None:
    for copies in _grouped(entries, _source):
        if len(copies) > 1:
            for entry in copies:
                entry.flags.append(f"This work and that in {_others(entry, copies)} began as one. One may be a copy.")
    for namesakes in _grouped(entries, lambda entry: entry.name):
        if len(set(map(_source, namesakes))) > 1 and not all(entry.origin.account for entry in namesakes):
            for entry in namesakes:
                entry.flags.append(
                    f"The same name is in {_others(entry, namesakes)}. That is a namesake, or this student began twice."
                )


def _source(entry: Entry) -> Hashable:
    """What a copy shares with its original, even under another name."""
    work = entry.hand_in
    if work.student.id:
        return work.student.id
    answers = tuple((task, tuple(sorted(each.replies.items())), each.scene.m) for task, each in work.solutions.items())
    examples = tuple(each.scene.examples.X.tobytes() for each in work.solutions.values())
    return work.time, hash((answers, examples))


def _others(entry: Entry, entries: list[Entry]) -> str:
    files = [each.file for each in entries[: _MOST_NAMED + 1] if each is not entry][:_MOST_NAMED]
    more = len(entries) - 1 - len(files)
    return listed([*files, f"{more:,} more"] if more else files)


def _list_receipts(receipts: dict[str, Account], roll: Roll) -> None:
    marked = {entry.origin.account for entry in roll.entries}
    for file, account in receipts.items():
        if account in marked:
            roll.ignored.append((file, "This is Blackboard's receipt for an attempt."))
        else:
            roll.unreadable.append(
                (file, "This is Blackboard's receipt, but no hand-in of this student can be marked.")
            )
