"""A lesson's images. They come from its own folder or below it, or with the lesson, and never from the network."""

import io
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from pac_explorer.files.atomic import Stamp, read_whole, stamp_of
from pac_explorer.lessons.lesson import Origin
from pac_explorer.markup.blocks import ImageFile
from pac_explorer.markup.problems import quoted
from pac_explorer.model.core.errors import InputError

MOST_IMAGES, MOST_BYTES, MOST_BYTES_IN_ALL, MOST_PIXELS = 200, 20_000_000, 100_000_000, 50_000_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_TURNED = 5  # from this EXIF orientation on, a photo's sides change places
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def images_of(sources: list[str], origin: Origin) -> dict[str, ImageFile | str]:
    """Each image, or the sentence that says why it cannot be shown."""
    images: dict[str, ImageFile | str] = {}
    room = MOST_BYTES_IN_ALL
    for source in dict.fromkeys(sources):
        try:
            if len(images) >= MOST_IMAGES or room < 0:
                raise InputError(f"A lesson can have {MOST_IMAGES} images, of {MOST_BYTES_IN_ALL // 10**6} MB in all.")
            image = images[source] = _image(source, origin)
            room -= len(image.data)
        except InputError as error:
            images[source] = f"The image {quoted(source)} cannot be shown. {error}"
    return images


def path_of(source: str, folder: Path) -> Path:
    """Raises InputError unless it is an image's place below the folder."""
    path = (folder / _relative(source)).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise InputError("It must lie in the lesson's folder, or below it.")
    return path


def _relative(source: str) -> PurePosixPath:
    relative = PurePosixPath(source.replace("\\", "/"))
    if re.match(r"[a-zA-Z][\w+.-]+:", source):
        raise InputError("Nothing is fetched from an address. Save the image in the lesson's folder.")
    if relative.is_absolute() or ".." in relative.parts or re.search(r"[:\x00-\x1f]", source) or len(source) > 200:
        raise InputError("It must lie in the lesson's folder, or below it.")
    if relative.suffix.lower() not in _SUFFIXES:
        raise InputError("It must be a PNG, JPEG or SVG file.")
    return relative


def _image(source: str, origin: Origin) -> ImageFile:
    _relative(source)
    if source in origin.images:
        return _described(origin.images[source])
    if origin.folder is None:
        raise InputError(
            "It is not in this lesson's file. Images are looked for beside a lesson that is saved as Markdown."
        )
    path = path_of(source, origin.folder)
    with suppress(OSError):
        if path.is_file():
            return _read(path, stamp_of(path))
    raise InputError("It is missing from the lesson's folder.")


@lru_cache(maxsize=MOST_IMAGES)
def _read(path: Path, stamp: Stamp | None) -> ImageFile:
    return _described(bytes(read_whole(path, MOST_BYTES)))


@lru_cache(maxsize=MOST_IMAGES)
def _described(data: bytes) -> ImageFile:
    from PIL import JpegImagePlugin, PngImagePlugin

    if len(data) > MOST_BYTES:
        raise InputError(f"An image can have {MOST_BYTES // 10**6} MB at most.")
    if not data.startswith((b"\x89PNG", b"\xff\xd8")):
        return _svg(data)
    is_png = data.startswith(b"\x89PNG")
    try:
        image = (
            PngImagePlugin.PngImageFile(io.BytesIO(data)) if is_png else JpegImagePlugin.JpegImageFile(io.BytesIO(data))
        )
        width, height = image.size if is_png or image.getexif().get(0x112, 1) < _TURNED else image.size[::-1]
        image.verify()
    except (OSError, SyntaxError, ValueError, TypeError):
        raise InputError("The file is damaged.") from None
    if width * height > MOST_PIXELS:
        raise InputError(f"It has {width:,} × {height:,} pixels, and the limit is {MOST_PIXELS:,} in all.")
    return ImageFile(data, "image/png" if is_png else "image/jpeg", width, height)


def _svg(data: bytes) -> ImageFile:
    if b"<!ENTITY" in data or b"\0" in data:
        raise InputError("It is no PNG or JPEG, nor a plain SVG without entities.")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError):
        raise InputError("It is no PNG, JPEG or SVG, or it is damaged.") from None
    for element in root.iter():
        links = (
            value for key, value in element.attrib.items() if key.endswith("href") and not element.tag.endswith("}a")
        )
        if not all(re.match(r"\s*(#|data:image/(png|jpe?g)[;,])", link) for link in links):
            raise InputError("It refers to another file. Embed that in it.")
    box = re.findall(r"-?[0-9]*\.?[0-9]+", root.get("viewBox", ""))[2:]
    sides = [_length(root.get(key, "")) for key in ("width", "height")]
    width, height = sides if all(sides) else [*map(float, box), 0.0, 0.0][:2]
    if not (root.tag.endswith("svg") and 0 < width < 1e9 and 0 < height < 1e9):
        raise InputError("It is no SVG with a size.")
    return ImageFile(data, "image/svg+xml", width, height)


def _length(text: str) -> float:
    found = re.fullmatch(r"\s*([0-9]*\.?[0-9]+)\s*([a-z]*)\s*", text)
    return float(found[1]) * _PIXELS_PER_UNIT.get(found[2], 0) if found else 0.0
