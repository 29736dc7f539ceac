"""Examples from outside: a data file that is opened, or text that is pasted."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from pac_explorer.files import pasting
from pac_explorer.files.importing import scene_for
from pac_explorer.files.tables import Dataset
from pac_explorer.lessons.document import name_of
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.plane_window import with_points_in_view
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.sources import DRAWN_AT_RANDOM
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.importing import ImportDialog
from pac_explorer.ui.session import Session


def open_data(window: QWidget, session: Session, path: Path, preview: bool, may_replace: Callable[[], bool]) -> bool:
    """False if the preview was cancelled."""
    dataset = _read(window, session, path, preview)
    if dataset and may_replace():
        session.document.open_scenes(Scenes.of(scene_for(dataset.sample, session.scene.spec)), name=name_of(path))
        session.tell(" ".join(dataset.notices[:4]))
    return dataset is not None


def paste(window: QWidget, session: Session, corner: tuple[int, int] | None, text: str | None) -> None:
    """Over the cells from `corner` on, or as more examples; anything else goes through the preview."""
    pasted = QGuiApplication.clipboard().text() if text is None else text
    if not pasted.strip():
        session.complain("The clipboard holds no text.")
        return
    try:
        _paste(window, session, corner, pasted)
    except InputError as error:
        session.complain(str(error))


def _paste(window: QWidget, session: Session, corner: tuple[int, int] | None, text: str) -> None:
    scene = session.scene
    if scene.draws_on:
        raise InputError(DRAWN_AT_RANDOM)
    changed = pasting.pasted_over(scene, text, *corner) if corner else None
    if changed is None:
        changed = pasting.pasted_below(scene, text)
    notices: tuple[str, ...] = ()
    if changed is None:
        dataset = _read(window, session, text)
        if dataset is None:
            return
        changed, notices = _with_dataset(scene, dataset)
    shown = with_points_in_view(changed)
    session.edit(lambda _: shown, notice=" ".join(notices))


def _with_dataset(scene: Scene, dataset: Dataset) -> tuple[Scene, tuple[str, ...]]:
    """The scene with these examples added, or else a new one of them alone; and what to tell the user."""
    notices = dataset.notices[:3]
    longer = pasting.appended(scene, dataset.sample)
    if longer is not None:
        return longer, notices
    new = scene_for(dataset.sample, scene.spec)
    if new.domain == scene.domain and scene.examples.m:
        notices += ("These have other variables, so they replace the old examples. Undo brings those back.",)
    return new, notices


def _read(window: QWidget, session: Session, content: Path | str, preview: bool = True) -> Dataset | None:
    """Reads through the import dialog. Without `preview`, that is shown only if it has something to say.

    The dataset keeps only the notices that the user has not seen there.
    """
    dialog = ImportDialog(window, session, content, only_in_doubt=not preview)
    if dialog.result() == QDialog.DialogCode.Accepted:
        dialog.deleteLater()
        return dialog.dataset
    return replace(dialog.dataset, notices=()) if asking.run_dialog(dialog) and dialog.dataset else None
