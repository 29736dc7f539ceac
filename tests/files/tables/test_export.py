"""Examples as CSV."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pac_explorer.files.examples_csv import examples_csv, spreadsheet_text
from pac_explorer.model.core.sample import Sample
from tests.files.tables.helpers import read

AWKWARD = ["=A1", "+x", "-x", "@x", "<b>x</b>", "a_b%", "label", "Class", "target", "1", "TRUE", "'a'", " a ", "#a"]
AWKWARD += ["a,b", 'a"b', "a\nb", "a;b", "C#a", "d", "meta", "y", "yes", "?", "nan", "01", "e\u0301", "id", "a:"]
AWKWARD += ["column 1", "a 1:2", "x'", "''", "‘a’", "Customer ID"]
WORDS = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=6)


@st.composite
def samples(draw):
    names = draw(st.lists(WORDS.filter(str.strip), min_size=1, max_size=4, unique=True))
    m, bits = draw(st.integers(1, 5) | st.just(12)), draw(st.booleans())
    values = st.booleans() if bits else st.floats(-1e100, 1e100) | st.sampled_from([0.0, 1.0, 1.234])

    def column(of):
        return draw(st.lists(of, min_size=m, max_size=m))

    row_names = tuple(column(WORDS.filter(bool))) if draw(st.booleans()) else None
    return Sample.checked(
        np.array([column(values) for _ in names]).T, np.array(column(st.booleans())), names, row_names
    )


def assert_reads_back(sample):
    again = read("".join(examples_csv(sample)).encode()).sample
    assert (again.names, again.row_names, again.bits) == (sample.names, sample.row_names, sample.bits)
    assert np.array_equal(again.X, sample.X)
    assert np.array_equal(again.y, sample.y)


@pytest.mark.parametrize("name", ["Customer ID", "day"])
def test_a_variable_that_looks_like_an_identifier_reads_back(name):
    X = np.arange(12.0)[:, None] * [1, 0.5, 0.25]
    assert_reads_back(Sample.checked(X, np.ones(12, bool), [name, "a", "b"]))


def test_plain_examples_give_plain_csv():
    assert "".join(examples_csv(read("0.1,2,1\n").sample)) == "x,y,label\n0.1,2.0,+\n"
    assert "".join(examples_csv(read(",a,b,c\nann,0,1,no\n").sample)) == ",a,b,label\nann,0,1,-\n"


def test_awkward_names_stay_text_and_read_back():
    sample = Sample.checked(np.eye(len(AWKWARD)), np.ones(len(AWKWARD), bool), AWKWARD, tuple(AWKWARD))
    assert_reads_back(sample)
    header, *rows = csv.reader(io.StringIO("".join(examples_csv(sample))))
    assert all(cell[0] == "'" or cell[0].isalpha() for cell in header[1:] + [row[0] for row in rows])


@pytest.mark.parametrize("cell", ["=A1", "+x", "-2", "@x", "\t=A1", "1", "1/2", "TRUE", "Mar1"])
def test_guard(cell):
    assert spreadsheet_text(cell) == "'" + cell


@pytest.mark.parametrize(("n", "bits"), [(2, False), (3, False), (2, True), (5, True)])
def test_empty_samples_read_back(n, bits):
    assert_reads_back(Sample.empty(n, bits))


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(samples())
def test_any_sample_reads_back(sample):
    assert_reads_back(sample)
