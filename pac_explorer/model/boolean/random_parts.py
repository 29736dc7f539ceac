"""Pieces of random targets."""

from random import Random

from pac_explorer.model.boolean.formulas import Junction
from pac_explorer.model.learner import Term


def random_group(n: int, size: int, random: Random, negations: bool = True) -> Term:
    variables = random.sample(range(1, n + 1), min(size, n))
    return Junction.of(-j if negations and random.random() < 0.5 else j for j in variables).literals


def random_groups(n: int, size: int, count: int, random: Random) -> list[Term]:
    return list(dict.fromkeys(random_group(n, size, random) for _ in range(count)))
