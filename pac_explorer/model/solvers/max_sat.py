"""Minimum-weight hitting sets, by core-guided MaxSAT (the OLL algorithm)."""

from contextlib import ExitStack
from typing import Any

import numpy as np

from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.sat import new_solver, solve


class Hitter:
    """Finds a lightest set of rows that meets every witness added so far. Variable i + 1 says that row i is in it."""

    def __init__(self, weights: Array, budget: Budget, resources: ExitStack) -> None:
        self.weights, self.budget, self.resources = weights, budget, resources
        self.solver = resources.enter_context(new_solver())
        self.lower_bound, self.top = 0, len(weights)
        self.in_witness = np.zeros(len(weights), bool)
        self.price: dict[int, int] = {}  # of each variable that costs something when true
        self.counters: dict[int, tuple[Any, int]] = {}  # the variables that say "more than so many of a core"

    def add(self, witness: Array) -> None:
        self.price |= {int(row) + 1: int(self.weights[row]) for row in witness[~self.in_witness[witness]]}
        self.in_witness[witness] = True
        self.solver.add_clause((witness + 1).tolist())

    def lightest(self, below: float) -> Array | None:
        """The set as a mask, or None if it weighs `below` or more."""
        while self.lower_bound < below:
            self.budget.spend(len(self.price) + self.top / 10)
            model = solve(self.solver, self.budget, [-variable for variable, price in self.price.items() if price])
            if model is not None:
                return self.in_witness & np.isin(np.arange(1, len(self.weights) + 1), model)
            self._pay_for([-literal for literal in self.solver.get_core()])
        return None

    def _pay_for(self, core: list[int]) -> None:
        """One of these variables must be true: pay for it now, and put a price on a second."""
        from pysat.card import ITotalizer

        paid = min(self.price[variable] for variable in core)
        self.lower_bound += paid
        for variable in core:
            self.price[variable] -= paid
            if variable in self.counters:
                counter, count = self.counters[variable]
                self._charge(counter, count + 1, paid)
        if len(core) > 1:
            counter = self.resources.enter_context(ITotalizer(core, 1, self.top))
            self._encode(counter, counter.cnf.clauses)
            self._charge(counter, 1, paid)

    def _charge(self, counter: Any, count: int, price: int) -> None:
        if count >= len(counter.lits):
            return
        if count > counter.ubound:
            known = len(counter.cnf.clauses)
            counter.increase(count, self.top)
            self._encode(counter, counter.cnf.clauses[known:])
        variable = counter.rhs[count]
        self.counters[variable] = counter, count
        self.price[variable] = self.price.get(variable, 0) + price

    def _encode(self, counter: Any, clauses: list[list[int]]) -> None:
        self.top = max(self.top, counter.top_id)
        self.solver.append_formula(clauses)
        self.budget.spend(50 + 2 * len(clauses))
