from pac_explorer.views.live.sheets import SHEETS


def test_a_sheet_speaks_only_of_the_values_and_bounds_that_it_uses():
    assert "L = 10" in SHEETS["realizable-bounds"]() and "L = " not in SHEETS["agnostic-bounds"]()
    assert "finite-class" in SHEETS["classes-on-bits"]() and "finite-class" not in SHEETS["classes-on-reals"]()
