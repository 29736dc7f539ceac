"""One table, written in the ways that people and spreadsheets write it."""

import pytest

from pac_explorer.files.tables import Choices, parse_table, splitting, to_dataset
from pac_explorer.model.core.errors import InputError
from tests.files.tables.helpers import contents, read, xlsx

CLEAN = "x,y,label\n0.5,1234.25,+\n-1.5,2,-\n3,0.125,+\n"
POINTS = (("x", "y"), [[0.5, 1234.25], [-1.5, 2], [3, 0.125]], "+-+")
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ROWS = CLEAN.partition("\n")[2]

QUIET_FORMS = {
    "clean": CLEAN,
    "ASCII bytes": CLEAN.encode(),
    "single quotes": "".join("'" + line.replace(",", "','") + "'\n" for line in CLEAN.split()),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces with decimal commas": SEMICOLONS.replace(";", " "),
    "semicolons with decimal commas": SEMICOLONS,
    "semicolons without a header": SEMICOLONS.partition("\n")[2],
    "thousands points": SEMICOLONS.replace("1234", "1.234"),
    "thousands spaces": SEMICOLONS.replace("1234", "1\u00a0234"),
    "thousands commas": CLEAN.replace("1234.25", '"1,234.25"'),
    "quoted decimal commas": 'x,y,label\n"0,5","1234,25",+\n"-1,5",2,-\n3,"0,125",+\n',
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "no header": ROWS,
    "padding": CLEAN.replace(",", " ,\u00a0 "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "a trailing separator on some rows": CLEAN.replace("+\n", "+,\n"),
    "a trailing separator on the header": CLEAN.replace("label", "label,"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "comments": '# "Points, by me\n% more\n' + CLEAN + "// the end\n",
    "numpy's header": "# x y label\n" + ROWS.replace(",", " "),
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "a code fence": "```csv\n" + CLEAN + "```\n",
    "a Markdown table": "|x|y|label|\n|--|--:|---|\n" + "".join(f"|{r.replace(',', '|')}|\n" for r in ROWS.split()),
    "Unicode minus signs": CLEAN.replace("-", "−"),
    "label first": "Label,x,y\n+,0.5,1234.25\n-,-1.5,2\n+,3,0.125\n",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")},
}


@pytest.mark.parametrize("form", QUIET_FORMS)
def test_reads_like_the_clean_file(form):
    dataset = read(QUIET_FORMS[form])
    assert contents(dataset) == POINTS
    assert dataset.notices == ()


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("My points\n\n" + CLEAN, "Skipped line 1"),
        ("My points,,\n" + ROWS, "Skipped line 1"),
        ("Exported:,today\nRows,3\n" + CLEAN, "Skipped lines 1, 2"),
        ("Place,,Result\n" + CLEAN, "Skipped line 1"),
        ("Some points that I measured\n" + CLEAN.replace(",", " "), "Skipped line 1"),
        (CLEAN.replace("label\n", "label\ncm,cm,\n"), "without a label: line 2"),
        (CLEAN + "7,n/a,+\n,1,-\n", "2 rows with a missing number: lines 5, 6"),
        (CLEAN + "#N/A,1,-\n", "missing number: line 5"),
        (CLEAN + "#7,1,-\n", "starts like a comment: line 5"),
        (CLEAN.replace("-", "–").encode("cp1252"), "not UTF-8"),
        ("x,y\n" + ROWS, "one name too few"),
    ],
)
def test_says_what_it_leaves_out(text, notice):
    dataset = read(text)
    assert contents(dataset) == POINTS
    assert len(dataset.notices) == 1
    assert notice in dataset.notices[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "1,+\n", "Line 5 has 2 cells"),
        (CLEAN + "1,5,2,+\n", "Line 5 has 4 cells"),
        ("x,y,label\n0,5,1,5,+\n1,5,2,5,-\n", "Line 2 has 5 cells"),
        (CLEAN + "about 3,1,+\n", "Line 5: 'about 3' in column 'x'"),
        (CLEAN + "1_0,1,+\n", "Line 5: '1_0'"),
        (CLEAN + "1e999,1,+\n", "Line 5: '1e999'"),
        (CLEAN + '"1,2,+\n1,2,+\n', "Line 5 opens a quotation mark"),
        (SEMICOLONS + "2.5;1;+\n", "Line 5: '2.5'"),
        ("x;y;label\n1,234;5;+\n7;6;-\n", "Line 2: '1,234' .* decimals or thousands"),
        ("x;y;label\n1.234;5,5;+\n7;6;-\n", "Line 2: '1.234' .* decimals or thousands"),
        (CLEAN + CLEAN, "Line 5 has 'label'"),
        ("u,yes\nw,v,no\nq,r,no\n", "Line 2 has 3 cells"),
        ("one\ntwo\n", "only one cell"),
    ],
)
def test_names_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_another_column_settles_the_decimal_mark():
    assert read("1,234;5,5;+\n7;6;-\n").sample.X[0].tolist() == [1.234, 5.5]
    assert read("1,234;5.5;+\n7;6;-\n").sample.X[0].tolist() == [1234, 5.5]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("größe", "côté"), "cp1252"),
        (("长度", "宽度"), "gbk"),
        (("BMI", "âge réel"), "cp1252"),
        (("высота растения", "ширина листа"), "cp1251"),
    ],
)
def test_windows_encodings(names, encoding):
    assert read(CLEAN.replace("x,y", ",".join(names)).encode(encoding)).sample.names == names


