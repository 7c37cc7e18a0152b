"""Prints the fields of `Target` in target.rs. Runs under any Python 3 that a user names."""

import json
import os
import sys
import sysconfig

standard_library = sysconfig.get_path("stdlib")


def holds_packages(folder: str) -> bool:
    """Tell a folder of installed packages from the standard library's own."""
    is_standard = folder == standard_library or os.path.basename(folder) == "lib-dynload"
    return os.path.isdir(folder) and not is_standard


description = {
    "python": sys.executable,
    "virtual_env": sys.prefix if sys.prefix != sys.base_prefix else None,
    "site_packages": list(filter(holds_packages, sys.path)),
    "base_prefix": sys.base_prefix,
    "version": sysconfig.get_python_version(),
}
sys.stdout.write("\n" + json.dumps(description))
