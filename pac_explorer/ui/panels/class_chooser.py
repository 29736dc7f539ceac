"""The searchable list of hypothesis classes, each with a small picture and its VC dimension."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.model.classes.lookup import is_built
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import setup_edits
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.popup_list import PopupList, Row
from pac_explorer.ui.widgets.thumbnails import paint_thumbnail
from pac_explorer.views.class_list import ClassChoice, choice_of_text, class_choices, findable_choices
from pac_explorer.views.class_preview import typical_member
from pac_explorer.views.search import found


def open_class_chooser(session: Session, anchor: QWidget) -> PopupList:
    scenes = session.document.history.scenes
    candidates = findable_choices(scenes)

    building = [_building(session)] if session.scene.shows("class") else []

    def rows_for(typed: str) -> list[Row]:
        if typed.strip():
            best_of_each: dict[str, ClassChoice] = {}
            for choice in found(typed, candidates):
                best_of_each.setdefault(choice.concept_class.id, choice)
            rows = [_row(session, choice) for choice in best_of_each.values()]
            return [*_as_typed(session, typed), *rows, *building]
        rows, heading = [*building], ""
        for choice in class_choices(scenes):
            if choice.heading != heading:
                heading = choice.heading
                rows.append(Row(heading))
            rows.append(_row(session, choice))
        return rows

    return PopupList(session, anchor, rows_for, 520, "Search for a class or an algorithm")


def _building(session: Session) -> Row:
    spec = session.scene.spec
    title = (
        f"Change “{spec.concept_class.name}”, or build another…"
        if spec.concept_class.is_built
        else "Build your own class…"
    )
    about = "Unions, intersections, complements, new features, or a list or table of hypotheses"
    return Row(title, about, choose=session.actions["build-class"].trigger)


def _as_typed(session: Session, typed: str) -> list[Row]:
    """Whoever knows the syntax can type a class here."""
    if not (is_built(typed) and typed.count("(") == typed.count(")") > 0 and session.scene.shows("class")):
        return []
    try:
        return [_row(session, choice_of_text(typed, session.document.history.scenes))]
    except InputError as slip:
        return [Row("That class cannot be used", str(slip))]


def choose(session: Session, choice: ClassChoice, replacing: str = "") -> None:
    """`replacing` is the text of a class of the user's own that this one is a new version of."""
    made = setup_edits.without_own_class(choice.made(), replacing)
    with session.document.at_once():
        session.document.history.switch(choice.scene.domain)
        session.edit(lambda _: made, notice=setup_edits.target_notice(choice.scene, made))


def _row(session: Session, choice: ClassChoice) -> Row:
    concept_class = choice.concept_class
    return Row(
        concept_class.name,
        choice.about,
        choice.dimension,
        partial(choose, session, choice),
        partial(_paint_member, concept_class, choice.scene.bits),
        current=concept_class.id == session.scene.spec.class_id,
    )


def _paint_member(concept_class: ConceptClass, bits: bool, ink: Ink, rect: QRectF) -> None:
    paint_thumbnail(typical_member(concept_class, bits), ink, rect)
