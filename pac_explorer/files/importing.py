"""A data file as the import dialog sees it: the choices, the first rows, and what they come to."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from pac_explorer.files.tables import Choices, Dataset, Table, parse_label, parse_table, read_table, to_dataset
from pac_explorer.files.tables.named import NamedTable
from pac_explorer.files.tables.roles import can_be_label, choose_rule, find_roles, label_values
from pac_explorer.files.tables.words import FEW_VALUES, is_number, names_label
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Names, Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts.strip import STRIP

_PREVIEW_ROWS = 50


@dataclass(frozen=True)
class DataSource:
    """Where data to import comes from: a file, or pasted text. The stamp tells one state of a file from the next."""

    content: Path | str
    stamp: float = 0.0
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Survey:
    """How a data file is being read: its header, label and variables, as chosen or guessed, and its first rows.

    Columns go by their entry in `column_names`, which `Choices` accepts.
    """

    column_names: Names
    header: bool
    label: str | None
    label_values: tuple[str, ...]
    positive: str | None
    columns: Names
    row_name_columns: Names
    number_columns: Names  # the variables that hold numbers other than bits, and so may be declared categorical
    preview: list[list[str]]
    preview_lines: tuple[int, ...]  # where those rows stand in the file, as the notices count


@dataclass(frozen=True)
class Examined:
    """A data file read with some choices: what the import dialog shows, and the examples or why there are none."""

    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    choices: Choices
    survey: Survey
    dataset: Dataset | None
    problem: str = ""


@lru_cache(maxsize=1)
def _table(origin: DataSource) -> Table:
    content = origin.content
    return read_table(content, origin.sheet, origin.encoding) if isinstance(content, Path) else parse_table(content)


def examine(origin: DataSource, choices: Choices, for_plane: bool = False) -> Examined:
    table = _table(origin)
    if for_plane and choices == Choices() and _holds_bare_points(table):
        choices = Choices(same_label=True)
    found = Examined(table.sheets, table.sheet, table.encoding, choices, survey(table, choices), None)
    try:
        return replace(found, dataset=to_dataset(table, choices))
    except InputError as error:
        return replace(found, problem=str(error))


def _holds_bare_points(table: Table) -> bool:
    source, unlabelled = NamedTable(table, None, []), Choices(same_label=True)
    columns = find_roles(source, unlabelled, []).features
    if len(columns) != 2 or any(
        source.table.columns[each].role or can_be_label(source, each, Choices()) for each in columns
    ):
        return False
    with suppress(InputError):
        return not names_label(source.headings) and to_dataset(table, unlabelled).sample.planar
    return False


def survey(table: Table, choices: Choices) -> Survey:
    """Fails only if `choices` names a column that is not there."""
    source = NamedTable(table, choices.header, [])
    roles = find_roles(source, choices, [])
    values: tuple[str, ...] = ()
    positive = None
    if roles.label is not None:
        labels = source.cells(roles.label)
        values = label_values(labels)
        with suppress(InputError):
            positive = choose_rule(labels, choices.positive, choices.negative).positive
            positive = positive or next((value for value in values if parse_label(value)), None)
    variables = [position for position in roles.features if position != roles.label]
    return Survey(
        column_names=source.names,
        header=source.header,
        label=None if roles.label is None else source.names[roles.label],
        label_values=values,
        positive=positive,
        columns=tuple(source.names[position] for position in variables),
        row_name_columns=tuple(source.names[position] for position in roles.row_names),
        number_columns=tuple(source.names[each] for each in variables if _holds_numbers(source, each)),
        preview=table.head(_PREVIEW_ROWS + source.header)[source.header :],
        preview_lines=tuple(table.lines[source.rows[:_PREVIEW_ROWS]].tolist()),
    )


def _holds_numbers(source: NamedTable, position: int) -> bool:
    # A long column of codes may be sorted, so that it starts like a column of bits.
    texts = {*source.tops[position], *source.table.columns[position].texts(200)[source.header : 200]}
    return any(map(is_number, texts - {"0", "1"}))


def could_be_categories(sample: Sample) -> bool:
    first = sample.X[:1_000]
    return not sample.bits and not (first % 1).any() and all(len(np.unique(column)) <= FEW_VALUES for column in first.T)


def scene_for(sample: Sample, spec: LearnerSpec) -> Scene:
    """A scene of these examples, with the learner in use if it suits them, and a strip plot if they need one."""
    scene = Scene.of(sample, spec.suiting(sample.variables))
    return scene if scene.on_canvas or scene.bits else scene.showing(chart=STRIP.id)
