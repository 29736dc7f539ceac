"""One start, in a process of its own: `python -m benchmarks.starting ours|bare`."""

import os
import sys
import time

from benchmarks.measure import peak_megabytes
from pac_explorer.scene import setup_edits


def main(which: str) -> None:
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QApplication

    class Watcher(QObject):
        seen = False

        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint and not self.seen:
                self.seen = True
                QTimer.singleShot(0, painted)
            return False

    def painted() -> None:
        print(time.time(), peak_megabytes(), flush=True)
        if which == "bare":
            os._exit(0)
        QTimer.singleShot(2_500, first_half_space)

    def first_half_space() -> None:
        from benchmarks.hands import Hands
        from pac_explorer.ui.window import Window

        hands = Hands(Window.open_windows[0])
        before = set(sys.modules)
        hands.session.edit(lambda scene: setup_edits.with_method(scene, "half-space"))
        slowest = max(hands.click(100 + 90 * i, 100 + 70 * (i % 3), i < 3) for i in range(6))
        print(peak_megabytes(), slowest, len(set(sys.modules) - before), flush=True)
        os._exit(0)

    application, watcher = QApplication([]), Watcher()
    if which == "bare":
        import pyqtgraph

        plot = pyqtgraph.PlotWidget()
        plot.resize(1280, 720)
        plot.viewport().installEventFilter(watcher)
        plot.show()
        application.exec()
    else:
        from pac_explorer.cli.main import main as start
        from pac_explorer.ui.window import Window

        QTimer.singleShot(0, lambda: Window.open_windows[0].pictures.canvas.viewport().installEventFilter(watcher))
        start([])


if __name__ == "__main__":
    main(sys.argv[1])
