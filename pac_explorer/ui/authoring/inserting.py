"""The Insert menu, with which a lesson can be written without knowing its syntax."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from pac_explorer.files import authoring
from pac_explorer.files.atomic import read_whole
from pac_explorer.files.markdown import edits, images
from pac_explorer.files.markdown.reading import free_id, scene_block_of
from pac_explorer.files.markdown.scene_block import scene_text
from pac_explorer.files.markdown.writing import id_text
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.problems.catalog import kinds_in
from pac_explorer.lessons.problems.exercise import TOPICS
from pac_explorer.markup.outline import NUMBERED, Division, Prose, divisions
from pac_explorer.markup.writing import as_markdown
from pac_explorer.scene.history import Scenes
from pac_explorer.ui.authoring import templates
from pac_explorer.ui.authoring.source import SourceView
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import new_menu, submenu
from pac_explorer.ui.widgets.basics import literal, named
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.live.included import built_in_proof
from pac_explorer.views.live.lights import IN_THE_PICTURE
from pac_explorer.views.proofs import proofs_for
from pac_explorer.views.symbols import PRESET_NAMES
from pac_explorer.views.text import words_of

_MOST_LISTED = 40


class InsertButton(QPushButton):
    """A block goes after the one that the cursor is in, and a hint or a step inside it."""

    def __init__(self, session: Session, source: SourceView, files: FileCommands) -> None:
        super().__init__("Insert ▾", autoDefault=False)
        named(
            self,
            "Insert",
            "Insert a block or a live number. Then type over the words in angle brackets; Tab goes to the next.",
        )
        self._session, self._document, self._source, self._files = session, session.document, source, files
        self.clicked.connect(lambda: self.entries().popup(self.mapToGlobal(self.rect().bottomLeft())))

    @property
    def _lesson(self) -> Lesson:
        assert self._document.lesson
        return self._document.lesson

    @property
    def _page(self) -> Page:
        return self._lesson.pages[self._document.index]

    def entries(self) -> QMenu:
        self._session.commanded.emit()
        menu, page = new_menu(self.window()), self._page
        self._scenes(submenu(menu, "Scene"))
        self._questions(submenu(menu, "Question"))
        statements = submenu(menu, "Definition or theorem")
        for kind in templates.STATEMENTS:
            _add(statements, kind.capitalize(), partial(self._statement, kind))
        self._proofs(submenu(menu, "Proof"))
        self._live_numbers(submenu(menu, "Live number"))
        self._references(submenu(menu, "Reference"))
        menu.addSeparator()
        for name, text in templates.TEXT.items():
            _add(menu, name, partial(self._block, text))
        for name, text in templates.IN_A_LINE.items():
            _add(menu, name, partial(self._in_the_line, text))
        _add(menu, "Image…", self._image)
        menu.addSeparator()
        tasks = submenu(menu, "Homework task")
        for name, (settings, conditions) in templates.TASKS.items():
            suits = page.has_scene or name in templates.TASKS_WITHOUT_A_SCENE
            _add(tasks, name, partial(self._block, templates.task(settings, conditions)), suits and not page.task)
        self._problems(submenu(menu, "Generated problem"))
        notations = submenu(menu, "Notation of the lesson")
        for preset, name in PRESET_NAMES.items():
            _add(notations, name, partial(self._notation, preset))
        return menu

    def _problems(self, menu: QMenu) -> None:
        """A problem brings its own scene and question."""
        page = self._page
        is_free = not (page.task or page.question or page.has_scene)
        for topic, name in TOPICS.items():
            kinds = submenu(menu, name)
            for kind in kinds_in(topic):
                _add(kinds, kind.name, partial(self._block, templates.problem(kind.id)), is_free)

    def _end_of_block(self) -> int:
        """The last line of what the cursor is in. From the heading, that is the end of the page's scene."""
        page, line = self._page, max(self._source.line, self._page.lines[0])
        lines = self._lesson.source.split("\n")
        block = scene_block_of(page.parts[:1])
        line = max(line, block.end) if block else line
        for part in page.parts:
            if isinstance(part, Prose) and part.line <= line <= part.line + part.text.count("\n"):
                while lines[line - 1].strip() and line < part.line + part.text.count("\n"):
                    line += 1
            elif part.line <= line <= getattr(part, "end", 0):
                line = getattr(part, "end")  # noqa: B009
        return line

    def _block(self, text: str) -> None:
        self._source.insert(text, self._end_of_block())

    def _in_the_line(self, text: str) -> None:
        """Not in the middle of a heading or of settings, where it would mean nothing."""
        line, page = self._source.line, self._page
        block = scene_block_of(page.parts)
        if line <= page.lines[0] or (block and block.line <= line <= block.end):
            self._block(text)
        else:
            self._source.insert(text)

    def _inside(self, outer: Division, text: str) -> None:
        later = [part for part in outer.parts if isinstance(part, Division) and part.kind == "solution"]
        self._source.insert(text, (later[0].line if later else outer.end) - 1)

    def _scenes(self, menu: QMenu) -> None:
        scenes = {}
        earlier = [page for page in self._lesson.pages[: self._document.index] if page.has_scene]
        if earlier:
            scenes[f"As on “{earlier[-1].title[:40]}”"] = f"from: {id_text(earlier[-1].id)}"
        scenes |= templates.SCENES
        is_free = scene_block_of(self._page.parts) is None
        for name, text in scenes.items():
            _add(menu, name, partial(self._scene, text), is_free)
        explored = Scenes.of(self._document.scratch.scenes.unveiled().scene.without_aside())
        _add(menu, "The scene of Explore", lambda: self._scene(scene_text(explored)), is_free)

    def _scene(self, text: str) -> None:
        self._source.insert(f"```scene\n{text}\n```", self._page.lines[0])

    def _questions(self, menu: QMenu) -> None:
        page, asked = self._page, divisions(self._page.parts, "question")
        for name, text in templates.QUESTIONS.items():
            needs_the_plane = name.endswith("to draw")
            suits = (
                page.has_scene and page.scene.planar
                if needs_the_plane
                else page.has_scene or not name.endswith("to pick")
            )
            _add(menu, name, partial(self._block, text), suits and not asked)
        menu.addSeparator()
        _add(menu, "A hint for the question", lambda: self._inside(asked[0], templates.HINT), bool(asked))
        _add(
            menu,
            "Feedback on a wrong number",
            lambda: self._inside(asked[0], templates.FEEDBACK),
            page.ask.kind == "number",
        )

    def _statement(self, kind: str) -> None:
        label_id = free_id(kind, self._lesson.context.labels)
        self._block(f"::: {{.{kind} #{label_id}}}\n{templates.STATEMENTS[kind]}\n:::")

    def _proofs(self, menu: QMenu) -> None:
        page, proofs = self._page, divisions(self._page.parts, "proof")
        _add(menu, "A proof in steps", partial(self._block, templates.PROOF))
        _add(menu, "One more step", lambda: self._inside(proofs[-1], templates.STEP), bool(proofs))
        lit = submenu(menu, "A step with a highlight")
        for light in IN_THE_PICTURE:
            text = templates.STEP.replace("::: step", f"::: {{.step light={light}}}")
            _add(lit, light.replace("-", " ").capitalize(), partial(self._step, text), bool(proofs) and page.has_scene)
        for proof in proofs_for(page.scene) if page.has_scene else ():
            ways = submenu(menu, literal(proof.title))
            _add(ways, "Include it as it is", partial(self._block, f"::: {{.include proof={proof.id}}}\n:::"))
            _add(ways, "Copy its text, to change it", partial(self._block, as_markdown(built_in_proof(proof.id).parts)))

    def _step(self, text: str) -> None:
        self._inside(divisions(self._page.parts, "proof")[-1], text)

    def _live_numbers(self, menu: QMenu) -> None:
        has_scene = self._page.has_scene
        for fact in FACTS.values():
            if fact.is_number and fact.id not in ("draws", "rounds"):
                name = fact.askable.name if fact.askable else fact.label
                _add(
                    menu,
                    f"{name[0].upper() * (len(name) > 1) or name[0]}{name[1:]}",
                    partial(self._in_the_line, f"@{fact.id}"),
                    has_scene,
                )
        _add(menu, "A formula of them", partial(self._in_the_line, "@{ceil(ln(1/@delta)/@epsilon)}"), has_scene)

    def _references(self, menu: QMenu) -> None:
        labels = [(key, each) for key, each in self._lesson.context.labels.items() if not each.lesson]
        numbered = [(key, each) for key, each in labels if each.kind in NUMBERED][:_MOST_LISTED]
        again, pages = submenu(menu, "State again"), submenu(menu, "To a page")
        again.setEnabled(bool(numbered))
        for key, each in numbered:
            name = f"{each.kind.capitalize()} {each.number}"
            _add(menu, f"To {name}", partial(self._in_the_line, f"[](#{key})"))
            _add(again, name, partial(self._block, f"::: {{.restate ref={key}}}\n:::"))
        for key, each in [pair for pair in labels if pair[1].kind == "page"][:_MOST_LISTED]:
            _add(pages, words_of(each.name), partial(self._in_the_line, f"[](#{id_text(key)})"))

    def _image(self) -> None:
        folder = self._lesson.origin.folder
        name, _ = QFileDialog.getOpenFileName(
            self, "Image", str(folder or self._files.folder), "Images (*.png *.jpg *.jpeg *.svg)"
        )
        if not name:
            return
        path = Path(name)
        with asking.refusals_shown(self.window()):
            source = path.relative_to(folder).as_posix() if folder and path.is_relative_to(folder) else path.name
            source = authoring.add_image(self._document, source, bytes(read_whole(path, images.MOST_BYTES)))
            self._block(f"![⟨What the image shows⟩]({quote(source)})")

    def _notation(self, preset: str) -> None:
        self._document.revise(
            edits.with_source(self._lesson, edits.with_setting(self._lesson.source, "notation", preset))
        )


def _add(menu: QMenu, name: str, run: Callable[[], object], enabled: bool = True) -> None:
    menu.addAction(literal(name), run).setEnabled(enabled)
