"""The glossary's pages as one text, to read without leaving the scene."""

from PySide6.QtWidgets import QWidget

from pac_explorer.files.lesson_file import course, open_lesson
from pac_explorer.ui.dialogs.asking import Dialog, main_button, run
from pac_explorer.ui.screens import room_for
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, named, scrolling
from pac_explorer.ui.widgets.markdown import MarkdownView


def show_glossary(parent: QWidget, session: Session) -> None:
    glossary = open_lesson(next(path for path in course() if "glossary" in path.name))
    dialog, view = Dialog(parent, glossary.title), MarkdownView(session)
    width = min(session.theme.px(560), room_for(dialog).width())
    view.write("\n\n".join(f"**{page.title.upper()}**\n\n{page.text}" for page in glossary.pages), width - 60)
    text = named(scrolling(column(view, None)), glossary.title)
    dialog.fill(text, buttons=[main_button("Close", dialog.accept)], width=width, height=620)
    run(dialog)
