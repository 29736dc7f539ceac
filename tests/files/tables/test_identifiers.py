"""Names and ids are no variables, quantities are no ids, and the user has the last word. All data is made up."""

import pytest

from pac_explorer.files.tables import parse_table, to_dataset_like
from pac_explorer.model.core.errors import InputError
from tests.files.tables.helpers import contents, read

TREES = ["ash", "beech", "birch", "cedar", "elm", "fir", "hazel", "holly", "larch", "lime", "lime", "maple", "oak"]
TREES += ["pine", "yew"]
COUNT = list(range(1, 16))
GAP = [*range(1, 9), *range(10, 17)]
SHUFFLED = [7, 2, 14, 9, 0, 18, 5, 11, 3, 16, 8, 1, 13, 19, 6]
CUSTOMERS = [70_360_537 + 611_953 * row for row in SHUFFLED]
CODES = [5, 3, 0, 9, 2, 7, 1, 10, 4, 8, 6, 2, 7, 3, 5]


def table(heading, values, place=0, others=("pulse", "mass")):
    """Some real variables and the label `ill`, with one more column at this place."""
    rows = [[*others, "ill"]]
    rows += [[*[f"{row % 4}.5", f"{row % 7}.25"][: len(others)], row % 2] for row in range(len(values))]
    for row, value in zip(rows, [heading, *values], strict=True):
        row.insert(place, value)
    return "".join(",".join(map(str, row)) + "\n" for row in rows[heading is None :])


@pytest.mark.parametrize(
    ("heading", "values", "place"),
    [
        ("tree", TREES, 0),
        ("tree", TREES, 1),
        ("tree", TREES, 3),
        ("tree", TREES[5:12], 0),
        ("tree", ["", "", *TREES[2:]], 1),
        ("First name", ["Ann", "Bo", "Ann", "Cy"], 1),
        ("row.names", GAP, 0),
        ("Messung", GAP, 0),
        ("Messung", GAP[::-1], 0),
        ("Messung", [1, 2, 4, 5], 0),
        ("Messung", [1, *COUNT], 0),
        ("Messung", [1, "", *COUNT[2:]], 0),
        ("Messung", SHUFFLED, 0),
        ("Messung", [1000 + number for number in GAP], 0),
        ("Customer ID", CUSTOMERS, 0),
        ("Customer ID", [f"{number}.0" for number in CUSTOMERS], 0),
        ("CustomerId", CUSTOMERS[:3], 1),
        ("customerid", CUSTOMERS, 3),
        ("Sample code number", [CUSTOMERS[0], *CUSTOMERS], 0),
        ("patient_id", [number for number in CUSTOMERS for _ in range(3)], 0),
        ("id", [17, 40, "40b", 52], 0),
    ],
)
def test_an_identifier_names_the_rows_unless_it_is_chosen(heading, values, place):
    dataset = read(table(heading, values, place))
    assert (dataset.sample.names, dataset.sample.row_names) == (("pulse", "mass"), tuple(map(str, values)))
    assert dataset.sample.y.tolist() == [row % 2 == 1 for row in range(len(values))]
    (notice,) = dataset.notices
    assert f"Read column '{heading}' as row names" in notice and "--columns" in notice
    chosen = read(table(heading, values, place), columns=(heading, "mass"), categorical=(heading,)).sample
    assert (chosen.n, chosen.row_names) == (len(set(values)) + 1, None)


def test_a_long_count_without_a_header_names_the_rows():
    dataset = read(table(None, GAP))
    assert (dataset.sample.names, dataset.sample.row_names[-1]) == (("x", "y"), "16")
    assert "Read column 1 as row names" in dataset.notices[0]


def test_an_id_beside_one_variable_leaves_points_on_the_line():
    assert read(table("id", COUNT, others=("pulse",))).sample.names == ("pulse",)


def test_numbered_words_name_the_rows_of_a_short_table():
    assert read("day,sky,go\nD1,sun,yes\nD2,rain,no\nD3,sun,yes\n").sample.names == ("sky=rain", "sky=sun")


def test_names_that_arff_declares_as_values_name_the_rows():
    head = f"@relation r\n@attribute tree {{{','.join(TREES)}}}\n@attribute tall {{0,1}}\n@attribute class {{0,1}}\n"
    sample = read(head + "@data\n" + "".join(f"{tree},{len(tree) % 2},1\n" for tree in TREES)).sample
    assert (sample.names, sample.row_names) == (("tall",), tuple(TREES))


