"""PAC learning that you can touch.

The names in `__all__` are the whole public interface, and later releases keep them working.
Every submodule is internal.
"""

from pac_explorer.api.functions import bounds, learn, load, run_trials
from pac_explorer.model.errors import InputError

__all__ = ["InputError", "bounds", "learn", "load", "run_trials"]
