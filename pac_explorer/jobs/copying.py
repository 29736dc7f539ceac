"""A user's function as bytes, for another process of the same Python."""

import io
import marshal
from types import CodeType
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # cloudpickle would blank the file's name, by which a fault is traced to the user's own line.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def copied(function: object) -> bytes:
    _Pickler(buffer := io.BytesIO()).dump(function)
    return buffer.getvalue()
