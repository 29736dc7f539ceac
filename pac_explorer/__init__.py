"""PAC learning that you can touch.

The names in `__all__` are the whole public interface, and later releases keep them working.
Every submodule is internal.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing it from typing would lengthen the moment in which Ctrl-C is not yet handled
if TYPE_CHECKING:
    from pac_explorer.api.functions import bounds, check, dimension, draw, learn, load, run_trials, show, true_error
    from pac_explorer.model.core.errors import InputError

__all__ = ["InputError", "bounds", "check", "dimension", "draw", "learn", "load", "run_trials", "show", "true_error"]


def __getattr__(name: str) -> object:
    """Loaded on first use, so that the program has started before numpy is."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("pac_explorer.api.functions"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
