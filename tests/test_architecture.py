"""Rules of the design that import-linter cannot see."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "pac_explorer"
TREES = {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}
DRAWING = ("views/", "figures/", "ui/", "files/text_exports.py", "files/exports.py")


def readers(owner, names):
    """The files that draw something, and read one of these attributes off something of that name."""
    found = set()
    for file, tree in TREES.items():
        for node in ast.walk(tree) if file.startswith(DRAWING) else ():
            if isinstance(node, ast.Attribute) and node.attr in names and ast.unparse(node.value).endswith(owner):
                found.add(file)
    return found


def test_nothing_that_draws_interprets_what_is_hidden():
    """Only the dialog that edits the flags reads them."""
    editors = {"ui/dialogs/controls.py"}
    assert readers("view", {"veiled", "hide_target", "hidden", "sealed"}) == editors


def test_the_target_is_read_through_the_run_which_may_hide_it():
    """A chart of streaks is withheld as a whole while the target is hidden, and a game shows it once it is over."""
    allowed = {"views/run.py", "views/charts/mistakes.py", "views/scores.py"}
    assert readers("oracle", {"target"}) | readers("scene", {"target"}) == allowed


@pytest.mark.parametrize(("owner", "names"), [("scene", {"online", "against_adversary"}), ("spec", {"own"})])
def test_nothing_that_draws_asks_which_flags_make_the_kind_of_run(owner, names):
    assert readers(owner, names) <= {"views/text.py"}  # it words the verdict for the command line too, without a run


def is_packed(node):
    if isinstance(node, ast.IfExp):
        return any(isinstance(inner, ast.IfExp) for inner in ast.walk(node) if inner is not node)
    return isinstance(node, ast.NamedExpr)


def test_the_layers_above_the_model_have_no_assignment_expression_or_nested_conditional_expression():
    packed = [
        f"{file}:{node.lineno}"
        for file, tree in TREES.items()
        if not file.startswith(("model/", "jobs/", "files/tables/"))
        for node in ast.walk(tree)
        if is_packed(node)
    ]
    assert packed == []
