"""The kinds of file that courses hand out. All of them are made up."""

from itertools import product

import pytest

import pac_explorer
from pac_explorer.files.text_exports import TEXT_EXPORTS
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene
from pac_explorer.views.runs import run_for
from tests.files.tables.helpers import contents, read

XOR = ["0.2,0.2,1", "0.8,0.8,1", "0.2,0.8,0", "0.8,0.2,0"]
AND = (("p", "q"), [[0, 0], [0, 1], [1, 0], [1, 1]], "---+")


def and_table(head, row, tail="", letters="01"):
    return (
        head + "".join(row.format(letters[p], letters[q], letters[p & q]) for p, q in product((0, 1), repeat=2)) + tail
    )


@pytest.mark.parametrize(("heading", "start"), [("idx", 1), ("Nr.", 0), ("编号", 1)])
def test_a_counter_does_not_make_xor_separable(heading, start):
    dataset = read(f"{heading},width,height,label\n" + "\n".join(f"{i},{row}" for i, row in enumerate(XOR, start)))
    assert (dataset.sample.names, dataset.sample.row_names[0]) == (("width", "height"), str(start))
    assert "only counts" in dataset.notices[0]
    assert pac_explorer.learn(dataset.sample.X, dataset.sample.y, "half-space").verdict == "impossible"


@pytest.mark.parametrize("rows", [4, 12])
def test_a_counter_before_words(rows):
    text = "Sl.No,sky,picnic\n" + "".join(f"{i + 1},{('clear,yes', 'grey,no')[i % 2]}\n" for i in range(rows))
    assert read(text, boolean=True).sample.names == ("sky=clear", "sky=grey")


@pytest.mark.parametrize(
    ("text", "choices", "names"),
    [
        ("1,2,+\n2,5,-\n3,1,+\n", {}, ("x", "y")),
        ("1,2,7,+\n2,5,8,-\n3,1,9,+\n", {}, ("x1", "x2", "x3")),
        ("x,y,z,label\n1,2,7,+\n2,5,8,-\n3,1,9,+\n", {}, ("x", "y", "z")),
        ("x1,x2,x3,label\n1,2,7,+\n2,5,8,-\n3,1,9,+\n", {}, ("x1", "x2", "x3")),
        ("day,mass,label\n1,2,+\n2,5,-\n3,1,+\n", {}, ("day", "mass")),
        ("day,label\n1,+\n2,-\n3,+\n", {}, ("day",)),
        ("day,a,b,label\n1,2,7,+\n2,5,8,-\n3,1,9,+\n", {"columns": ("day", "a", "b")}, ("day", "a", "b")),
        ("wet,a,b,label\n0,1,1,+\n1,0,1,-\n", {}, ("wet", "a", "b")),
    ],
)
def test_when_one_two_three_stays_a_variable(text, choices, names):
    sample = read(text, **choices).sample
    assert (sample.names, sample.row_names) == (names, None)


@pytest.mark.parametrize("text", ["bird\t1\t0\t+\nfish\t0\t1\t-\n", "who,a,b,label\nbird,0.5,2,+\nfish,1.5,3,-\n"])
def test_unique_words_name_the_rows_of_a_short_table(text):
    dataset = read(text)
    assert (dataset.sample.n, dataset.sample.row_names) == (2, ("bird", "fish"))
    assert "row names" in dataset.notices[-1]


@pytest.mark.parametrize(
    ("text", "names", "signs"),
    [
        ("y,x0,x1\n1,0.2,0.3\n-1,0.8,0.9\n", ("x0", "x1"), "+-"),
        ("y,x1,x2\n1,1,0\n1,1,1\n0,0,1\n0,0,0\n", ("x1", "x2"), "++--"),
        ("sky,picnic,remarks\nclear,yes,seen\nclear,no,seen\n", ("sky=clear", "remarks=seen"), "+-"),
    ],
)
def test_a_label_that_is_not_last_gets_a_notice(text, names, signs):
    dataset = read(text)
    assert contents(dataset)[::2] == (names, signs)
    assert "The label is" in dataset.notices[0]


