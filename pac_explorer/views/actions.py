"""What the user can do next, as plain values. The window makes buttons and menu entries of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pac_explorer.markup.blocks import Blocks
from pac_explorer.scene.scene import Scene

Edit = Callable[[Scene], Scene]


@dataclass(frozen=True)
class ActionSpec:
    """A button or a menu entry. It makes an edit and runs a command of the window, or opens a menu."""

    text: str
    tip: str = ""
    edit: Edit | None = None
    command: str = ""
    menu: Sequence["ActionSpec"] = ()
    checked: bool | None = None
    enabled: bool = True
    notice: str = ""  # said once the edit is made
    blocks: Blocks = ()  # on a slide, shown in the place of its text


def showing(**changes: Any) -> Edit:
    """An edit that changes these fields of the scene's view."""
    return lambda scene: scene.showing(**changes)
