"""Sources and experiments from a few words of text."""

from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.sample import default_names
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.population import Population
from pac_explorer.model.distributions.syntax import parse_distribution
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.trials import Experiment

SQUARE = "[0.2, 0.8] x [0.2, 0.8]"
PAINTED = Painted(bytes((3 * row + column) % 7 * (column < 30) for row in range(40) for column in range(40))).write()
PLANAR = {
    "uniform": "uniform",
    "gaussian": "gaussian(0.4, 0.6, 0.2, 0.35, -0.7)",
    "mixture": "mixture(1 gaussian(0.3, 0.3, 0.1, 0.2, 0.5), 3 gaussian(0.7, 0.6, 0.25, 0.1, 0))",
    "painted": PAINTED,
}


def concept(text, n=None):
    """On n bits, or in the plane."""
    return parse_concept(text, default_names(n or 2, bool(n)), bool(n))


def oracle(target=SQUARE, distribution="uniform", n=None, **more):
    names = default_names(n or 2, bool(n))
    return ExampleOracle(names, parse_distribution(distribution, len(names), bool(n)), concept(target, n), **more)


def population(sample, **more):
    return ExampleOracle(sample.names, Population(sample), concept("false"), **more)


def experiment(spec, m, *args, epsilon=0.1, **more):
    """`spec` is a class id, with a learner id after a space."""
    return Experiment(oracle(*args, **more), LearnerSpec.of(*spec.split()), m, epsilon)