def test_several_possible_labels_are_listed():
    text = "wet,cold,mass\n0,yes,2.5\n1,no,3.5\n1,no,4.5\n"
    with pytest.raises(InputError, match=r"'wet', 'cold'.*--label"):
        read(text)
    assert contents(read(text, label="cold"))[2] == "+--"


def test_the_positive_value_finds_its_column():
    assert contents(read("kind,a,b\ncat,2.5,1.5\ndog,3.5,2.5\ncat,1.5,0.5\n", positive="cat"))[::2] == (
        ("a", "b"),
        "+-+",
    )


@pytest.mark.parametrize(
    "text",
    [
        and_table("# Truth table\n\np q | r\n~~~~~~~\n", "{} {} | {}\n"),
        and_table("The table of and, as in class.\nIt has four rows\np q | r\n----+--\n", "{} {} | {}\n"),
        and_table("|p|q|r|\n|-|-|-|\n", "|{}|{}|{}|\n"),
        and_table("p | q | r\n:-:|:-:|:-:\n", "{} | {} | {}\n", letters="FT"),
        and_table("p,q,r\n", "{},{},{}\n", letters="FT"),
        and_table("\\begin{tabular}{cc|c}\n$p$ & $q$ & $r$ \\\\\n\\hline\n", "{} & {} & {} \\\\\n", "\\end{tabular}\n"),
    ],
)
def test_truth_tables(text):
    assert contents(read(text)) == AND


def test_a_bus_is_a_column_for_each_bit():
    rows = "".join(f"{p} {q} {a}{b} | {p & q}\n" for p, q, a, b in product((0, 1), repeat=4))
    sample = read("p q s[1..0] | r\n~~~~~~~~~~~~~~~\n" + rows).sample
    assert (sample.names, sample.X.tolist()) == (
        ("p", "q", "s1", "s0"),
        [list(row) for row in product((0, 1), repeat=4)],
    )


@pytest.mark.parametrize("text", ["0110 +\n1011 -\n0111 +\n", "a_b,50% & up,αβ Ωμέγα₁,label\n-0.5,1e-9,4,+\n2,3,5,-\n"])
def test_our_own_latex_reads_back(text):
    original = read(text)
    export = next(each for each in TEXT_EXPORTS if "table" in each.name.lower() and "latex" in each.name.lower())
    assert contents(read("".join(export.write(run_for(Scene.of(original.sample)))))) == contents(original)


@pytest.mark.parametrize("mark", "-xX*")
def test_a_dont_care_leaves_its_row_out(mark):
    dataset = read(f"p,q,r\n0,0,0\n0,1,{mark}\n1,0,0\n1,1,1\n")
    assert contents(dataset)[1:] == ([[0, 0], [1, 0], [1, 1]], "--+")
    assert "don't care”: line 3" in dataset.notices[0]


@pytest.mark.parametrize("title", ["2", "3 examples", "Homework one"])
def test_a_count_or_a_title_is_skipped(title):
    dataset = read(f"{title}\n0,1,1\n1,1,1\n1,0,0\n")
    assert (contents(dataset)[2], dataset.notices) == ("++-", ("Skipped line 1 above the table.",))


@pytest.mark.parametrize("header", ["i#id\ta\tc#y\tb", "Ci#id\ta\tDc#y\tb", "iC#id\ta\tcD#y\tb"])
def test_orange_flags_without_a_type_and_in_any_order(header):
    assert contents(read(header + "\n1\t0\tyes\t1\n2\t1\tno\t1\n3\t1\tno\t0\n"))[::2] == (("a", "b"), "+--")


def test_orange_types_and_gaps():
    dataset = read("a\tb\ty\nnumeric\tn\tcategorical\n\t\tclass\n1\t2\tyes\n~\t5\tno\n2\t3\tno\n")
    assert contents(dataset) == (("a", "b"), [[1, 2], [2, 3]], "+-")
    assert "line 5" in dataset.notices[0]


def test_arff_lists_separated_by_spaces():
    text = "@relation r\n@attribute sky {sun 'light rain'}\n@attribute go {yes no}\n@data\nsun yes\n'light rain',no\n"
    assert contents(read(text)) == (("sky=light rain", "sky=sun"), [[0, 1], [1, 0]], "+-")
