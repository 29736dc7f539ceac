"""Whose file it is, by the path that a course platform gives it in a download."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

_MOODLE = re.compile(r".*?_(?P<id>\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"(?P<stem>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<rest>_.*|\.txt)", re.DOTALL)
_CANVAS = re.compile(r"(?P<name>[^_A-Z]+)_(LATE_|late_)?(?P<id>\d+)_(?P<attachment>\d+)_.")
_CANVAS_ANONYMOUS = re.compile(r"(?P<name>anon)_(LATE_)?(?P<id>[^\W_]+)_(LATE_)?(?P<attachment>\d+)_.")
_DATE = re.compile(r"[^_]+_((19|20)\d\d_\d\d?_\d\d?|\d\d?_\d\d?_(19|20)\d\d)(?!\d)")
_USERNAME_IN_RECEIPT = re.compile(r"\(([^()]+)\)\s*$")


@dataclass(frozen=True)
class Account:
    """A student, as a course platform knows them."""

    platform: str
    key: str  # the same in all their files, and in nobody else's
    id: str  # as the platform's gradebook has it

    def is_surely_of(self, name: str) -> bool:
        """A student can give a file a name like those of Canvas by chance. The true ones begin with their own name."""
        if self.platform != "Canvas" or self.key.startswith("anon_"):
            return True
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        return any(word in self.key.partition("_")[0].lower() for word in re.findall("[a-z]{3,}", plain))


@dataclass(frozen=True)
class Origin:
    """What the path of a hand-in says about it: whose it is on a course platform, and which attempt."""

    account: Account | None = None
    attempt: str = ""  # a later attempt sorts after an earlier one
    is_receipt: bool = False
    feedback_path: str = ""  # at which the platform takes back a PDF for this student


def origin_of(path: str) -> Origin:
    """The outermost part of the path decides, since the student names all that lies inside it."""
    parts = PurePosixPath(path).parts
    for part in parts:
        moodle = _MOODLE.match(part)
        blackboard = _BLACKBOARD.fullmatch(part)
        if blackboard and not (moodle and moodle.end() <= blackboard.end("stem")):
            stem = blackboard["stem"]
            account = Account("Blackboard", stem, stem.rpartition("_")[2])
            feedback = f"{stem}_attempt_{blackboard['time']}_feedback.pdf"
            return Origin(account, blackboard["time"], blackboard["rest"] == ".txt", feedback)
        if moodle:
            return Origin(Account("Moodle", moodle["id"], moodle["id"]), feedback_path=_moodle_folder(part, moodle))
    for part in parts:
        canvas = _CANVAS.match(part) or _CANVAS_ANONYMOUS.match(part)
        if canvas and "." in part and not _DATE.match(part):
            account = Account("Canvas", f"{canvas['name']}_{canvas['id']}", canvas["id"])
            return Origin(account, canvas["attachment"].zfill(30), feedback_path=f"{canvas[0][:-1]}feedback.pdf")
    return Origin()


def _moodle_folder(part: str, found: re.Match[str]) -> str:
    """A download without folders has the same words before each file's name."""
    start = found[0].rpartition(f"_{found['id']}_")[0].replace("_", " ")  # an underscore there breaks Moodle's match
    ending = "file" if part.endswith("_assignsubmission_file") else "file_"
    return f"{start}_{found['id']}_assignsubmission_{ending}/feedback.pdf"


def username_in(receipt: bytes | bytearray, account: Account) -> str:
    """A username may hold an underscore, which the path cannot tell from those in the assignment's title."""
    first_line = receipt.decode(errors="replace").partition("\n")[0]
    found = _USERNAME_IN_RECEIPT.search(first_line)
    return found[1] if found and account.key.endswith(f"_{found[1]}") else account.id