@pytest.mark.parametrize("first", ["BMI", "ID3", "MZ"])
def test_a_first_name_is_no_signature_of_a_file(first):
    assert read(CLEAN.replace("x", first).encode()).sample.names == (first, "y")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "mac-roman", "cp850"])
def test_a_named_encoding_is_used_without_a_notice(encoding):
    dataset = to_dataset(parse_table(CLEAN.replace("x", "año").encode(encoding), encoding=encoding), Choices())
    assert (dataset.sample.names, dataset.notices) == (("año", "y"), ())


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "not a table in utf-8"), ("klingon", "no encoding"), ("hex", "no encoding")]
)
def test_a_wrong_encoding_is_named(encoding, message):
    with pytest.raises(InputError, match=message):
        parse_table("año,label\n1,+\n".encode("cp1252"), encoding=encoding)


LONG = [f"{row * 0.37:.2f},{row * 1e-3 - 1:.3e},{'+-'[row % 3 > 0]}" for row in range(300)]


@pytest.mark.parametrize(
    "late",
    [
        "1.5,2,+",
        "",
        "# note",
        "#1,2,+",
        "nan,2,+",
        "NA,2,+",
        "1.5, 2 , yes",
        '"1.5",2,"+"',
        "1.5,2,'+'",
        "1.5,2,‘+’",
        "−1.5,2,−",
        "1,2,",
        "1,2,+,",
        "1_0,2,+",
        "inf,2,+",
        "1,+",
        "x,y,label",
        "0x10,2,+",
        '1,2,"+',
    ],
)
def test_numpy_reads_a_long_table_as_the_slow_way_does(late, monkeypatch):
    def output():
        try:
            dataset = read("\n".join(["x,y,label", *LONG, late, *LONG[:5]]))
        except InputError as error:
            return str(error)
        return contents(dataset), dataset.notices

    fast = output()
    monkeypatch.setattr(splitting, "_by_numpy", lambda *_: None)
    assert fast == output()


