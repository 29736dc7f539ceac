"""Seeding the random number generators that a user's code draws from."""

import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

import numpy as np

from pac_explorer.model.core.sample import Array

_Generator: TypeAlias = "random.Random | np.random.RandomState | np.random.Generator"
# Where numpy takes a seed from when it is given none, as in default_rng(). It has no public way to set that.
_ENTROPY = "randbits"


def seed_for_rows(seed: int, X: Array) -> int:
    """Another seed for other rows, or a random h would toss the same coins whatever it is asked."""
    return zlib.crc32(np.ascontiguousarray(X).data, seed)


def seed_generators(seed: int, function: object = None) -> None:
    """Those of `random` and `numpy.random`, those that numpy makes from now on, and those that the function holds."""
    random.seed(seed)
    np.random.seed(seed)
    setattr(np.random.bit_generator, _ENTROPY, random.getrandbits)
    for name, generator in _generators_of(function).items():
        own_seed = zlib.crc32(name.encode(), seed)
        if isinstance(generator, np.random.Generator):
            bits: Any = generator.bit_generator
            bits.state = type(bits)(own_seed).state
        else:
            generator.seed(own_seed)


@contextmanager
def seeded(seed: int, function: object) -> Iterator[None]:
    """For code that runs in its author's own program, whose generators go on afterwards from where they were."""
    python_state, numpy_state = random.getstate(), np.random.get_state(legacy=False)
    entropy = getattr(np.random.bit_generator, _ENTROPY, random.SystemRandom().getrandbits)
    states = [(generator, _state_of(generator)) for generator in _generators_of(function).values()]
    try:
        seed_generators(seed, function)
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
        setattr(np.random.bit_generator, _ENTROPY, entropy)
        for generator, state in states:
            _restore(generator, state)


def _generators_of(function: object) -> dict[str, _Generator]:
    """Those that outlast a call, by name: in its globals, its defaults, its closure or its own object."""
    values: dict[str, object] = dict(getattr(function, "__globals__", {}))
    for name, value in getattr(getattr(function, "__self__", function), "__dict__", {}).items():
        values[f"attribute {name}"] = value
    defaults = [*(getattr(function, "__defaults__", None) or ())]
    defaults += (getattr(function, "__kwdefaults__", None) or {}).values()
    for index, value in enumerate(defaults):
        values[f"default {index}"] = value
    for index, cell in enumerate(getattr(function, "__closure__", None) or ()):
        with suppress(ValueError):  # the variable has no value yet
            values[f"closure {index}"] = cell.cell_contents
    kinds = random.Random, np.random.RandomState, np.random.Generator
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, kinds) and not isinstance(value, random.SystemRandom)
    }


def _state_of(generator: _Generator) -> Any:
    if isinstance(generator, np.random.Generator):
        return generator.bit_generator.state
    if isinstance(generator, np.random.RandomState):
        return generator.get_state(legacy=False)
    return generator.getstate()


def _restore(generator: _Generator, state: Any) -> None:
    if isinstance(generator, np.random.Generator):
        generator.bit_generator.state = state
    elif isinstance(generator, np.random.RandomState):
        generator.set_state(state)
    else:
        generator.setstate(state)
