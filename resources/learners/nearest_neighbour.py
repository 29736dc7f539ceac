"""Say what the nearest example says. It is consistent whenever any function is, and is in no small class."""

import numpy as np


def learn(X, y):
    if len(X) == 0:
        return "false"
    X = X.astype(float)

    def h(Z):
        # The squared distance from each row of Z to each example, less |z|^2, which is the same for all of them.
        distances = (X * X).sum(axis=1) - 2 * Z @ X.T
        return y[np.argmin(distances, axis=1)]

    return h
