"""The exported web page, opened from a file in a real browser."""

import io
import json
import re
import shutil
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect, sync_playwright
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pac_explorer.cli.main import main
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.paint import paint_figure
from pac_explorer.figures.stage import lay_out, stage_theme
from pac_explorer.figures.web.document import narrowed, web_page
from pac_explorer.files.lesson_file import save_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, compared
from pac_explorer.lessons.lecture import slides_of
from pac_explorer.lessons.recording import MOST_STOPS, recorded_slides
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.description import described
from tests.course import page_called
from tests.figures.formulas import AS_LECTURERS_WRITE
from tests.lessons.made import beat_of, lesson_of, page_of, typed
from tests.markup.samples import EVERYTHING

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SPAM, BIRDS = ("vocabulary", "A spam filter"), ("conjunctions", "Birds")
STRIPS, CUBE = ("06-pac", "Proof: four strips"), ("probability", "Joint and conditional probability")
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

    def opened(lesson, at="", **device):
        path = tmp_path / f"a lesson {len(contexts)}.html"
        path.write_text(web_page([lesson], lesson.title, Work(), "light")[0], "utf-8")
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        # Playwright 1.45 takes no built-in method as a handler.
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("console", lambda message: faults.append(message))
        page.on("request", lambda request: request.url.startswith((path.as_uri(), "data:")) or faults.append(request))
        page.goto(f"{path.as_uri()}#{at}")
        if device.get("java_script_enabled", True):
            page.wait_for_selector(".shown")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def shown(page):
    return " ".join(page.locator(".shown").inner_text().split())


def touch(page, *spots):
    session = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(spots):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_keys_and_clicks_go_through_the_beats_of_the_stage(opened):
    lesson = pages(BIRDS, STRIPS)
    page, titles = opened(lesson), [slide.title for slide in slides_of(lesson, Work())]
    assert "recording" in shown(page) and "what if" in page.locator("header").inner_text()
    keys = ["ArrowRight", "PageDown", "Space"]
    for index, title in enumerate(titles):
        page.keyboard.press(keys[index % 3])
        assert page.locator(".shown h2").inner_text() == title
    expect(page.locator("#next")).to_be_disabled()
    last = shown(page)
    page.click("#back")
    assert shown(page) != last
    page.click("#next")
    page.reload()
    page.wait_for_selector(".shown")
    assert shown(page) == last
    page.click("text=Contents")
    page.click("#contents a >> nth=1")
    expect(page.locator("#place")).to_have_text("Mixed · page 2 of 2")
    assert "Let the room" in typed(lesson.pages[0], "notes") and "Let the room" not in page.content()


def test_on_a_phone_a_swipe_goes_on_and_everything_can_be_read(opened):
    page = opened(
        pages(SPAM, ("k-term", "The majority of three"), STRIPS, ("shattering", "A fifth point"), CUBE), **PHONE
    )
    count = page.locator("section").count()
    for index in range(1, count):
        touch(page, (300, 90), (200, 92), (100, 95))
        expect(page.locator("section").nth(index)).to_be_visible()
        sizes = page.evaluate("""() => [...document.querySelectorAll('.shown text, .shown p')].map(
            each => parseFloat(getComputedStyle(each).fontSize) * (each.ownerSVGElement?.getScreenCTM().a ?? 1))""")
        assert min(sizes) > 10.5 and page.evaluate("document.querySelector('main').scrollWidth") == 360
        assert not page.locator(".shown figure.wide").count()  # no column, such as the labels, is out of sight
    touch(page, (100, 90), (200, 92), (300, 95))
    expect(page.locator("section").nth(count - 2)).to_be_visible()


