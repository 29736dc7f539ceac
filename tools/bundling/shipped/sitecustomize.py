"""Runs at each start of an installer's Python: it keeps another Qt out, and lets the user's own libraries in."""

import os
import site
import sys


def libraries_folder() -> str:
    """Beside the settings, so that adding to it needs no administrator, and it outlasts an upgrade."""
    if sys.platform == "win32":
        data = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
    else:
        data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return os.path.join(os.environ.get("PAC_EXPLORER_HOME") or os.path.join(data, "pac-explorer"), "libraries")


# Anaconda and other programs point these at the plugins of their own Qt.
for name in ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH"):
    os.environ.pop(name, None)

if os.path.isdir(libraries_folder()):
    import sysconfig

    # Last on the path, so that nothing in there can hide a library that the program needs.
    site.addsitedir(sysconfig.get_path("purelib", f"{os.name}_user", {"userbase": libraries_folder()}))
