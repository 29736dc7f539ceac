"""The Help menu."""

from functools import partial

from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.glossary import show_glossary
from pac_explorer.ui.dialogs.manual import show_manual
from pac_explorer.ui.dialogs.shortcuts import show_shortcuts
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.platform import in_own_words


def entries(parts: Parts) -> list[Entry]:
    window, session = parts.window, parts.session

    def search() -> None:
        from pac_explorer.ui.search import Search

        Search(session, parts.files, parts.actions.listed, parts.find_top_bar().search).open()

    def about() -> None:
        from importlib.metadata import version

        text = f"PAC Explorer {version('pac-explorer')}\n\nPAC learning that you can touch."
        asking.inform(window, "About", text)

    return [
        Command(
            "search",
            "S&earch…",
            search,
            "Ctrl+K",
            lambda: not parts.presenter.covers_window,
            short=in_own_words("Search   (Ctrl+K)"),
            tip="Find commands, classes, algorithms, analyses, terms, lessons and the manual.",
            anywhere=True,
        ),
        Command("manual", "&Manual", partial(show_manual, window, session), anywhere=True),
        Command("glossary", "&Glossary", partial(show_glossary, window, session), "Ctrl+Shift+K", anywhere=True),
        Command(
            "shortcuts",
            "&Shortcuts",
            lambda: show_shortcuts(window, parts.actions.listed),
            "F1 | Ctrl+/",
            anywhere=True,
        ),
        None,
        Command("about", "&About", about, anywhere=True),
    ]
