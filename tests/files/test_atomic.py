"""A save that fails or is cut off leaves the old file whole."""

import errno
import os
import subprocess
import sys

import pytest

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.model.errors import InputError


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
    assert old.read_text() == "old"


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
