"""The pages of the manual that ships with the product, and their sections."""

import re
from dataclasses import dataclass
from functools import cache

from pac_explorer.resources import manual_folder

# By task, and then the reference. The pages for contributors are not in Help.
_PAGES = (
    "first-steps.md",
    "exploring.md",
    "studying.md",
    "lectures.md",
    "homework.md",
    "own-classes.md",
    "own-learner.md",
    "lessons.md",
    "formulas.md",
    "mathematics.md",
    "data-files.md",
    "command-line-and-python.md",
    "scene-format.md",
    "installing.md",
)


@dataclass(frozen=True)
class Section:
    """One heading of the manual with the text below it."""

    page: str  # the name of its file
    page_title: str
    heading: str
    text: str


@cache
def manual_pages() -> dict[str, str]:
    """The Markdown of each page, by the name of its file."""
    return {name: (manual_folder() / name).read_text("utf-8") for name in _PAGES}


def title_of(page: str) -> str:
    return manual_pages()[page].partition("\n")[0].removeprefix("# ")


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def sections_of(page: str) -> list[Section]:
    # A comment in a block of code would look like a heading.
    prose = re.sub(r"^```.*?^```", "", manual_pages()[page], flags=re.MULTILINE | re.DOTALL)
    parts = [part.partition("\n") for part in re.split(r"^#+ ", prose, flags=re.MULTILINE)[1:]]
    return [Section(page, title_of(page), heading.replace("`", ""), text) for heading, _, text in parts]
