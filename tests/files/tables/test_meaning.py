"""Headers, labels, categories and row names."""

import pickle

import pytest

from pac_explorer.files.importing import survey
from pac_explorer.files.tables import Choices, parse_label, parse_table, to_dataset
from pac_explorer.model.core.errors import InputError
from tests.files.tables.helpers import contents, read

PETS = "legs,coat,tame,kind\n4,fur,yes,cat\n2,?,no,bird\n4,fur,No,dog\n"


@pytest.mark.parametrize(
    "pair", ["+ -", "+ −", "1 0", "+1 –1", "1.0 0.0", "YES no", "y N", "True FALSE", "Positive negative"]
)
def test_signs(pair):
    positive, negative = pair.split()
    assert (parse_label(positive), parse_label(negative)) == (True, False)
    assert contents(read(f"0.5,1,{positive}\n2,3,{negative}\n"))[2] == "+-"


@pytest.mark.parametrize("text", ["", "2", "maybe", "nan", "0_1", "1,000"])
def test_other_words_are_no_signs(text):
    assert parse_label(text) is None


def test_other_labels_need_a_choice():
    with pytest.raises(InputError, match="'cat', 'bird', 'dog'"):
        read(PETS.replace("yes", "maybe"))
    with pytest.raises(InputError, match=r"No row has the label 'cow'.*'cat'"):
        read(PETS, label="kind", positive="cow")
    with pytest.raises(InputError, match="Choose the positive value"):
        read("5,-1\n6,0\n7,1\n")


def test_chosen_labels():
    assert contents(read(PETS, positive="Dog"))[2] == "--+"
    assert contents(read("5,yes\n6,No\n7,no\n", positive="no"))[2] == "-++"
    assert contents(read("5,a\n6,b\n7,a\n", negative="a"))[2] == "-+-"
    dataset = read(PETS, positive="dog", negative="cat")
    assert contents(dataset)[2] == "-+"
    assert dataset.notices == ("Left out 1 row with a third label: line 3.",)


def test_integers_are_categories_only_for_boolean_classes():
    names, X, _ = contents(read(PETS, positive="cat"))
    assert (names, X[1]) == (("legs", "coat=?", "coat=fur", "tame"), [2, 1, 0, 0])
    sample = read(PETS, positive="cat", boolean=True).sample
    assert sample.names == ("legs=2", "legs=4", "coat=?", "coat=fur", "tame")
    assert sample.bits
    assert sample.X[0].tolist() == [0, 1, 0, 1, 1]


@pytest.mark.parametrize("values", [[0.5, 1], range(11)])
def test_boolean_classes_refuse_real_columns(values):
    with pytest.raises(InputError, match="needs bits, but column 'size'"):
        read("size,label\n" + "".join(f"{value},+\n" for value in values), boolean=True)


def test_zeros_and_ones_with_decimals_follow_the_class():
    text = "0.0,1.0,+\n1.0,1.0,-\n"
    assert read(text).sample.planar
    assert read(text, boolean=True).sample.bits


def test_numbers_and_a_repeated_word_are_categories():
    dataset = read("doors,label\n2,+\n4,-\nmore,+\nmore,-\n")
    assert dataset.sample.names == ("doors=2", "doors=4", "doors=more")
    assert "line 4" in dataset.notices[0]


def test_words_that_differ_in_case_are_one_value_and_letters_are_not():
    dataset = read("sky,gene,label\nclear,A,+\nCLEAR,a,-\ngrey,a,-\n")
    assert dataset.sample.names == ("sky=clear", "sky=grey", "gene=A", "gene=a")
    assert dataset.sample.X[:, 0].tolist() == [1, 1, 0]
    assert "'CLEAR' and 'clear' in column 'sky' count as one value" in dataset.notices[0]


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("a,b,y\n1,2,0\n3,4,1\n", True),
        ("sky,play\nsun,yes\nrain,no\n", True),
        ("sun,yes\nrain,no\n", False),
        ("sun,y\nrain,n\n", False),
        ("sun,positive\nrain,negative\n", False),
        ("sky,positive\nrain,yes\n", True),
        ("1,2,class\n5,6,+\n", True),
        ("0,1,2\n0.5,0.7,1\n0.1,0.2,0\n", True),
        ("0.5,0.7,+\n", False),
        ("?,0.7,+\n1,2,-\n", False),
        ("ann,1,+\nbob,0,-\n", False),
    ],
)
def test_header(text, header):
    assert survey(parse_table(text), Choices()).header is header


def test_a_doubtful_header_is_reported_and_can_be_chosen():
    text = "red,cat\nblue,dog\n"
    assert "Line 1 was read as column names" in read(text, positive="dog").notices[0]
    assert contents(read(text, positive="dog", header=False)) == (("z1=blue", "z1=red"), [[0, 1], [1, 0]], "-+")


def test_a_header_alone_is_an_empty_sample():
    assert read("x,y,label\n").sample.planar
    sample = read("rain,wind,sun,play\n").sample
    assert (sample.m, sample.names, sample.bits) == (0, ("rain", "wind", "sun"), True)


@pytest.mark.parametrize("text", [",a,label\n1,0,+\n2,1,-\n", '"a" "label"\n"1" 0 "+"\n"2" 1 "-"\n'])
def test_an_unnamed_index_names_the_rows(text):
    sample = read(text).sample
    assert (sample.names, sample.row_names) == (("a",), ("1", "2"))


def test_a_long_column_of_different_words_names_the_rows():
    text = "".join(f" {row % 2} {row % 3} row_{row}\n" for row in range(12))
    sample = read(text, label="1", boolean=True).sample
    assert (sample.names, sample.row_names[-1]) == (("z1=0", "z1=1", "z1=2"), "row_11")
    assert survey(parse_table(text), Choices()).label == "column 1"


def test_columns_by_name_and_number():
    assert read(PETS, label="Tame", columns=("kind", "1")).sample.names == ("kind=bird", "kind=cat", "kind=dog", "legs")
    assert contents(read("1,2,3,+\n4,5,6,-\n", columns=("3", "1"))) == (("x", "y"), [[3, 1], [6, 4]], "+-")


@pytest.mark.parametrize(
    ("columns", "message"),
    [(("5",), "no column '5'"), (("legs", "1"), "twice"), (("tame",), "cannot also be"), ((), "No column is left")],
)
def test_wrong_columns(columns, message):
    with pytest.raises(InputError, match=message):
        read(PETS, label="tame", columns=columns)


def test_repeated_names_are_told_apart():
    dataset = read("a,a,label\n0,1,+\n")
    assert dataset.sample.names == ("a", "a (2)")
    assert "Two columns" in dataset.notices[0]


def test_survey_needs_no_positive_value():
    found = survey(parse_table(PETS), Choices(label="kind"))
    assert found.column_names == ("legs", "coat", "tame", "kind")
    assert (found.label, found.label_values, found.positive) == ("kind", ("cat", "bird", "dog"), None)
    assert found.preview[1] == ["2", "?", "no", "bird"]


def test_a_survey_gives_choices_that_change_nothing():
    table = pickle.loads(pickle.dumps(parse_table("".join(f"{row}.5,2,{'+-'[row % 2]}\n" for row in range(60)))))
    found = survey(table, Choices())
    chosen = Choices(label=found.label, positive=found.positive, columns=found.columns, header=found.header)
    assert len(found.preview) == 50
    assert contents(to_dataset(table, chosen)) == contents(to_dataset(table, Choices()))
