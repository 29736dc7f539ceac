"""The fewest errors when any function of the bits is allowed."""

from pac_explorer.model.boolean.formulas import Memory
from pac_explorer.model.erm.problem import Members, Problem


def by_majority(problem: Problem) -> Members:
    yield Memory(problem.sample.X[problem.sample.y])
    return None
