"""A save that fails or is cut off leaves the old file whole."""

import errno
import os
import subprocess
import sys
import time
from contextlib import nullcontext

import pytest

from pac_explorer.files.atomic import read_whole, write_whole, writing
from pac_explorer.model.core.errors import InputError


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.pac").write_text("old")
    return tmp_path / "a.pac"


@pytest.mark.parametrize(
    ("fault", "seen"), [(OSError(errno.ENOSPC, "Disk full"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_save_leaves_the_old_file_and_no_draft(old, monkeypatch, fault, seen):
    def fail(descriptor):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        write_whole(old, "new")
    assert old.read_text() == "old" and list(old.parent.iterdir()) == [old]


def test_a_process_that_dies_while_saving_leaves_the_old_file(old):
    script = (
        "import os, pathlib, sys; from pac_explorer.files.atomic import write_whole;"
        "os.fsync = lambda _: os._exit(9); write_whole(pathlib.Path(sys.argv[1]), 'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, old]).returncode == 9
    assert old.read_text() == "old" and len(list(old.parent.iterdir())) == 2
    write_whole(old, "newer")
    assert list(old.parent.iterdir()) == [old]


def test_the_draft_of_another_file_goes_only_once_it_is_old(old):
    for name in (".pac-stale.tmp", ".pac-in-use.tmp"):
        old.with_name(name).touch()
    os.utime(old.with_name(".pac-stale.tmp"), (0, 0))
    write_whole(old, "new")
    assert {path.name for path in old.parent.iterdir()} == {"a.pac", ".pac-in-use.tmp"}


@pytest.mark.parametrize("refusals", [3, 10_000])
def test_a_save_waits_for_a_scanner_but_not_for_ever(old, monkeypatch, refusals):
    answers, swap = iter(range(refusals)), os.replace

    def held(*paths):
        if next(answers, None) is not None:
            raise PermissionError(13, "Access is denied")
        swap(*paths)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with nullcontext() if refusals == 3 else pytest.raises(InputError, match="another program has it open"):
        write_whole(old, "new")
    assert old.read_text() == ("new" if refusals == 3 else "old") and list(old.parent.iterdir()) == [old]


def test_a_save_outlasts_a_reader_that_really_holds_the_file(old):
    with old.open() as reader:
        steps = writing(old, [b"new"])
        next(steps, None)  # on Windows, the first refusal
        assert reader.read() == "old"
    list(steps)
    assert old.read_text() == "new"


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_save_goes_through_a_link_and_keeps_the_mode(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    write_whole(link, "neü\n")
    assert link.is_symlink() and old.read_bytes() == "neü\n".encode() and old.stat().st_mode & 0o777 == 0o640


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # the superuser may write to anything
    with pytest.raises(InputError, match="read-only"):
        write_whole(old, "new")
    assert old.read_text() == "old"


@pytest.mark.parametrize("name", ["", "missing/a.pac", "a.pac/b.pac", "n" * 300], ids=lambda name: name[:15])
def test_a_path_that_cannot_be_used_gets_a_message(old, name):
    with pytest.raises(InputError, match="Cannot write"):
        write_whole(old.parent / name, "new")
    with pytest.raises(InputError, match="Cannot read"):
        read_whole(old.parent / name)


def test_a_save_leaves_the_draft_that_another_writer_is_filling(old, monkeypatch):
    monkeypatch.setattr("pac_explorer.files.atomic._BYTES_AT_ONCE", 2)
    slow = writing(old, [b"the slow one"])
    next(slow)
    script = "import pathlib, sys; from pac_explorer.files.atomic import *; write_whole(pathlib.Path(sys.argv[1]), 'x')"
    assert subprocess.run([sys.executable, "-c", script, old]).returncode == 0
    write_whole(old, "from this process")
    list(slow)
    assert old.read_text() == "the slow one" and list(old.parent.iterdir()) == [old]
