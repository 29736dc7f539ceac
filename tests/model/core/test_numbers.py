"""Typed numbers mean what they say, or are refused with the cause."""

import pytest

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_number, read_whole
from pac_explorer.model.distributions.syntax import typed_chances


@pytest.mark.parametrize(
    ("text", "value"),
    [(" 0,125", 0.125), ("1.000", 1), ("−2,5", -2.5), (".5", 0.5), ("1e-3", 0.001), ("1,000.5", 1000.5), ("1,0000", 1)],
)
def test_numbers(text, value):
    assert read_number(text, "ε") == value


@pytest.mark.parametrize(
    ("text", "value"), [("1e5", 100_000), ("1,000,000", 10**6), ("7.0", 7), ("9" * 30, 10**30 - 1)]
)
def test_whole_numbers(text, value):
    assert read_whole(text, "m") == value


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        *[(read, "1,000", "could mean 1 or 1000") for read in (read_number, read_whole)],
        (read_whole, "2.500", "could mean 2.5 or 2500"),
        *[(read_whole, text, "must be a whole number") for text in ("1.5", "", "12 draws", "nan", "1,2,3")],
        (read_whole, "1e999999999", "far too large"),
        (read_number, "1e-999", "too close to 0"),
        *[(read_number, text, "must be a number") for text in ("5%", "snan", "0.1.2")],
    ],
)
def test_refusals(read, text, cause):
    with pytest.raises(InputError, match=f"^It .*{cause}"):
        read(text, "It")


def test_a_comma_among_chances_is_never_guessed():
    assert [typed_chances(text) for text in ("0,1", "0, 1", "0.1,0.5")] == ["bits(0.1)", "bits(0, 1)", "bits(0.1,0.5)"]
    for text in ("bits(0,1)", "0,1, 0,5", "0,8 * 3"):
        with pytest.raises(InputError, match="one probability or two"):
            typed_chances(text)
