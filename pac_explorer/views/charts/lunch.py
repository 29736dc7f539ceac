"""No free lunch: coins label some shattered points, and the room guesses those that were not drawn."""

from dataclasses import replace
from functools import partial

import numpy as np

from pac_explorer.model.classes import catalog
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.randomness import Dice, LearnerSeed, Purpose
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.distributions.population import OwnExamples, Population
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.rademacher import coin_labels
from pac_explorer.scene import setup_edits, sources
from pac_explorer.scene.scene import Mode, Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent
from pac_explorer.views.graphics import Axis, Node, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, error_text, headline, hint, note, number_row

POINTS, _MOST_POINTS, _GAMES = 20, 40, 400


def _new_game(scene: Scene, seed: int) -> Scene:
    examples = scene.examples.relabelled(coin_labels(scene.examples.m, 0, seed))
    return setup_edits.with_seed(replace(scene, examples=examples), seed).showing(hide_target=True, called=frozenset())


def started(scene: Scene, seed: int) -> Scene:
    """A new game on the scene's examples, with half as many draws as there are examples."""
    if scene.mode is Mode.EDITED_DRAWS:
        scene = sources.copy_to_by_hand(scene)
    drawing = replace(scene, mode=Mode.DRAWS, distribution=OwnExamples(), test_distribution=None, noise=0.0)
    drawing = setup_edits.start_draws(replace(drawing, m=max(1, scene.examples.m // 2)))
    return _new_game(drawing, seed).showing(chart="lunch")


def on_shattered_points(scene: Scene, seed: int) -> Scene:
    richest = next(each for each in catalog.CLASSES if each.endless)
    assert richest.endless
    sample = Sample.checked(richest.endless(POINTS), np.zeros(POINTS, bool))
    return started(
        replace(Scene.of(sample, LearnerSpec.of(richest.id)), view=replace(scene.view, window=None, rivals=())), seed
    )


def _luck() -> int:
    return setup_edits.LUCK.randrange(10**6)


def _mean_error(places: Points, spec: LearnerSpec, m: int) -> float | None:
    total, count = 0.0, len(places.X)
    for game in range(_GAMES):
        heartbeat(game / _GAMES)
        members = Population(places.labelled(coin_labels(count, game)))
        rows = members.picks(Dice(0, Purpose.TRAINING, range(game, game + 1), range(m)))[0]
        h = hypothesis_of(Attempt(members.members.take(rows), spec, None, seed=LearnerSeed(0, game)))
        if h is None:
            return None
        total += members.error(h)
    return total / _GAMES


def _invitation(run: Run, shattered: bool) -> ChartContent:
    text = "Points that the class shatters get random labels. You see a small sample, and guess the other labels."
    actions = [
        ActionSpec(
            f"Play on {POINTS} points",
            "These points replace the scene in the plane. Undo brings it back",
            lambda s: on_shattered_points(s, _luck()),
        )
    ]
    if shattered:
        actions.append(
            ActionSpec("Play on these examples", "The class shatters these examples", lambda s: started(s, _luck()))
        )
    return ChartContent(None, Card([Paragraph(text)], actions))


def _draw(run: Run) -> ChartContent:
    scene, members = run.scene, run.scene.examples
    if not 1 < members.m <= _MOST_POINTS:
        return _invitation(run, False)
    job = run.work.result("shattered", growth, Points.of(members), scene.spec.deciding())
    if not (job.value and job.value.shattered):
        return ChartContent(None, Card([note("Working…")], job=job)) if job.running else _invitation(run, False)
    if not (scene.draws_on and scene.distribution == OwnExamples()) or scene.noise or run.oracle.shifted:
        return _invitation(run, True)
    seen = np.isin(np.arange(members.m), _drawn(run.oracle, scene.m, scene.trial))
    said = np.where(seen, members.y, np.isin(np.arange(members.m), list(run.view.called)))
    plot = _grid(members.y, seen, said, not run.reveals(Secret.TARGET))
    if not run.reveals(Secret.TARGET):
        paragraphs = [
            headline(f"{counted(int((~seen).sum()), 'point')} not seen"),
            note(f"A sample of {scene.m:,} revealed {seen.sum()} of the {members.m} points. Guess the rest."),
            hint("Click a point to change your guess."),
        ]
        return ChartContent(
            plot, Card(paragraphs, [ActionSpec("Reveal", "Show the true labels", showing(hide_target=False))])
        )
    wrong = int((said != members.y).sum())
    paragraphs = [headline(f"{wrong} of {counted(int((~seen).sum()), 'guess', 'guesses')} wrong")]
    paragraphs.append(number_row("Your true error", error_text(wrong / members.m)))
    if run.true_error:
        paragraphs.append(number_row("The learner's true error", error_text(run.true_error.value)))
    paragraphs.append(number_row("Any learner's, on average", error_text((1 - 1 / members.m) ** scene.m / 2)))
    paragraphs.append(note("On d points that average is ½(1 − 1/d)ᵐ: half of the expected unseen fraction."))
    mean = run.work.result("lunch", _mean_error, Points.of(members), run.spec, scene.m).value
    if mean is not None:
        paragraphs.append(note(f"Over {_GAMES} games, the learner's mean true error is {error_text(mean)}."))
    return ChartContent(
        plot,
        Card(
            paragraphs,
            [
                ActionSpec(
                    "Play again", "Start again with new random labels and a new sample", lambda s: _new_game(s, _luck())
                )
            ],
        ),
    )


def _drawn(oracle: ExampleOracle, m: int, trial: int) -> Array:
    assert isinstance(oracle.distribution, Population)
    return np.asarray(
        oracle.distribution.picks(Dice(oracle.seed, Purpose.TRAINING, range(trial, trial + 1), range(m)))[0]
    )


def _toggled(row: int, scene: Scene) -> Scene:
    return scene.showing(called=scene.view.called ^ {row})


def _grid(truth: Array, seen: Array, said: Array, hidden: bool) -> Plot:
    across = min(len(truth), 10 if len(truth) > 25 else 5)
    places = points(np.arange(len(truth)) % across, -(np.arange(len(truth)) // across))
    shapes: list[Shape] = []
    actions = []
    for row, (x, y) in enumerate(places.tolist()):
        text = UNICODE.sign(said[row])
        if seen[row]:
            role = "node-plus" if truth[row] else "node-minus"
        else:
            role = "node-guess"
            outcome = " ✓" if said[row] == truth[row] else " ✗"
            text += "?" if hidden else outcome
        shapes.append(Node(x, y, text, role, size=1.2))
        if hidden and not seen[row]:
            actions.append(
                ((x - 0.45, y - 0.45, x + 0.45, y + 0.45), ActionSpec(f"Point {row + 1}", edit=partial(_toggled, row)))
            )
    return Plot(
        Axis(-0.5, across - 0.5, ticks=()), Axis(places[-1, 1] - 0.5, 0.5, ticks=()), shapes, (), actions, diagram=True
    )


LUNCH = Chart(
    "lunch",
    "No free lunch",
    "Can anyone predict the random labels of points that were not in the sample?",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
