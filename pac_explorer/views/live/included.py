"""The built-in proofs as texts, which a lesson's page can include."""

from functools import cache

from msgspec import structs

from pac_explorer.markup.nesting import outline_of
from pac_explorer.markup.outline import Division, Part, Parts, Section
from pac_explorer.resources import resource


@cache
def proof_resources() -> list[str]:
    return sorted(path.stem for path in resource("proofs").glob("*.md"))


@cache
def built_in_proof(proof_id: str) -> Section:
    (section,) = outline_of(resource(f"proofs/{proof_id}.md").read_text("utf-8")).sections
    return section


def with_included(parts: Parts) -> Parts:
    """With the built-in proofs in the places that include them, whose lines they get."""
    whole: list[Part] = []
    for part in parts:
        if not isinstance(part, Division):
            whole.append(part)
        elif part.kind != "include":
            whole.append(structs.replace(part, parts=with_included(part.parts)))
        elif part.get("proof") in proof_resources():
            statement, *rest = (
                structs.replace(each, line=part.line) for each in built_in_proof(part.get("proof")).parts
            )
            assert isinstance(statement, Division)
            whole += [structs.replace(statement, attributes=(*statement.attributes, ("id", part.get("id")))), *rest]
    return tuple(whole)
