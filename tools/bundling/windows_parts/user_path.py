"""`user_path.py add|remove FOLDER` edits the user's PATH. NSIS itself would cut it off at 1,024 characters."""

import ntpath
import sys


def _same(entry: str, folder: str) -> bool:
    return ntpath.normcase(entry.strip('"').rstrip("\\")) == ntpath.normcase(folder)


def added(path: str, folder: str) -> str:
    if any(_same(entry, folder) for entry in path.split(";")):
        return path
    # A last semicolon stays last, so that removing gives back the very same text.
    return f"{path}{folder};" if path.endswith(";") else f"{path};{folder}" if path else folder


def removed(path: str, folder: str) -> str:
    return ";".join(entry for entry in path.split(";") if not _same(entry, folder))


def main(action: str, folder: str) -> None:
    import winreg

    if ";" in folder:
        sys.exit("A folder with a semicolon in its name cannot be on the PATH.")
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        if new := {"add": added, "remove": removed}[action](old, folder):
            winreg.SetValueEx(key, "Path", 0, kind, new)
        elif old:
            winreg.DeleteValue(key, "Path")


if __name__ == "__main__":
    main(*sys.argv[1:])
