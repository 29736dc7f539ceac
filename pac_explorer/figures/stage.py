"""One beat laid out on a screen of any size. The projector and the slides both show this drawing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from PySide6.QtCore import QRectF

from pac_explorer.figures.ink import PAPER, SMALL, Ink, font_of
from pac_explorer.figures.paint import least_height, paint_figure, still_layout
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.prose import STYLES, paint_prose, prose_height
from pac_explorer.figures.theme import CARDS, Look, Theme
from pac_explorer.markup.blocks import Text, reads_right_to_left
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.graphics import ExampleTable, Plane, Plot
from pac_explorer.views.slide import Slide
from pac_explorer.views.text import Paragraph

T = TypeVar("T")
LEAST_TEXT = 1 / 30  # of the screen's height: what can be read from 15 metres
_LEAST_FOCUS = 0.34  # of its area
_MARGIN, _TITLE, _FOOTER, _GAP, _PADDING, _CHIP_PADDING, _NUMBER = 18, 42, 22, 7, 7, 6, 42
_SHRINKING = 0.94
_LEAST_SCALE = SMALL / STYLES["markdown"].size  # at which a lesson's words are just large enough
_NUMBER_GAP = 18
_MOST_DOTS = 14
_DIAGRAM_ROW = 31


def stage_theme(name: str, width: float, height: float) -> Theme:
    """Its smallest type is just large enough. A screen narrower than 4:3 counts as lower than it is."""
    return Theme(name, max(4, math.ceil(LEAST_TEXT * min(height, 0.8 * width) - 1e-9)) / SMALL, stage=True)


@dataclass(frozen=True)
class SlideLayout:
    """Where the parts of a slide go on one screen, with the version of its text and the size of type that fit."""

    screen: QRectF
    theme: Theme
    figure: QRectF
    text: QRectF
    numbers: QRectF
    slide_text: SlideText
    text_theme: Theme


def lay_out(slide: Slide, width: float, height: float, theme: Theme) -> SlideLayout:
    """Of the arrangements and texts that lose least, the first that fits. Text shrinks only if none does."""
    screen, theme = QRectF(0, 0, width, height), replace(theme, labels=slide.labels)
    ranked = []
    for place in _arrangements(slide, screen, theme):
        hidden, cramped = _shortfall(slide, place[0], theme)
        ranked += [((hidden, _cuts_a_formula(each), cramped), place, each) for each in slide.slide_texts]
    ranked.sort(key=lambda choice: choice[0])
    for scale in _scales(slide):
        text_theme = replace(theme, scale=theme.scale * scale)
        for _, (figure, text, numbers), slide_text in _tried(ranked, slide, scale):
            # Room is kept for the later steps of the slide, so that nothing moves when they come.
            later = [*slide.script.fullest, *slide_text[len(slide.script.cards) :]] if slide.script.fullest else []
            spare = text.height() - max(_text_height(each, text.width(), text_theme) for each in (slide_text, later))
            if spare >= 0:
                text = text.adjusted(0, _drop(slide, figure, text, spare), 0, 0)
                return SlideLayout(screen, theme, figure, text, numbers, slide_text, text_theme)
    return SlideLayout(screen, theme, *ranked[0][1], slide.slide_texts[-1], text_theme)


def _scales(slide: Slide) -> list[float]:
    """The sizes of type to try. Words that have the slide to themselves may grow."""
    shrinking = [_LEAST_SCALE * _SHRINKING**step for step in range(1, 19)]
    growing = [1.25, 1.12] if slide.figure is None else []
    return [*growing, 1.0, 0.91, _LEAST_SCALE, *shrinking]


def _tried(ranked: list[T], slide: Slide, scale: float) -> list[T]:
    """A lesson's words stay legible at a smaller size, so a text gives up a part only when that size is reached."""
    only_words = all(each.blocks for card in slide.slide_texts[0] for each in card.paragraphs)
    return ranked[:1] if only_words and scale > _LEAST_SCALE else ranked


def _drop(slide: Slide, figure: QRectF, text: QRectF, spare: float) -> float:
    """A lesson's words stand near the middle of their room. Steps and proofs, which grow, begin at the top."""
    is_beside = slide.figure is None or text.top() == figure.top()
    return 0.4 * spare if is_beside and slide.script.cards and slide.progress is None else 0.0


