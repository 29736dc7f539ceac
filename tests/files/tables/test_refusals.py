"""Files that are no tables, and files past the limits."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pac_explorer.files.importing import survey
from pac_explorer.files.tables import Choices, parse_table, read_table, to_dataset, to_dataset_like
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from tests.files.tables.helpers import ods, ods_row, read, xlsx, zipped

QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=200)
WORKBOOK = xlsx(Data=[[0.5, 1, "+"], [2, 3, "-"]])
SCRAPS = [
    *"01,,;\t \n\n\r\"'+-?#%.:{}|é\0",
    *("0101", "1,234", "2.5", "1e999", "nan", "yes", "label", "class", "meta", "d", "a", "1:1", " 2:0.5", "cD#a"),
    *("@relation r\n", "@attribute a real\n", "@attribute b {0,1}\n", "@data\n", "sep=;\n"),
]
CELLS = st.sampled_from(["", "0", "1", "2", "0.5", "01", "110", "?", "+", "-", "a", "b", "no", "label", "d", "inf"])
GRIDS = st.integers(1, 4).flatmap(lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), max_size=6))
TEXTS = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join) | GRIDS.map(
    lambda rows: "\n".join(map(",".join, rows))
)
CHOICES = st.builds(
    Choices,
    label=st.sampled_from([None, None, "1"]),
    positive=st.sampled_from([None, "1", "a"]),
    header=st.sampled_from([None, True, False]),
    boolean=st.booleans(),
)


def test_paths_that_are_no_files(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\n# nothing\n", "empty"),
        (bytes(range(256)), "not a table"),
        (b'{"x": 1,\n "y": 2}', "not a table"),
        ("\ud800,1", "not a table"),
        (gzip.compress(b"1,+", mtime=0), "Unpack"),
        (zipped({"a.csv": "1,+"}), "zip archive"),
        (WORKBOOK[:-40], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old xls"),
        (b"MATLAB 5.0 MAT-file, Platform" + bytes(100), r"MATLAB \.mat"),
        (b"# and\n.i 2\n.o 1\n11 1\n.e\n", r"\.pla"),
        (zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "data",
)
def test_other_files(data, message):
    with pytest.raises(InputError, match=message):
        parse_table(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "0," * 2000 + "+",
        lambda: "0" * 2000 + " +",
        lambda: "0" * 2_000_000,
        lambda: "1 999999999999:1",
        lambda: "\n" * 4_000_000,
        lambda: "".join(f"w{row % 1100},+\n" for row in range(2200)),
        lambda: xlsx(Data={"A1": 1, "XFD1048576": 1}),
        lambda: xlsx(Data={"A1": 1, "ZZ900000": 1}),
        lambda: ods(ods_row([1, 2, "+"], repeats=10**9)),
        lambda: ods(ods_row(["long" * 1000, "+"], repeats=900_000)),
    ],
)
def test_limits(make):
    with pytest.raises(InputError, match="the limit is"):
        read(make())


@pytest.mark.parametrize("before", [0, 1, 124_999, 125_000])
def test_a_line_that_is_too_long_is_found_wherever_it_starts(before):
    with pytest.raises(InputError, match="1,000,001 characters on one line"):
        parse_table("1,+\n" * before + "a" * 1_000_001 + "\n1,+\n")


def test_size_limit_counts_unpacked_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DATA_FILE_BYTES", 10_000)
    with pytest.raises(InputError, match="bytes unpacked"):
        parse_table(zipped({"content.xml": " " * 20_000}))
    (tmp_path / "big.csv").write_bytes(b"1,+\n" * 5000)
    with pytest.raises(InputError, match="20,000 bytes"):
        read_table(tmp_path / "big.csv")


def test_points_have_a_higher_limit_than_tables(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 3)
    assert read("0.5,2,+\n" * 4).sample.m == 4
    with pytest.raises(InputError, match="4 rows; the limit is 3"):
        read("0.5,2,3,+\n" * 4)


def test_values_stay_with_their_rows_across_blocks():
    sample = read("".join(f"{row}.5,{row % 7},{row % 2}\n" for row in range(4500))).sample
    assert sample.X.tolist() == [[row + 0.5, row % 7] for row in range(4500)]
    assert sample.y.tolist() == [row % 2 for row in range(4500)]


@QUICK
@given(st.binary(max_size=60) | TEXTS, CHOICES)
def test_any_bytes_give_a_result_or_a_message(data, choices):
    with suppress(InputError):
        table = parse_table(data)
        survey(table, choices)
        to_dataset(table, choices)


@QUICK
@given(TEXTS)
def test_any_test_file_gives_a_result_or_a_message(text):
    training = read("a,b,label\n0,u,+\n1,v,-\n")
    with suppress(InputError):
        assert to_dataset_like(parse_table(text), training).sample.names == training.sample.names


@settings(QUICK, max_examples=50)
@given(st.integers(0, len(WORKBOOK) - 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_gives_a_result_or_a_message(place, damage):
    with suppress(InputError):
        read(WORKBOOK[:place] + damage + WORKBOOK[place + len(damage) :])
