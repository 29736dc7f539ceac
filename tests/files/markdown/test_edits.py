"""Changing one part of a lesson leaves the rest as it was."""

from dataclasses import replace

import pytest

from pac_explorer.files import authoring
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.files.markdown import edits
from pac_explorer.files.markdown.copying import with_pages_of
from pac_explorer.lessons.checking import problems_of
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.handout import handed_out
from pac_explorer.model.core.errors import InputError
from tests.lessons.made import MODEL, SCENE, from_markdown, read_out

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="9"/>'


def with_scene(lesson, index, **changes):
    page = lesson.pages[index]
    return lesson.with_page(index, replace(page, scene=replace(page.scene, **changes)))


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_new_scene_changes_one_line_of_the_file(tmp_path, encoding, end):
    text = MODEL.read_text("utf-8").replace("m: 50", "m: 50  # don't go lower: ε").replace("\n", end)
    (path := tmp_path / "a.md").write_bytes(text.encode(encoding))
    saved = save_lesson(path, with_scene(open_lesson(path), 0, m=60))
    assert path.read_bytes() == text.replace("m: 50", "m: 60").encode(encoding)
    assert f"the bound is {4 * 0.975**60:.3f}" in read_out(saved.pages[6])


def test_a_block_with_a_mistake_is_never_written_over():
    document, source = Document(), "## A {#a}\n\n```scene\nexamples:\n- 0.1 0.2 +\nm: 2x\n```\n"
    document.open_lesson(from_markdown(source))
    authoring.start_editing(document)
    document.history.edit(replace(document.scene, epsilon=0.3))
    authoring.keep_scenes(document)
    assert document.lesson.source.endswith(source) and not document.changed_pages


def test_pages_keep_their_scenes_when_the_one_that_they_start_from_moves_or_goes():
    lesson = open_lesson(MODEL)
    for changed in (edits.moving(lesson, 0, 8), edits.removing(lesson, 0)):
        assert [(page.id, page.scene.m) for page in changed.pages[:2]] == [("why-epsilon", 50), ("why-delta", 50)]
        assert problems_of(changed) == []


def test_a_copied_page_brings_what_it_needs_and_changes_nothing_here(tmp_path):
    lessons = []
    for name, number in (("ours", 1), ("theirs", 2)):
        (folder := tmp_path / name).mkdir()
        (folder / "a.svg").write_bytes(SVG % number)
        source = (
            rf"\newcommand{{\a}}{{{number}}} \newcommand{{\b}}{{{number}0}}"
            f"\n\n## One {{#one}}\n{SCENE}\n::: {{.theorem #thm:a}}\nOf {name}, $\\b$.\n:::\n"
            f"\n## Two {{#two}}\n```scene\nfrom: one\n```\n$\\a$ and @m[^n]\n\n![A](a.svg)\n\n"
            f'::: {{.restate ref="thm:a"}}\n:::\n\n[^n]: A note of {name}.\n'
        )
        lessons.append(from_markdown(source, folder))
    ours, theirs = lessons
    for places in ([1], [0, 1]):
        save_lesson(path := tmp_path / "ours" / "all.md", with_pages_of(ours, 2, theirs, places))
        whole = open_lesson(path)
        assert list(map(read_out, whole.pages[:2])) == list(map(read_out, ours.pages)) and problems_of(whole) == []
        assert all(each in read_out(whole.pages[-1]) for each in ("$2$ and 50", "Of theirs, $20$", "note of theirs"))
        assert {image.data for image in whole.context.images.values()} == {SVG % 1, SVG % 2}
    with pytest.raises(InputError, match="has a mistake"):
        with_pages_of(ours, 0, from_markdown("## A\n```scene\nm: 2x\n```"), [0])


def test_the_students_copy_holds_nothing_of_the_teachers(tmp_path):
    lesson = from_markdown(
        """## A
<!-- secret 1 -->
\\newcommand{\\one}{1} % secret 7

In 5% of the trials, $$\\one = 100\\% % secret 8
$$

\t::: notes
secret 2
\t:::

::: {#sol-one}
secret 3
:::

::::: {.question answer=4711}
How many?

:::: hint
Count them.

::: notes
secret 4
:::
::::

::: {.feedback if=4710}
secret 5
:::
:::::

## B
::: question
Which?

- [x] This
- [ ] That

  secret 6
:::
"""
    )
    save_lesson(path := tmp_path / "out.paclesson", handed_out(lesson, "edition"))
    text = path.read_text("utf-8")
    assert "In 5% of the trials" in text and problems_of(open_lesson(path)) == []
    assert "Count them." in text and "That" in text and not any(each in text for each in ("secret", "471", "[x]"))
