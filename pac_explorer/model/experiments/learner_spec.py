"""A class, one of its learners and k, as a value that can be saved and sent to a worker."""

from dataclasses import dataclass, replace
from numbers import Integral

from pac_explorer.model.classes.lookup import class_of
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner
from pac_explorer.model.core.notation import counted, whole
from pac_explorer.model.core.own import SUFFIX, OwnLearner
from pac_explorer.model.core.sample import Variables
from pac_explorer.model.experiments.own_learner import as_learner


@dataclass(frozen=True)
class LearnerSpec:
    """A choice of a concept class, its k and one of its learners, as ids that can be saved or sent to a worker."""

    class_id: str  # of a built class, its text
    learner_id: str  # of a user's own learner, the name of its file
    k: int = 0
    code: OwnLearner | None = None  # no document holds it, so opening one runs nothing
    variables: Variables | None = None  # those that the text of the class speaks of

    @staticmethod
    def of(
        class_id: str, learner_id: str | None = None, k: int | None = None, variables: Variables | None = None
    ) -> "LearnerSpec":
        """Fill in the defaults, and check the rest. A class without a parameter ignores k."""
        concept_class = class_of(class_id, variables)
        if not concept_class.parameter or k is None:
            k = concept_class.default_k
        else:
            k = whole_number(k, "k", 1, concept_class.parameter.most)
        own = isinstance(learner_id, str) and names_a_file(learner_id)
        learner_id = str(learner_id) if own else concept_class.learner(learner_id).id
        return LearnerSpec(concept_class.id, learner_id, k, None, concept_class.variables)

    def on(self, variables: Variables) -> "LearnerSpec":
        """The same choice for these variables, which the class must be able to take."""
        spec = self
        if self.variables not in (None, variables):
            spec = replace(LearnerSpec.of(self.class_id, self.learner_id, self.k or None, variables), code=self.code)
        spec.require_domain(variables.bits, len(variables.names))
        return spec

    def suiting(self, variables: Variables) -> "LearnerSpec | None":
        """As `on`, or None if the class cannot take them."""
        try:
            return self.on(variables)
        except InputError:
            return None

    def with_learner(self, learner: Learner) -> "LearnerSpec":
        return replace(self, learner_id=learner.id, code=None)

    @property
    def own(self) -> bool:
        return names_a_file(self.learner_id)

    def running(self, code: OwnLearner) -> "LearnerSpec":
        return replace(self, learner_id=id_of(code), code=code)

    @property
    def concept_class(self) -> ConceptClass:
        return class_of(self.class_id, self.variables)

    @property
    def learner(self) -> Learner:
        return as_learner(self.learner_id, self.code) if self.own else self.concept_class.learner(self.learner_id)

    @property
    def output_class(self) -> ConceptClass:
        """H: the class that the hypothesis comes from, and that the bounds belong to."""
        return class_of(self.learner.outputs) if self.learner.outputs else self.concept_class

    @property
    def noun(self) -> str:
        return self.concept_class.noun_at(self.k)

    @property
    def title(self) -> str:
        """The class, with its k filled in."""
        if self.k and self.concept_class.is_built:
            return f"{self.concept_class.name}, k = {self.k}"
        return self.noun if self.k else self.concept_class.name

    def deciding(self) -> "LearnerSpec":
        """The class's learner that settles whether anything fits."""
        return self.with_learner(self.concept_class.decider)

    def of_output_class(self) -> "LearnerSpec":
        """The deciding learner of H."""
        return (LearnerSpec.of(self.learner.outputs, None, self.k) if self.learner.outputs else self).deciding()

    def allowing_errors(self) -> "LearnerSpec | None":
        lenient = [learner for learner in self.concept_class.learners if learner.minimises_errors]
        return self.with_learner(lenient[0]) if lenient else None

    def always_answering(self) -> "LearnerSpec | None":
        """With a learner that has an h for every sample."""
        if self.learner.heuristic:
            return self
        heuristic = [learner for learner in self.concept_class.learners if learner.heuristic]
        return self.allowing_errors() or (self.with_learner(heuristic[0]) if heuristic else None)

    def require_domain(self, bits: bool, n: int) -> None:
        if not self.concept_class.takes(bits):
            needs, has = ("real numbers", "bits") if bits else ("bits (0 or 1)", "real numbers")
            raise InputError(f"The class {self.concept_class.short_id} needs {needs}, but the variables are {has}.")
        if not self.concept_class.takes(bits, n):
            needs = counted(self.concept_class.dimension or 0, "real variable")
            raise InputError(f"The class {self.concept_class.short_id} needs exactly {needs}, not {n:,}.")


def names_a_file(learner_id: str) -> bool:
    return learner_id.lower().endswith(SUFFIX)


def id_of(code: OwnLearner) -> str:
    return code.name if names_a_file(code.name) else code.name + SUFFIX


def whole_number(value: object, name: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {whole(high)}, not {str(value)[:30]}.")
    return int(value)
