"""From the words of the command line to an exit code. Qt is loaded only for the window and for figures."""

import builtins
import errno
import gc
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from pac_explorer.cli import arguments
from pac_explorer.model.core.errors import InputError

_ERROR_ICON = 0x10


def main(argv: Sequence[str] | None = None, loaded: Callable[[], object] = lambda: None) -> int:
    """`loaded` is called once a command's modules are, before it does any work."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in a code page without ε. A terminal knows its own.
            own = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if own else "utf-8", errors="backslashreplace")
    if sys.stderr is None:  # until the window reports its own faults
        sys.excepthook = lambda _, fault, __: _complain("".join(traceback.format_exception(fault)))
    try:
        if words == ["--shown"]:  # by show() in Python
            return _open_window(None, handed_over=sys.stdin.buffer.read())
        if not words or (len(words) == 1 and words[0] not in arguments.COMMANDS and not words[0].startswith("-")):
            return _open_window(Path(words[0]) if words else None)
        _print(_answer(words, loaded))
    except InputError as error:
        print(getattr(error, "printed", ""), end="", file=sys.stderr)  # by a user's learner, before it failed
        _complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _complain(text: str) -> None:
    """After a double click on Windows there is no console, and the program would just not appear."""
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "PAC Explorer", _ERROR_ICON)
    else:
        print(f"pac-explorer: {text}", file=sys.stderr)


def _answer(words: list[str], loaded: Callable[[], object]) -> Iterable[str]:
    from pac_explorer.cli import commands

    try:
        with redirect_stdout(io.StringIO()) as usage:
            options = arguments.parser().parse_args(words)
    except SystemExit:  # after --help
        return usage.getvalue().splitlines()
    if not (options.version or options.command):
        raise InputError(f"Name a file or a command: {', '.join(arguments.COMMANDS)}.")
    loaded()
    return commands.RUN["version" if options.version else options.command](options)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        try:
            print(line, flush=True)
        except OSError as error:
            # What is left in the buffer would fail once more at the exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the reader has had enough; Windows says EINVAL
                return
            raise InputError(f"Cannot write the output: {error.strerror}.") from None


def _open_window(path: Path | None, handed_over: bytes = b"") -> int:
    from pac_explorer.figures.system import require_qt

    if path is not None and not os.path.exists(path):
        raise InputError(
            f"There is no file or command {str(path)!r}. The commands are: {', '.join(arguments.COMMANDS)}."
        )
    gc.disable()  # a start makes little garbage, and looking for it takes a tenth of the time
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads are slow to start, and long work goes to workers
    require_qt(window=True)
    # PySide would read the source of every module that is imported, to look for a __feature__ that none of them uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from pac_explorer.ui.application import run_window

    return run_window(path, handed_over)