def _cuts_a_formula(slide_text: SlideText) -> bool:
    return any(each.leaves_out_parts for card in slide_text for each in card.paragraphs)


def _arrangements(slide: Slide, screen: QRectF, theme: Theme) -> Iterator[tuple[QRectF, QRectF, QRectF]]:
    """Places for the figure, the text and the numbers."""
    px, least = theme.px, _LEAST_FOCUS * screen.width() * screen.height()
    body = screen.adjusted(
        px(_MARGIN), px(_TITLE), -px(_MARGIN), -px(_FOOTER if slide.footnote or slide.script.footer[1] else 12)
    )

    def beside(width: float) -> tuple[QRectF, QRectF, QRectF]:
        side = body.adjusted(width + px(14) if width else 0, 0, 0, 0)
        tall = px(_NUMBER) * len(_number_lines(slide.numbers, side.width(), theme))
        figure = QRectF(body.left(), body.top(), width, body.height())
        return figure, side.adjusted(0, 0, 0, -tall), side.adjusted(0, side.height() - tall, 0, 0)

    def below(share: float) -> tuple[QRectF, QRectF, QRectF]:
        figure = QRectF(body.left(), body.top(), body.width(), max(share * body.height(), least / body.width()))
        rest = body.adjusted(0, figure.height() + px(6), 0, 0)
        wide = min(sum(_number_width(*each, theme) for each in slide.numbers), 0.4 * rest.width())
        return (
            figure,
            rest.adjusted(0, 0, -wide - px(14 if wide else 0), 0),
            rest.adjusted(rest.width() - wide, 0, 0, 0),
        )

    narrowest = max(least / body.height(), min(body.height(), 0.5 * body.width()))
    if slide.figure is None:
        figure, text, numbers = beside(0)
        yield figure, text.adjusted(px(24), 0, -px(24), 0), numbers
    elif not slide.numbers and not any(any(card.paragraphs for card in each) for each in slide.slide_texts):
        yield body, QRectF(body.bottomLeft(), body.bottomRight()), QRectF()
    elif isinstance(slide.figure, Plane) and not slide.figure.is_line:
        yield beside(max(narrowest, math.sqrt(least) + px(12)))  # the square itself is to be that large
        yield beside(least / body.height())  # on a screen of 4:3, before the words become too small
    else:
        widths = [narrowest, max(narrowest, min(0.62 * body.width(), body.width() - px(175)))]
        has_named_nodes = isinstance(slide.figure, Plot) and slide.figure.diagram
        can_be_narrow = (_argues(slide) and not has_named_nodes) or isinstance(slide.figure, ExampleTable)
        yield from map(beside, widths if can_be_narrow else widths[::-1])
        yield from map(below, (0.72, 0.62, 0.5))
        if isinstance(slide.figure, ExampleTable):
            yield below(0)  # as low as a figure may be: a long table had better lose a row than its columns


def _argues(slide: Slide) -> bool:
    """Whether the slide has a proof or code, which needs a wide column more than the figure does."""
    return any(
        each.kind in ("lit", "failed") or card.role == "proof" or bool(slide.script.fullest)
        for card in slide.slide_texts[0]
        for each in card.paragraphs
    )


def _shortfall(slide: Slide, rect: QRectF, theme: Theme) -> tuple[tuple[int, ...], tuple[bool, ...]]:
    """What of the figure would be out of sight here, and what would be cramped. The worst comes first."""
    if not isinstance(slide.figure, ExampleTable):
        return (least_height(slide.figure, rect.width(), theme) > rect.height(),), ()
    table = still_layout(slide.figure, rect, theme)
    hidden = table.n - len(table.columns), table.m - len(table.rows) if table.m <= 10 else 0
    return hidden, (table.upright, table.tight and not _argues(slide))


def _number_width(name: str, value: str, theme: Theme) -> float:
    return max(font_of(theme, SMALL).width(name), font_of(theme, 20, True).width(value)) + theme.px(_NUMBER_GAP)


def _number_lines(numbers: Sequence[tuple[str, str]], width: float, theme: Theme) -> list[list[tuple[str, str]]]:
    lines: list[list[tuple[str, str]]] = []
    for number in numbers:
        if lines and sum(_number_width(*each, theme) for each in (*lines[-1], number)) - theme.px(_NUMBER_GAP) <= width:
            lines[-1].append(number)
        else:
            lines.append([number])
    return lines


