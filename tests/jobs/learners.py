"""Learners as students write them, as the text of their files."""

BOX = """import numpy as np


def learn(X, y):
    if not y.any():
        return "false"
    low, high = X[y].min(axis=0), X[y].max(axis=0)

    def h(Z):
        return ((low <= Z) & (Z <= high)).all(axis=1)

    return None if h(X[~y]).any() else h
"""
BOX_AS_TEXT = BOX.replace("else h", """else " x ".join(f"[{a}, {b}]" for a, b in zip(low, high))""")
OPEN_BOX = BOX.replace("(Z <= high)", "(Z < high)")
ELIMINATION = """def learn(X, y):
    kept = X[y].all(axis=0)
    h = lambda Z: Z[:, kept].all(axis=1)
    return None if h(X[~y]).any() else h
"""


def doing(*lines):
    return "def learn(X, y):\n" + "".join(f"    {line}\n" for line in lines)


def function(source):
    exec(source, space := {})
    return space["learn"]


def tossing(coin, top=""):
    """Half of the time it gives up, so about half of all trials must fail."""
    return f"import random\n{top}\n" + BOX_AS_TEXT.replace("if not y.any()", f"if {coin} < 0.5 or not y.any()")


ENDLESS_PERCEPTRON = """import numpy as np
def learn(X, y):
    A, s = np.c_[X, np.ones(len(X))], np.where(y, 1, -1)
    v = np.zeros(A.shape[1])
    while (wrong := np.flatnonzero(s * (A @ v) <= 0)).size:
        v += s[wrong[0]] * A[wrong[0]]
    return lambda Z: Z @ v[:-1] + v[-1] > 0
"""
