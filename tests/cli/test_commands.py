"""The subcommands as outside scripts see them: JSON shapes, text and exit codes."""

import csv
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from scipy.stats import binomtest

import pac_explorer
from pac_explorer.cli.main import main

FILES = {
    "five.txt": "01101 +\n11011 +\n11001 +\n00101 -\n11000 -\n",
    "more.txt": "01001 -\n11111 +\n00000 -\n",
    "xor.csv": "x,y,label\n0.5,0.5,+\n1.5,1.5,+\n0.5,1.5,-\n1.5,0.5,-\n",
    "majority.txt": "".join(f"{i:03b} {'+' if i.bit_count() > 1 else '-'}\n" for i in range(8)),
    "pets.csv": "kind,age,mass,legs\ncat,1.5,3.5,4\ndog,2.5,9.5,4\nhen,2,3.75,2\ncat,3.5,4.5,4\n",
    "far-from-origin.csv": "x,label\n1000.0,+\n1000.1,-\n",
    "codes.csv": "id,size,class\n" + "".join(f"{70 + 3 * i},{i * 4 % 11},{int(i % 11 < 3)}\n" for i in range(14)),
    "empty.csv": "",
    "bad.pac": "{",
}
VERSIONS = Path(__file__).parents[1] / "files" / "versions"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Standard output, parsed if it is JSON; or with `code`, standard error."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    for path in VERSIONS.glob("*.*"):
        Path(path.name).write_bytes(path.read_bytes())

    def run(command, code=0):
        assert main(shlex.split(command)) == code
        out, err = capsys.readouterr()
        assert not (out if code else err)
        return err if code else json.loads(out, parse_constant=pytest.fail) if "--json" in command else out

    return run


def holds(answer, **expected):
    assert {key: answer[key] for key in expected} == expected


@pytest.mark.parametrize("command", ["learn", "online", "growth", "trials --trials 2"])
def test_each_command_that_reads_a_file_can_be_told_of_codes_and_row_names(run, command):
    command += " codes.csv --class decision-list"
    assert "--categorical size" in run(command, code=2)
    command += " --categorical size"
    assert "Note: Read column 'id' as row names" in run(command)
    holds(run(f"{command} --row-names id --json"), notices=[])
    assert "column 'id' has 14 different numbers" in run(f"{command} --row-names none", code=2)


def test_python_can_be_told_of_codes_and_row_names(run):
    loaded = pac_explorer.load("codes.csv", "decision-list", categorical=["size"])
    assert loaded.variables == [f"size={code}" for code in range(11)]
    assert pac_explorer.learn(loaded).verdict == "consistent"
    assert pac_explorer.load("codes.csv", row_names=[]).variables == ["id", "size"]
    assert pac_explorer.load("codes.csv", row_names=[2]).variables == ["id"]


def test_options_for_reading_need_a_data_file(run):
    assert "without a file" in run("trials --categorical size", code=2)
    assert "for data files" in run("trials scene-1.pac --categorical size", code=2)


def test_online(run):
    answer = run("online five.txt --class monotone-conjunction --learner elimination --json")
    holds(answer, mistakes=2, predictions=["-", "-", "+", "-", "-"], bound=5, witness=None)
    holds(run("online majority.txt --class conjunction --learner halving --json"), bound=None)
    assert "The bound is withdrawn" in run("online xor.csv --class half-space --learner perceptron")
    assert "It has: elimination, refit" in run("online five.txt --class conjunction --learner winnow", 2)
    assert "infinite" in run("online xor.csv --class rectangle --learner halving", 2)


@pytest.mark.parametrize("command", ["growth", "online"])
def test_a_row_that_is_left_out_is_named(run, command):
    Path("gap.csv").write_text(FILES["xor.csv"] + ",2.5,+\n")
    assert "line 6" in run(f"{command} gap.csv") and "line 6" in run(f"{command} gap.csv --json")["notices"][0]


def test_boosting_gives_its_rounds(run):
    Path("line.csv").write_text("x,label\n" + "".join(f"{x},{y}\n" for x, y in enumerate("+++---+++-")))
    rounds = run("learn line.csv --class boosted-stumps -k 3 --json")["rounds"]
    assert len(rounds) == 3 and rounds[0] == pytest.approx({"error": 0.3, "alpha": 0.423649, "training_errors": 3})


def test_learn(run):
    answer = run("learn five.txt --class monotone-conjunction --json")
    holds(answer, examples=5, positives=3, variables=["z1", "z2", "z3", "z4", "z5"], verdict="consistent")
    holds(answer, hypothesis="z2 & z5", training_errors=0, witness=None, notices=[])
    assert "optimal" not in answer
    assert (
        run("learn five.txt") == "5 examples, 3 positive, 5 variables\nConsistent with all 5 examples.\nh = z2 & z5\n"
    )


