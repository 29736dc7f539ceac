"""One start, in a process of its own: `python -m benchmarks.starting ours|bare`.

Nothing is imported before the start that is measured would import it.
"""

import os
import runpy
import sys
import time
from collections.abc import Callable
from typing import Any


def when_painted(viewport: Any, then: Callable[[], object]) -> None:
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Watcher(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint:
                watched.removeEventFilter(self)
                QTimer.singleShot(0, report)
            return False

    def report() -> None:
        now = time.time()
        from benchmarks.measure import peak_megabytes

        print(now, peak_megabytes(), flush=True)
        then()

    viewport.installEventFilter(Watcher(viewport))


def bare() -> None:
    import pyqtgraph

    application, plot = pyqtgraph.mkQApp(), pyqtgraph.PlotWidget()
    plot.resize(1280, 720)
    when_painted(plot.viewport(), lambda: os._exit(0))
    plot.show()
    application.exec()


def ours() -> None:
    """The program's own entry. Its window is found at the one moment when it switches the garbage collector on."""
    import gc

    def watch() -> None:
        from PySide6.QtCore import QTimer

        from pac_explorer.ui.window import Window

        gc.enable = enable
        enable()
        viewport = Window.open_windows[0].pictures.canvas.viewport()
        when_painted(viewport, lambda: QTimer.singleShot(2_500, first_half_space))

    enable, gc.enable = gc.enable, watch
    del sys.argv[1:]
    runpy.run_module("pac_explorer", run_name="__main__")


def first_half_space() -> None:
    from benchmarks.hands import Hands
    from benchmarks.measure import peak_megabytes
    from pac_explorer.scene import setup_edits
    from pac_explorer.ui.window import Window

    hands = Hands(Window.open_windows[0])
    before = set(sys.modules)
    hands.session.edit(lambda scene: setup_edits.with_spec(scene, "half-space"))
    slowest = max(hands.click(100 + 90 * i, 100 + 70 * (i % 3), i < 3) for i in range(6))
    print(peak_megabytes(), slowest, len(set(sys.modules) - before), flush=True)
    os._exit(0)


if __name__ == "__main__":
    {"ours": ours, "bare": bare}[sys.argv[1]]()
