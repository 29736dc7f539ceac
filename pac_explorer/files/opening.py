"""Any file that holds examples, as a scene."""

from dataclasses import dataclass, replace
from pathlib import Path

from pac_explorer.files import lesson_file
from pac_explorer.files.kinds import kind_of
from pac_explorer.files.tables import Choices, Dataset, dataset_of, read_table, to_dataset
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene


@dataclass(frozen=True)
class Opened:
    """A file of examples that has been opened: as a scene, and as the data set with its notices."""

    scene: Scene
    dataset: Dataset


def open_examples(path: Path, choices: Choices, class_id: str | None = None, encoding: str | None = None) -> Opened:
    """The class decides how a data file's whole numbers are read."""
    spec = LearnerSpec.of(class_id) if class_id else None
    kind = kind_of(path)
    if kind in ("lesson", "hand-in"):
        raise InputError(f"{path.name} is a {kind}. Open it in the window, and save a page as a scene.")
    if kind == "scene":
        if choices != Choices():
            raise InputError("A scene has its label and columns already; those options are for data files.")
        notices: list[str] = []
        scenes, _ = lesson_file.open_work(path, notices.append)
        return Opened(scenes.scene, replace(dataset_of(scenes.scene.sample), notices=tuple(notices)))
    boolean = spec is not None and not spec.concept_class.takes(bits=False)
    dataset = to_dataset(read_table(path, encoding=encoding), replace(choices, boolean=boolean))
    return Opened(Scene.of(dataset.sample, spec), dataset)