def test_impossible_is_an_answer(run):
    answer = run("learn xor.csv --class half-space --json")
    holds(answer, verdict="impossible", hypothesis=None, training_errors=None, witness=[1, 2, 3, 4])
    assert "No rectangle is consistent." in run("learn xor.csv")


def test_the_verdict_is_about_the_class(run):
    holds(run("learn majority.txt --class k-term-dnf --json"), verdict="impossible")
    holds(run("learn majority.txt --class k-term-dnf -k 3 --json"), verdict="consistent")
    holds(
        run("learn majority.txt --class k-term-dnf --learner via-k-cnf --json"), verdict="undecided", training_errors=0
    )
    lenient = run("learn xor.csv --class half-space --learner fewest-errors --json")
    holds(lenient, verdict="impossible", training_errors=1, optimal=True)
    out_of_time = run("learn majority.txt --class k-term-dnf --time-limit 1e-12 --json")
    holds(out_of_time, verdict="undecided", hypothesis=None, witness=None)


def test_a_test_file(run):
    holds(run("learn five.txt --test more.txt --json"), test_errors=1, predictions=["+", "+", "-"])
    holds(run("learn xor.csv --test xor.csv --json"), test_errors=None, predictions=None)
    assert "Test errors: 1 of 3" in run("learn five.txt --test more.txt")


def test_choosing_the_label_and_the_columns(run):
    flags = "learn pets.csv --label kind --positive cat --columns age,3 --json"
    holds(run(flags), examples=4, variables=["age", "mass"], verdict="impossible")
    answer = run(flags + " --negative dog")
    holds(answer, examples=3, hypothesis="[1.5, 3.5] x [3.5, 4.5]")
    assert "line 4" in answer["notices"][0]


def test_steps(run):
    steps = run("learn five.txt --class monotone-conjunction --steps --json")["steps"]
    assert [step["hypothesis"] for step in steps[:3]] == ["z1 & z2 & z3 & z4 & z5", "z2 & z3 & z5", "z2 & z5"]
    text = run("learn five.txt --class monotone-conjunction --steps")
    assert all(step["sentence"] in text for step in steps)


def test_flags_override_a_scene(run):
    holds(run("learn scene-1.pac --json"), examples=40, optimal=True)
    holds(run("learn scene-1.pac --class rectangle --json"), examples=40, hypothesis=None)
    own, changed = (run(f"trials scene-1.pac --trials 3 --json {flags}") for flags in ("", "--noise 0 -m 20"))
    holds(own, event="target error", least_error=0.1)
    holds(changed, event="error", least_error=0)


def test_bound(run):
    strips, *others = run("bound --class rectangle --json")["bounds"]
    holds(strips, id="strips", name="Four strips", formula="m ≥ (4/ε) ln(4/δ)", m=176, epsilon=0.1)
    assert {bound["m"] for bound in others} == {76, 2248}
    strips, _, vc = run("bound --class rectangle -m 100 --delta 0.01 --json")["bounds"]
    holds(strips, m=100, epsilon=pytest.approx(0.23966, abs=1e-5), vacuous=False)
    assert vc["vacuous"] and "(vacuous)" in run("bound --class rectangle -m 100")


def test_bounds_for_a_thousand_variables_and_for_noise(run):
    assert len(str(run("bound --class dnf -n 1000 --json")["bounds"][0]["m"])) == 302
    assert "7.43 × 10³⁰¹" in run("bound --class dnf -n 1000")
    assert run("bound --class rectangle --noise 0.1 --json") == {"bounds": []}
    assert "fewest-errors" in run("bound --class rectangle --noise 0.1")
    assert "3,319" in run("bound --class monotone-conjunction -n 10 --noise 0.1 --learner fewest-errors")


def test_a_bound_that_leaves_runs_out_says_so(run):
    flags = "bound --class sparse-conjunction -n 500 -k 2 --learner greedy"
    condition = "Occam's bound holds only when the length found is at most 2."
    *others, occam = run(f"{flags} --json")["bounds"]
    holds(occam, m=166, condition=condition)
    assert condition in run(flags) and {each["condition"] for each in others} == {None}
    assert "can give up" in run("bound --class half-space --learner perceptron")


def test_trials_agree_with_their_csv_and_with_python(run):
    answer = run("trials --target '[0.2, 0.8] x [0.2, 0.8]' -m 50 --seed 3 --csv runs.csv --json")
    errors = [float(row["true_error"]) for row in csv.DictReader(Path("runs.csv").read_text().splitlines())]
    failures = sum(error > 0.1 for error in errors)
    holds(answer, trials=1000, failures=failures, failure_rate=failures / 1000)
    holds(answer, mean_error=pytest.approx(sum(errors) / 1000))
    assert answer["interval"] == pytest.approx(list(binomtest(failures, 1000).proportion_ci()))
    assert answer["interval"][0] < 0.209466 < answer["interval"][1]
    assert pac_explorer.run_trials("rectangle", m=50, seed=3).errors.tolist() == errors


