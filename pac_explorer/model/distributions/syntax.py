"""Distributions as text."""

import re
from dataclasses import replace

from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_number
from pac_explorer.model.core.tokens import Tokens
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.circle import Circle
from pac_explorer.model.distributions.gaussians import Bell, Gaussians
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.distributions.uniform import Uniform


def uniform(n: int, bits: bool) -> Distribution:
    return Bits((0.5,) * n) if bits else Uniform(n)


def parse_distribution(text: str, n: int, bits: bool) -> Distribution | OwnExamples:
    tokens = Tokens(text)
    distribution: Distribution | OwnExamples
    if tokens.skip_word("uniform"):
        distribution = uniform(n, bits)
    elif tokens.skip_word("examples"):
        distribution = OwnExamples()
    elif bits:
        distribution = _bits(tokens, n)
    elif n != 2:
        tokens.fail("uniform or examples (the others need two real variables)")
    else:
        distribution = _planar(tokens)
    tokens.expect_end()
    return distribution


def typed_chances(text: str) -> str:
    """What a field holds, as bits(…). The word may be left out, and a lone chance may have a decimal comma."""
    text = text.strip()
    if re.fullmatch(r"[0-9]*,[0-9]+", text):
        return f"bits({read_number(text, 'The probability')!r})"
    if doubt := re.search(r"(?<![0-9.])0,[0-9]+(?![0-9.])", text):
        one, two = doubt[0].replace(",", "."), doubt[0].replace(",", ", ")
        raise InputError(f"{doubt[0]} could be one probability or two. Type {one} for one, or {two} for two.")
    return f"bits({text})" if re.match("[0-9.]", text) else text


def _bits(tokens: Tokens, n: int) -> Bits:
    if not tokens.skip_word("bits"):
        tokens.fail("a distribution on bits: uniform, bits(p), bits(p1, …, pn) or examples")
    tokens.expect("(")
    ones: list[float] = []
    while not ones or tokens.skip(","):
        p = tokens.number()
        repeats = tokens.number() if tokens.skip("*") or tokens.skip_word("x") else 1
        if repeats % 1 or not 1 <= repeats <= n:
            raise InputError(f"A probability can be repeated from 1 to {n} times, not {repeats:g}.")
        ones += [p] * int(repeats)
        if len(ones) > n:
            raise InputError(f"bits(…) has more probabilities than the {n} variables.")
    tokens.expect(")")
    if len(ones) not in (1, n):
        raise InputError(f"bits(…) has {len(ones)} probabilities for {n} variables.")
    return Bits(tuple(ones * (n // len(ones))))


def _planar(tokens: Tokens) -> Distribution:
    if tokens.skip_word("painted"):
        tokens.expect("(")
        if tokens.next.kind != "quoted":
            tokens.fail("the quoted levels of the painting")
        painted = Painted.from_hex(tokens.take().text)
        tokens.expect(")")
        return painted
    if tokens.skip_word("circle"):
        if len(numbers := tokens.numbers("(", ")")) != 3:
            raise InputError("circle(cx, cy, r) takes three numbers: its centre and its radius.")
        return Circle(*numbers)
    if not tokens.skip_word("mixture"):
        return Gaussians((_bell(tokens, 1.0),))
    tokens.expect("(")
    bells: list[Bell] = []
    while not bells or tokens.skip(","):
        weight = tokens.number() if tokens.next.kind == "number" else 1.0
        tokens.skip("*")
        bells.append(_bell(tokens, weight))
    tokens.expect(")")
    return Gaussians(tuple(bells) if bells[1:] else (replace(bells[0], weight=1.0),))


def _bell(tokens: Tokens, weight: float) -> Bell:
    if not tokens.skip_word("gaussian"):
        tokens.fail(
            "a distribution on the plane: uniform, gaussian(mx, my, sx, sy, rho), mixture(…), circle(…) or examples"
        )
    numbers = tokens.numbers("(", ")")
    if len(numbers) not in (4, 5):
        raise InputError("gaussian(mx, my, sx, sy, rho) takes five numbers: two means, two deviations, a correlation.")
    return Bell(weight, *numbers)
