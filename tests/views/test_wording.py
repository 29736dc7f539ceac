"""What the program says is in the field's own words, and its numbers are typeset."""

import re
from dataclasses import replace

import pytest

from pac_explorer.files.glossary import glossary, terms_in
from pac_explorer.model.classes.catalog import CLASSES
from pac_explorer.model.experiments.trace import frame_range
from pac_explorer.scene import setup_edits
from pac_explorer.views.charts import content_of
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.description import described
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.proofs import proofs_for
from pac_explorer.views.proofs.catalog import PROOFS
from pac_explorer.views.runs import run_for
from pac_explorer.views.what_if import further_actions
from tests.views.charted import scene_with

# "Draw" and "run" are still good verbs, and the tightest fit is the name of an algorithm.
DIALECT = re.compile(
    r"\b(draws|(a|one|each|every|any|newest|fresh|test) draw|draw \d|runs|(a|this|each|worst) run|run \d"
    r"|promis\w+|asks for|chances?|share of|(?<!tightest )fit(s|ted)?|fewest errors|allow errors"
    r"|box(es)?|lumps?|coins?|beats|stage)\b",
    re.IGNORECASE,
)
NOT_TYPESET = re.compile(r"\de[-+−]?\d|\bC\(\w+, \w+\)|\be\^\{?[-−]?[\d.]+(\}|$| [^\\])")


def assert_standard(texts):
    texts = list(texts)
    assert texts
    assert [text for text in texts if DIALECT.search(text) or NOT_TYPESET.search(text)] == []


def in_paragraphs(paragraphs):
    for each in paragraphs:
        yield each.text
        if each.aside:
            yield each.aside.text


def in_actions(actions):
    for each in actions:
        yield from (each.text, each.tip, *in_actions(each.menu or ()))


def in_card(card):
    return [*in_paragraphs(card.paragraphs), *in_actions(card.actions)]


def in_run(scene):
    run = run_for(scene.showing(panel="algorithm"))
    yield from (*in_card(run.verdict_card()), *in_card(run.algorithm_card()), *in_actions(further_actions(run, False)))
    if run.guarantee:
        yield from (run.guarantee.headline, *run.guarantee.details)
    for proof in proofs_for(scene):
        yield proof.title
        yield from in_paragraphs(proof.paragraphs(run))


def random_sample(**given):
    return setup_edits.for_trials(None, **given)


@pytest.mark.parametrize("concept_class", CLASSES, ids=lambda each: each.id)
@pytest.mark.parametrize("noise", [0.0, 0.3])
def test_the_verdicts_steps_guarantees_and_proofs_of_every_learner(concept_class, noise):
    scene = random_sample(class_id=concept_class.id, m=12, noise=noise)
    if scene.bits:
        scene = random_sample(class_id=concept_class.id, m=12, noise=noise, n=3)
    for learner in concept_class.learners:
        learning = setup_edits.with_spec(scene, learner_id=learner.id)
        steps = frame_range(run_for(learning).attempt, 0, 30)
        sentences = [steps.frame(step).sentence for step in range(min(30, steps.total))]
        assert_standard([concept_class.summary, learner.name, *in_run(learning), *sentences])


@pytest.mark.parametrize("learner", ["elimination", "halving", "weighted-majority", "winnow", "refit"])
@pytest.mark.parametrize("noise", [0.0, 0.3])
def test_online_learners(learner, noise):
    scene = random_sample(class_id="monotone-disjunction", n=4, m=20, noise=noise)
    assert_standard(in_run(replace(scene, online=learner)))


@pytest.mark.parametrize("class_id, n", [("rectangle", 2), ("conjunction", 4), ("dnf", 20)])
@pytest.mark.parametrize("epsilon, delta", [(1e-9, 1e-7), (0.9, 0.05)])
def test_very_large_and_very_small_numbers(class_id, n, epsilon, delta):
    assert_standard(in_run(random_sample(class_id=class_id, n=n, m=2_000, epsilon=epsilon, delta=delta)))


@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.id)
def test_every_chart(chart):
    content = content_of(chart, run_for(replace(scene_with(chart), delta=7.06e-10)))
    texts = [chart.name, chart.tip, *in_card(content.card), *in_paragraphs(content.gist or ())]
    if content.figure:
        texts += [described(content.figure), *(name for _, name in getattr(content.figure, "legend", ()))]
    assert_standard(texts)
    assert len(chart.name) < 20 and chart.tip.endswith(("?", "."))


def test_the_names_of_facts_and_proofs_and_the_glossary():
    assert_standard(text for fact in FACTS.values() for text in (fact.label, fact.needs))
    assert_standard(fact.askable.name for fact in FACTS.values() if fact.askable)
    assert_standard(proof.title for proofs in PROOFS.values() for proof in proofs)
    assert_standard(text for term in glossary().values() for text in (term.name, term.meaning))


def test_the_standard_terms_are_links_to_short_entries():
    terms = (
        "PAC learning, sample complexity, realizable, agnostic, ERM, i.i.d., trials, guarantee, hypothesis class, "
        "version space, VC dimension, generalization, online learning, true error, training error"
    )
    assert [terms[start:end] for start, end, _ in terms_in(terms)] == terms.split(", ")
    assert all(len(re.findall(r"[.?] [A-Z]", term.meaning)) < 3 for term in glossary().values())


def test_the_words_of_a_quoted_title_are_no_terms():
    text = "See “On the VC dimension”, which also explains the true error."
    assert [text[start:end] for start, end, _ in terms_in(text)] == ["true error"]