def test_the_slider_shows_the_true_error_of_each_number_of_draws(opened):
    lesson = lesson_of("Draws", pages=(drawn(50),))
    page, scene = opened(lesson, "1.1.1"), lesson.pages[0].scene
    scripted = shown(page)
    for stop in (0, 7, 15):
        page.locator("#slider").fill(str(stop))
        m = int(page.locator("#stop").inner_text().split()[0])
        sample = scene.sample
        inside = sample.X[:m][sample.y[:m]]
        # D is uniform on the unit square, so the error is the target's area less the tightest box's.
        error = np.prod(np.subtract(scene.target.high, scene.target.low)) - (m and np.prod(np.ptp(inside, axis=0)))
        assert page.locator(".shown dd").all_inner_texts() == [str(m), f"{error:.3f}"]
        assert page.locator(".shown [data-mark] use").count() == m and "text holds for 50 examples" in shown(page)
    page.locator("#slider").press("End")
    assert shown(page) == scripted


def test_the_slider_goes_through_the_lines_of_a_proof(opened):
    proved = page_of("Strips", page_called(*STRIPS).scene.showing(panel="proof"), beats=(beat_of(focus="proof"),))
    page = opened(lesson_of("Proof", pages=(proved,)))
    while not page.locator("#stop").inner_text().startswith("line"):
        page.click("#next")
    page.locator("#slider").focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    assert page.locator("#stop").inner_text() == "line 5 of 6" and f"4 × {0.975**50:.3f}" in shown(page)


def test_a_guess_at_a_number_is_judged_as_in_the_window(opened):
    ask = Ask("number", quantity="true-error", tolerance=0.01)
    question = page_of(
        "Draws",
        drawn(50).scene,
        question="How large?",
        answer="So large.",
        ask=ask,
        beats=(beat_of(kind="question", veiled=True), beat_of(kind="answer")),
    )
    page, verdicts = opened(lesson_of("Guess", pages=(question,)), "1.1.1"), set()
    usual = "0.07", "0,075", "7", "7 %", "1/14", ".0815", "7e-2", "−0.07", "0.7", "1,000", "1/0", "seven", "0x1"
    for reply in (*usual, "７％", "7e–2", "70/1 000"):
        page.fill(".shown input", reply)
        page.keyboard.press("Enter")
        found = compared(ask, reply, question.scene, Work())
        if found.remark:
            assert page.locator(".shown [role=alert]").inner_text() and "So large" not in shown(page)
        else:
            assert f"{'✓' if found.right else '✗'} Your guess: {found.guess} Answer: {found.truth}" in shown(page)
            page.click("#back")
        verdicts.add(None if found.remark else found.right)
    assert verdicts == {True, False, None}


def test_picks_stand_beside_the_truth(opened):
    lesson = pages(BIRDS)
    page, ask = opened(lesson, "1.1.2"), lesson.pages[0].ask
    for picks, sign in ((ask.right[:1], "✗"), (ask.right, "✓")):
        for place in picks:
            page.locator(".shown input").nth(place).check()
        page.click(".shown button")
        while not page.locator(".shown.answer").count():
            page.click("#next")
        assert f"{sign} Your guess" in shown(page) and "Answer: feathers, eggs and walks" in shown(page)
        page.goto(re.sub("#.*", "#1.1.2", page.url))


def test_a_box_drawn_with_a_finger_lies_over_the_answer(opened):
    page = opened(pages(("rectangles", "Rectangles")), "1.1.2", **PHONE)
    top = page.locator(".shown svg").bounding_box()["y"]
    touch(page, (100, 200), (150, 250), (250, 300))
    page.tap(".shown button")
    while not page.locator(".shown.answer").count():
        page.tap("#next")
    box = page.evaluate("document.querySelector('.shown .drawn').getBoundingClientRect().toJSON()")
    moved = page.locator(".shown svg").bounding_box()["y"] - top
    sides = box["left"], box["top"] - moved, box["right"], box["bottom"] - moved
    assert sides == pytest.approx((100, 200, 250, 300), abs=2)


