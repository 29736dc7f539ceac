"""Make the README's pictures from the real window. It needs a display."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from pac_explorer.figures.animation import gif
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.ui.application import prepare
from pac_explorer.ui.window import Window

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
CLICKS = [
    (0.35, 0.4, True),
    (0.62, 0.68, True),
    (0.15, 0.75, False),
    (0.85, 0.3, False),
    (0.7, 0.32, True),
    (0.5, 0.5, False),
]


def picture(window):
    QTest.qWait(150)
    while not window.session.jobs.idle:
        QTest.qWait(50)
    return window.grab().toImage()


def animation(window):
    canvas, actions = window.pictures.canvas, window.session.actions
    yield picture(window)
    for x, y, positive in CLICKS:
        at = canvas.mapFromScene(canvas.getViewBox().mapViewToScene(QPointF(x, y)))
        QTest.mouseClick(
            canvas.viewport(), Qt.MouseButton.LeftButton if positive else Qt.MouseButton.RightButton, pos=at
        )
        yield picture(window)
    yield from [picture(window)] * 2
    actions["draws"].trigger()
    window.session.show(panel="proof", chart="trials", trials=10_000)
    for _ in range(8):
        yield picture(window)
        actions["ten"].trigger()


def main():
    prepare()
    IMAGES.mkdir(exist_ok=True)
    window = Window()
    window.resize(1280, 770)
    window.show()
    smooth = Qt.TransformationMode.SmoothTransformation
    (IMAGES / "tour.gif").write_bytes(gif([frame.scaledToWidth(1024, smooth) for frame in animation(window)], 900))
    scene = setup_edits.for_trials(None, m=50).showing(panel="proof", chart="trials", trials=10_000)
    window.session.document.open_scenes(Scenes.of(scene))
    picture(window).save(str(IMAGES / "window.png"))
    window.shut()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAC_EXPLORER_HOME"] = home
        main()
