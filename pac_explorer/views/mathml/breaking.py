"""Where a line may break inside a formula."""

from collections.abc import Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from pac_explorer.views.mathml.elements import SCRIPTED, TOKENS, core_of, element, width_of
from pac_explorer.views.mathml.operators import role_of

_MOST_SYMBOLS = 20  # in a piece that is not broken further: about what the narrowest panel holds
_WIDE_SPACE = 0.9
# The lower a break's cost, the sooner it is used. A piece always ends at a free one.
_FREE = 0
_COSTS = {"relation": _FREE, "binary": 1, "punctuation": 2}
_AT_A_SPACE, _AFTER_A_FACTOR, _IN_BRACKETS = 3, 4, 5


def in_pieces(row: Sequence[Element], inline: bool) -> list[Element]:
    """One <mrow> for each piece. As in print, a relation ends a line in a sentence, and starts one in a display."""
    items = _ungrouped(row)
    costs = _break_costs(items, inline)
    starts = [0, *sorted(place for place, cost in costs.items() if cost == _FREE), len(items)]
    pieces = []
    for start, end in pairwise(starts):
        pieces += _short_pieces(items, start, end, costs)
    return pieces


def _ungrouped(row: Sequence[Element]) -> list[Element]:
    """Without the groups that change nothing, and with text as single words."""
    items = []
    for item in row:
        if item.tag == "mrow" and not item.attrib and not any(map(_grows_with_its_row, item)):
            items += _ungrouped(list(item))
        elif item.tag == "mtext" and item.text:
            words = item.text.replace("\xa0", "\xa0\n").split("\n")
            items += [element("mtext", text=word, **item.attrib) for word in words if word]
        else:
            items.append(item)
    return items


def _grows_with_its_row(node: Element) -> bool:
    return "symmetric" in core_of(node).attrib and "minsize" not in core_of(node).attrib


def _break_costs(items: Sequence[Element], inline: bool) -> dict[int, int]:
    """By the index of the item that would start the new line."""
    costs: dict[int, int] = {}
    depth = 0
    for index, item in enumerate(items):
        core = core_of(item)
        role = role_of(core.text or "") if core.tag == "mo" else None
        depth = max(0, depth + (role == "opening") - (role == "closing"))
        cost = _cost_at(items, index, role)
        if cost is None:
            continue
        place = index if role in ("relation", "binary") and not inline else index + 1
        while place < len(items) and items[place].tag == "mspace":  # a space stays on the old line
            place += 1
        if place < len(items) and any(each.tag != "mspace" for each in items[:place]):
            cost += _IN_BRACKETS * depth
            costs[place] = min(cost, costs.get(place, cost))
    return costs


def _cost_at(items: Sequence[Element], index: int, role: str | None) -> int | None:
    item = items[index]
    if item.tag == "mspace":
        return _FREE if width_of(item) > _WIDE_SPACE else None
    if item.tag == "mtext" and (item.text or "").endswith("\xa0"):
        return _AT_A_SPACE
    following = items[index + 1 : index + 2]
    if role == "closing" or item.tag in ("mfrac", "msqrt", "mrow"):
        ends_factor = all(core_of(each).tag not in ("mo", "mspace") for each in following)
        return _AFTER_A_FACTOR if ends_factor else None
    # The minus of −1, the comma of 1{,}000 and the halves of := have no space beside them.
    is_spaced = any(each.tag == "mspace" for each in following)
    if role != "punctuation":
        is_spaced = is_spaced and items[index - 1].tag == "mspace"
    return _COSTS.get(role or "") if is_spaced else None


def _short_pieces(items: Sequence[Element], start: int, end: int, costs: dict[int, int]) -> list[Element]:
    inside = {place: cost for place, cost in costs.items() if start < place < end}
    if not inside or sum(map(_symbols, items[start:end])) <= _MOST_SYMBOLS:
        return [element("mrow", *items[start:end])]
    least = min(inside.values())
    starts = [start, *sorted(place for place, cost in inside.items() if cost == least), end]
    pieces = []
    for first, last in pairwise(starts):
        pieces += _short_pieces(items, first, last, inside)
    return pieces


def _symbols(node: Element) -> float:
    """Roughly how wide it is, in digits."""
    if node.tag in TOKENS:
        return len(node.text or "")
    if node.tag == "mspace":
        return 2 * width_of(node)
    widths = [_symbols(child) for child in node]
    if node.tag in SCRIPTED:
        return widths[0] + 0.7 * max(widths[1:])
    return max(widths) if node.tag in ("mfrac", "mtable") else sum(widths)
