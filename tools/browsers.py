"""Try an exported course in Firefox or WebKit: `python tools/browsers.py course.html firefox|webkit [PROGRAM]`.

It needs selenium, and geckodriver or WebKitWebDriver on the path. WebKit also needs a display.
"""

import shutil
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

OVERFLOWING = (Path(__file__).resolve().parent.parent / "tests" / "figures" / "overflowing.js").read_text("utf-8")
SIZES = ((1366, 680), (360, 640))


class Quiet(SimpleHTTPRequestHandler):
    """Serves files without logging each request."""

    def log_message(self, *_):
        pass


def started(engine, program):
    if engine == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.binary_location = program or shutil.which("firefox-esr") or shutil.which("firefox")
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program or str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def wait_for(browser, selector):
    return WebDriverWait(browser, 20).until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))


def title(browser):
    return wait_for(browser, ".playing main > :not([hidden]) h2").text


def study(browser, address):
    """What a student does: reads, answers, looks a word up, goes back, and comes again the next day."""
    browser.get(address)
    first = title(browser)
    wait_for(browser, "#next").click()
    assert title(browser) != first and wait_for(browser, ".side svg").size["height"] > 200
    browser.back()
    WebDriverWait(browser, 20).until(lambda _: title(browser) == first)
    wait_for(browser, "#open-search").click()
    wait_for(browser, "#search input").send_keys("birds", Keys.ENTER)
    WebDriverWait(browser, 20).until(lambda _: title(browser) == "Birds")
    wait_for(browser, "article:not([hidden]) [value=hint]").click()
    wait_for(browser, "article:not([hidden]) .hint [data-note]").click()
    assert wait_for(browser, "#popover").is_displayed()
    wait_for(browser, "#popover button").click()
    for place in (0, 2, 5):
        wait_for(browser, f"article:not([hidden]) [data-place='{place}']").click()
    wait_for(browser, "article:not([hidden]) [value=check]").click()
    browser.get("about:blank")
    browser.get(address)
    assert title(browser) == "Birds" and "✓" in wait_for(browser, "article:not([hidden]) .verdict").text


def overflowing(browser, folder, origin, width, height):
    """In a frame, since no desktop browser makes its window as narrow as a phone."""
    # Firefox runs a driver's script apart from the page's own, whose variables the audit reads. So a copy allows eval.
    course = (folder / "course.html").read_text("utf-8")
    (folder / "audited.html").write_text(course.replace("script-src", "script-src 'unsafe-eval'", 1), "utf-8")
    frame = f'<iframe src="audited.html#contents" style="width:{width}px;height:{height}px;border:0"></iframe>'
    (folder / f"{width}.html").write_text(frame)
    browser.get(f"{origin}/{width}.html")
    browser.switch_to.frame(0)
    wait_for(browser, ".playing")
    browser.execute_async_script("localStorage.clear(); document.fonts.load('1em Formulas').then(arguments[0])")
    return browser.execute_script("return window.eval(arguments[0])", f"(() => {{{OVERFLOWING}}})()")


def main(course, engine, program=None):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(course, Path(folder, "course.html"))
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{server.server_port}"
        with started(engine, program) as browser:
            browser.set_window_size(1400, 860)
            browser.set_script_timeout(300)
            print(engine, browser.capabilities["browserVersion"])
            study(browser, f"{origin}/course.html")
            faults = [
                f"At {size}: {each}" for size in SIZES for each in overflowing(browser, Path(folder), origin, *size)
            ]
        server.shutdown()
    print("\n".join(faults) or "Everything works and fits.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
