"""Make the manual's pictures from the real window. It needs a display."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from pac_explorer.figures.animation import gif
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.practice.record import Attempt
from pac_explorer.lessons.problems.catalog import Ticket
from pac_explorer.scene import starters
from pac_explorer.scene.history import Scenes
from pac_explorer.ui.application import prepare
from pac_explorer.ui.practice.keeper import PracticeKeeper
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


def picture(window, part=None):
    QTest.qWait(400)
    while not window.session.jobs.idle:
        QTest.qWait(50)
    return (part or window).grab().toImage()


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
    actions["random"].trigger()
    window.session.show(chart="trials", trials=10_000)
    for _ in range(8):
        yield picture(window)
        actions["ten"].trigger()


def practice_picture(window):
    window.session.actions["practice"].trigger()
    practising = PracticeKeeper.of(window.session.workspace).practising
    ticket = Ticket("shatter", 3, 7)
    practising.open(Attempt(ticket).answering(ticket.exercise.slips[0]))
    practising.check()
    practising.next_hint()
    return picture(window)


def main():
    prepare()
    IMAGES.mkdir(exist_ok=True)
    window = Window()
    window.resize(1280, 720)
    window.show()
    smooth = Qt.TransformationMode.SmoothTransformation
    (IMAGES / "tour.gif").write_bytes(gif([frame.scaledToWidth(1024, smooth) for frame in animation(window)], 900))
    document = window.session.document
    document.open_scenes(Scenes.of(starters.rectangles().showing(chart="sweep")))
    picture(window)
    picture(window).save(str(IMAGES / "explore.png"))
    practice_picture(window).save(str(IMAGES / "practice.png"))
    document.go_to(Place.LEARN)
    document.open_lesson(open_lesson(next(path for path in course() if path.stem.endswith("-pac"))))
    document.turn_to([page.title for page in document.lesson.pages].index("Proof: the union bound"))
    window.presenter.present(True, as_window=True)
    window.presenter.stage.resize(1280, 720)
    for _ in range(2):
        window.presenter.go(1)
    picture(window)  # the stage fades to a beat once it is worked out
    picture(window, window.presenter.stage).save(str(IMAGES / "stage.png"))
    window.shut()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAC_EXPLORER_HOME"] = home
        main()
