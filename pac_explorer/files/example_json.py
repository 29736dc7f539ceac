"""Examples inside a scene file: readable rows when they are few, base64 when they are many."""

import re
from typing import Any

import numpy as np

from pac_explorer.files.stored import Stored, from_base64
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.sample import Array, Sample

_MOST_READABLE_CELLS = 20_000


class StoredExamples(Stored, kw_only=True):
    """A sample as a scene file holds it: as readable `rows` if it is small, and else as `X` and `y` in base64."""

    type: str
    variables: tuple[str, ...] = ()
    row_names: tuple[str, ...] = ()
    rows: list[str] | None = None
    count: int | None = None
    X: Any = None  # an array on the way out, and base64 on the way in
    y: Any = None

    @staticmethod
    def of(sample: Sample) -> "StoredExamples":
        kind = "bits" if sample.bits else "reals"
        stored = StoredExamples(type=kind, variables=sample.names, row_names=sample.row_names or ())
        if sample.X.size > _MOST_READABLE_CELLS:
            stored.X = np.packbits(sample.X) if sample.bits else sample.X.astype("<f8", copy=False)
            stored.count, stored.y = sample.m, np.packbits(sample.y)
        else:
            glue = "" if sample.bits else " "
            rows = zip(sample.X.tolist(), sample.y, strict=True)
            stored.rows = [f"{glue.join(map(TEXT.number, x))} {TEXT.sign(y)}" for x, y in rows]
        return stored

    def restored(self) -> Sample:
        if self.type not in ("bits", "reals"):
            raise InputError("The examples' “type” must be bits or reals.")
        bits = self.type == "bits"
        n = len(self.variables)
        rows = self.rows or []
        m = len(rows) if self.count is None else self.count
        if m < 0 or not n:
            raise InputError("The examples need at least one variable, and a count of 0 or more.")
        limits.require_sample_size(m, n, bits)
        if self.count is None:
            X = np.array([_values(row, number, n, bits) for number, row in enumerate(rows, 1)], bool if bits else float)
            y = np.array([row.endswith("+") for row in rows], bool)
        else:
            X = _bits(self.X, m * n, "X") if bits else np.frombuffer(from_base64(self.X, 8 * m * n, "X"), "<f8")
            y = _bits(self.y, m, "y")
        return Sample.checked(X.reshape(m, n), y, self.variables, self.row_names or None)


def _values(row: str, number: int, n: int, bits: bool) -> list[float]:
    try:
        if row.endswith(("+", "-")) and (not bits or re.fullmatch("[01]* ?.", row)):
            values = [float(cell) for cell in (row[:-1].strip() if bits else row[:-1].split())]
            if len(values) == n:
                return values
    except ValueError:
        pass
    raise InputError(f"Example {number} should be {n} {'bits' if bits else 'numbers'} and then + or -.")


def _bits(text: object, count: int, key: str) -> Array:
    return np.unpackbits(np.frombuffer(from_base64(text, -(-count // 8), key), np.uint8), count=count).view(bool)
