"""The manual's pages, and the links between them."""

import re
from pathlib import Path

import pytest

from pac_explorer.files.manual import anchor_of, manual_pages

ROOT = Path(__file__).parents[2]
DOCS = sorted((ROOT / "docs").glob("*.md"))


def prose_of(path):
    return re.sub(r"^(`{3,}).*?^\1$", "", path.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def test_help_has_every_page_but_those_for_contributors():
    assert {path.name for path in DOCS} - set(manual_pages()) == {"architecture.md", "installers.md", "performance.md"}


@pytest.mark.parametrize("path", [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS], ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(path))):
        linked = path.parent / name if name else path
        assert linked.is_file(), name
        if anchor:
            assert anchor in map(anchor_of, re.findall(r"^#+ (.*)", prose_of(linked), flags=re.MULTILINE))
        if path.name in manual_pages() and linked.suffix == ".md":
            assert linked.name in manual_pages(), "Help could not follow this link."
