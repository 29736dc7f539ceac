"""Each kind of problem solved a second time, from nothing but what the student is shown.

A solver returns the right number; or else all the answers that are worth trying, each with whether it is right.
"""

import itertools
import math
import re
from fractions import Fraction

import numpy as np

from pac_explorer.model.core.sample import Sample

SOLVERS = {}


def solves(kind):
    return lambda solver: SOLVERS.setdefault(kind, solver)


def numbers(text):
    found = re.findall(r"(?<![\w^{₀-₉])[0-9][0-9,]*(?:\.[0-9]+)?", text)
    return [float(each.rstrip(",").replace(",", "")) if "." in each else int(each.replace(",", "")) for each in found]


def subsets(count):
    return [each for size in range(count + 1) for each in itertools.combinations(range(count), size)]


def reply(places):
    return " ".join(map(str, places))


def examples(exercise):
    sample = exercise.scene.examples
    X = sample.X.tolist() if sample.bits else np.round(100 * sample.X).astype(int).tolist()
    return [tuple(x) for x in X], sample.y.tolist()


def conjunction_fits(X, y, n):
    return any(all(all(x[j] for j in each) == label for x, label in zip(X, y, strict=True)) for each in subsets(n))


def rectangle_fits(X, y, n=2):
    inside = [x for x, label in zip(X, y, strict=True) if label]
    outside = [x for x, label in zip(X, y, strict=True) if not label]
    spans = [(min(column), max(column)) for column in zip(*inside, strict=True)]
    return not inside or not any(all(a <= v <= b for v, (a, b) in zip(x, spans, strict=True)) for x in outside)


def half_plane_fits(X, y, n=2):
    """If some line separates, then one does that is along or across the segment between two of the points."""
    along = [(a[0] - b[0], a[1] - b[1]) for a, b in itertools.permutations(X, 2)]
    for u, v in [*along, *((-v, u) for u, v in along)]:
        heights = {
            label: [u * a + v * b for (a, b), each in zip(X, y, strict=True) if each == label] for label in (0, 1)
        }
        if max(heights[0], default=-math.inf) < min(heights[1], default=math.inf):
            return True
    return len(X) < 2


def fitting(prompt):
    if "conjunction" in prompt:
        return conjunction_fits
    return rectangle_fits if "rectangle" in prompt else half_plane_fits


def in_sample(X, y):
    return Sample.checked(np.array(X), np.array(y, bool))


@solves("eliminate")
def _(exercise):
    X, y = examples(exercise)
    join = any if "disjunction" in exercise.prompt else all
    consistent = [
        each
        for each in subsets(len(X[0]))
        if all(join(x[j] for j in each) == label for x, label in zip(X, y, strict=True))
    ]
    return [(reply(each), each == consistent[-1]) for each in subsets(len(X[0]))]


@solves("short-cover")
def _(exercise):
    (X, y), (most,) = examples(exercise), numbers(exercise.prompt)
    return [
        (reply(each), len(each) <= most and [all(x[j] for j in each) for x in X] == y) for each in subsets(len(X[0]))
    ]


@solves("consistent-shape")
def _(exercise):
    X, y = examples(exercise)
    if "half-plane" in exercise.prompt:
        lines = itertools.product((-2, -1, 1, 2), (-2, -1, 1, 2), range(-225, 226, 10))
        tried = [(f"{a}x {b:+}y > {c / 100}", [a * u + b * v > c for u, v in X] == y) for a, b, c in lines]
        return [each for place, each in enumerate(tried) if each[1] or place % 40 == 0]
    (left, right), (low, high) = ((min(c), max(c)) for c in zip(*itertools.compress(X, y), strict=True))
    boxes = [(left - a, right + b, low - a, high + b) for a in (-3, 3, 13) for b in (3, 13, 23)]
    return [
        (f"[{a / 100}, {b / 100}] x [{c / 100}, {d / 100}]", [a <= u <= b and c <= v <= d for u, v in X] == y)
        for a, b, c, d in boxes
    ]


