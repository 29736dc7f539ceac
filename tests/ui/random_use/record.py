"""The walk written down, so that two runs can be compared line by line."""

import dataclasses
import hashlib

import numpy as np


class Record:
    def __init__(self, path):
        self.path = path

    def add(self, action, moment, scene, verdict):
        line = f"{moment:>12} {action:<15} {_digest(repr(_plain(scene)).encode())} {verdict}\n"
        with self.path.open("ab") as file:  # at once, so that it outlasts a crash
            file.write(line.encode())

    def digest(self):
        return _digest(self.path.read_bytes())


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def _plain(value):
    """Its repr leaves nothing out of an array, and holds no address and no order of a set."""
    if dataclasses.is_dataclass(value):
        fields = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
        return type(value).__name__, _plain(fields)
    if isinstance(value, np.ndarray):
        return value.shape, _digest(value.tobytes())
    if isinstance(value, frozenset | set):
        return sorted(repr(_plain(each)) for each in value)
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return value
