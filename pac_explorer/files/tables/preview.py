"""What the import dialog shows: the choices as they were worked out, and the first rows."""

from contextlib import suppress
from dataclasses import dataclass

from pac_explorer.files.tables.labels import choose_rule, label_values
from pac_explorer.files.tables.roles import Choices, NamedTable, find_roles
from pac_explorer.files.tables.table import Table
from pac_explorer.files.tables.words import parse_label
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Names

PREVIEW_ROWS = 50


@dataclass(frozen=True)
class Survey:
    """Columns go by their entry in `column_names`, which `Choices` accepts."""

    column_names: Names
    header: bool
    label: str
    label_values: tuple[str, ...]
    positive: str | None
    columns: Names
    row_name_columns: Names
    preview: list[list[str]]


def survey(table: Table, choices: Choices) -> Survey:
    """Fails only if `choices` names a column that is not there."""
    source = NamedTable(table, choices.header, [])
    roles = find_roles(source, choices, [])
    labels = source.cells(roles.label)
    values = label_values(labels)
    positive = None
    with suppress(InputError):
        positive = choose_rule(labels, choices.positive, choices.negative).positive
        if positive is None:
            positive = next((value for value in values if parse_label(value)), None)
    return Survey(
        column_names=source.names,
        header=source.header,
        label=source.names[roles.label],
        label_values=values,
        positive=positive,
        columns=tuple(source.names[position] for position in roles.features if position != roles.label),
        row_name_columns=tuple(source.names[position] for position in roles.row_names),
        preview=table.head(PREVIEW_ROWS + source.header)[source.header :],
    )
