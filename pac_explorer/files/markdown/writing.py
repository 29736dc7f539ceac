"""A lesson or a page written whole, from its parts. Nothing gets into the text that they do not hold."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from msgspec import structs

from pac_explorer.files.markdown.front_matter import BELOW_THE_TITLE
from pac_explorer.files.markdown.scene_block import scene_text
from pac_explorer.files.markdown.settings import dump
from pac_explorer.files.markdown.task_block import task_text
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.markup.outline import Division, Part, Parts, Prose, Settings, as_typed, divisions
from pac_explorer.markup.parsing import mentions_in
from pac_explorer.markup.writing import as_markdown, escaped
from pac_explorer.scene.history import Scenes

_LATEX_COMMENT = re.compile(r"(?m)^((?:[^%\\\n]|\\.)*%).*")  # its sign stays, so no line of a formula becomes empty


def id_text(page_id: str) -> str:
    return re.sub(r"[\s{}=%\"'()\\]", lambda sign: quote(sign[0], safe=""), page_id)


def heading_line(heading: str, page_id: str) -> str:
    return " ".join(filter(None, ["##", heading, f"{{#{id_text(page_id)}}}"]))


def page_markdown(page: Page) -> str:
    """Its scene is written in full, so it needs no other page."""
    parts = _without_settings(as_typed(page.parts))
    if page.task:
        conditions = Settings("task", task_text(page.task))
        parts = _with_conditions(parts if divisions(parts, "task") else (*parts, Division("task")), conditions)
    if page.has_scene and not page.has_generated_scene:
        parts = (Settings("scene", scene_text(Scenes.of(page.scene, *page.others))), *parts)
    heading = heading_line(page.heading or escaped(page.title, begins_a_line=False), page.id)
    return "\n\n".join(filter(None, [heading, as_markdown(parts)])) + "\n"


def _without_settings(parts: Parts) -> Parts:
    """Only a slide of its own keeps its scene."""
    kept: list[Part] = []
    for part in parts:
        if isinstance(part, Division) and not part.has("focus"):
            kept.append(structs.replace(part, parts=_without_settings(part.parts)))
        elif not isinstance(part, Settings):
            kept.append(part)
    return tuple(kept)


def _with_conditions(parts: Parts, conditions: Settings) -> Parts:
    for place, part in enumerate(parts):
        if isinstance(part, Division) and divisions((part,), "task"):
            inside = (*part.parts, conditions) if part.kind == "task" else _with_conditions(part.parts, conditions)
            return (*parts[:place], structs.replace(part, parts=inside), *parts[place + 1 :])
    return parts


def footnotes_for(text: str, footnotes: Mapping[str, Prose]) -> dict[str, str]:
    """Those that the text mentions, or that one of them does."""
    found: dict[str, str] = {}
    waiting = re.findall(r"\[\^([^\]\s]+)\]", text)
    while waiting:
        label = waiting.pop(0)
        if label in footnotes and label not in found:
            found[label] = footnotes[label].text
            waiting += re.findall(r"\[\^([^\]\s]+)\]", found[label])
    return found


def footnote_line(label: str, text: str) -> str:
    return f"[^{label}]: {' '.join(text.split())}\n"


def _without_comments_in_formulas(text: str) -> str:
    formulas = [latex for _, kind, latex in mentions_in(text) if kind == "formula"] if "%" in text else []
    for line in (line.strip() for latex in formulas for line in latex.split("\n")):
        if line.strip("%"):
            text = text.replace(line, _LATEX_COMMENT.sub(r"\1", line))
    return text


def lesson_markdown(lesson: Lesson) -> str:
    written = {key: lesson.settings[key] for key in ("title", *BELOW_THE_TITLE, "notation") if key in lesson.settings}
    settings = {
        "title": escaped(lesson.title, False),
        "id": lesson.id,
        "summary": escaped(lesson.summary, False),
    } | written
    settings["macros"] = "".join(f"{each}\n" for each in lesson.context.macros)
    texts = list(map(page_markdown, lesson.pages))
    if lesson.handout:
        settings["macros"] = _LATEX_COMMENT.sub(r"\1", str(settings["macros"]))
        texts = list(map(_without_comments_in_formulas, texts))
    pages = "\n".join(texts)
    notes = (footnote_line(*each) for each in footnotes_for(pages, lesson.context.footnotes).items())
    return "\n".join([f"---\n{dump({key: value for key, value in settings.items() if value})}\n---\n", pages, *notes])
