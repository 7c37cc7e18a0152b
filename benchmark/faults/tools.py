"""Runs each tool on a folder that holds one package, and reads the errors that it reports."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

# `infer+possible` adds the possible errors to the errors.
TOOLS = ("infer", "infer+possible", "pyright", "pyrefly")


class Report(NamedTuple):
    tool: str
    path: str
    line: int
    message: str


def output(folder: Path, *command: str | Path) -> Any:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    try:
        return json.loads(done.stdout)
    except ValueError:
        sys.exit(f"{command[0]} gave no report on {folder}:\n{done.stderr}")


def infer(folder: Path, site: Path, pytifex: Path) -> Iterator[Report]:
    options = ["--problems", "--format", "json", "--search-path", str(site)]
    for file in output(folder, pytifex, "infer", ".", *options)["files"]:
        for problem in file["problems"]:
            # The checkers do not count unreachable code as an error.
            if problem["kind"] != "unreachable":
                for tool in TOOLS[0 if problem["certain"] else 1 : 2]:
                    yield Report(tool, file["path"], problem["line"], problem["message"])


def pyright(folder: Path, site: Path) -> Iterator[Report]:
    settings = {"extraPaths": [str(site)], "reportMissingImports": False}
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    for it in output(folder, sys.executable, "-m", "pyright", "--outputjson")["generalDiagnostics"]:
        if it["severity"] == "error":
            path = str(Path(it["file"]).relative_to(folder))
            yield Report("pyright", path, it["range"]["start"]["line"] + 1, it["message"])


def pyrefly(folder: Path, site: Path) -> Iterator[Report]:
    (folder / "pyrefly.toml").write_text(
        f'search-path = ["."]\nsite-package-path = [{json.dumps(str(site))}]\n'
        'check-unannotated-defs = true\ninfer-return-types = "checked"\n'
        "use-ignore-files = false\n[errors]\nmissing-import = false\n"
    )
    command = [sys.executable, "-m", "pyrefly", "check", "--output-format", "json"]
    for it in output(folder, *command)["errors"]:
        if it["severity"] == "error":
            yield Report("pyrefly", it["path"], it["line"], it["concise_description"])
