"""A data file as the import dialog sees it: the choices, the first rows, and what they come to."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from pac_explorer.files.tables import Choices, Dataset, Survey, Table, parse_table, read_table, survey, to_dataset
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.method import Method
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts.strip import STRIP


@dataclass(frozen=True)
class Origin:
    """A file, or pasted text. The stamp tells one state of a file from the next."""

    content: Path | str
    stamp: float = 0.0
    sheet: str | None = None


@dataclass(frozen=True)
class Examined:
    sheets: tuple[str, ...]
    sheet: str | None
    survey: Survey
    dataset: Dataset | None
    problem: str = ""


@lru_cache(maxsize=1)
def _table(origin: Origin) -> Table:
    content = origin.content
    return read_table(content, origin.sheet) if isinstance(content, Path) else parse_table(content)


def examine(origin: Origin, choices: Choices) -> Examined:
    table = _table(origin)
    found = Examined(table.sheets, table.sheet, survey(table, choices), None)
    try:
        return replace(found, dataset=to_dataset(table, choices))
    except InputError as error:
        return replace(found, problem=str(error))


def could_be_categories(sample: Sample) -> bool:
    first = sample.X[:1_000]
    return not sample.bits and not (first % 1).any() and all(len(np.unique(column)) <= 10 for column in first.T)


def scene_for(sample: Sample, method: Method) -> Scene:
    """With the method in use if it suits these examples, and a strip plot where the plane cannot show them."""
    scene = Scene.of(sample, method if method.concept_class.takes(sample.bits) else None)
    return scene if scene.planar or scene.bits else scene.showing(chart=STRIP.id)
