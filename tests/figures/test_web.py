"""The exported web page, opened from a file in a real browser."""

import io
import json
import re
import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect, sync_playwright
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pac_explorer.cli.main import main
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.paint import paint_figure
from pac_explorer.figures.stage import stage_theme
from pac_explorer.figures.web.document import web_page
from pac_explorer.figures.web.links import addresses_of
from pac_explorer.figures.web.results import size_for
from pac_explorer.files.lesson_file import save_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, compared
from pac_explorer.lessons.lecture import slides_of
from pac_explorer.lessons.recording import MOST_STOPS, PageRecorder
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.description import described
from pac_explorer.views.symbols import USUAL
from tests.course import page_called
from tests.figures.formulas import AS_LECTURERS_WRITE
from tests.lessons.made import SCENE, beat_of, from_markdown, lesson_of, page_of, typed
from tests.markup.samples import EVERYTHING

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SPAM, BIRDS = ("vocabulary", "A spam filter"), ("conjunctions", "Birds")
STRIPS, CUBE = ("06-pac", "Proof: four strips"), ("probability", "Joint and conditional probability")
FIFTH = "shattering", "A fifth point"
SHOWN = "main > :not([hidden])"
OVERFLOWING = (Path(__file__).parent / "overflowing.js").read_text("utf-8")
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('No', 'SecurityError') }})"
QUIZ = f"""---
title: Quiz
id: quiz
---

## Opening {{#opening}}

{SCENE}
The true error of this hypothesis is small. Its cause is [](#small).

::: {{.theorem #small}}
Strips are thin.
:::

## Choosing {{#choosing}}

::: question
Which is even?

- [ ] three
  - Three leaves a remainder.
- [x] four
- [ ] five

::: hint
Divide by two.
:::

::: solution
Four is two twos, like a quadruped.
:::
:::

## Counting {{#counting}}

::: {{.question answer="81"}}
How many conjunctions are there?

::: {{.feedback if="2^4"}}
A variable may also be absent.
:::

::: hint
Count the choices for one variable.
:::

::: hint
There are three.
:::

::: solution
It is three to the fourth.
:::
:::
"""
pytestmark = pytest.mark.usefixtures("qapp")


def pages(*chosen):
    """Of the course, each as its lesson's name and its title."""
    return lesson_of("Mixed", "A few pages.", tuple(page_called(*each) for each in chosen))


