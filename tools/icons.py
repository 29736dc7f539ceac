"""Copies the window's icons from Lucide: `python tools/icons.py`. It needs the package python-lucide.

They are kept as files because importing that package would add a tenth of a second to every start.
"""

from pathlib import Path

from lucide import get_icon_list, lucide_icon

FOLDER = Path(__file__).resolve().parent.parent / "resources/icons/lucide"
NAMES = [
    "between-horizontal-end",
    "between-vertical-end",
    "chevron-down",
    "chevron-right",
    "circle-minus",
    "circle-plus",
    "crosshair",
    "dices",
    "ellipsis",
    "eraser",
    "eye",
    "eye-off",
    "lasso",
    "list",
    "maximize-2",
    "minimize-2",
    "paintbrush",
    "pause",
    "pen-line",
    "play",
    "presentation",
    "redo-2",
    "search",
    "share",
    "skip-back",
    "sliders-horizontal",
    "spray-can",
    "square-dashed-mouse-pointer",
    "step-back",
    "step-forward",
    "undo-2",
    "vector-square",
    "x",
]
# A style sheet cannot colour an image, so these have a colour that suits every theme.
FOR_STYLE_SHEETS = {"down": ("chevron-down", "#7b8598"), "up": ("chevron-up", "#7b8598"), "tick": ("check", "#ffffff")}


def main() -> None:
    unknown = set(NAMES) - set(get_icon_list())
    if unknown:
        raise SystemExit(f"Lucide has no icon named {', '.join(sorted(unknown))}.")
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for name in NAMES:
        (FOLDER / f"{name}.svg").write_text(lucide_icon(name) + "\n", "utf-8")
    for name, (original, colour) in FOR_STYLE_SHEETS.items():
        (FOLDER / f"{name}.svg").write_text(lucide_icon(original, stroke=colour, stroke_width=3) + "\n", "utf-8")


if __name__ == "__main__":
    main()
