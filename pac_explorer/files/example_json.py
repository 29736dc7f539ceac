"""Examples inside a scene file: readable rows when they are few, base64 when they are many."""

import base64
import re
from typing import Any

import numpy as np

from pac_explorer.files.fields import Fields
from pac_explorer.model import limits
from pac_explorer.model.errors import InputError
from pac_explorer.model.notation import TEXT
from pac_explorer.model.sample import Array, Sample

_MOST_READABLE_CELLS = 20_000


def examples_to_json(sample: Sample) -> dict[str, Any]:
    content: dict[str, Any] = {"type": "bits" if sample.bits else "reals", "variables": list(sample.names)}
    if sample.row_names:
        content["row_names"] = list(sample.row_names)
    if sample.X.size > _MOST_READABLE_CELLS:
        X = np.packbits(sample.X) if sample.bits else sample.X.astype("<f8", copy=False)
        packed = {"X": X.tobytes(), "y": np.packbits(sample.y).tobytes()}
        return content | {"count": sample.m} | {key: base64.b64encode(raw).decode() for key, raw in packed.items()}
    glue = "" if sample.bits else " "
    rows = zip(sample.X.tolist(), sample.y, strict=True)
    return content | {"rows": [f"{glue.join(map(TEXT.number, x))} {TEXT.sign(y)}" for x, y in rows]}


def examples_from_json(fields: Fields) -> Sample:
    kind, names = fields.get("type", str), fields.items("variables", str)
    if kind not in ("bits", "reals"):
        raise InputError("The examples' “type” must be bits or reals.")
    bits, n, rows = kind == "bits", len(names), fields.items("rows", str)
    m = fields.get("count", int, len(rows))
    if m < 0 or not n:
        raise InputError("The examples need at least one variable, and a count of 0 or more.")
    limits.require_sample_size(m, n, bits)
    if fields.maybe("count", int) is None:
        X = np.array([_values(row, number, n, bits) for number, row in enumerate(rows, 1)], bool if bits else float)
        y = np.array([row.endswith("+") for row in rows], bool)
    else:
        X = _bits(fields, "X", m * n) if bits else np.frombuffer(_bytes(fields, "X", 8 * m * n), "<f8")
        y = _bits(fields, "y", m)
    return Sample.checked(X.reshape(m, n), y, names, tuple(fields.items("row_names", str)) or None)


def _values(row: str, number: int, n: int, bits: bool) -> list[float]:
    try:
        if row.endswith(("+", "-")) and (not bits or re.fullmatch("[01]* ?.", row)):
            values = [float(cell) for cell in (row[:-1].strip() if bits else row[:-1].split())]
            if len(values) == n:
                return values
    except ValueError:
        pass
    raise InputError(f"Example {number} should be {n} {'bits' if bits else 'numbers'} and then + or -.")


def _bytes(fields: Fields, key: str, size: int) -> bytes:
    text = fields.get(key, str)
    try:
        raw = base64.b64decode(text, validate=True)
    except ValueError:
        raise InputError(f"“{key}” is not base64.") from None
    if len(raw) != size:
        raise InputError(f"“{key}” holds {len(raw):,} bytes, but the examples need {size:,}.")
    return raw


def _bits(fields: Fields, key: str, count: int) -> Array:
    return np.unpackbits(np.frombuffer(_bytes(fields, key, -(-count // 8)), np.uint8), count=count).view(bool)