def test_trials_in_which_nothing_ever_fits(run):
    holds(run("trials --noise 0.4 --trials 5 --json"), failures=5, no_hypothesis=5, mean_error=None)
    assert "5 of them ended without a hypothesis" in run("trials --noise 0.4 --trials 5")


def test_trials_draw_from_a_data_file(run):
    holds(run("trials five.txt --trials 20 --json"), failures=0, mean_error=0)


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["trials", "--trials", "4000", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["trials"] == 4000 and "2,000 of 4,000" in err


def test_classes(run):
    found = {entry["id"]: entry["learners"] for entry in run("classes --json")["classes"]}
    eliminating = "monotone-conjunction conjunction monotone-disjunction disjunction k-cnf k-dnf"
    expected = dict.fromkeys(eliminating.split(), "elimination") | {
        "rectangle": "tightest-fit",
        "half-space": "max-margin linear-program perceptron",
        "k-term-dnf": "sat via-k-cnf",
        "dnf": "memorize",
        "decision-list": "greedy",
        "sparse-conjunction": "greedy exact",
    }
    assert all(found[class_id] == [*learners.split(), "fewest-errors"] for class_id, learners in expected.items())
    assert all(class_id in run("classes") for class_id in found)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("lern", "no file or command"),
        ("lern five.txt", "invalid choice"),
        ("learn", "FILE"),
        ("learn missing.csv", "missing.csv"),
        ("learn .", "is a folder"),
        ("learn empty.csv", "empty"),
        ("learn bad.pac", "damaged"),
        ("learn lesson-1.paclesson", "is a lesson"),
        ("learn scene-1.pac --label 1", "for data files"),
        ("learn five.txt --class circle", "The classes are"),
        ("learn five.txt --learner sat", "no learner 'sat'"),
        ("learn five.txt --class k-cnf -k 0", "k must be"),
        ("learn five.txt --time-limit nan", "time limit"),
        ("learn five.txt --test xor.csv", "column"),
        ("learn xor.csv --class dnf", "bits"),
        ("learn pets.csv --label kind", "'cat', 'dog', 'hen'"),
        ("bound", "--class"),
        *[(f"bound --class dnf --epsilon={value}", "ε must lie") for value in ("0", "1", "-0.1", "nan", "inf")],
        *[(f"bound --class dnf --delta={value}", "δ must lie") for value in ("0", "1", "nan")],
        ("bound --class dnf --epsilon 0.1 -m 5", "not both"),
        ("bound --class dnf -m 0", "sample size"),
        ("bound --class dnf -n 0", "number of variables"),
        ("bound --class dnf --noise 0.5", "below 0.5"),
        ("trials --trials 0", "number of trials"),
        ("trials --trials 1000001", "1,000,000"),
        ("trials -m 1000001", "1,000,000"),
        ("trials --seed=-1", "seed"),
        ("trials --epsilon 1", "ε must lie"),
        ("trials --target 'z1 &'", "text ends"),
        ("trials --class rectangle --target z1", "Expected a rectangle"),
        ("trials --class k-cnf -n 1000 -k 3", "2,000,000"),
        ("trials --csv missing/runs.csv", "no such folder"),
        ("trials five.txt --csv ./five.txt", "the file being read"),
        ("trials -m 1,000", "could mean 1 or 1000"),
        ("trials scene-1.pac -n 3", "has 2 variables"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(run, command, cause):
    message = run(command, code=2)
    assert message.startswith("pac-explorer: ") and cause in message and message.count("\n") == 1


def test_the_module_runs_without_qt_on_a_console_without_greek(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-X", "importtime", "-m", "pac_explorer", "bound", "--class", "dnf"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "7,128" in done.stdout and "numpy" in done.stderr and "PySide6" not in done.stderr


def test_a_test_file_without_labels_is_predicted(run):
    Path("bare.txt").write_text("01001\n00111\n")
    answer = run("learn five.txt --class monotone-conjunction --test bare.txt --json")
    assert (answer["predictions"], answer["test_errors"]) == (["+", "-"], None)
    assert run("learn five.txt --class monotone-conjunction --test bare.txt").endswith("Predictions:\n  1  +\n  2  -\n")
    Path("bare.csv").write_text("2,4\n9,9\n")
    assert "no labels" in run("figure pets.csv --positive cat --columns age,mass --test bare.csv -o a.svg")


def test_the_encoding_can_be_named(run):
    Path("dos.csv").write_bytes("año,größe,label\n1,0,+\n0,0,-\n".encode("cp850"))
    answer = run("learn dos.csv --encoding cp850 --json")
    assert (answer["variables"], answer["notices"]) == (["año", "größe"], [])
    assert pac_explorer.load("dos.csv", encoding="cp850").variables == ["año", "größe"]
    assert "no encoding 'dos'" in run("learn dos.csv --encoding dos", code=2)


def test_two_points_far_from_the_origin_are_fitted_and_shattered(run):
    assert run("learn far-from-origin.csv --class polynomial -k 4 --json")["verdict"] == "consistent"
    found = run("growth far-from-origin.csv --class polynomial -k 4 --json")
    assert (found["labellings"], found["exact"], found["rademacher"]) == (4, True, 1)


def test_a_complexity_from_unproved_fits_is_called_a_lower_bound(run):
    # The points are not in line, so lines shatter them, but by less than floats can express.
    rows = [f"{10**15 + x},{10**15 + y},{sign}\n" for x, y, sign in ((0, 0, "+"), (1000, 1001, "-"), (2001, 2003, "+"))]
    Path("tight.csv").write_text("x,y,label\n" + "".join(rows))
    assert run("growth tight.csv --class polynomial -k 1 --json")["rademacher_is_lower_bound"] is True
    assert "Rademacher complexity: at least about" in run("growth tight.csv --class polynomial -k 1")


def test_dimension(run):
    found = run("dimension --class 'intersection(half-space, 3)' --json")
    holds(found, size=None, vc_at_least=7, vc_at_most=7, littlestone=None)
    Path("seven.csv").write_text("".join(f"{x},{y}\n" for x, y in found["shattered"]))
    holds(run("growth seven.csv --class 'intersection(half-space, 3)' --json"), labellings=128, sauer=128)
    holds(run("dimension --class conjunction -n 3 --json"), size=28, vc_at_least=3, vc_at_most=3, littlestone=4)
    holds(run("dimension --class 'table(0011; 0101; 1100)' --json"), size=3, vc_at_most=1, growth=[2, 3])
    holds(run("dimension --class convex-set --json"), vc_at_most=None)
    holds(run("dimension --class 'complement(intervals)' -k 3 --json"), vc_at_least=6)
    assert "undecided" in run("dimension --class 'union(disc, 2)' --time-limit 0.05")
    assert "Littlestone dimension: 1" in run("dimension --class 'listed(sunny & warm; sunny; false)'")
    assert "limit is 10,000" in run("dimension --class 'grid(x >= a; a = 0:1:1e-12)'", code=2)


def test_bound_on_uniform_convergence(run):
    (finite,) = run("bound --size 100 --uniform --epsilon 0.05 --delta 0.03 --json")["bounds"]
    holds(finite, id="hoeffding", m=1761, event="gap")
    (by_vc,) = run("bound --vc 10 --uniform --epsilon 0.05 --json")["bounds"]
    holds(by_vc, id="uniform-vc", m=452_957)
    assert run("bound --class half-space -n 9 --uniform --epsilon 0.05 --json")["bounds"] == [by_vc]
    holds(run("bound --size 1 --uniform -m 200 --json")["bounds"][0], epsilon=pytest.approx(0.0960323))
    assert "takes no --noise" in run("bound --size 9 --uniform --noise 0.1", code=2)


def test_a_built_class_works_in_every_command(run):
    holds(run("learn xor.csv --class 'union(half-space, 2)' --json"), verdict="consistent")
    holds(run("learn xor.csv --class 'features(threshold; (x - 1)*(y - 1))' --json"), verdict="consistent")
    holds(run("learn five.txt --class 'listed(z1; z2 & z5)' --json"), hypothesis="z2 & z5")
    holds(
        run("learn pets.csv --label kind --positive cat --class 'features(intervals; mass*legs)' --json"),
        verdict="consistent",
    )
    assert "no variable 'weight'" in run(
        "learn pets.csv --label kind --positive cat --class 'listed(weight > 1)'", code=2
    )
    holds(run("online five.txt --class 'listed(z1; z2 & z5; z3; z4)' --learner soa --json"), bound=2)
    holds(run("trials --class 'complement(rectangle)' -m 176 --trials 50 --json"), failures=0, event="error")
    # One draw tells the two apart only if it is point 4, and the wrong one then has error 1/4.
    rate = run("trials --class 'table(0000; 0001)' --target '{4}' -m 1 --trials 400 --json")["failure_rate"]
    assert rate == pytest.approx(0.75, abs=0.06)
    Path("first.py").write_text("def learn(X, y):\n    return '{1}'\n")
    assert len(run("check first.py --class 'table(10; 01)' --json")["sample"]) == 1
    Path("second.py").write_text(
        "def learn(X, y):\n    return next((f'{{{a}}}' for a in (1, 2) if ((X[:, 0] == a) == y).all()), None)\n"
    )
    holds(run("check second.py --class 'table(10; 01)' --json"), passed=True)