def drawn(m, **more):
    scene = setup_edits.with_m(page_called(*STRIPS).scene, m)
    return page_of("Draws", scene, beats=(beat_of(text="Fifty.", facts=("draws", "true-error")),), **more)


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("needs Chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def opened(browser, tmp_path):
    """Whatever a test does, the page is to fetch nothing and raise no error."""
    faults, contexts = [], []

    def opened(lesson, at="", first="", **device):
        """`at` is a page's number from 1, with a slide's number after a stroke, or an address as it is."""
        path = tmp_path / f"a lesson {len(contexts)}.html"
        path.write_text(web_page([lesson], lesson.title, Work(), "light")[0], "utf-8")
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.add_init_script(first)
        # Playwright 1.45 takes no built-in method as a handler.
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("console", lambda message: faults.append(message))
        page.on("request", lambda request: request.url.startswith((path.as_uri(), "data:")) or faults.append(request))
        at = re.sub(r"^\d+", lambda number: addresses_of([lesson])[0][int(number[0]) - 1], at)
        page.goto(path.as_uri() + f"#{at}" * bool(at))
        if device.get("java_script_enabled", True):
            page.wait_for_selector(".playing")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def shown(page):
    return " ".join(page.locator(SHOWN).inner_text().split())


def on_show(page, selector):
    return page.locator(SHOWN).locator(selector)


def heading(page):
    return on_show(page, "h1, h2").first


def focused(page):
    return page.evaluate("document.activeElement.className || document.activeElement.tagName")


def type_in(page, reply):
    on_show(page, "form input").fill(reply)
    page.keyboard.press("Enter")


def come_again(page):
    address = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector(".playing")


def touch(page, *spots):
    session = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(spots):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_it_opens_in_the_reading_view_with_the_slides_one_press_away(opened):
    lesson = pages(BIRDS, STRIPS)
    page, titles = opened(lesson), [slide.title for slide in slides_of(lesson, Work())]
    assert on_show(page, ".side svg").count() and heading(page).inner_text() == "Birds"
    assert "recording" in page.locator("header").inner_text()
    page.click("#to-slides")
    expect(page.locator("#slide")).to_be_visible()
    keys = ["ArrowRight", "PageDown", "Space"]
    for index, title in enumerate(titles[1:]):
        page.keyboard.press(keys[index % 3])
        assert heading(page).inner_text() == title
    assert page.locator("#next").inner_text() == "Finish"
    last = shown(page)
    page.click("#back")
    assert shown(page) != last
    page.click("#next")
    come_again(page)
    assert shown(page) == last
    page.click("#to-reading")
    expect(page.locator("#place")).to_contain_text("Mixed · page 2 of 2")
    assert "Let the room" in typed(lesson.pages[0], "notes") and "Let the room" not in page.content()


def test_a_wrong_choice_gets_its_feedback_at_once_and_the_solution_waits(opened):
    page = opened(from_markdown(QUIZ), "quiz/choosing")
    page.click("button:has-text('three')")
    assert "not right" in shown(page) and "leaves a remainder" in shown(page) and "two twos" not in shown(page)
    page.click("button:has-text('five')")
    assert "Hint. Divide by two." in shown(page) and "leaves a remainder" not in shown(page)
    page.click("button:has-text('four')")
    assert "✓ That is right." in shown(page) and "two twos" in shown(page) and focused(page) == "outcome"


@pytest.mark.parametrize("at", ["quiz/counting", "quiz/counting/1"])
def test_a_known_mistake_gets_its_feedback_and_any_other_the_next_hint(opened, at):
    page = opened(from_markdown(QUIZ), at)
    type_in(page, "16")
    assert "may also be absent" in shown(page) and "Count the choices" not in shown(page) and focused(page) == "INPUT"
    type_in(page, "80")
    assert "Count the choices" in shown(page) and "There are three" not in shown(page)
    on_show(page, "[value=hint]").click()
    assert "There are three" in shown(page) and focused(page) == "outcome"
    type_in(page, "3^4")
    assert "✓ Your answer: 3^4" in shown(page)


def test_the_place_and_the_answers_are_there_the_next_day(opened):
    page = opened(from_markdown(QUIZ))
    page.click("#next")
    page.click("button:has-text('four')")
    page.click("#next")
    type_in(page, "16")
    come_again(page)
    assert heading(page).inner_text() == "Counting" and "may also be absent" in shown(page)
    assert on_show(page, "input").input_value() == "16"
    page.go_back()
    expect(heading(page)).to_have_text("Choosing")
    assert "✓ That is right." in shown(page)
    page.click("#to-contents")
    expect(page.locator(".tally")).to_have_text("2 of 3 pages done")


def test_an_answer_is_not_kept_for_a_question_that_has_changed(opened, tmp_path):
    page = opened(from_markdown(QUIZ), "quiz/choosing")
    page.click("button:has-text('four')")
    changed = from_markdown(QUIZ.replace("- [x] four\n- [ ] five", "- [ ] five\n- [x] four"))
    (tmp_path / "a lesson 0.html").write_text(web_page([changed], "Quiz", Work(), "light")[0], "utf-8")
    come_again(page)
    assert heading(page).inner_text() == "Choosing" and "right" not in shown(page)


def test_the_browsers_back_button_goes_back_one_page(opened):
    page = opened(from_markdown(QUIZ))
    page.click("#next")
    page.click("#next")
    assert page.url.endswith("#quiz/counting") and page.title() == "Counting – Quiz"
    for title in ("Choosing", "Opening", "Quiz"):
        page.go_back()
        expect(heading(page)).to_have_text(title)
        assert focused(page) in ("H1", "H2")


def test_it_works_where_storage_is_blocked(opened):
    page = opened(from_markdown(QUIZ), "quiz/choosing", first=BLOCKED)
    page.click("button:has-text('four')")
    page.click("#next")
    page.click("#back")
    assert "✓ That is right." in shown(page)
    page.click("#to-contents")
    expect(page.locator("#keeping")).to_contain_text("does not let the page keep anything")


def test_a_term_and_a_reference_have_popovers_that_give_the_keyboard_back(opened):
    page = opened(from_markdown(QUIZ))
    for words, meaning in (("true error", "probability"), ("Theorem\xa01", "Strips are thin")):
        on_show(page, "a").get_by_text(words).press("Enter")
        expect(page.locator("#popover")).to_contain_text(meaning)
        page.keyboard.press("Escape")
        assert page.locator("#popover").is_hidden() and page.evaluate("document.activeElement.textContent") == words


def test_the_search_finds_pages_and_terms_but_no_solution(opened):
    page = opened(from_markdown(QUIZ))
    page.keyboard.press("/")
    page.keyboard.type("shatter")
    expect(page.locator("#found .term").first).to_contain_text("labelling")
    page.fill("#search input", "quadruped")
    expect(page.locator("#found")).to_have_text("No pages have these words.")
    page.fill("#search input", "CONJUNCTIONS many")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Counting")
    assert page.locator("#search").is_hidden() and focused(page) == "H2"


@pytest.mark.parametrize("device", [PHONE, {"viewport": {"width": 1366, "height": 680}}], ids=["phone", "laptop"])
def test_nothing_overflows(opened, device):
    page = opened(pages(SPAM, ("k-term", "The majority of three"), STRIPS, FIFTH, CUBE), **device)
    page.evaluate("document.fonts.load('1em Formulas').then(() => null)")
    assert page.evaluate(f"() => {{{OVERFLOWING}}}") == []
    page.evaluate("document.styleSheets[0].insertRule('.displayed { padding-left: 2000px !important }')")
    assert page.evaluate(f"() => {{{OVERFLOWING}}}")


def test_on_a_phone_a_swipe_turns_the_page(opened):
    page = opened(from_markdown(QUIZ), **PHONE)
    touch(page, (300, 90), (200, 92), (100, 95))
    expect(heading(page)).to_have_text("Choosing")
    touch(page, (100, 90), (200, 92), (300, 95))
    expect(heading(page)).to_have_text("Opening")


def test_points_keep_their_numbers_after_the_answer(opened):
    page = opened(pages(("06-pac", "Which examples matter?")))
    numbers = set(on_show(page, ".chips button").all_inner_texts())
    assert len(numbers) > 4 and numbers <= set(on_show(page, ".side svg text").all_text_contents())
    on_show(page, "[value=reveal]").click()
    assert numbers <= set(on_show(page, ".side svg text").all_text_contents())


def test_the_slider_shows_the_true_error_of_each_number_of_draws(opened):
    lesson = lesson_of("Draws", pages=(drawn(50),))
    page, scene = opened(lesson, "1/1"), lesson.pages[0].scene
    scripted, slider = shown(page), on_show(page, ".slider input")
    for stop in (0, 7, 15):
        slider.fill(str(stop))
        m = int(on_show(page, "output").inner_text().split()[0])
        sample = scene.sample
        inside = sample.X[:m][sample.y[:m]]
        # D is uniform on the unit square, so the error is the target's area less the tightest box's.
        error = np.prod(np.subtract(scene.target.high, scene.target.low)) - (m and np.prod(np.ptp(inside, axis=0)))
        assert on_show(page, "dd").all_inner_texts() == [str(m), f"{error:.3f}"]
        assert on_show(page, "[data-mark] use").count() == m and "text holds for 50 examples" in shown(page)
    slider.press("End")
    assert shown(page) == scripted


def test_the_slider_goes_through_the_lines_of_a_proof(opened):
    proved = page_of("Strips", drawn(50).scene.showing(panel="proof"), beats=(beat_of(focus="proof"),))
    page = opened(lesson_of("Proof", pages=(proved,)), "1/1")
    while not on_show(page, "output").inner_text().startswith("line"):
        page.click("#next")
    on_show(page, ".slider input").focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    assert on_show(page, "output").inner_text() == "line 5 of 6" and f"4 × {0.975**50:.3f}" in shown(page)


def test_a_number_is_judged_as_in_the_window(opened):
    ask = Ask("number", quantity="true-error", tolerance=0.01)
    question = page_of("Draws", drawn(50).scene, question="How large?", answer="So large.", ask=ask)
    page, verdicts = opened(lesson_of("Guess", pages=(question,))), set()
    usual = "0.07", "0,075", "7", "7 %", "1/14", ".0815", "7e-2", "−0.07", "0.7", "1,000", "1/0", "seven", "0x1"
    for reply in (*usual, "７％", "7e–2", "70/1 000", "ln(2)/10", "2^-4 + 0.01", "sqrt(2)/2"):
        type_in(page, reply)
        found, verdict = compared(ask, reply, question.scene, Work()), on_show(page, ".verdict").inner_text()
        if found.remark:
            assert verdict and verdict[0] not in "✓✗"
        else:
            assert verdict[0] == "✗✓"[found.right], reply
        assert ("So large" in shown(page)) == verdict.startswith("✓")
        if verdict.startswith("✓"):
            on_show(page, "[value=again]").click()
        verdicts.add(None if found.remark else found.right)
    assert verdicts == {True, False, None}


def test_picks_are_judged(opened):
    lesson = pages(BIRDS)
    page, right = opened(lesson), lesson.pages[0].ask.right
    for picks, verdict in ((right[:1], "✗ That is not right"), (right[1:], "✓ Your answer: feathers, eggs, walks")):
        for place in picks:
            on_show(page, ".chips button").nth(place).click()
        on_show(page, "[value=check]").click()
        assert verdict in shown(page)


def test_a_box_drawn_with_a_finger_is_judged_and_lies_over_the_answer(opened):
    lesson = pages(("rectangles", "Rectangles"))
    page, sample = opened(lesson, **PHONE), lesson.pages[0].scene.sample
    tightest = np.array([sample.X[sample.y].min(axis=0), sample.X[sample.y].max(axis=0)])

    def on_screen(corners):
        page.evaluate("main.scrollTop = 0")
        zero, one = np.array(json.loads(on_show(page, "[data-unit]").get_attribute("data-unit")))
        scale, *shift = on_show(page, ".side svg").evaluate("svg => [...'aef'].map(key => svg.getScreenCTM()[key])")
        return (zero + corners * (one - zero)) * scale + shift

    for corners, verdict in ((np.array([tightest[0], tightest.mean(axis=0)]), "✗"), (tightest, "✓")):
        start, end = on_screen(corners).tolist()
        touch(page, start, np.mean([start, end], axis=0).tolist(), end)
        on_show(page, "[value=check]").click()  # Chromium takes a tap just after a fast drag as the end of a fling
        expect(on_show(page, ".verdict")).to_contain_text(verdict)
    (left, bottom), (right, top) = on_screen(tightest)
    box = on_show(page, ".drawn").evaluate("path => path.getBoundingClientRect().toJSON()")
    assert [box[side] for side in ("left", "top", "right", "bottom")] == pytest.approx(
        [left, top, right, bottom], abs=2
    )


@pytest.mark.parametrize("chosen", [STRIPS, BIRDS, ("counting", "All hypotheses at once")])
def test_the_browser_draws_what_the_stage_draws(opened, chosen):
    lesson, theme = pages(chosen), stage_theme("light", 1280, 720)
    beat, slide = [each for each in enumerate(slides_of(lesson, Work()), 1) if each[1].figure][-1]
    page = opened(lesson, f"1/{beat}", viewport={"width": 2600, "height": 1200})
    svg = on_show(page, ".picture svg")
    width, height = map(int, svg.get_attribute("viewBox").split()[2:])
    svg.evaluate(f"svg => svg.style.cssText = 'flex: none; width: {width}px; height: {height}px'")
    theirs = Image.open(io.BytesIO(svg.screenshot())).convert("RGB").crop((0, 0, width, height))
    image = QImage(width, height, QImage.Format.Format_RGBA8888)
    image.fill("white")
    with QPainter(image) as painter:
        room = size_for(slide.figure, theme)
        paint_figure(Ink(painter, theme, page=True), QRectF(0, 0, room.width(), room.height()), slide.figure)
    ours = Image.frombytes("RGBA", (width, height), bytes(image.bits())).convert("RGB")
    ours, theirs = (np.asarray(each.filter(ImageFilter.GaussianBlur(4)), int) for each in (ours, theirs))
    assert np.abs(ours - theirs).max() < 50 and ours.min() < 180


def test_a_teachers_text_stays_text(opened):
    sharp = "</script><img src=x onerror=alert(1)>&amp;\"'<!--$title"
    scene = Scene.blank("table")
    sample = Sample(np.array([[True, False]]), np.array([True]), (sharp, "<b>\x07"))
    scene = replace(Scene.of(sample), view=scene.view)
    text = (
        f"{sharp}\n\n[link](javascript:alert(1)) ![x](x.png) "
        + r"$\href{javascript:alert(1)}{a}$ $a<b \text{<img src=x>} \mathbb R$ $\frac{$"
    )
    question = page_of(sharp, scene, text, sharp, sharp, ask=Ask("choice", options=(sharp, "b"), right=(0,)))
    page = opened(lesson_of(sharp, sharp, (question,)))
    assert page.title() == f"{sharp} – {sharp}" and shown(page).count(sharp) == 3
    assert "<img src=x>" in "".join(on_show(page, "math").all_text_contents()).replace("\xa0", " ")
    assert r"$\href{javascript:alert(1)}{a}$ (" in shown(page) and r"$\frac{$" in shown(page)
    assert "ℝ" in "".join(on_show(page, "math").all_text_contents())
    assert "</script>" in on_show(page, ".side svg").text_content()
    on_show(page, ".options button").first.click()
    assert on_show(page, ".solution").inner_text() == sharp.replace("&amp;", "&")  # as Markdown has it
    page.keyboard.press("/")
    page.keyboard.type("onerror")
    assert sharp in page.locator("#found").inner_text()
    page.keyboard.press("Escape")
    page.click("#to-slides")
    expect(page.locator("#slide")).to_be_visible()
    while page.locator("#to-contents").get_attribute("aria-current") != "true":
        assert page.locator("img, [href^=javascript], [onerror]").count() == 0
        page.click("#next")
    assert shown(page).count(sharp) == 4


def test_every_kind_of_block_is_set_as_such_and_fits_a_phone(opened):
    lesson = lesson_of("Blocks", pages=(page_of("Page", Scene.blank("plane"), beats=(beat_of("text", EVERYTHING),)),))
    page = opened(lesson, "1/1", **PHONE)
    assert on_show(page, "table >> nth=0").locator("tbody tr").count() == 12
    assert on_show(page, "ol > li > ul > li > ul code").inner_text() == "ceil(m)"
    assert on_show(page, "pre").inner_text().splitlines()[2] == "        h &= literals(x)"
    assert ">" not in on_show(page, "blockquote .displayed").text_content()
    formula = on_show(page, "blockquote .displayed math").first.bounding_box()
    assert formula["x"] > on_show(page, "blockquote p").first.bounding_box()["x"] + 40  # in the middle
    first, second = (on_show(page, f"th:text('{name}')").bounding_box()["x"] for name in ("שם", "ערך"))
    assert first > second > 180
    assert on_show(page, "code + .cause").count() == 2 and "<b>HTML</b>, links and images" in shown(page)
    assert page.evaluate("document.querySelector('main').scrollWidth") == 360


def test_without_scripts_the_words_remain(opened):
    page = opened(pages(BIRDS), java_script_enabled=False)
    text = page.locator("body").inner_text()
    assert "Which features survive for the birds?" in text and "Only the words" in text


def test_a_picture_is_described_by_what_it_shows():
    table = Scene.of(
        Sample(np.array([[0, 1, 1], [1, 1, 0], [0, 0, 1]], bool), np.array([1, 1, 0], bool), ("a", "b", "c"))
    )
    (slide,) = slides_of(lesson_of("", pages=(page_of("", table, beats=(beat_of(),)),)), Work())
    assert described(slide.figure).startswith(
        "A table with 3 examples, 2 + and 1 −. Columns: a; b; c. Rows: 011 +; 110 +; 001 −. Highlighted: b"
    )
    hidden = drawn(50)
    for hide in (False, True):
        lesson = lesson_of("", pages=(replace(hidden, scene=hidden.scene.showing(hide_target=hide)),))
        words = described(next(slides_of(lesson, Work())).figure)
        assert f"50 examples, {hidden.scene.sample.y.sum()} +" in words and ("target" in words) != hide


def test_a_long_slider_has_few_stops_and_the_adversary_plays_a_page_that_is_to_be_played():
    (take,) = PageRecorder(drawn(777), Work(), USUAL).slides()
    assert take.slider.values[:2] == [0, 1] and take.slider.values[take.slider.scripted] == 777
    assert len(take.slider.values) == MOST_STOPS
    slider = list(PageRecorder(page_called("mistake", "The Halving algorithm"), Work(), USUAL).slides())[-1].slider
    # Halving on 16 hypotheses can be made to err four times.
    assert [dict(slide.numbers)["mistakes"] for slide in slider.slides] == ["0", "1", "2", "3", "4"]


def test_the_command_takes_files_or_a_folder_and_names_what_is_wrong(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("week 10", "week 2"):
        save_lesson(
            tmp_path / f"{name}.paclesson", lesson_of(name, pages=(page_of("Only", Scene.blank("plane"), "Hello."),))
        )
    (tmp_path / "._week 2.paclesson").write_bytes(b"\0\5")
    assert main(["export", ".", "-o", "all.html", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"output": "all.html", "slides": 4, "problems": []}
    assert re.findall("<summary><b>(.*?)<", (tmp_path / "all.html").read_text("utf-8")) == ["week 2", "week 10"]
    (tmp_path / "empty").mkdir()
    for words, cause in {
        "": "Name either",
        ". --course": "Name either",
        "empty": "no .md or .paclesson",
        ". --size 800x600": "no size",
    }.items():
        assert main(["export", *words.split(), "-o", "other.html"]) == 2
        assert cause in capsys.readouterr().err and not (tmp_path / "other.html").exists()


def lecture(*formulas):
    return from_markdown("## Formulas\n\nSome words.\n\n" + "\n\n".join(f"$${latex}$$" for latex in formulas))


def test_formulas_have_latexs_signs_in_latexs_places(opened):
    chain = " = ".join(["123456"] * 8)
    aligned = r"\begin{aligned} 111 &\gg 2 \\ 3 &\gg 444 \end{aligned}"
    page = opened(lecture(*AS_LECTURERS_WRITE, aligned, chain), java_script_enabled=False, **PHONE)
    formulas = page.locator(".maths")
    expect(formulas.first).to_be_visible()
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]

    def plain(text):
        """A browser slants letters by itself, and takes its accents as spacing signs."""
        return "".join(unicodedata.normalize("NFKC", text.replace("ˆ", "\u0302").replace("˜", "\u0303")).split())

    *texts, _, _ = formulas.all_text_contents()
    assert list(map(plain, texts)) == [
        plain(text.replace("√", "")) + "(1)" * (r"\label" in latex) for latex, text in AS_LECTURERS_WRITE.items()
    ]

    def boxes(number, selector):
        script = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
        return formulas.nth(number).locator(selector).evaluate_all(script)

    (long, _, short, _), (upper, lower) = boxes(-2, "mn"), boxes(-2, "mo")
    assert upper["left"] == pytest.approx(lower["left"], abs=0.5) and upper["bottom"] < lower["top"]
    assert long["right"] == pytest.approx(short["right"], abs=0.5)
    (expectation, limit), (brace, cases) = boxes(0, "munder > *"), boxes(9, "mo[symmetric], mtable")
    assert limit["top"] >= expectation["bottom"] and brace["height"] > 0.9 * cases["height"]
    numbers = boxes(-1, "mn")
    assert max(each["right"] for each in numbers) < 360 and numbers[-1]["top"] > numbers[0]["bottom"]


def test_only_a_page_with_a_formula_carries_the_font():
    assert "font/woff2" not in web_page([lecture()], "Words", Work(), "light")[0]
