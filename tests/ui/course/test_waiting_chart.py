from tests.course import go_to


def test_no_empty_table_stands_in_for_a_chart_that_waits_for_the_answer(app):
    go_to(app, "mistake-bounds", "Many variables, few that matter")
    assert not app.table.isVisible() and "The chart appears here" in app.text and "Arrow keys" not in app.text
    app.push("They hardly grow")
    assert "The chart appears here" not in app.text and app.chart.isVisible()
