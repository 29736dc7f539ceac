import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# The tests already run on every core, where idle BLAS threads would spin against them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest test goes first, or one core would end on it alone."""
    items.sort(key=lambda item: "test_random_use" not in item.nodeid)


def pytest_collection_finish():
    """Each collection of garbage would otherwise walk through every library and every test."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's settings and recovery copies."""
    folder = tmp_path_factory.getbasetemp() / f"home-{os.urandom(6).hex()}"
    monkeypatch.setenv("PAC_EXPLORER_HOME", str(folder))
    return folder


@pytest.fixture
def saved(tmp_path):
    """Writes a learner's file, and ends its process afterwards."""
    from pac_explorer.jobs.learner_process import close_host  # it loads numpy, which must see the settings above

    def save(source, name="mine.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(source.encode(encoding))
        return tmp_path / name

    yield save
    close_host()