@solves("build-list")
def _(exercise):
    left = list(zip(*examples(exercise), strict=True))
    n, rules = len(left[0][0]), []
    while len({label for _, label in left}) > 1:
        for j, value in itertools.product(range(n), (True, False)):
            labels = {label for x, label in left if x[j] == value}
            if len(labels) == 1:
                rules.append(f"if {'' if value else '!'}z{j + 1} then {'-+'[labels.pop()]} else ")
                left = [(x, label) for x, label in left if x[j] != value]
                break
    return [("".join(rules) + "-+"[left[0][1]], True), ("".join(rules) + "+-"[left[0][1]], False)]


@solves("witness")
def _(exercise):
    (X, y), (most,), fits = examples(exercise), numbers(exercise.prompt), fitting(exercise.prompt)
    return [
        (reply(each), len(each) <= most and not fits([X[i] for i in each], [y[i] for i in each], len(X[0])))
        for each in subsets(len(X))
        if 2 <= len(each) <= most + 1
    ]


@solves("area-error")
def _(exercise):
    (X, y), (left, right, low, high) = examples(exercise), numbers(exercise.prompt)[:4]
    half = re.search(r"has probability ([0-9.]+),", exercise.prompt)
    half, positives = float(half[1]) if half else 0.5, list(itertools.compress(X, y))
    cells = itertools.product(range(5, 100, 10), repeat=2)
    return sum(
        (half if u < 50 else 1 - half) / 50
        for u, v in cells
        if (left < u / 100 < right and low < v / 100 < high)
        and rectangle_fits([*positives, (u, v)], [True] * len(positives) + [False])
    )


@solves("bits-error")
def _(exercise):
    target, h = (re.findall(r"z.", part) for part in exercise.prompt.split(".")[0].split(", and"))
    ones = dict.fromkeys(h, 0.5)
    if "|" in exercise.prompt:
        names, _, values = (line for line in exercise.prompt.splitlines() if line.startswith("|"))
        ones = dict(zip(re.findall(r"z.", names), numbers(values), strict=True))
    rows = [dict(zip(h, bits, strict=True)) for bits in itertools.product((0, 1), repeat=len(h))]
    wrong = [x for x in rows if all(x[name] for name in target) != all(x.values())]
    return sum(math.prod(ones[name] if bit else 1 - ones[name] for name, bit in x.items()) for x in wrong)


@solves("kind-distribution")
def _(exercise):
    positive, *noise, epsilon = (each for each in numbers(exercise.prompt) if each < 1)
    noise, p = sum(noise), np.linspace(0, 1, 100_001)
    differing = positive * (1 - p ** (2 if "z₃" in exercise.prompt else 1))
    return p[differing * (1 - noise) + (1 - differing) * noise <= epsilon][0]


def least(holds):
    low, high = 0, 10**9
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


@solves("sample-size")
def _(exercise):
    n, epsilon, delta = numbers(exercise.prompt)
    if "box" in exercise.prompt:
        return least(lambda m: 2 * n * math.exp(-m * epsilon / (2 * n)) <= delta)
    size = 2**n if "monotone" in exercise.prompt else 3**n + 1
    if "ERM" in exercise.prompt:
        return least(lambda m: size * 2 * math.exp(-2 * m * (epsilon / 2) ** 2) <= delta)
    return least(lambda m: size * math.exp(-epsilon * m) <= delta)


@solves("error-bound")
def _(exercise):
    *k, n, m, delta = numbers(exercise.prompt)
    if "uniform" in exercise.prompt:
        return least(lambda e: 2**n * 2 * math.exp(-2 * m * (e / 1e8) ** 2) <= delta) / 1e8
    size, share = (math.comb(n, k[0]), delta / k[0] - delta / (k[0] + 1)) if k else (2**n, delta)
    return least(lambda e: size * math.exp(-m * e / 1e8) <= share) / 1e8