def test_an_unnamed_first_column_gets_a_notice():
    assert read(table("", COUNT)).notices == ("Read column 1 as row names, since it has no name.",)
    assert "--columns" in read(table("", [0.5, 1.5, 2.5])).notices[0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (table("x", COUNT, others=()), ("x",)),
        (table("x", GAP, others=("y",)), ("x", "y")),
        (table("x1", GAP, others=("x2", "x3")), ("x1", "x2", "x3")),
        (table("age", [58, 36, 65, 64, 50, 51, 60, 37, 55, 49, 20, 33]), ("age", "pulse", "mass")),
        (table("price", [1_000 * number for number in range(310, 100, -15)]), ("price", "pulse", "mass")),
        (table("level", [1, 2, 3, 4, 5] * 3), ("level", "pulse", "mass")),
        (table("level", [1, 2, 4, 8, 16]), ("level", "pulse", "mass")),
        (table("level", CODES), ("level", "pulse", "mass")),
        (table("body mass index", [21, 25, 30]), ("body mass index", "pulse", "mass")),
        (table("number of rooms", [3, 1, 7]), ("number of rooms", "pulse", "mass")),
        (table("PAID", [30, 10, 70]), ("PAID", "pulse", "mass")),
        (table("has_id", [0, 1]), ("has_id", "pulse", "mass")),
        (table("hue", ["red", "tan", "sky", "red"]), ("hue=red", "hue=sky", "hue=tan", "pulse", "mass")),
        ("id,label\n" + "".join(f"{row:04b},+\n" for row in range(16)), ("z1", "z2", "z3", "z4")),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_plain_variable_stays_without_a_notice(text, names):
    dataset = read(text)
    assert (dataset.sample.names, dataset.sample.row_names, dataset.notices) == (names, None, ())


@pytest.mark.parametrize(
    ("heading", "values", "place", "others"),
    [
        ("Jahr", range(2001, 2016), 0, ("pulse", "mass")),
        ("Alter", range(18, 33), 0, ("pulse", "mass")),
        ("age", COUNT, 0, ("pulse", "mass")),
        ("day", COUNT, 0, ("pulse",)),
        ("Messung", [f"{number}.0" for number in COUNT], 0, ("pulse", "mass")),
        ("visit", COUNT, 1, ("pulse", "mass")),
        ("Kunde", CUSTOMERS, 0, ("pulse", "mass")),
        ("ID", [0.25, 0.5, 0.75], 0, ("pulse", "mass")),
        ("store_id", [4, 7] * 4, 0, ("pulse", "mass")),
        ("tree", TREES[:9] + TREES[:6], 0, ("pulse", "mass")),
        ("tree", TREES[:5], 1, ("pulse", "mass")),
    ],
)
def test_a_doubtful_column_stays_with_a_notice_unless_it_is_said_to_name_the_rows(heading, values, place, others):
    text = table(heading, values, place, others)
    dataset = read(text)
    assert dataset.sample.names[place].startswith(heading) and dataset.sample.row_names is None
    (notice,) = dataset.notices
    assert f"Read column '{heading}' as a variable" in notice and "--row-names" in notice
    named = read(text, row_names=(heading,))
    assert (named.sample.names, named.sample.row_names, named.notices) == (others, tuple(map(str, values)), ())


def test_the_user_can_say_that_nothing_names_the_rows():
    dataset = read(table("id", GAP), row_names=())
    assert (dataset.sample.X[:, 0].tolist(), dataset.sample.row_names, dataset.notices) == (GAP, None, ())


def test_row_names_are_no_variable_or_label():
    for choices in ({"columns": ("id",)}, {"categorical": ("1",)}, {"label": "id"}):
        with pytest.raises(InputError, match="row names, column 'id', cannot also"):
            read(table("id", GAP), row_names=("id",), **choices)


def test_the_only_column_is_not_lost():
    dataset = read(table("id", GAP, others=()))
    assert dataset.sample.X[:, 0].tolist() == GAP and "as a variable" in dataset.notices[0]
    with pytest.raises(InputError, match=r"named by column 'tree'.*--columns"):
        read(table("tree", TREES, others=()))


def test_a_label_with_many_classes_is_no_column_of_names():
    text = "mass,tree\n" + "".join(f"{row}.5,{tree}\n" for row, tree in enumerate(TREES))
    assert contents(read(text, positive="lime"))[2] == "---------++----"
    with pytest.raises(InputError, match="Choose the positive value: column 'tree'"):
        read(text)


def test_a_test_file_is_read_without_the_training_files_identifier():
    training = read(table("Messung", GAP))
    for text in (table("Messung", [90, 95]), table(None, [90, 95])):
        assert to_dataset_like(parse_table(text), training).sample.X.tolist() == [[0.5, 0.25], [1.5, 1.25]]


@pytest.mark.parametrize("boolean", [False, True])
def test_eleven_codes_can_be_declared_categorical(boolean):
    dataset = read(table("size", CODES, others=()), categorical=("size",), boolean=boolean)
    assert dataset.sample.names == tuple(f"size={code}" for code in range(11))
    assert (dataset.sample.bits, dataset.sample.X.argmax(axis=1).tolist(), dataset.notices) == (True, CODES, ())
    assert to_dataset_like(parse_table("size,ill\n10,1\n"), dataset).sample.X.tolist() == [[0] * 10 + [1]]


@pytest.mark.parametrize(
    ("heading", "values", "column"),
    [("size", CODES, "size"), ("shoe size", CODES, "1"), ("size", [*CODES, "X"], "size")],
)
def test_a_refusal_of_codes_says_how_to_declare_them(heading, values, column):
    text = table(heading, values, others=())
    with pytest.raises(InputError, match=rf'--categorical {column}, .*categorical=\["{column}"\].*Categorical columns'):
        read(text, boolean=True)
    assert read(text, boolean=True, categorical=(column,)).sample.n == len(set(values))


def test_decimal_codes_are_the_same_throughout_a_long_table():
    dataset = read("code,label\n" + "1.10,+\n2.50,-\n" * 100, categorical=("code",))
    assert (dataset.sample.names, dataset.sample.X.sum(axis=0).tolist()) == (("code=1.1", "code=2.5"), [100, 100])


def test_a_guess_about_row_names_is_in_doubt_and_a_plain_table_is_not():
    assert read(table("tree", TREES)).in_doubt
    assert not read(table("height", [f"{code}.75" for code in CODES])).in_doubt
