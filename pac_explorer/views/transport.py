"""What the transport bar moves, and how far it can."""

from dataclasses import dataclass
from typing import Literal

from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene


@dataclass(frozen=True)
class Transport:
    """The state of the bar with the play button and the slider."""

    moves: Literal["draws", "steps", "rounds", "k"]
    position: int
    end: int  # of the slider
    most: int
    milestones: tuple[int, ...] = ()

    @property
    def steps(self) -> bool:
        """Whether it moves anything but the draws, and so plays slowly."""
        return self.moves != "draws"

    @property
    def first(self) -> int:
        """What its first position is called."""
        return 1 if self.moves in ("steps", "k") else 0

    def moved(self, scene: Scene, position: int) -> Scene:
        position = max(0, min(position, self.most))
        if self.moves == "k":
            return setup_edits.with_lenient_k(scene, position + 1)
        if self.steps:
            return scene.showing(step=position if position < self.most else None)
        return setup_edits.with_m(scene, position)

    @property
    def next_milestone(self) -> int | None:
        return next((m for m in self.milestones if self.position < m <= self.most), None)
