"""The canvas under the hand: its selection, pointer and handles, and the edits that keep the view still."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pac_explorer.figures import glyphs
from pac_explorer.figures.ink import BODY, SMALL, Ink, font_of
from pac_explorer.figures.theme import LOOKS, Look
from pac_explorer.files.clipboard import range_text
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.intervals import to_drag_on_the_line
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.scene import example_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.canvas.surface import Surface
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import PLACING, tools_for
from pac_explorer.views.actions import Edit
from pac_explorer.views.number_line import HANDLE_HEIGHT, at_height, places_of

REACH = 9  # pixels
BRUSHES = {"spray": 28, "erase": 16}
_HANDLE = Look("ink", 1.2, glyph="square", radius=3.5)


class EditingSurface(Surface):
    """The canvas with a selection, a pointer and handles, and with edits that keep the view still."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.selection = no_rows()
        self.band: Array | None = None
        self.pointer: Array | None = None
        self.by_keys = False  # the pointer is the keyboard's cursor
        self._editing = False

    @property
    def sample(self) -> Sample:
        return self.session.run.sample

    @property
    def shape(self) -> Concept | None:
        """The concept whose handles are on show."""
        run = self.session.run
        asks_in_a_sample = self.session.tool == "ask" and run.scene.draws_on
        if not (self.session.tool in (*PLACING, "target", "guess") or asks_in_a_sample):
            return None
        if run.scene.pointing and run.scene.asking:
            return run.scene.asking.shape
        shape = None
        if run.scene.playing:
            shape = run.scene.guess
        elif "target" in tools_for(run):
            shape = run.target
        if shape is None or run.scene.planar:
            return shape
        return to_drag_on_the_line(shape) or NEVER

    @property
    def places(self) -> Array:
        return places_of(self.sample)

    @property
    def handles(self) -> Array:
        if self.shape is None:
            return np.zeros((0, 2))
        window, n = self.window_box, self.sample.n
        return at_height(self.shape.handles(Extent(window.low[:n], window.high[:n])), HANDLE_HEIGHT)

    def values(self, points: Array) -> Array:
        """The values of the variables at these places of the picture."""
        values, numbered = points[..., : self.sample.n], self.session.scene.numbered
        return np.clip(np.round(values), 1, numbered) if numbered else values

    def edit(self, change: Edit, gesture: object = None) -> bool:
        """The view stays where it is, whatever the edit does to the examples."""
        window = self.window_box

        def steady(scene: Scene) -> Scene:
            changed = change(scene)
            return changed if changed is scene else changed.showing(window=window)

        self._editing = True
        try:
            return self.session.edit(steady, gesture)
        finally:
            self._editing = False

    def within(self, pixel: Array, reach: float) -> Array:
        X = self.places
        spot = self.mapping.data(pixel)
        unit = self.mapping.unit
        rows = np.flatnonzero(np.abs(X[:, 0] - spot[0]) <= reach * unit[0])
        distances = np.hypot(*((X[rows] - spot) / unit).T)
        return rows.take(np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= reach)])

    def nearest(self, pixel: Array, reach: float) -> Array:
        """The row of the nearest example within reach, as an array of one row or none."""
        return self.within(pixel, reach * self.session.theme.marks)[:1]

    def handle_at(self, pixel: Array) -> int | None:
        distances = np.hypot(*(self.mapping.pixels(self.handles) - pixel).T)
        if len(distances) and distances.min() <= REACH * self.session.theme.marks:
            return int(distances.argmin())
        return None

    def select(self, rows: Array) -> None:
        if len(rows) or len(self.selection) or self.band is not None:
            self.viewport().update()
        self.selection = rows

    @property
    def chosen(self) -> Array:
        """The selection, or else the point under the pointer."""
        if len(self.selection) or self.pointer is None:
            return self.selection
        return self.nearest(self.pointer, REACH)

    def select_all(self) -> None:
        self.select(np.arange(self.sample.m))

    def flip(self) -> None:
        self._change_chosen(partial(example_edits.flip, rows=self.chosen))

    def delete(self) -> None:
        self._change_chosen(partial(example_edits.remove, rows=self.chosen))
        self.select(no_rows())

    def _change_chosen(self, change: Edit) -> None:
        if len(self.chosen):
            self.edit(change)
        else:
            self.session.tell("Point at an example, or select some, first.")

    def copied(self) -> str:
        return range_text(
            self.sample, self.selection if len(self.selection) else range(self.sample.m), range(self.sample.n + 1)
        )

    def _invitation(self) -> tuple[str, ...]:
        """What an empty picture says: a heading, and some lines below it."""
        run, tool = self.session.run, self.session.tool
        if tool in PLACING:
            sign, other = ("+", "−") if tool == "place" else ("−", "+")
            return f"Click to add a {sign} example", f"A right-click adds a {other}.", "The learner answers at once."
        if tool == "ask" and run.offers_examples and run.scene.takes_edits and run.probe is None:
            return "Click to offer an example", "The learner predicts its label.", "Then you give the true one."
        return ()

    def _paint_invitation(self, ink: Ink) -> None:
        px, centre = ink.theme.px, self.mapping.rect.center()
        top = centre.y() - px(94 if self.sample.n == 1 else 24)  # clear of the number line
        for place, line in enumerate(self._invitation()):
            face = font_of(ink.theme, BODY) if place else font_of(ink.theme, 17, True)
            ink.text(centre.x(), top + px(22 * place + 6 * bool(place)), line, face, "muted" if place else "ink", 0.5)

    def paint_over(self, ink: Ink) -> None:
        mapping, session, px = self.mapping, self.session, ink.theme.px
        if not self.sample.m:
            self._paint_invitation(ink)
        always_has_handles = session.tool in ("target", "guess") and not ink.theme.stage
        if self.shape is not None and (self.pointer is not None or always_has_handles):
            glyphs.marks(ink, mapping, self.handles, _HANDLE)
        glyphs.marks(ink, mapping, self.places[self.selection], LOOKS["selected"])
        if self.band is not None:
            ink.box(QRectF(*(QPointF(x, y) for x, y in self.band)).normalized(), Look("blue", 1, 0.08))
        if self.pointer is None:
            return
        x, y = self.pointer
        radius = BRUSHES.get(session.tool)
        if radius:
            ink.box(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), Look("muted", 1), radius)
        if self.by_keys and not len(self.selection):
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                ink.line(x + px(9) * dx, y + px(9) * dy, x + px(18) * dx, y + px(18) * dy, Look("ink", 1.5))
            spot = ", ".join(map(TEXT.number, self.values(self.tidy(mapping.data(self.pointer), snap=False))))
            ink.text(x + px(12), y + px(18), spot, font_of(ink.theme, SMALL), "muted")