def test_numpy_keeps_more_different_texts_than_fit_in_a_byte():
    table = parse_table("\n".join(f"row {number},{line}" for number, line in enumerate(LONG)))
    assert table.columns[1].reals is not None
    assert table.columns[0].head(300) == [f"row {number}" for number in range(300)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_line_break_in_a_cell_is_the_same_on_every_system(end):
    assert parse_table('"two\nlines",label\n1,+\n'.replace("\n", end)).head(2) == [["two\nlines", "label"], ["1", "+"]]


def test_a_regular_table_of_decimals_goes_to_numpy():
    assert parse_table("\n".join(LONG)).columns[0].reals is not None


@pytest.mark.parametrize(
    "text",
    [
        "01001-\n11011+\n",
        "01001 -\n11011 +\n",
        "01001\t−\n11011+\n",
        "01001\t-\n11011\t+\n",
        "0 1 0 0 1 -\n1 1 0 1 1 +\n",
        "0 1 0 0 1-\n1 1 0 1 1+\n",
        "01001,0\n11011,1\n",
        "- 01001\n+ 11011\n",
        "bits,label\n01001,no\n11011,yes\n",
    ],
)
def test_bit_strings(text):
    dataset = read(text)
    assert contents(dataset) == (("z1", "z2", "z3", "z4", "z5"), [[0, 1, 0, 0, 1], [1, 1, 0, 1, 1]], "-+")
    assert dataset.sample.bits
    assert dataset.notices == ()


def test_bits_of_a_string_can_be_chosen():
    assert contents(read("01001 -\n11011 +\n", columns=("4", "5"))) == (("z4", "z5"), [[0, 1], [1, 1]], "-+")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0101 +\n1100 -\n110 +\n", "Line 3: '110' has 3 bits"),
        ("1101,1\n1100,0\n11,1\n", "leading zeros"),
        ("0101 +\n1100 -\n1200 +\n", "Line 3: '1200' is not a string of 0s and 1s"),
    ],
)
def test_faulty_bit_strings(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_powers_of_ten_are_numbers():
    assert contents(read("dose,label\n1,-\n10,-\n100,+\n")) == (("dose",), [[1], [10], [100]], "--+")


def test_a_named_column_of_tens_and_elevens_is_numbers():
    assert read("age,label\n10,-\n11,+\n").sample.X.tolist() == [[10], [11]]


def test_a_pair_that_may_be_a_point_gets_a_notice():
    assert "'1,2' as one number" in read("1,2 +\n3,4 -\n").notices[0]


def test_rows_may_all_start_with_a_hash():
    assert read("id,a,label\n#1,0,+\n#2,1,-\n").sample.row_names == ("#1", "#2")


FRUIT = "'ripe', 'colour', 'soft'\n1, 'red', 'yes'\n0, 'green', 'no'\n0, 'red', 'no'\n"


@pytest.mark.parametrize(
    "data",
    [
        *(FRUIT.replace(", ", separator) for separator in (", ", ",", " ; ", "\t", "|", " ")),
        FRUIT.replace("'red'", "red", 1).replace("'no'", '"no"'),
        FRUIT.replace("'red'", "‘red’").replace("'no'", "“no”"),
        xlsx(Fruit=[line.split(",") for line in FRUIT.splitlines()]),
    ],
    ids=range(9),
)
def test_single_quotes_are_no_part_of_a_value(data):
    dataset = read(data, label="ripe")
    assert contents(dataset) == (("colour=green", "colour=red", "soft"), [[0, 1, 1], [1, 0, 0], [0, 1, 0]], "+--")
    assert dataset.notices == ()


@pytest.mark.parametrize("separator", ",; \t")
@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("'red, or; pink'", "red, or; pink"),
        ("'it''s'", "it's"),
        (r"'it\'s'", "it's"),
        ("'O'Neil'", "O'Neil"),
        ("'a \"b\" c'", 'a "b" c'),
        ("\"a, 'b', c\"", "a, 'b', c"),
        *((cell, cell) for cell in ("O'Neil", "'tis", "x'")),
    ],
)
def test_quotes_and_apostrophes_are_told_apart(cell, value, separator):
    rows = [["a", "b", "label"], [cell, "'u'", "+"], [cell, "'u'", "-"]]
    assert read("\n".join(map(separator.join, rows))).sample.names == (f"a={value}", "b=u")