@solves("choose-k")
def _(exercise):
    rows = list(zip(*(numbers(line) for line in exercise.prompt.splitlines() if line.startswith("| ")), strict=True))
    m = re.search(r"m = (\d+)", exercise.prompt)
    if "validation" in exercise.prompt:
        scores = [row[2] for row in rows]
    else:
        scores = [row[1] + (3 * math.sqrt(row[0] / int(m[1])) if m else row[2]) for row in rows]
    assert sorted(scores)[1] - min(scores) > 0.004
    return 1 + scores.index(min(scores))


@solves("which-bound")
def _(exercise):
    prompt = exercise.prompt
    if "Nothing is known" in prompt:
        wanted = r"$\frac{2}{\varepsilon^2}" if "ERM" in prompt else r"$\frac{1}{2\varepsilon^2}"
    elif "tightest" in prompt:
        wanted = r"$\frac{4}{\varepsilon}"
    else:
        wanted = r"$\frac{1}{\varepsilon}" if "variables" in prompt else r"$\max"
    return [(str(place), option.startswith(wanted)) for place, option in enumerate(exercise.options)]


@solves("count-class")
def _(exercise):
    given = numbers(exercise.prompt)
    if "rectangle" in exercise.prompt:
        runs = ([range(a, b) for a in range(side) for b in range(side + 1)] for side in given)
        return len({frozenset(itertools.product(*each)) for each in itertools.product(*runs)})
    if "exactly" in exercise.prompt:
        literals = itertools.combinations(itertools.product(range(given[1]), "+-"), given[0])
        return sum(len(dict(each)) == given[0] for each in literals)
    cube = range(2 ** given[0])
    literals = [sum(1 << x for x in cube if x >> j & 1) for j in range(given[0])]
    if "monotone" not in exercise.prompt:
        literals += [each ^ (2 ** len(cube) - 1) for each in literals]
    tables = {2 ** len(cube) - 1}
    for literal in literals:
        tables |= {each & literal for each in tables}
    return len(tables)


@solves("count-consistent")
def _(exercise):
    X, y = examples(exercise)
    return sum([all(x[j] for j in each) for x in X] == y for each in subsets(len(X[0])))


@solves("shatter")
def _(exercise):
    (given, _), fits = examples(exercise), fitting(exercise.prompt)
    count, random = 4 if fits is rectangle_fits else 3, np.random.default_rng(0)
    found = {True: [], False: []}
    for _ in range(3_000):
        X = given + [tuple(x) for x in (5 * random.integers(0, 21, (count - len(given), 2))).tolist()]
        is_shattered = all(fits(X, y) for y in itertools.product((0, 1), repeat=count))
        found[is_shattered and len(set(X)) == count].append(in_sample(np.divide(X, 100), [0] * count))
        if min(map(len, found.values())) >= 2:
            break
    return [(sample, right) for right, samples in found.items() for sample in samples[:2]]


@solves("impossible-labelling")
def _(exercise):
    (X, _), fits = examples(exercise), fitting(exercise.prompt)
    return [(reply(each), not fits(X, [i in each for i in range(len(X))], len(X[0]))) for each in subsets(len(X))[1:]]


@solves("table-dimension")
def _(exercise):
    rows = [re.findall("[+−]", line) for line in exercise.prompt.splitlines() if line.startswith("| $h")]
    sets = subsets(len(rows[0]))[1:]
    shattered = [each for each in sets if len({tuple(row[j] for j in each) for row in rows}) == 2 ** len(each)]
    return [("".join("ABCDE"[j] for j in each), each in shattered and len(each) == len(shattered[-1])) for each in sets]


@solves("count-labellings")
def _(exercise):
    X, _ = examples(exercise)
    if "conjunction" in exercise.prompt:
        return sum(conjunction_fits(X, y, len(X[0])) for y in itertools.product((False, True), repeat=len(X)))
    words = ("".join(each) for each in itertools.product("+ ", repeat=len(set(X))))
    return sum(len(word.split()) <= (2 if "two" in exercise.prompt else 1) for word in words)


def most_labellings(d, m):
    return 1 if d == 0 or m == 0 else most_labellings(d, m - 1) + most_labellings(d - 1, m - 1)


