"""Hypothesis strategies for names, concepts and distributions."""

from hypothesis import strategies as st

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.formulas import DecisionList, Junction
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.polygon import Polygon
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.gaussians import Bell, Gaussians
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.uniform import Uniform

AWKWARD = ["=A1", "<b>x</b>", "a_b%", "sky=sunny", "If", "or", "x", "e", "E2", "z₁", "z1", '"', "\\", "a\nb", "1", "²"]
numbers = st.floats(-1e100, 1e100) | st.sampled_from([0.1, 1.0, -1.0, 1e-9, 1e9])


def names(n):
    name = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=4).filter(str.strip)
    return st.lists(name, min_size=n, max_size=n, unique=True).map(tuple)


def formulas(n):
    """As text, in words that Python shares."""
    leaves = st.sampled_from([f"z{j + 1}" for j in range(n)] * 3 + ["true", "false"])
    forms = st.sampled_from(["{} and {}", "{} or {}", "({} or {})", "not ({} and {})", "not {} or {}"])
    return st.recursive(leaves, lambda inner: st.builds(str.format, forms, inner, inner), max_leaves=10)


def decision_lists(n):
    literals = st.lists(st.integers(-n, n).filter(bool), max_size=3, unique_by=abs)
    rule = st.tuples(literals.map(lambda some: Junction.of(some).literals), st.booleans())
    return st.builds(DecisionList, st.lists(rule, max_size=4).map(tuple), st.booleans())


def shapes(n):
    vectors = st.tuples(*[numbers] * n)
    boxes = st.builds(lambda a, b: Box(tuple(map(min, a, b)), tuple(map(max, a, b))), vectors, vectors)
    found = boxes | st.builds(HalfSpace, vectors.filter(any), numbers) | st.builds(Constant, st.booleans())
    on_parabola = st.lists(st.integers(-99, 99), min_size=3, max_size=6, unique=True).map(sorted)
    return found | on_parabola.map(lambda xs: Polygon(tuple((x / 7, x * x / 49) for x in xs))) if n == 2 else found


def planar_distributions():
    def bells(weights):
        means, spreads = st.floats(-1e6, 1e6), st.floats(1e-3, 1e9)
        return st.builds(Bell, weights, means, means, spreads, spreads, st.floats(-0.999, 0.999))

    mixtures = st.lists(bells(st.floats(1e-9, 1e9)), min_size=2, max_size=3) | st.tuples(bells(st.just(1.0)))
    painted = st.builds(Painted.wash().brushed, st.floats(0, 1), st.floats(0, 1), st.booleans())
    return st.just(Uniform()) | mixtures.map(tuple).map(Gaussians) | painted


def bit_distributions(n):
    return st.tuples(*[st.just(0.5) | st.just(0.5) | st.floats(0, 1)] * n).map(Bits)
