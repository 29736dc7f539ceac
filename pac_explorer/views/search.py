"""Matching what a user types against titles and texts, whatever spelling or synonym they use."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from pac_explorer.model.classes import catalog

T = TypeVar("T")

# Any phrase of a group finds what the others do. They are written as `folded` leaves them.
_SYNONYMS = (
    ("sample complexity", "how many examples", "how much data", "sample size", "number of examples", "sweep m"),
    ("erm", "empirical risk minimization", "fewest errors", "allow errors"),
    ("maximum margin", "svm", "support vector machine"),
    ("vc dimension", "vapnik chervonenkis", "vcdim"),
    ("true error", "generalization error", "risk", "out of sample error", "test error"),
    ("training error", "empirical error", "empirical risk", "in sample error"),
    ("hypothesis class", "concept class", "hypothesis space", "hypothesis set"),
    ("realizable", "separable"),
    ("resample", "new sample", "another sample"),
    ("random", "draw"),
    ("trial", "run", "simulation"),
    ("online", "one at a time"),
    ("guarantee", "promise", "bound"),
    ("steps", "pseudocode", "step by step"),
    ("analysis", "look closer", "chart", "plot"),
    ("version space", "what else fits"),
    ("rademacher", "random labels"),
    ("present", "slide show", "slideshow", "projector", "stage", "full screen"),
    ("mark", "grade", "grading"),
    ("hand in", "submit"),
    ("homework", "assignment"),
    ("dark", "night mode", "dark mode"),
    ("export", "screenshot", "save image", "print"),
    ("shortcuts", "keyboard", "hotkeys"),
    ("delete all", "clear"),
)
_FILLERS = {"a", "an", "are", "do", "does", "for", "how", "i", "in", "is", "my", "need", "of", "the", "to", "what"}
_SPELLINGS = (
    (r"is(ation|able|e[ds]?|ing|er)\b", r"iz\1"),
    (r"\blabell", "label"),
    (r"\bprogramme", "program"),
    (r"\bcolour", "color"),
    (r"\bneighbour", "neighbor"),
    (r"\bi i d\b", "iid"),
)
_GREEK = str.maketrans({"ε": " epsilon ", "δ": " delta ", "η": " eta ", "'": "", "’": ""})
_MOST_CHARACTERS = 200


def folded(text: str) -> str:
    """The words of a text in one spelling, in lower case and without accents, each with a space on both sides."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())).translate(_GREEK)
    words = " ".join(re.findall(r"\w+|[+−]", plain))
    for pattern, replacement in _SPELLINGS:
        words = re.sub(pattern, replacement, words)
    return f" {words} "


@dataclass(frozen=True)
class Findable(Generic[T]):
    """Something that a search can find, with its texts folded."""

    item: T
    title: str
    keywords: str
    text: str
    weight: float  # among equally good matches, the heavier comes first

    @staticmethod
    def of(item: T, title: str, keywords: str = "", text: str = "", weight: float = 0) -> "Findable[T]":
        return Findable(item, folded(title), folded(keywords), folded(text), weight)

    def score(self, words: Sequence[str], in_text: bool) -> float:
        """0 unless every word starts some word of its texts. A match in the title counts most."""
        scores = []
        for word in words:
            if word in self.title:
                scores.append(60)
            elif word in self.keywords:
                scores.append(40)
            elif in_text and word in self.text:
                scores.append(10)
            else:
                return 0
        title_words = [word for word in self.title.split() if word not in _FILLERS]
        share_of_title = min(1, scores.count(60) / max(1, len(title_words)))
        return sum(scores) / len(scores) + 15 * share_of_title + self.weight


@cache
def _synonyms() -> list[tuple[str, ...]]:
    of_classes = [(each.noun, *each.also_called) for each in catalog.CLASSES if each.also_called]
    return [*_SYNONYMS, *(tuple(folded(name).strip() for name in names) for names in of_classes)]


def _readings(query: str) -> list[list[str]]:
    """The starts of words to look for: first as they were typed, and then with each synonym put in."""
    typed = folded(query[:_MOST_CHARACTERS])
    versions = [typed]
    for group in _synonyms():
        for phrase in group:
            found = re.search(f" {phrase}(e?s)? ", typed)
            if found:
                versions += [typed.replace(found[0], f" {other} ") for other in group if other != phrase]
    readings = []
    for version in versions:
        words = [word for word in version.split() if word not in _FILLERS] or version.split()
        readings.append([f" {_stem(word)}" for word in words])
    return [words for words in readings if words]


def _stem(word: str) -> str:
    """So that a plural finds its singular, and "shattered" finds "shattering"."""
    stem = re.sub("(ing|ed|es|s)$", "", word)
    return stem if len(stem) >= 4 else word


def found(query: str, candidates: Sequence[Findable[T]]) -> list[T]:
    """Those that match, the best first. A synonym counts a little less, and only in a title or a keyword."""
    readings = _readings(query)
    scored = []
    for candidate in candidates:
        scores = [
            candidate.score(words, in_text=not place) * (0.9 if place else 1) for place, words in enumerate(readings)
        ]
        if any(scores):
            scored.append((max(scores), candidate.item))
    return [item for _, item in sorted(scored, key=lambda pair: -pair[0])]
