"""Test files, read as the training file was."""

import pytest

from pac_explorer.files.tables import dataset_of, parse_table, to_dataset_like
from pac_explorer.model.core.errors import InputError
from tests.files.tables.helpers import contents, read

TRAINING = "size,sky,calm,trip\n2,sun,yes,go\n3,rain,no,stay\n2,sun,no,go\n"
NAMES = ("size=2", "size=3", "sky=rain", "sky=sun", "calm")


def like(text, training=None):
    return to_dataset_like(parse_table(text), training or read(TRAINING, positive="go", boolean=True))


@pytest.mark.parametrize(
    "text",
    [
        "size,sky,calm,trip\n3,sun,yes,stay\n",
        "Trip;calm;note;sky;size\nstay;1;windy;sun;3.0\n",
        "3,sun,yes,stay\n",
    ],
)
def test_same_columns_and_categories(text):
    dataset = like(text)
    assert (contents(dataset), dataset.notices) == ((NAMES, [[0, 1, 0, 1, 1]], "-"), ())


@pytest.mark.parametrize("text", ["size,sky,calm\n3,sun,yes\n", "3,sun,yes\n", "size,sky,calm,trip\n3,sun,yes,?\n"])
def test_a_file_without_labels_is_only_predicted(text):
    dataset = like(text)
    assert (contents(dataset)[:2], dataset.labelled) == ((NAMES, [[0, 1, 0, 1, 1]]), False)


@pytest.mark.parametrize("text", ["011\n100\n", "0 1 1\n1 0 0\n", "z1,z2,z3\n0,1,1\n1,0,0\n"])
def test_the_last_bit_of_a_file_without_labels_is_no_label(text):
    dataset = like(text, read("010 +\n110 -\n"))
    assert (dataset.sample.X.tolist(), dataset.labelled) == ([[0, 1, 1], [1, 0, 0]], False)


def test_unseen_values_get_a_notice():
    dataset = like("2,fog,no,wait\n2,sun,no,go\n")
    assert contents(dataset) == (NAMES, [[1, 0, 0, 0, 0], [1, 0, 0, 1, 0]], "-+")
    assert "'wait'" in dataset.notices[0]
    assert "'fog' in column 2 (line 1)" in dataset.notices[1]


def test_a_third_label_is_left_out_again():
    training = read("0.5,a\n1,b\n2,c\n", positive="a", negative="b", header=False)
    assert contents(like("7,c\n8,b\n9,a\n", training))[1:] == ([[8], [9]], "-+")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size,calm,trip\n2,yes,go\n", "no column 'sky'"),
        ("2,yes\n3,no\n", "has 2 columns"),
        ("2,sun,perhaps,go\n", "Line 1: 'perhaps'"),
    ],
)
def test_files_that_do_not_match(text, message):
    with pytest.raises(InputError, match=message):
        like(text)


def test_real_columns_stay_real():
    assert like("0,1,+\n", read("0.5,2,+\n")).sample.planar


def test_libsvm_files_may_end_at_different_features():
    training = read("1 1:0.5 3:2\n-1 2:1\n")
    assert contents(like("-1 1:7\n", training))[1] == [[7, 0, 0]]
    wider = like("1 2:1 5:7\n", training)
    assert contents(wider)[1] == [[0, 1, 0]]
    assert len(wider.notices) == 1


def test_against_the_examples_of_a_scene():
    points = dataset_of(read("0.5,2,+\n").sample)
    assert contents(like("y,x,label\n1,2,-\n", points)) == (("x", "y"), [[2, 1]], "-")
    assert contents(like("a,b,c\n1,2,-\n", points)) == (("x", "y"), [[1, 2]], "-")
    bits = dataset_of(read("011 +\n").sample)
    assert contents(like("- 100\n", bits))[1:] == ([[1, 0, 0]], "-")
    trips = dataset_of(read(TRAINING, positive="go", boolean=True).sample)
    assert contents(like("size,sky,calm,trip\n3,sun,yes,+\n", trips)) == (NAMES, [[0, 1, 0, 1, 1]], "+")
