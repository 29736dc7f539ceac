"""Reads a test file with the columns, categories and labels of the training examples. It need not have labels."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from pac_explorer.files.tables.dataset import Dataset, Feature, Recipe, SampleBuilder
from pac_explorer.files.tables.named import NamedTable
from pac_explorer.files.tables.roles import (
    Choices,
    LabelRule,
    Roles,
    apply_rule,
    are_signs,
    dont_cares,
    find_roles,
    label_values,
    meaning,
)
from pac_explorer.files.tables.table import Cells, Table
from pac_explorer.files.tables.words import folded, is_missing, listed, parse_label, shown, unguarded
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted

_Columns = tuple[int | None, list[Feature]]  # the label's, and the features'


def to_dataset_like(table: Table, training: Dataset) -> Dataset:
    recipe, notices = training.recipe, list(table.notices)
    source = NamedTable(table, _header_like(table, recipe), notices)
    # What the test file would mean by itself is only a fallback, so its notices do not apply.
    own = find_roles(source, Choices(positive=recipe.rule.positive), [])
    label, features = _by_name(source, own, recipe) or _by_position(source, own, recipe, notices)
    keep, y = np.ones(len(source.rows), bool), np.zeros(len(source.rows), bool)
    labels = None if label is None else source.cells(label)
    if labelled := labels is not None and (bool(label_values(labels)) or not len(y)):
        assert labels
        keep, y = apply_rule(labels, _rule_like(labels, recipe.rule, notices), notices)
    else:
        notices.append("It has no labels, so its rows are only predicted.")
    builder = SampleBuilder(source, source.rows[keep], notices)
    for feature in features:
        if feature.position is None:
            builder.columns.append((feature, np.full(len(y), (*feature.values, "0").index("0"))))
        else:
            builder.add(*builder.read(feature.position), feature)
    used = {label, *(feature.position for feature in features)}
    row_names = tuple(position for position in own.row_names if position not in used)
    return Dataset(builder.finish(y, training.sample.names, row_names), tuple(notices), recipe, labelled)


def _header_like(table: Table, recipe: Recipe) -> bool | None:
    """A test file may be too short to show whether it has a header, but the training examples tell."""
    first = table.head(1)[0]
    if table.header is not None:
        return table.header
    if recipe.header and {folded(each.name) for each in recipe.features} <= {folded(unguarded(c)) for c in first}:
        return True
    if table.width == recipe.width:
        return False if first[recipe.label_position] in recipe.rule.seen else None
    return False if any(value in first for feature in recipe.features for value in feature.values) else None


def _by_name(source: NamedTable, own: Roles, recipe: Recipe) -> _Columns | None:
    features = [replace(each, position=source.position_of(each.name)) for each in _regrouped(source, recipe.features)]
    absent = [feature.name for feature in features if feature.position is None]
    if not source.header or (absent and not recipe.header):
        return None
    if absent:
        raise InputError(f"The test file has no column {listed(absent, 5)}. It has {listed(source.names)}.")
    if recipe.header and recipe.label_name and (label := source.position_of(recipe.label_name)) is not None:
        return label, features
    spare = {*own.features, own.label} - {feature.position for feature in features}
    if own.label not in spare:
        return None, features
    assert own.label is not None
    # Under another name than in training, only a lone spare column with known labels is theirs.
    values = label_values(source.cells(own.label))
    known = are_signs(values) or not recipe.label_name or bool({*values} & {*recipe.rule.seen})
    sure = not (recipe.header and recipe.label_name and len(spare) > 1) or folded(source.names[own.label]) == "label"
    return (own.label if known and sure else None), features


def _regrouped(source: NamedTable, features: tuple[Feature, ...]) -> list[Feature]:
    """A scene knows only the variables `sky=sunny` and `sky=rainy`, where the file has the column `sky`."""

    def column_of(feature: Feature) -> str | None:
        split = "=" in feature.name and feature.kind != "categories" and source.position_of(feature.name) is None
        return feature.name.partition("=")[0] if split else None

    regrouped: list[Feature] = []
    for column, (*group,) in groupby(features, column_of):
        values = tuple(feature.name.partition("=")[2] for feature in group)
        regrouped += group if column is None else [Feature("categories", values, column, group[0].position)]
    return regrouped


def _by_index(table: Table, recipe: Recipe, notices: list[str]) -> list[Feature]:
    """For LIBSVM, whose features are numbered, from 0 in one file and perhaps from 1 in the other."""
    assert table.first_index is not None
    shift = 0 if recipe.first_index is None else recipe.first_index - table.first_index
    if shift > 0 or table.width - shift > recipe.width:
        notices.append("Left out the features of the test file that the training examples do not have.")
    places = [(each, (each.position or 0) + shift) for each in recipe.features]
    return [replace(each, position=at if 0 <= at < table.width - 1 else None) for each, at in places]


def _by_position(source: NamedTable, own: Roles, recipe: Recipe, notices: list[str]) -> _Columns:
    table = source.table

    def placed(features: list[Feature], columns: list[int]) -> list[Feature]:
        """Columns may have been chosen in another order than that of the file."""
        places = dict(zip(sorted(each.position or 0 for each in features), columns, strict=True))
        return [replace(each, position=places[each.position or 0]) for each in features]

    if table.first_index is not None:
        return own.label, _by_index(table, recipe, notices)
    # A declared label may stand elsewhere than in the training file, as in `+ 01001`.
    moved = any(each.role == "label" and j != recipe.label_position for j, each in enumerate(table.columns))
    if table.width == recipe.width and not moved and not table.unlabelled:
        return recipe.label_position, list(recipe.features)
    assert own.label is not None
    values = label_values(source.cells(own.label))
    has_labels = not table.unlabelled and (are_signs(values) or bool({*values} & {*recipe.rule.seen}))
    groupings = list(recipe.features), _regrouped(source, recipe.features)
    for features in groupings:
        if has_labels and len(own.features) == len(features):
            return own.label, placed(features, list(own.features))
    if table.width == recipe.width - 1:
        places = [(each, each.position or 0) for each in recipe.features]
        return None, [replace(each, position=at - 1 if at > recipe.label_position else at) for each, at in places]
    for features in groupings:
        for columns in (sorted({*own.features, own.label}), list(range(table.width))):
            if len(columns) == len(features):
                return None, placed(features, columns)
    raise InputError(
        f"Line {table.lines[0]} of the test file has {counted(table.width, 'column')}, "
        f"but the training examples have {recipe.width}, the label included."
    )


def _rule_like(cells: Cells, rule: LabelRule, notices: list[str]) -> LabelRule:
    values = label_values(cells)
    if rule.positive is None:
        if any(
            odd := [parse_label(t) is None and not is_missing(t) and t not in dont_cares(values) for t in cells.texts]
        ):
            raise InputError(
                "Line {}: the label {} is neither + nor −, unlike the training labels.".format(*cells.first(odd))
            )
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
