"""The tightest fit for rectangles. It has one bug: can you find it before Check it does?"""

import numpy as np


def learn(X, y):
    if not y.any():
        return "false"
    low, high = np.full(X.shape[1], np.inf), np.zeros(X.shape[1])
    for x in X[y]:
        low, high = np.minimum(low, x), np.maximum(high, x)

    def h(Z):
        return np.all((low <= Z) & (high >= Z), axis=1)

    return None if h(X[~y]).any() else h
