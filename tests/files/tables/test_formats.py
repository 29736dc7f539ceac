"""ARFF, Orange, LIBSVM and workbooks."""

import pytest

from pac_explorer.files.tables import Choices, parse_table, read_table, to_dataset
from pac_explorer.model.core.errors import InputError
from tests.files.tables.helpers import contents, ods, ods_row, read, xlsx

ARFF = """% Made up
@RELATION hikes
@ATTRIBUTE 'path length' REAL
@attribute sky {clear, 'rain, heavy'}
@attribute class {no,yes}
@DATA
"""
HIKES = (("path length", "sky=clear", "sky=rain, heavy"), [[0, 1, 0], [2.5, 0, 1]], "-+")
POINT_ROWS = [["x", "y", "label"], [0.1, 2, "yes"], [-3, 1e-7, "no"]]
POINTS = (("x", "y"), [[0.1, 2], [-3, 1e-7]], "+-")


@pytest.mark.parametrize(
    "rows",
    [
        "0,clear,no\n2.5,'rain, heavy',yes\n",
        '0, clear, no % dull\n\n% between\n2.5 , "rain, heavy" , yes\n',
        "0\tclear\tno\n2.5,\t'rain, heavy',\tyes\n",
        "{}\n{0 2.5, 1 'rain, heavy', 2 yes}\n",
    ],
)
def test_arff(rows):
    dataset = read((ARFF + rows).replace("\n", "\r\n"))
    assert (contents(dataset), dataset.notices) == (HIKES, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF + "1,clear\n", "Line 7 has 2 values"),
        (ARFF + "1,foggy,no\n", "Line 7: 'foggy'"),
        (ARFF + "far,clear,no\n", "Line 7: 'far'"),
        (ARFF + "{7 1}\n", "Line 7: expected"),
        (ARFF + "{0 1}, {3}\n", "Line 7: expected"),
        (ARFF.replace("REAL", "relational"), "Line 3"),
        (ARFF.replace("@DATA", ""), "no @data"),
    ],
)
def test_faulty_arff(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "header",
    [
        "flies\tname\tlegs\tmass\tcode\nd\tstring\tdiscrete\tc\tc\nclass\tmeta\t\t\tignore\n",
        "flies\tname\tlegs\tmass\tcode\nyes no\ts\t2 4\tc\tc\nc\tm\t\t\ti\n",
        "cD#flies\tmS#name\tD#legs\tC#mass\ti#code\n",
    ],
)
def test_orange(header):
    dataset = read(header + "yes\twren\t2\t0.5\t7\nno\tmole\t4\t3\t8\n")
    assert contents(dataset) == (("legs=2", "legs=4", "mass"), [[1, 0, 0.5], [0, 1, 3]], "+-")
    assert (dataset.sample.row_names, dataset.notices) == (("wren", "mole"), ())


def test_orange_without_flags():
    assert contents(read("a\tb\nc\td\n\t\n2\tyes\n3\tno\n", "small.tab")) == (("a",), [[2], [3]], "+-")


def test_letters_that_orange_uses_may_be_data():
    assert read("cap,stalk,kind\nc,s,d\nm,w,c\nc,s,d\n", positive="d").sample.m == 3


def test_libsvm():
    dataset = read("+1 1:0.5 3:-2 # first\n-1 2:4 \n-1\n")
    assert contents(dataset) == (("x1", "x2", "x3"), [[0.5, 0, -2], [0, 4, 0], [0, 0, 0]], "+--")
    assert contents(read("1 0:1\n0 1:1\n")) == (("z1", "z2"), [[1, 0], [0, 1]], "+-")


@pytest.mark.parametrize("line", ["1 2:1 2:3", "1 2", "1 1:x", "1:2 2:3"])
def test_faulty_libsvm(line):
    with pytest.raises(InputError, match="Line 3"):
        read(f"1 1:2\n0 2:2\n{line}\n")


def test_xlsx_and_ods():
    assert contents(read(xlsx(Data=POINT_ROWS), "misnamed.csv")) == POINTS
    assert contents(read(ods(*map(ods_row, POINT_ROWS), ods_row([], repeats=1_048_000)))) == POINTS


def test_a_table_may_sit_anywhere_on_its_sheet():
    cells = {"B2": "Survey", "C4": "a", "D4": "b", "E4": "label", "C5": True, "D5": 0, "E5": 1, "C6": False, "E6": 0}
    dataset = read(xlsx(Data=cells))
    assert contents(dataset) == (("a", "b"), [[1, 0]], "+")
    assert dataset.notices == ("Skipped line 2 above the table.", "Left out 1 row with a missing number: line 6.")


def test_sheets(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(xlsx(Empty=[], Notes=[["Read me"]], Points=POINT_ROWS, Bits=[["011", "+"]]))
    table = read_table(path)
    assert (table.sheets, table.sheet) == (("Empty", "Notes", "Points", "Bits"), "Points")
    assert "Read sheet 'Points'" in to_dataset(table, Choices()).notices[0]
    assert to_dataset(read_table(path, "Bits"), Choices()).sample.X.tolist() == [[0, 1, 1]]
    with pytest.raises(InputError, match="no sheet 'Other'"):
        read_table(path, "Other")
    assert parse_table("1,+").sheets == ()
