"""From a table and the user's choices to a sample."""

from dataclasses import dataclass

from pac_explorer.files.tables.encoding import SampleBuilder
from pac_explorer.files.tables.features import Encoding, choose_encoding
from pac_explorer.files.tables.guard import unguarded
from pac_explorer.files.tables.labels import LabelRule, apply_rule, choose_rule
from pac_explorer.files.tables.messages import shown
from pac_explorer.files.tables.roles import Choices, NamedTable, Roles, find_roles
from pac_explorer.files.tables.table import Table
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Names, Sample, default_names


@dataclass(frozen=True)
class Feature:
    name: str
    position: int
    encoding: Encoding

    @property
    def variables(self) -> Names:
        if self.encoding.kind == "categories":
            return tuple(f"{self.name}={value}" for value in self.encoding.values)
        return (self.name,)


@dataclass(frozen=True)
class Recipe:
    """How a sample was made from its table, so that a test file can be read in the same way."""

    features: tuple[Feature, ...]
    rule: LabelRule
    label_name: str
    label_position: int
    width: int
    header: bool
    first_index: int | None = None


@dataclass(frozen=True)
class Dataset:
    sample: Sample
    notices: tuple[str, ...]
    recipe: Recipe


def to_dataset(table: Table, choices: Choices) -> Dataset:
    notices = list(table.notices)
    source = NamedTable(table, choices.header, notices)
    roles = find_roles(source, choices, notices)
    _check_features(source, roles, notices)
    labels = source.cells(roles.label)
    if source.named[roles.label] and source.headings[roles.label] in labels.texts:
        line, text = labels.first([text == source.headings[roles.label] for text in labels.texts])
        notices.append(f"Line {line} has the label {shown(text)}, so it may be a repeat of the header.")
    rule = choose_rule(labels, choices.positive, choices.negative)
    keep, y = apply_rule(labels, rule, notices)
    # Each column gives at least one variable, so a table that is too big is refused before it is converted.
    if len(roles.features) > 2:
        limits.require_sample_size(len(y), len(roles.features), bits=True)
    builder = SampleBuilder(source, source.rows[keep], notices)
    encodings = []
    for position in roles.features:
        cells, numbers = builder.read(position)
        if keep.any():
            encoding = choose_encoding(cells, numbers, table.declarations[position], choices.boolean, notices)
        else:
            encoding = _encoding_without_examples(source, roles, position, choices.boolean)
        builder.add(cells, numbers, encoding)
        encodings.append(encoding)
    features = tuple(map(Feature, _feature_names(source, roles, encodings), roles.features, encodings))
    sample = builder.finish(y, tuple(name for feature in features for name in feature.variables), roles.row_names)
    recipe = Recipe(
        features, rule, source.names[roles.label], roles.label, table.width, source.header, table.first_index
    )
    return Dataset(sample, tuple(notices), recipe)


def dataset_of(sample: Sample) -> Dataset:
    """A sample as if it had been read from its own CSV."""
    encoding = Encoding("bit" if sample.bits else "number")
    features = tuple(Feature(name, position, encoding) for position, name in enumerate(sample.names))
    named = sample.names != default_names(sample.n, sample.bits)
    return Dataset(sample, (), Recipe(features, LabelRule(), "", sample.n, sample.n + 1, named))


def _check_features(source: NamedTable, roles: Roles, notices: list[str]) -> None:
    if not roles.features:
        raise InputError(f"No column is left to learn from: the label is {source.called(roles.label)}.")
    if roles.label in roles.features:
        raise InputError(f"The label, {source.called(roles.label)}, cannot also be a variable.")
    seen = set()
    for position in roles.features:
        if position in seen:
            raise InputError(f"The choice of columns has {source.called(position)} twice.")
        seen.add(position)
        heading = unguarded(source.headings[position])
        if source.named[position] and heading != source.names[position]:
            notices.append(f"Two columns are named {shown(heading)}; one is now {shown(source.names[position])}.")


def _encoding_without_examples(source: NamedTable, roles: Roles, position: int, boolean: bool) -> Encoding:
    """Only declarations and names are left to go by."""
    names = tuple(source.names[each] for each in roles.features)
    kind = source.table.declarations[position].kind
    real = names == default_names(len(names), bits=False) or (len(names) == 2 and names != default_names(2, bits=True))
    return Encoding("number" if not boolean and (kind == "number" or (kind is None and real)) else "bit")


def _feature_names(source: NamedTable, roles: Roles, encodings: list[Encoding]) -> list[str]:
    bits = all(encoding.kind != "number" for encoding in encodings)
    if len(encodings) == 2 and all(encoding.kind == "number" for encoding in encodings):
        defaults = dict(zip(roles.features, default_names(2, bits), strict=True))
    else:
        numbered = sorted({*roles.candidates, *roles.features})
        defaults = {position: f"{'z' if bits else 'x'}{place + 1}" for place, position in enumerate(numbered)}
    return [
        source.names[position] if source.named[position] or defaults[position] in source.names else defaults[position]
        for position in roles.features
    ]
