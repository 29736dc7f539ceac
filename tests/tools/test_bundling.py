"""The parts of the installers that could harm a user's computer. `.ci/installers` tries the installers themselves."""

from pathlib import Path

import pytest

FOLDER = r"C:\Users\Zoë\PAC Explorer\bin"


@pytest.fixture(autouse=True)
def tools(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")


@pytest.mark.parametrize("path", ["", r"C:\a", r"%HOME%\a;;C:\b;", rf"{FOLDER}\more;C:\b", r"C:\long;" * 1000])
def test_the_path_gains_the_folder_once_and_comes_back_unchanged(path):
    from bundling.windows_parts.user_path import added, removed

    longer = added(path, FOLDER)
    assert longer.startswith(path) and longer.split(";").count(FOLDER) == 1
    assert added(longer, FOLDER) == longer
    assert removed(longer, FOLDER) == removed(path, FOLDER) == path


def test_the_folder_is_known_on_the_path_however_it_is_spelled():
    from bundling.windows_parts.user_path import removed

    assert removed(rf'C:\a;"{FOLDER.upper()}\";C:\b', FOLDER) == r"C:\a;C:\b"


def test_the_uninstaller_names_each_file_and_removes_only_empty_folders(tmp_path):
    from bundling.windows import removal_script

    (tmp_path / "Lib/__pycache__").mkdir(parents=True)
    for name in ("Lib/a$b.py", "Lib/__pycache__/a$b.pyc"):
        (tmp_path / name).touch()
    assert removal_script(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\Lib\a$$b.py"',
        r'Delete "$INSTDIR\Lib\__pycache__\*.pyc"',
        r'RMDir "$INSTDIR\Lib\__pycache__"',
        r'RMDir "$INSTDIR\Lib"',
    ]
