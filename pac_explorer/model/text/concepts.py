"""Concepts as text."""

from collections.abc import Sequence
from fractions import Fraction

from pac_explorer.model import limits
from pac_explorer.model.boolean.formulas import DecisionList, Formula, Junction, Nested, NormalForm, groups_of
from pac_explorer.model.concept import Concept, Constant
from pac_explorer.model.errors import InputError
from pac_explorer.model.geometry.shapes import Box, HalfSpace, Polygon
from pac_explorer.model.learner import Term
from pac_explorer.model.notation import FROM_SUBSCRIPTS, TEXT, counted, listed
from pac_explorer.model.text.tokens import Tokens

_COMPARISONS = (">", "<", ">=", "<=")


def parse_concept(text: str, names: Sequence[str], bits: bool) -> Concept:
    tokens = Tokens(text)
    reader = _Reader(tokens, names)
    concept: Concept
    if len(tokens.all) == 2 and tokens.at("true", "false"):
        concept = Constant(tokens.take().text == "true")
    elif any(token.kind == "sign" and token.text in _COMPARISONS for token in tokens.all):
        concept = reader.half_space()
    elif bits and not tokens.at("[", "polygon"):
        concept = reader.decision_list() if tokens.at("if") else reader.formula()
    elif not bits and tokens.at("[", "polygon"):
        concept = reader.box() if tokens.at("[") else reader.polygon()
    elif bits:
        raise InputError("A box or polygon needs real variables. On bits, write a formula such as z1 & !z2.")
    else:
        tokens.fail("a box such as [0, 1] x [0, 1], an inequality such as x + 2y > 1, or polygon(…)")
    tokens.expect_end()
    # Written out, a | b & (…) gains a pair of brackets, and what is saved must read back.
    limits.require_at_most(_brackets(concept), limits.NESTING, "levels of brackets")
    return concept


def _brackets(concept: Concept) -> int:
    return 1 + max(map(_brackets, concept.parts)) if isinstance(concept, Nested) else isinstance(concept, NormalForm)


class _Reader:
    def __init__(self, tokens: Tokens, names: Sequence[str]) -> None:
        self.tokens, self.names = tokens, names
        self.columns = {name: j for j, name in enumerate(names)}

    def variable(self) -> int:
        if self.tokens.next.kind not in ("word", "quoted"):
            self.tokens.fail("a variable")
        name = self.tokens.take().text
        for spelling in (name, name.translate(FROM_SUBSCRIPTS)):
            if spelling in self.columns:
                return self.columns[spelling]
        raise InputError(f"There is no variable {name[:30]!r}; there are {listed([*map(TEXT.name, self.names)])}.")

    def box(self) -> Box:
        intervals = [self.tokens.numbers("[", "]", 2)]
        while self.tokens.skip("*") or self.tokens.skip_word("x"):
            intervals.append(self.tokens.numbers("[", "]", 2))
        if len(intervals) != len(self.names):
            raise InputError(
                f"The box has {counted(len(intervals), 'interval')} for {counted(len(self.names), 'variable')}."
            )
        for low, high in intervals:
            if low > high:
                raise InputError(f"The interval [{low:g}, {high:g}] ends before it starts.")
        return Box(*zip(*intervals, strict=True))

    def polygon(self) -> Polygon:
        if len(self.names) != 2:
            raise InputError("A polygon needs exactly two variables.")
        self.tokens.expect("polygon")
        self.tokens.expect("(")
        corners = [self.tokens.numbers("(", ")", 2)]
        while self.tokens.skip(","):
            corners.append(self.tokens.numbers("(", ")", 2))
        self.tokens.expect(")")
        return Polygon.through([(x, y) for x, y in corners])

    def half_space(self) -> Concept:
        left = self.linear_sum()
        if self.tokens.at(">=", "<="):
            raise InputError("A half-space leaves out its boundary: write > or <.")
        if not self.tokens.at(">", "<"):
            self.tokens.fail("“>” or “<”")
        side = 1 if self.tokens.take().text == ">" else -1
        *w, constant = (float(side * (a - b)) for a, b in zip(left, self.linear_sum(), strict=True))
        if max(map(abs, [*w, constant])) > limits.MAGNITUDE:
            raise InputError(f"The terms add up to too large a number; the limit is {limits.MAGNITUDE:g}.")
        return HalfSpace(tuple(w), 0.0 - constant) if any(w) else Constant(constant > 0)

    def linear_sum(self) -> list[Fraction]:
        """The coefficient of each variable, then the constant."""
        tokens, total = self.tokens, [Fraction()] * (len(self.names) + 1)
        while True:
            factor = Fraction(1)
            while tokens.at("+", "-"):
                factor *= -1 if tokens.take().text == "-" else 1
            has_variable = True
            if tokens.next.kind == "number":
                factor *= Fraction(repr(tokens.number()))
                has_variable = tokens.skip("*") or tokens.next.kind in ("word", "quoted")
            total[self.variable() if has_variable else -1] += factor
            if not tokens.at("+", "-"):
                return total

    def decision_list(self) -> DecisionList:
        rules: list[tuple[Term, bool]] = []
        while self.tokens.skip("if"):
            terms = groups_of(self.formula(), is_cnf=False)
            if terms is None or len(terms) > 1:
                raise InputError("The test of a rule must be a literal, or an AND of literals.")
            self.tokens.expect("then")
            label = self.label()
            rules += [(term, label) for term in terms]  # `if false` has no term, and never fires
            self.tokens.skip(",")
            self.tokens.expect("else")
        return DecisionList(tuple(rules), self.label())

    def label(self) -> bool:
        if not self.tokens.at("+", "-", "true", "false"):
            self.tokens.fail("“+” or “-”")
        return self.tokens.take().text in ("+", "true")

    def formula(self, negated: bool = False, depth: int = 0) -> Formula:
        """Negations are pushed down to the variables as they are read."""
        limits.require_at_most(depth, limits.NESTING, "levels of brackets")
        terms: list[Formula] = []
        while not terms or self.tokens.skip("|"):
            factors = [self.factor(negated, depth)]
            while self.tokens.skip("&"):
                factors.append(self.factor(negated, depth))
            terms.append(_joined(factors, is_and=not negated))
        return _joined(terms, is_and=negated)

    def factor(self, negated: bool, depth: int) -> Formula:
        while self.tokens.skip("!"):
            negated = not negated
        if self.tokens.skip("("):
            inner = self.formula(negated, depth + 1)
            self.tokens.expect(")")
            return inner
        if self.tokens.at("true", "false"):
            return Junction((), (self.tokens.take().text == "true") != negated)
        return Junction(((self.variable() + 1) * (-1 if negated else 1),))


def _joined(parts: list[Formula], is_and: bool) -> Formula:
    if len(parts) == 1:
        return parts[0]
    groups = [groups_of(part, is_cnf=is_and) for part in parts]
    if None in groups:
        return Nested(tuple(parts), is_and)
    return NormalForm.of([group for some in groups for group in some or ()], is_cnf=is_and)
