"""A file that a student attaches to a task. It is kept as a reply, and is only ever shown."""

import base64
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PureWindowsPath

from pac_explorer.model.core.notation import counted

MOST_BYTES = 4_000_000
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


@dataclass(frozen=True)
class Attachment:
    """The name and the content of a file that a student has attached to a task."""

    name: str
    data: bytes

    @property
    def reply(self) -> str:
        return f"{self.name.encode(errors='replace').decode()}\n{base64.b64encode(self.data).decode()}"

    @property
    def title(self) -> str:
        return f"{self.name}, {counted(len(self.data), 'byte')}"

    def parts(self) -> Iterator["Attachment"]:
        """A notebook's cells, outputs and plots; else the file itself."""
        if self.name.lower().endswith(".ipynb"):
            with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
                yield from [Attachment("", part) for part in _in_notebook(json.loads(self.data))]
                return
        yield self

    @property
    def is_picture(self) -> bool:
        return self.data.startswith(_PICTURES)


def _in_notebook(notebook: dict[str, list[dict[str, list[dict[str, dict[str, str]]]]]]) -> Iterator[bytes]:
    for cell in notebook["cells"]:
        yield "".join(map(str, cell["source"])).encode()
        for output in cell.get("outputs", ()):
            shown = output.get("data", {})
            picture = "".join(shown.get("image/png") or shown.get("image/jpeg") or "")
            if picture:
                yield base64.b64decode(picture)
            else:
                yield "".join(output.get("text") or shown.get("text/plain", "")).encode()


@lru_cache(maxsize=8)
def attachment_in(reply: str) -> Attachment | None:
    """The file that a reply holds, if any. Its name has no folder in it, whatever the hand-in says."""
    name, found, encoded = reply.rpartition("\n")
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        return None
    plain = PureWindowsPath("".join(filter(str.isprintable, name))).name[-100:].strip(". ")
    return Attachment(plain or "attachment", data) if found else None