def _words_of(action: ActionSpec, card: Card) -> Paragraph:
    """The options of a question are a lesson's words, and shrink no further than the others."""
    if action.blocks or card.role == "question":
        return Paragraph(action.text, "markdown", blocks=action.blocks or (Text((action.text,)),))
    return Paragraph(action.text, "body")


def _chips(card: Card, width: float, theme: Theme) -> list[QRectF]:
    """The places of a card's buttons, side by side. One that is wider than the column wraps."""
    px = theme.px
    chips: list[QRectF] = []
    font = font_of(theme, STYLES["markdown"].size) if card.role == "question" else font_of(theme)
    in_one_line = sum(font.width(each.text) + px(2 * _CHIP_PADDING + 5) for each in card.actions)
    is_a_list = card.role == "question" and (in_one_line > width or any(each.blocks for each in card.actions))
    for action in card.actions:
        wide = min(width, font.width(action.text) + 2 * px(_CHIP_PADDING) + 2)
        if is_a_list:
            wide = width
        chip = QRectF(
            0, px(4), wide, prose_height([_words_of(action, card)], wide - 2 * px(_CHIP_PADDING), theme) + px(3)
        )
        if chips:
            chip.moveTo(chips[-1].right() + px(4), chips[-1].top())
        if chips and chip.right() > width:
            chip.moveTo(0, chips[-1].bottom() + px(4))
        chips.append(chip)
    return chips


def _padding(card: Card, theme: Theme) -> int:
    return theme.px(_PADDING) if card.role in CARDS else 0


def _card_height(card: Card, width: float, theme: Theme) -> float:
    padding = _padding(card, theme)
    return prose_height(card.paragraphs, width - 2.3 * padding, theme) + 2 * padding + diagram_height(card, theme)


def diagram_height(card: Card, theme: Theme) -> float:
    plot = card.diagram
    if plot is None:
        return 0
    return theme.px(_DIAGRAM_ROW) * (plot.y.high - plot.y.low if plot.diagram else 4)


def _chips_height(card: Card, width: float, theme: Theme) -> float:
    return max((chip.bottom() for chip in _chips(card, width, theme)), default=0)


def _text_height(slide_text: SlideText, width: float, theme: Theme) -> float:
    heights = [
        _card_height(each, width, theme) + _chips_height(each, width, theme) for each in slide_text if each.paragraphs
    ]
    return sum(heights) + theme.px(_GAP) * max(len(heights) - 1, 0)


def paint_slide(ink: Ink, layout: SlideLayout, slide: Slide) -> None:
    paint_surroundings(ink, layout, slide)
    if slide.figure is not None:
        paint_figure(ink, layout.figure, slide.figure)


def paint_surroundings(ink: Ink, layout: SlideLayout, slide: Slide) -> Spots:
    """Paints all of a slide but its figure. Returns what can be clicked."""
    px, screen, small = ink.theme.px, layout.screen, font_of(ink.theme, SMALL)
    ink.box(screen, PAPER)
    if slide.script.is_title:
        _paint_title_slide(ink, screen, slide)
        return []
    _paint_title(ink, screen.width() - 2 * px(_MARGIN) - _paint_progress(ink, screen, slide.progress) - px(10), slide)
    _paint_footer(ink, screen, slide)
    for index, line in enumerate(_number_lines(slide.numbers, layout.numbers.width() + 1, ink.theme)):
        x, y = layout.numbers.left(), layout.numbers.top() + index * px(_NUMBER)
        spare = (layout.numbers.width() - sum(_number_width(*each, ink.theme) for each in line)) / len(line)
        for name, value in line:
            ink.text(x, y + px(11), name, small, "muted")
            ink.text(x, y + px(30), value, font_of(ink.theme, 20, True))
            x += _number_width(name, value, ink.theme) + min(max(spare, 0), px(24))
    ink.theme = layout.text_theme
    spots = _paint_text(ink, layout.text, layout.slide_text)
    ink.theme = layout.theme
    return spots