@solves("sauer")
def _(exercise):
    first, second = numbers(exercise.prompt)
    if "at least" in exercise.prompt:
        return next(d for d in range(first + 1) if most_labellings(d, first) >= second)
    return most_labellings(first, second) ** (2 if "intersection" in exercise.prompt else 1)


@solves("force-mistakes")
def _(exercise):
    (X, y), (n, wanted) = examples(exercise), numbers(exercise.prompt)
    join = any if "disjunction" in exercise.prompt else all

    def games(X, y, more):
        """Those in which each of so many further rounds is a mistake."""
        alive = [h for h in subsets(n) if [join(x[j] for j in h) for x in X] == y]
        if alive and not more:
            yield X, y
        for x in itertools.product((True, False), repeat=n) if alive and more else ():
            says = 2 * sum(join(x[j] for j in h) for h in alive) >= len(alive)
            yield from games([*X, x], [*y, not says], more - 1)

    assert next(games(X, y, wanted + 1), None) is None
    return [(in_sample(*next(games(X, y, more))), more == wanted) for more in (wanted, wanted - 1)]


@solves("online-mistakes")
def _(exercise):
    (X, y), wrong = examples(exercise), []
    weights = [Fraction(1)] * len(X[0])
    for row, (x, label) in enumerate(zip(X, y, strict=True)):
        if "Winnow" in exercise.prompt:
            says = sum(itertools.compress(weights, x)) >= len(x)
            weights = [w * Fraction(2) ** ((label - says) * bit) for w, bit in zip(weights, x, strict=True)]
        else:
            earlier = list(itertools.compress(X[:row], y))
            says = all(x[j] for j in range(len(x)) if all(each[j] for each in earlier))
        wrong += [row] * (says != label)
    return [(reply(each), list(each) == wrong) for each in subsets(len(X))]


@solves("mistake-bound")
def _(exercise):
    given = numbers(exercise.prompt)
    if "Halving" in exercise.prompt:
        return (3 ** given[0] + 1).bit_length() - 1
    if "Winnow" in exercise.prompt:
        return 2 + 3 * given[0] * given[1].bit_length()
    return max(m for m in range(500) if given[0] * Fraction(3, 4) ** m >= Fraction(1, 2) ** given[1])


def best_mistakes(y, weights):
    """Of the one best stump."""
    guesses = {tuple((i < cut) == side for i in range(len(y))) for cut in range(len(y) + 1) for side in (False, True)}
    mistakes = ([i for i in range(len(y)) if guess[i] != y[i]] for guess in guesses)
    (error, wrong), (next_error, _), *_ = sorted((sum(weights[i] for i in each), each) for each in mistakes)
    assert next_error - error > 1e-9
    return wrong


@solves("best-stump")
def _(exercise):
    _, y = examples(exercise)
    weights = re.search(r"\| weight (.*)", exercise.prompt)
    wrong = best_mistakes(y, numbers(weights[1]) if weights else [1] * len(y))
    return [(reply(each), list(each) == wrong) for each in subsets(len(y))]


@solves("boosting-round")
def _(exercise):
    _, y = examples(exercise)
    wrong = best_mistakes(y, [1] * len(y))
    alpha = math.log(len(y) / len(wrong) - 1) / 2
    weights = np.exp([alpha if i in wrong else -alpha for i in range(len(y))])
    weights /= weights.sum()
    point = re.search(r"the point at (\d+)", exercise.prompt)
    if "second" in exercise.prompt:
        return weights[best_mistakes(y, weights)].sum()
    return weights[int(point[1]) - 1] if point else alpha


@solves("boosting-bound")
def _(exercise):
    given = numbers(exercise.prompt)
    if "Three" in exercise.prompt:
        return math.prod(math.exp(-2 * (0.5 - error) ** 2) for error in given)
    goal = 1 / given[1] if "consistency" in exercise.prompt else given[1]
    return least(lambda rounds: math.exp(-2 * rounds * (0.5 - given[0]) ** 2) < goal)
