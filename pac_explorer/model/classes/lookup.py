"""The class that an id of the catalog, or the text of a built class, stands for."""

from pac_explorer.model.classes import catalog
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.sample import Names, Variables


def class_of(text: str, variables: Variables | None = None) -> ConceptClass:
    """`variables` are those that its formulas speak of. Without them, they are guessed from the formulas."""
    if not is_built(text):
        return catalog.by_id(text)
    from pac_explorer.model.classes.built.building import built_class  # the first screen needs none

    return built_class(text, variables)


def is_built(text: str) -> bool:
    return isinstance(text, str) and ("(" in text or " as " in text)


def renamed(text: str, old: Names, new: Names) -> str:
    """The same class, for variables with other names."""
    if not is_built(text):
        return text
    from pac_explorer.model.classes.built import building

    return building.renamed(text, old, new)