def _paint_title(ink: Ink, room: float, slide: Slide) -> None:
    px = ink.theme.px
    faces = [font_of(ink.theme, size, True) for size in (19, 17, 15, 13)]
    face = next((each for each in faces if each.width(slide.title) <= room), faces[-1])
    heading = [Paragraph(slide.title, "banner", blocks=slide.script.heading)]
    if slide.script.heading and prose_height(heading, room, ink.theme) <= px(_TITLE - 6):
        paint_prose(ink, px(_MARGIN), px(22) - prose_height(heading, room, ink.theme) / 2, room, heading)
    else:
        anchor = 1 if reads_right_to_left(slide.title) else 0
        ink.text(px(_MARGIN) + anchor * room, px(22), face.elided(slide.title, room), face, anchor=anchor)


def _paint_footer(ink: Ink, screen: QRectF, slide: Slide) -> None:
    px, small = ink.theme.px, font_of(ink.theme, SMALL)
    lesson, number = slide.script.footer
    room = screen.width() - 2 * px(_MARGIN) - small.width(number) - px(12)
    y = screen.bottom() - px(11)
    ink.text(
        px(_MARGIN), y, small.elided(slide.footnote or lesson, room), small, "orange" if slide.footnote else "muted"
    )
    ink.text(screen.right() - px(_MARGIN), y, number, small, "muted", 1)


def _paint_title_slide(ink: Ink, screen: QRectF, slide: Slide) -> None:
    theme, px = ink.theme, ink.theme.px
    left, width = px(3 * _MARGIN), screen.width() - px(6 * _MARGIN)
    title = [Paragraph(slide.title, "banner", blocks=slide.script.heading)]
    below = [each for card in slide.script.cards for each in card.paragraphs]
    for scale in (1.6, 1.3, 1.0, 0.7):
        large, small = replace(theme, scale=scale * theme.scale), replace(theme, scale=min(1, scale) * theme.scale)
        above = prose_height(title, width, large)
        height = above + px(24) + prose_height(below, width, small)
        if height <= 0.85 * screen.height():
            break
    top = max(0, 0.45 * (screen.height() - height))
    ink.box(QRectF(left, top + above + px(10), px(40), px(2.5)), Look("blue", 0, 1))
    ink.theme = large
    paint_prose(ink, left, top, width, title)
    ink.theme = small
    paint_prose(ink, left, top + above + px(24), width, below)
    ink.theme = theme


def _paint_progress(ink: Ink, screen: QRectF, progress: tuple[int, int] | None) -> float:
    """Paints the place among the steps, as dots or as a fraction, and returns its width."""
    place, count = progress or (0, 0)
    px = ink.theme.px
    right, small = screen.right() - px(_MARGIN), font_of(ink.theme, SMALL)
    if count > _MOST_DOTS:
        ink.text(right, px(22), f"{place + 1}/{count}", small, "muted", 1)
        return small.width(f"{count}/{count}")
    for index in range(count if count > 1 else 0):
        dot = QRectF(right - px(9) * (count - index) + px(4), px(20), px(5), px(5))
        ink.box(dot, Look("ink" if index == place else "line", 0, 1), px(5) / 2)
    return px(9) * count


def _paint_text(ink: Ink, rect: QRectF, slide_text: SlideText) -> Spots:
    px = ink.theme.px
    top = rect.top()
    spots = []
    for card in filter(lambda each: each.paragraphs, slide_text):
        height, padding = _card_height(card, rect.width(), ink.theme), _padding(card, ink.theme)
        ground = CARDS.get(card.role)
        if ground:
            ink.box(QRectF(rect.left(), top, rect.width(), height), ground, px(4))
            ink.box(QRectF(rect.left(), top, px(3.5), height), Look(ground.colour, 0, 1))
        paint_prose(ink, rect.left() + 1.4 * padding, top + padding, rect.width() - 2.3 * padding, card.paragraphs)
        if card.diagram:
            tall = diagram_height(card, ink.theme)
            paint_figure(ink, QRectF(rect.left(), top + height - tall, rect.width(), tall), card.diagram)
        for chip, action in zip(_chips(card, rect.width(), ink.theme), card.actions, strict=True):
            place = chip.translated(rect.left(), top + height)
            ink.box(place, Look("gold", 2, 0.25) if action.checked else Look("blue", 0.8, 0.07), px(5))
            inside = place.adjusted(px(_CHIP_PADDING), px(1.5), -px(_CHIP_PADDING), 0)
            paint_prose(ink, inside.left(), inside.top(), inside.width(), [_words_of(action, card)])
            spots.append((place, action))
        top += height + _chips_height(card, rect.width(), ink.theme) + px(_GAP)
    return spots
