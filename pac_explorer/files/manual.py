"""The pages of the manual that ships with the product, and their sections."""

import re
from dataclasses import dataclass
from functools import cache

from pac_explorer.resources import manual_folder

FOR_CONTRIBUTORS = ("architecture.md", "performance.md")
_FIRST = ("window.md", "practice.md", "teaching.md", "lessons.md", "homework.md", "mathematics.md")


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
    names = dict.fromkeys([*_FIRST, *sorted(path.name for path in manual_folder().glob("*.md"))])
    return {name: (manual_folder() / name).read_text("utf-8") for name in names}


def title_of(page: str) -> str:
    return manual_pages()[page].partition("\n")[0].removeprefix("# ")


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def sections_of(page: str) -> list[Section]:
    # A comment in a block of code would look like a heading.
    prose = re.sub(r"^```.*?^```", "", manual_pages()[page], flags=re.MULTILINE | re.DOTALL)
    parts = [part.partition("\n") for part in re.split(r"^#+ ", prose, flags=re.MULTILINE)[1:]]
    return [Section(page, title_of(page), heading.replace("`", ""), text) for heading, _, text in parts]
