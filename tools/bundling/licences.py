"""The licences of all that is bundled, each in a folder of its own, and a list of them."""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundling.target import HERE, PROJECT, Target, files_in, plain_name, run

_TEXTS, _COMMON = HERE / "licence_texts", Path("/usr/share/common-licenses")
_OF_QT = [_COMMON / "LGPL-3", _COMMON / "GPL-3", _TEXTS / "Qt.txt"]
# What these packages leave out.
_ADDED = {
    "pyside6-essentials": _OF_QT,
    "shiboken6": _OF_QT,
    "latex2mathml": [_TEXTS / "latex2mathml.txt"],
    "ziamath": [_TEXTS / "OFL-1.1.txt"],
}
_WITHOUT_TEXT = {"vc", "libsqlite"}  # the first has no files, and the second is in the public domain
_IS_NOTICE = re.compile("licen[cs]e|copying|notice|authors|sboms/", re.IGNORECASE)
_FONT_NOTICE = """
import sys
from fontTools.ttLib import TTFont
names = TTFont(sys.argv[1])["name"]
print(names.getDebugName(0), names.getDebugName(13), sep="\\n\\n")
"""


def collect(target: Target) -> None:
    lines = []
    for name, version, terms in sorted([*_of_conda(target), *_of_wheels(target.site, target.licences)]):
        if name not in _WITHOUT_TEXT and not files_in(target.licences / name):
            raise SystemExit(f"{name} {version} comes with no licence text. Add it in {Path(__file__).name}.")
        lines.append(f"{name} {version}: {terms}\n")
    for font in target.site.glob("*/fonts/*.ttf"):
        notice = run(target.builder, "-I", "-c", _FONT_NOTICE, font)
        (target.licences / font.parent.parent.name / f"{font.stem}.txt").write_text(notice, "utf-8")
    (target.licences / "README.txt").write_text((_TEXTS / "opening.txt").read_text("utf-8") + "".join(lines), "utf-8")


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)


def _of_conda(target: Target) -> Iterator[tuple[str, str, str]]:
    for record in target.runtime.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        texts = Path(package["extracted_package_dir"], "info/licenses")
        for path in files_in(texts):
            copy(path, target.licences / package["name"] / path.relative_to(texts))
        yield package["name"], package["version"], package["license"]


def _of_wheels(site: Path, licences: Path) -> Iterator[tuple[str, str, str]]:
    for wheel in distributions(path=[str(site)]):
        if (name := plain_name(wheel)) == PROJECT["name"]:
            continue
        for path in wheel.files or ():
            record, *inside = path.parts
            # Qt is used under the LGPL, so the pointer to its commercial terms would mislead.
            if record.endswith(".dist-info") and _IS_NOTICE.search(str(path)) and "Commercial" not in path.name:
                copy(site / path, licences.joinpath(name, *inside))
        for text in _ADDED.get(name, ()):
            copy(text, licences / name / text.name)
        yield name, wheel.version, _terms(wheel)


def _terms(wheel: Distribution) -> str:
    terms = wheel.metadata.get("License-Expression") or wheel.metadata.get("License") or ""
    return terms if 0 < len(terms) < 100 else "see its folder"
