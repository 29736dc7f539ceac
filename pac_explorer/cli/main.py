"""The entry point. Qt is loaded only for the window and for figures."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from pac_explorer.cli import arguments, commands
from pac_explorer.model.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console without ε must not end the program
    try:
        if not words or (len(words) == 1 and words[0] not in arguments.COMMANDS and not words[0].startswith("-")):
            return _open_window(Path(words[0]) if words else None)
        options = arguments.parser().parse_args(words)
        if not (options.version or options.command):
            raise InputError(f"Name a file or a command: {', '.join(arguments.COMMANDS)}.")
        commands.RUN["version" if options.version else options.command](options)
        sys.stdout.flush()
    except InputError as error:
        print(f"pac-explorer: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _open_window(path: Path | None) -> int:
    from pac_explorer.cli.system import require_qt

    if path is not None and not os.path.exists(path):
        raise InputError(
            f"There is no file or command {str(path)!r}. The commands are: {', '.join(arguments.COMMANDS)}."
        )
    require_qt(window=True)
    gc.disable()  # a start makes little garbage, and looking for it takes a tenth of the time
    from pac_explorer.ui.application import run

    return run(path)
