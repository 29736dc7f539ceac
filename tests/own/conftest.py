import pytest

from pac_explorer.jobs.learner_process import close_host


@pytest.fixture
def saved(tmp_path):
    """Writes a learner's file, and ends its process afterwards."""

    def save(source, name="mine.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(source.encode(encoding))
        return tmp_path / name

    yield save
    close_host()
