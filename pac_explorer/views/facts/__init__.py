"""The named results of a run, each with its value, its label and its typeset form."""

from pac_explorer.model.core.concept import Concept
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.facts.fact import Reading
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, formula_paragraph, number_row

_HIDDEN = Reading(None, "hidden", reason="It would give the hidden target away.")


def read(run: Run, fact_id: str) -> Reading | None:
    """The value of a fact in this run. None if the run lacks it, or it is secret."""
    fact = FACTS[fact_id]
    if fact.secret and not run.reveals(fact.secret):
        return None
    if fact.of_the_target and not run.reveals(Secret.TARGET):
        return _HIDDEN if run.scene.draws_on else None
    return fact.measure(run)


def on_show(scene: Scene, fact_ids: tuple[str, ...]) -> tuple[str, ...]:
    """The facts, without those whose control is off the screen."""

    def is_shown(fact_id: str) -> bool:
        secret = FACTS[fact_id].secret
        return secret in (None, Secret.ANSWER) or scene.shows(secret.value)

    return tuple(filter(is_shown, fact_ids))


def numbers_of(run: Run, fact_ids: tuple[str, ...]) -> list[tuple[str, str]]:
    """The label and the text of each of the facts that is a number."""
    numbers = []
    for fact_id in fact_ids:
        reading = read(run, fact_id) if FACTS[fact_id].is_number else None
        if reading:
            numbers.append((FACTS[fact_id].label, reading.text))
    return numbers


def fact_row(run: Run, fact_id: str, name: str) -> list[Paragraph]:
    """A line of a card, once the number is known."""
    reading = read(run, fact_id)
    return [number_row(name, reading.in_words)] if reading and reading.value is not None else []


def concept_of(run: Run, fact_id: str) -> Concept | None:
    reading = read(run, fact_id)
    return reading.value if reading and isinstance(reading.value, Concept) else None


def formula_line(run: Run, fact_id: str, most: int) -> list[Paragraph]:
    """The hypothesis or the target, with at most so many of its parts."""
    concept = concept_of(run, fact_id)
    symbol = run.symbols.plain("target") if fact_id == "target" else "h"
    return [formula_paragraph(concept, run.scene.names, symbol, most)] if concept else []
