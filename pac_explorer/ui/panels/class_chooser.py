"""The searchable list of hypothesis classes, each with a small picture and its VC dimension."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.ink import HAIRLINE, PAPER, Ink
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.popup_list import PopupList, Row
from pac_explorer.views.class_list import ClassChoice, class_choices, findable_choices, small_picture
from pac_explorer.views.search import found


def open_class_chooser(session: Session, anchor: QWidget) -> PopupList:
    scenes = session.document.history.scenes
    candidates = findable_choices(scenes)

    def rows_for(typed: str) -> list[Row]:
        if typed.strip():
            best_of_each: dict[str, ClassChoice] = {}
            for choice in found(typed, candidates):
                best_of_each.setdefault(choice.concept_class.id, choice)
            return [_row(session, choice) for choice in best_of_each.values()]
        rows, heading = [], ""
        for choice in class_choices(scenes):
            if choice.heading != heading:
                heading = choice.heading
                rows.append(Row(heading))
            rows.append(_row(session, choice))
        return rows

    return PopupList(session, anchor, rows_for, 520, "Search for a class or an algorithm")


def choose(session: Session, choice: ClassChoice) -> None:
    with session.document.at_once():
        session.document.history.switch(choice.scene.domain)
        session.edit(lambda _: choice.made())


def _row(session: Session, choice: ClassChoice) -> Row:
    concept_class = choice.concept_class
    return Row(
        concept_class.name,
        choice.about,
        choice.dimension,
        partial(choose, session, choice),
        partial(_paint_member, concept_class.id, choice.scene.bits),
        current=concept_class.id == session.scene.spec.class_id,
    )


def _paint_member(class_id: str, bits: bool, ink: Ink, rect: QRectF) -> None:
    plus = small_picture(class_id, bits)
    height, width = plus.shape
    pixels = np.where(plus, ink.theme.colour("green", 0.5).rgba(), 0).astype(np.uint32)
    image = QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32).copy()
    ink.box(rect, PAPER)
    ink.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not bits)
    if height == 1:
        ink.line(rect.left(), rect.center().y(), rect.right(), rect.center().y(), HAIRLINE)
    inset = 0.35 * rect.height() if height == 1 else 0
    ink.painter.drawImage(rect.adjusted(0, inset, 0, -inset), image)
    for share in (0.25, 0.5, 0.75) if bits else ():
        x, y = rect.left() + share * rect.width(), rect.top() + share * rect.height()
        ink.line(x, rect.top(), x, rect.bottom(), HAIRLINE)
        ink.line(rect.left(), y, rect.right(), y, HAIRLINE)
    ink.box(rect.adjusted(0.5, 0.5, -0.5, -0.5), HAIRLINE)
