"""Writing and opening long lessons in the real window."""

import gc
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from benchmarks.hands import Hands, wait_until
from benchmarks.measure import Row, duration
from pac_explorer.ui.application import import_late
from pac_explorer.ui.authoring.source import SourceView
from pac_explorer.ui.search import reading_steps

_PAGE = r"""
## Page NUMBER {#page-NUMBER}

```scene
class: rectangle
target: "[0.2, 0.8] x [0.2, 0.8]"
m: 50
seed: NUMBER
```

With @m examples the true error is @true-error. These words belong to page NUMBER.

::: {.theorem #thm-NUMBER}
If $\m \ge \frac{4}{\varepsilon} \ln \frac{4}{\delta}$, then $\trueerr(h) \le \varepsilon$ in all but a few trials.
:::

:::: question
Does [](#thm-NUMBER) depend on the distribution?

- [ ] Yes
  - Look at the bound again.
- [x] No
::::
"""


def _lesson(folder: str, pages: int) -> Path:
    path = Path(folder) / f"{pages}.md"
    texts = (_PAGE.replace("NUMBER", str(number)) for number in range(pages))
    path.write_text(f"---\ntitle: {pages} pages\nid: pages-{pages}\n---\n{''.join(texts)}", "utf-8")
    return path


def _idle_share(seconds: int) -> float:
    loop, before = QEventLoop(), time.process_time()
    QTimer.singleShot(1_000 * seconds, loop.quit)
    loop.exec()
    return (time.process_time() - before) / seconds


def rows() -> Iterator[Row]:
    hands = Hands()
    import_late()
    for step in reading_steps():  # as a window does once it has started
        step()
    gc.freeze()
    QTest.qWait(2_000)
    with tempfile.TemporaryDirectory() as folder:
        opening = hands.answered(partial(hands.window.files.open, _lesson(folder, 500)))
        yield Row("Opening a lesson of 500 pages", duration(opening), "", "", "1 s", opening <= 1)
        wait_until(lambda: hands.session.jobs.at_rest)
        _idle_share(5)
        share = _idle_share(10)
        yield Row("Processor time while it is left alone", f"{share:.1%} of a core", "", "", "none", share < 0.005)

        hands.window.files.open(_lesson(folder, 50))
        hands.session.actions["edit-lesson"].trigger()
        QTest.qWait(1_000)
        source = hands.window.findChild(SourceView)
        assert source and source.find("belong to page 25")
        source.setFocus()
        times = []
        for key in "are typed here, with $x^2$ and @epsilon among them":
            times.append(hands.answered(partial(QTest.keyClicks, source, key)))
            QTest.qWait(100)
        for name, seconds in (("median", statistics.median(times)), ("slowest", max(times))):
            work = f"A keystroke until the preview is painted, 50 pages, {name} of {len(times)}"
            yield Row(work, duration(seconds), "", "", "100 ms", seconds <= 0.1)
        hands.window.shut()