@pytest.mark.parametrize("chosen", [STRIPS, BIRDS, ("counting", "All hypotheses at once")])
def test_the_browser_draws_what_the_stage_draws(opened, chosen):
    lesson, theme = pages(chosen), stage_theme("light", 1280, 720)
    beat, slide = [each for each in enumerate(slides_of(lesson, Work()), 1) if each[1].figure][-1]
    page = opened(lesson, f"1.1.{beat}", viewport={"width": 2600, "height": 1200})
    svg = page.locator(".shown > figure svg")
    width, height = map(int, svg.get_attribute("viewBox").split()[2:])
    svg.evaluate(f"svg => svg.style.cssText = 'width: {width}px; height: {height}px'")
    theirs = Image.open(io.BytesIO(svg.screenshot())).convert("RGB").crop((0, 0, width, height))
    image = QImage(width, height, QImage.Format.Format_RGBA8888)
    image.fill("white")
    with QPainter(image) as painter:
        room = narrowed(slide.figure, lay_out(slide, 1280, 720, theme).figure.size(), theme)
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
    assert page.title() == sharp and shown(page).count(sharp) == 3
    page.click("#next")
    assert "<img src=x>" in page.locator(".shown math").text_content().replace("\xa0", " ")
    assert r"$\href{javascript:alert(1)}{a}$ (" in shown(page)
    assert "ℝ" in page.locator(".shown math").text_content() and r"$\frac{$" in shown(page)
    while page.locator("#next").is_enabled():
        page.click("#next")
    assert f"Answer: {sharp}" in shown(page) and "</script>" in page.locator(".shown svg").text_content()
    assert page.locator("img, .beat a, .beat [href]:not(use), [onerror]").count() == 0


def test_every_kind_of_block_is_set_as_such_and_fits_a_phone(opened):
    lesson = lesson_of("Blocks", pages=(page_of("Page", Scene.blank("plane"), beats=(beat_of("text", EVERYTHING),)),))
    page = opened(lesson, "1.1.1", **PHONE)
    assert page.locator(".shown table >> nth=0").locator("tbody tr").count() == 12
    assert page.locator(".shown ol > li > ul > li > ul code").inner_text() == "ceil(m)"
    assert page.locator(".shown pre").inner_text().splitlines()[2] == "        h &= literals(x)"
    assert ">" not in page.locator(".shown blockquote math[display=block]").text_content()
    formula = page.locator(".shown blockquote math[display=block] > *").first.bounding_box()
    assert formula["x"] > page.locator(".shown blockquote p").first.bounding_box()["x"] + 40  # in the middle
    first, second = (page.locator(f".shown th:text('{name}')").bounding_box()["x"] for name in ("שם", "ערך"))
    assert first > second > 180
    assert page.locator(".shown code + .cause").count() == 2 and "<b>HTML</b>, links and images" in shown(page)
    assert page.evaluate("document.querySelector('main').scrollWidth") == 360


def test_without_scripts_the_words_and_the_pictures_descriptions_remain(opened):
    page = opened(pages(BIRDS), java_script_enabled=False)
    text = page.locator("body").inner_text()
    assert "Which features survive for the birds?" in text and "A table with" in text and "Only the words" in text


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
    (take,) = recorded_slides(lesson_of("", pages=(drawn(777),)), Work())
    assert take.slider.values[:2] == [0, 1] and take.slider.values[take.slider.scripted] == 777
    assert len(take.slider.values) == MOST_STOPS
    slider = list(recorded_slides(pages(("mistake", "The Halving algorithm")), Work()))[-1].slider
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
    assert re.findall("<summary>(.*?)<", (tmp_path / "all.html").read_text("utf-8")) == ["week 2", "week 10"]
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
    text = "\n\n".join(f"$${latex}$$" for latex in formulas)
    return lesson_of("Formulas", "", (page_of("Formulas", drawn(5).scene, beats=(beat_of(text=text),)),))


def test_formulas_have_latexs_signs_in_latexs_places(opened):
    chain = " = ".join(["123456"] * 8)
    aligned = r"\begin{aligned} 111 &\gg 2 \\ 3 &\gg 444 \end{aligned}"
    page = opened(lecture(*AS_LECTURERS_WRITE, aligned, chain), java_script_enabled=False, **PHONE)
    formulas = page.locator("math")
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
