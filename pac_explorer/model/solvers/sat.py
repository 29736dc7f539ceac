"""A SAT solver that works in slices, so that a budget can stop it at the same point however fast the machine is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pac_explorer.model.core.budget import Budget

_CONFLICTS_PER_SLICE = 500
_PROPAGATIONS_PER_SLICE = 200_000


@contextmanager
def new_solver() -> Iterator[Any]:
    # Glucose looks at its budget only when it restarts, which can be more than a second later.
    import pycard
    from pysat.solvers import Minisat22

    with Minisat22() as solver:
        try:
            yield solver
        except pycard.error as error:  # the encoders catch Ctrl-C themselves, and raise this in its place
            if "interrupt" in str(error):
                raise KeyboardInterrupt from None
            raise


def solve(solver: Any, budget: Budget, assumptions: Sequence[int] = ()) -> list[int] | None:
    """A model, as signed variables, or None if there is none."""
    while True:
        before = solver.accum_stats()
        solver.conf_budget(_CONFLICTS_PER_SLICE)
        solver.prop_budget(_PROPAGATIONS_PER_SLICE)
        # Told to expect an interrupt, the solver leaves Ctrl-C to Python.
        satisfiable = solver.solve_limited(list(assumptions), expect_interrupt=True)
        after = solver.accum_stats()
        conflicts, propagations = (after[key] - before[key] for key in ("conflicts", "propagations"))
        budget.spend(50 + 30 * conflicts + propagations / 5)
        if satisfiable is not None:
            return solver.get_model() if satisfiable else None
