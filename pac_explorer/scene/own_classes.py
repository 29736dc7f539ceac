"""A built class names its variables, so its text follows them when they change."""

from contextlib import suppress
from dataclasses import replace

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.lookup import renamed
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Names, Variables
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene


def following(scene: Scene, variables: Variables, called: Names | None = None) -> Scene:
    """The scene with its classes written for other variables. One that cannot follow is dropped.

    `called` are the names that the old variables now have, if they are only renamed.
    """

    def followed(spec: LearnerSpec) -> LearnerSpec | None:
        if spec.variables is None:
            return spec.suiting(variables)
        text = renamed(spec.class_id, scene.names, called or scene.names)
        with suppress(InputError):
            moved = LearnerSpec.of(text, spec.learner_id, spec.k or None, variables).on(variables)
            if moved.class_id == text:  # else a variable that is gone was taken for another, by its place
                return replace(moved, code=spec.code)
        return None

    own = (followed(LearnerSpec.of(text, variables=scene.examples.variables)) for text in scene.own_classes)
    return replace(
        scene,
        spec=followed(scene.spec) or LearnerSpec.of(catalog.default_id(variables.bits)),
        own_classes=tuple(each.class_id for each in own if each),
        view=replace(scene.view, rivals=tuple(filter(None, map(followed, scene.view.rivals)))),
    )
