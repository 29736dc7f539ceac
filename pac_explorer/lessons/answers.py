"""The right answer to a question or a task that asks for a fact."""

from dataclasses import replace

from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts import read
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.facts.fact import Certainty
from pac_explorer.views.runs import run_for


def computed(fact_id: str, scene: Scene) -> float:
    """With nothing hidden; and on a budget of work and not of time, so that student and teacher get the same."""
    run = run_for(scene.without_view())
    run.attempt = replace(run.attempt, seconds=None)
    reading = read(run, fact_id)
    if reading is None:
        raise InputError(run.job.refusal or FACTS[fact_id].needs)
    if reading.number is None:
        raise InputError(reading.reason or FACTS[fact_id].needs)
    if reading.certainty is Certainty.LOWER_BOUND:
        raise InputError("The search could not settle this number.")
    return reading.number
