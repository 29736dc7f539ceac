"""Reads a test file with the columns, categories and labels of the training examples."""

from dataclasses import replace
from itertools import groupby

from pac_explorer.files.tables.dataset import Dataset, Feature, Recipe
from pac_explorer.files.tables.encoding import SampleBuilder
from pac_explorer.files.tables.features import Encoding
from pac_explorer.files.tables.guard import unguarded
from pac_explorer.files.tables.labels import LabelRule, apply_rule, are_signs, label_values, meaning
from pac_explorer.files.tables.messages import counted, listed, shown
from pac_explorer.files.tables.roles import Choices, NamedTable, Roles, find_roles
from pac_explorer.files.tables.table import Cells, Table
from pac_explorer.files.tables.words import folded, is_missing, parse_label
from pac_explorer.model.core.errors import InputError

# The position of a feature that a LIBSVM file never mentions.
_OMITTED = -1


def to_dataset_like(table: Table, training: Dataset) -> Dataset:
    recipe, notices = training.recipe, list(table.notices)
    source = NamedTable(table, _header_like(table, recipe), notices)
    # What the test file would mean by itself is only a fallback, so its notices do not apply.
    own = find_roles(source, Choices(), [])
    label, features = _by_name(source, own, recipe) or _by_position(source, own, recipe, notices)
    labels = source.cells(label)
    keep, y = apply_rule(labels, _rule_like(labels, recipe.rule, notices), notices)
    builder = SampleBuilder(source, source.rows[keep], notices)
    for feature in features:
        if feature.position == _OMITTED:
            builder.add_zeros(feature.encoding)
        else:
            builder.add(*builder.read(feature.position), feature.encoding)
    used = {label, *(feature.position for feature in features)}
    row_names = tuple(position for position in own.row_names if position not in used)
    return Dataset(builder.finish(y, training.sample.names, row_names), tuple(notices), recipe)


def _header_like(table: Table, recipe: Recipe) -> bool | None:
    """A test file may be too short to show whether it has a header, but the training examples tell."""
    if table.header is not None:
        return table.header
    first = table.head(1)[0]
    if recipe.header and {folded(each.name) for each in recipe.features} <= {folded(unguarded(c)) for c in first}:
        return True
    if table.width == recipe.width and first[recipe.label_position] in recipe.rule.seen:
        return False
    return None


def _by_name(source: NamedTable, own: Roles, recipe: Recipe) -> tuple[int, list[Feature]] | None:
    if not source.header:
        return None
    features = _regrouped(source, recipe.features)
    positions = [source.position_of(feature.name) for feature in features]
    absent = [feature.name for feature, position in zip(features, positions, strict=True) if position is None]
    if absent:
        if not recipe.header:
            return None
        raise InputError(f"The test file has no column {listed(absent, 5)}. It has {listed(source.names)}.")
    label = source.position_of(recipe.label_name) if recipe.header and recipe.label_name else None
    if label is None:
        label = own.label
        is_other_column = recipe.header and recipe.label_name and len(own.features) > len(features)
        if label in positions or (is_other_column and folded(source.names[label]) != "label"):
            raise InputError(f"The test file has no column of labels, such as {shown(recipe.label_name or 'label')}.")
    return label, [replace(each, position=at) for each, at in zip(features, positions, strict=True) if at is not None]


def _regrouped(source: NamedTable, features: tuple[Feature, ...]) -> list[Feature]:
    """A scene knows only the variables `sky=sunny` and `sky=rainy`, where the file has the column `sky`."""

    def column_of(feature: Feature) -> str | None:
        column, equals, _ = feature.name.partition("=")
        split = equals and feature.encoding.kind != "categories" and source.position_of(feature.name) is None
        return column if split else None

    regrouped: list[Feature] = []
    for column, group in groupby(features, column_of):
        if column is None:
            regrouped += group
        else:
            members = list(group)
            values = tuple(feature.name.partition("=")[2] for feature in members)
            regrouped.append(Feature(column, members[0].position, Encoding("categories", values)))
    return regrouped


def _by_position(source: NamedTable, own: Roles, recipe: Recipe, notices: list[str]) -> tuple[int, list[Feature]]:
    table = source.table
    if table.first_index is not None:
        return own.label, _by_index(table.first_index, table.width - 1, recipe, notices)
    # A declared label may stand elsewhere than in the training file, as in `+ 01001`.
    moved = table.declarations[own.label].role == "label" and own.label != recipe.label_position
    if table.width == recipe.width and not moved:
        return recipe.label_position, list(recipe.features)
    for features in (list(recipe.features), _regrouped(source, recipe.features)):
        if len(own.features) == len(features):
            # Columns may have been chosen in another order than that of the file.
            places = dict(zip(sorted(each.position for each in features), own.features, strict=True))
            return own.label, [replace(each, position=places[each.position]) for each in features]
    raise InputError(
        f"Line {table.lines[0]} of the test file has {counted(table.width, 'column')}, "
        f"but the training examples have {recipe.width}, the label included."
    )


def _by_index(first_index: int, count: int, recipe: Recipe, notices: list[str]) -> list[Feature]:
    shift = 0 if recipe.first_index is None else recipe.first_index - first_index
    if shift > 0 or count - shift > recipe.width - 1:
        notices.append("Left out the features of the test file that the training examples do not have.")
    positions = [feature.position + shift for feature in recipe.features]
    return [
        replace(feature, position=position if 0 <= position < count else _OMITTED)
        for feature, position in zip(recipe.features, positions, strict=True)
    ]


def _rule_like(cells: Cells, rule: LabelRule, notices: list[str]) -> LabelRule:
    values = label_values(cells)
    if rule.positive is None:
        odd = [parse_label(text) is None and not is_missing(text) for text in cells.texts]
        if any(odd):
            line, text = cells.first(odd)
            raise InputError(f"Line {line}: the label {shown(text)} is neither + nor −, unlike the training labels.")
        if not are_signs(values):
            raise InputError(f"The test file has the labels {listed(values)}, but the training examples have two.")
        return rule
    known = {meaning(value) for value in (*rule.seen, rule.positive)}
    unseen = [value for value in values if meaning(value) not in known]
    if unseen and len(unseen) == len(values) and are_signs(values):
        if parse_label(rule.positive) is False:
            raise InputError(f"The test labels {listed(values)} are not spelled like {shown(rule.positive)}.")
        notices.append(f"The test labels {listed(values)} are not those of the training file, and were read as signs.")
        return LabelRule()
    if unseen and rule.negative is None:
        notices.append(f"Labels that the training examples never have count as negative: {listed(unseen, 5)}.")
    return rule
