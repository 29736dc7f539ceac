"""Results as pictures: in a notebook, in a file, and in a window of their own. Qt is loaded only when one is made."""

import os
import pickle
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import Any

from pac_explorer.jobs import worker
from pac_explorer.jobs.copying import copied
from pac_explorer.jobs.learner_process import LearnerFile
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.own import FunctionLearner, OwnLearner
from pac_explorer.scene.scene import Scene
from pac_explorer.views.captions import CaptionedFigure

_SUFFIXES = (".pdf", ".svg", ".png")
_SHOWN_AT = 0.45  # of the image's pixels, so that it is sharp on a dense screen
_windows: list[subprocess.Popen[bytes]] = []


class Pictured(ABC):
    """A result that Jupyter draws, and that can be saved as a figure."""

    _scene: Scene

    @abstractmethod
    def _captioned(self) -> CaptionedFigure: ...

    def save(self, path: str | os.PathLike[str], size: tuple[int, int] | None = None) -> None:
        """Save the picture as a .pdf, .svg or .png. Without a size in pixels, it is cropped to its content."""
        from pac_explorer.files.atomic import write_whole

        suffix = Path(path).suffix.lower()
        if suffix not in _SUFFIXES:
            raise InputError(f"Cannot tell the format of {Path(path).name}: it must end in .pdf, .svg or .png.")
        write_whole(Path(path), _drawn(self._captioned(), size, suffix))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        try:
            captioned = self._captioned()
            image = _drawn(captioned, None, ".png")
        except InputError as error:
            return {"text/plain": f"{self!r}\nThere is no picture. {error}"}, {}
        width = round(_SHOWN_AT * int.from_bytes(image[16:20]))
        return {"image/png": image, "text/plain": repr(self)}, {
            "image/png": {"width": width, "alt": captioned.description}
        }


def _drawn(captioned: CaptionedFigure, size: tuple[int, int] | None, suffix: str) -> bytes:
    from pac_explorer.figures.system import require_qt

    require_qt(window=False)
    from pac_explorer.figures.export import start_without_display
    from pac_explorer.figures.page import as_bytes, parse_size
    from pac_explorer.figures.theme import Theme

    start_without_display()
    return as_bytes(captioned, Theme(), None if size is None else parse_size("x".join(map(str, size))), suffix)


def open_window(scene: Scene) -> None:
    """Opens the scene in a process of its own, since a window here would block the caller."""
    from pac_explorer.figures.system import require_qt

    require_qt(window=True)
    code = scene.spec.code and _for_another_process(scene.spec.code)
    _windows[:] = [each for each in _windows if each.poll() is None]
    with tempfile.TemporaryFile() as handed_over:
        pickle.dump((replace(scene, spec=replace(scene.spec, code=None)), code), handed_over)
        handed_over.seek(0)
        _windows.append(
            subprocess.Popen(
                worker.program("--shown"),
                stdin=handed_over,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | worker.variables(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        )


def _for_another_process(code: OwnLearner) -> OwnLearner:
    if not isinstance(code, FunctionLearner):
        return code
    try:
        pickled = copied(code.function)
    except Exception as error:
        raise InputError(f"Your learner uses something that cannot be copied to a window: {error}.") from None
    return LearnerFile(code.name, code.source, code.name, (os.getcwd(), *filter(None, sys.path)), pickled=pickled)
