"""Any classifier of scikit-learn will do in place of this one.

It needs "pip install scikit-learn". With an installer, that is "pac-explorer-pip install scikit-learn".
"""

from sklearn.tree import DecisionTreeClassifier


def learn(X, y):
    return DecisionTreeClassifier(max_depth=4).fit(X, y)
