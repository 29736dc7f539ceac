"""Every chart. A new one is one file, and one line here."""

from pac_explorer.views.charts import (
    beliefs,
    boosting,
    boundaries,
    bounds,
    chances,
    coins,
    compare,
    convergence,
    cube,
    curve,
    dimension,
    growth,
    hypotheses,
    labellings,
    ladder,
    lunch,
    mistake_tree,
    mistakes,
    occam,
    reduction,
    selection,
    strip,
    sweep,
    test_set,
    tree,
    trials,
)

# Under the id of the analysis that leads to them, in the order of its tabs.
CHARTS_BY_ANALYSIS = {
    "steps": (
        tree.TREE,
        boosting.ROUNDS,
        boosting.MARGINS,
        beliefs.WEIGHTS,
        reduction.REDUCTION,
        cube.CUBE,
        strip.STRIP,
    ),
    "proof": (chances.CHANCES,),
    "curve": (curve.CURVE, test_set.TEST_SET, test_set.TEST_ROWS),
    "trials": (trials.TRIALS,),
    "sample-complexity": (sweep.SWEEP, bounds.BOUNDS, ladder.LADDER, occam.OCCAM),
    "version-space": (boundaries.BOUNDARIES, cube.AGREEMENT, hypotheses.HYPOTHESES, beliefs.SURVIVORS),
    "vc-dimension": (dimension.DIMENSION, growth.GROWTH, labellings.LABELLINGS, mistake_tree.MISTAKE_TREE, lunch.LUNCH),
    "overfitting": (selection.SELECTION, selection.CONTEST, convergence.CONVERGENCE, coins.COINS),
    "mistakes": (mistakes.MISTAKES, mistakes.STREAKS, mistakes.RACE),
    "compare": (compare.COMPARE,),
}
CHARTS = tuple(chart for charts in CHARTS_BY_ANALYSIS.values() for chart in charts)
