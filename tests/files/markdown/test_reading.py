"""What a lesson's Markdown comes to, and the mistakes that are found in it."""

import json
import math
from pathlib import Path

import pytest

from pac_explorer.cli.main import main
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.checking import missing_numbers, problems_of
from pac_explorer.markup.blocks import ImageFile
from pac_explorer.model.core.errors import InputError
from tests.lessons.made import MODEL, SCENE, from_markdown, read_out

NOTES = r"""# Notes

<!-- Not for the room. -->
\newcommand{\HH}{\mathcal{H}}

## Set-up

Let \( \HH \) be finite and $$S$$ the sample. A label costs $5, or $10 by post.[^cost]
% nor is this
It stays one paragraph, with <b>tags</b>.

\begin{theorem}[Finite classes]\label{thm:finite}
\[ |\HH| e^{-m} \le \delta \]
\end{theorem} % done

\begin{itemize} \item first
\item second
\end{itemize}

\begin{center} In the middle \end{center}

## Rate $e^{-m}$

By Theorem \ref{thm:finite}, it fails in 5
% of the trials.

\begin{equation} x = y \tag{7} \label{eq:t} \end{equation}

See \eqref{eq:t}.

[^cost]: The prices are made up.
"""


def problems(source, folder=None):
    return [(each.line, each.message) for each in problems_of(from_markdown(source, folder))]


@pytest.mark.parametrize("path", [MODEL, *course()], ids=lambda path: path.stem)
def test_the_model_lesson_and_the_course_have_no_mistake(path):
    assert problems_of(open_lesson(path)) == []


def test_the_model_lesson_has_its_pages_scenes_and_numbers():
    lesson = open_lesson(MODEL)
    pages = {page.id: page for page in lesson.pages}
    assert [page.id for page in lesson.pages if not page.has_scene] == ["theorem", "summary"]
    assert (pages["why-delta"].scene.m, pages["why-delta"].scene.view.chart) == (50, "trials")
    assert "true" not in pages["strips"].scene.view.hidden and "noise" in pages["strips"].scene.view.hidden
    assert f"the bound is {4 * 0.975**50:.2f}" in read_out(pages["union-bound"])
    assert f"Theorem 1 requires {math.ceil(40 * math.log(80))}" in read_out(pages["tightness"])
    assert "in the sense of Definition 2" in read_out(pages["theorem"])
    assert "Click a pink bar" not in read_out(pages["why-delta"]) and missing_numbers(lesson, Work()) == []


def test_notes_as_lecturers_have_them_open_as_a_lesson():
    lesson = from_markdown(NOTES)
    first, second = map(read_out, lesson.pages)
    assert lesson.title == "Notes" and problems(NOTES) == [] and lesson.pages[1].heading == "Rate $e^{-m}$"
    for words in ("$5, or $10", "<b>tags</b>", "Theorem 1 (Finite classes)", "first", "In the middle", "are made up"):
        assert words in first
    assert "\nIt stays" not in first and "room" not in first and "nor is this" not in first and r"\HH" not in first
    assert "By Theorem 1, it fails in 5 % of the trials" in second and "See (7)" in second


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (r"Some $\epsilom$.", 1, r"\epsilom is unknown. Did you mean “\epsilon”?"),
        ("One\n<!-- a\nb -->\ntwo\n\n@true-eror", 6, "@true-eror is unknown"),
        ("See [](#nothing).", 1, "“nothing” is unknown"),
        ("![a](gone.png)", 1, "gone.png"),
        ("![a](../outside.png)", 1, "folder"),
        ("![a](https://example.org/a.png)", 1, "Nothing is fetched"),
        ("```scene\nclass: rectangle\ntargte: x\n```", 3, "Did you mean “target”?"),
        ("```scene\n# from here\nfrom: nope\n```", 3, "“nope” is unknown"),
        ("```scen\nm: 3\n```", 1, "Did you mean “scene”?"),
        ("There are @m examples.", 1, "needs a scene"),
        ("::: theorem\nOpen", 1, "never closed"),
        ("Words\n$$x = y", 2, "never closed"),
        ("::: {.question answer=4 / 3}\nHow much?\n:::", 1, "between quotes"),
        ("::: question\nWhich?\n:::\n- [x] This", 4, "its mark is shown"),
        ("> ::: notes\n> Secret", 1, "begins no block"),
        ("::: notse\nSecret\n:::", 1, "taken for “notes”"),
        ("[^a]: One\n\n[^a]: Two", 3, "has a text already"),
        ("\\newcommand{\\a}{1}\n\\renewcommand{\\a}{2}", 2, "defined twice"),
        ("\\newcommand{\\a}{\\a\\a}\n$\\a$", 2, "cannot be typeset"),
        (f"## At @m\n{SCENE}", 1, "title cannot hold"),
        ("$$" + r" \\ ".join(["x"] * 40) + "$$", 1, "too much for one slide"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_the_rest_still_works(text, line, message, tmp_path):
    source = f"## Faulty {{#a}}\n\n{text}\n\n## Sound {{#b}}\n\nAll is well.\n"
    assert [found for found in problems(source, tmp_path) if found[0] == line + 2 and message in found[1]]
    assert read_out(from_markdown(source, tmp_path).pages[-1]) == "All is well."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@m examples, and ε = @epsilon", "50 examples, and ε = 0.1"),
        ("@{ceil(ln(1/@delta)/@epsilon)}", "30"),
        (r"\@m, or ann@m.org", "@m, or ann@m.org"),
        ("$2@m$", r"$2\cdot {50}$"),
        (r"$\log_2 @m + \frac1@m$", r"$\log_2 {50} + \frac1{50}$"),
        ("@{2^(2^@m)}", "10^(339000000000000)"),
        (r"$$\newcommand{\z}{7}\z + 1$$", "7"),
    ],
)
def test_live_numbers(text, shown):
    assert shown in read_out(from_markdown(f"## A\n{SCENE}\n{text}").pages[0])


