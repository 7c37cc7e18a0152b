"""A program's supporting modules. They run unwatched, and nothing is assumed about their types."""

import sys
from pathlib import Path

_top_level_names: set[str] = set()


def install_support(files: dict[str, str]) -> None:
    """Writes the files to the scratch folder, and lets the program import them."""
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")
        _top_level_names.add(Path(path).parts[0].partition(".")[0])
    if files:
        sys.path.insert(0, str(Path.cwd()))


def is_support(dotted_name: str) -> bool:
    """Whether a name, such as `shapes.grid.Cell`, is in a supporting module."""
    return bool(_top_level_names) and dotted_name.partition(".")[0] in _top_level_names
