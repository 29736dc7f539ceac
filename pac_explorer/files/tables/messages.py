"""Pieces of messages that stay short whatever the file holds."""

from collections.abc import Sequence

from pac_explorer.model.core.sample import Array


def shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:37] + "…")


def listed(values: Sequence[str], most: int = 12) -> str:
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(shown, values[:most])) + rest


def on_lines(lines: Sequence[int] | Array, most: int = 8) -> str:
    rest = f" and {len(lines) - most:,} more" if len(lines) > most else ""
    return ("line " if len(lines) == 1 else "lines ") + ", ".join(map(str, lines[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def left_out(lines: Array, reason: str) -> str:
    return f"Left out {counted(len(lines), 'row')} {reason}: {on_lines(lines)}."