@pytest.mark.parametrize(
    ("notation", "shown"),
    [
        ("shalev-shwartz", r"L_{\mathcal{D}}(h),f,m,\sqrt{L_S}"),
        ("abu-mostafa", r"E_{\text{out}}(h),f,N,\sqrt{E_{\text{in}}}"),
        ("{preset: mohri, m: n}", r"R(h),c,n,\sqrt{\hat{R}_S}"),
    ],
)
def test_the_notation_decides_the_symbols(notation, shown):
    lesson = from_markdown(f"---\nnotation: {notation}\n---\n## A\n$\\trueerr(h), \\target, \\m, \\sqrt\\trainerr$")
    assert read_out(lesson.pages[0], lesson.symbols).replace(" ", "") == f"${shown}$"


@pytest.mark.parametrize(
    "options",
    [
        "- [ ] No\n  - Look again.\n- [x] Yes",
        "\t- [ ] No\n\t\t- Look again.\n\t- [X]Yes",
        "1. [ ] No\n\n   Look again.\n2. [x] Yes",
        "* [] No\n  1. Look again.\n* [x ] Yes",
    ],
)
def test_options_as_people_type_them(options):
    question = from_markdown(f"## A\n::: question\nIs it?\n\n{options}\n:::").pages[0].question
    assert (question.ask.options, question.ask.right) == (("No", "Yes"), (1,))
    assert question.option_feedback == ("Look again.", "")


def test_a_reference_reaches_another_lesson_in_the_folder(tmp_path):
    (tmp_path / "one.md").write_text("# Week 1\n## A\n::: {.lemma #far}\nIt holds.\n:::\n")
    (page,) = from_markdown("## B\nBy [](#far).\n\n::: {.restate ref=far}\n:::", tmp_path).pages
    assert all(words in read_out(page) for words in ("Lemma 1", "Week 1", "It holds."))


@pytest.mark.parametrize(("name", "count"), [("agnostic learning", 0), ("noise", 1), ("learn", 1)])
def test_a_restated_theorem_does_not_repeat_the_title_of_its_lesson(tmp_path, name, count):
    (tmp_path / "one.md").write_text(f'# Agnostic learning\n## A\n::: {{.lemma #far name="{name}"}}\nIt holds.\n:::\n')
    (page,) = from_markdown("## B\n::: {.restate ref=far}\n:::", tmp_path).pages
    assert "Agnostic learning" in read_out(page) and read_out(page).count(f"({name})") == count


def test_a_package_holds_its_images():
    lesson = open_lesson(Path(__file__).parents[1] / "versions" / "lesson-4.paclesson")
    assert isinstance(lesson.context.images["dot.svg"], ImageFile) and lesson.symbols.trueerr == "R"
    assert "There are 20 examples." in read_out(lesson.pages[0]) and problems_of(lesson) == []


def test_too_many_pages_are_refused():
    with pytest.raises(InputError, match="2,000 pages at most"):
        from_markdown("## A\n" * 2_001)


def test_lint_and_export_name_the_line(tmp_path, capsys, qapp):
    (path := tmp_path / "a.md").write_text("## A\n\nSee [](#nothing).\n")
    for command in (["lint"], ["export", "-o", str(tmp_path / "a.html")]):
        assert main([*command, str(path), "--json"]) == 0
        assert [each["line"] for each in json.loads(capsys.readouterr().out)["problems"]] == [3]


@pytest.mark.parametrize(("page", "opening"), [("lessons.md", ""), ("homework.md", f"## A\n{SCENE}\n")])
def test_the_examples_in_the_manual_are_sound(page, opening):
    manual = (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")
    lesson = from_markdown(opening + manual.split("````")[1].removeprefix("markdown\n"))
    assert problems_of(lesson) == [] and (lesson.tasks or lesson.pages[0].question)


def test_a_page_has_the_same_id_however_its_accents_and_spaces_are_stored():
    for heading in ("## Caf\u00e9 time", "##\u00a0Cafe\u0301\u00a0time"):
        assert [page.id for page in from_markdown(f"## A\n{heading}").pages] == ["a", "caf\u00e9-time"]
