"""Scalpel, HeaderGen and HiTyper. Each is imported only in its own environment."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from .common import Fact, serve, spelled, with_column
from .offline import prepare_headergen


def scalpel(module: Any, snippet: Path, places: list[Fact]) -> Iterator[Fact]:
    inference = module.TypeInference(name=snippet.name, entry_point=str(snippet))
    inference.infer_types()
    # Scalpel nests lists of types, and then fails to make a set of them.
    for leaf in inference.leaves:
        for function, names in leaf.node_type_dict.items():
            nested = (it if isinstance(it, list) else [it] for it in names or ())
            leaf.node_type_dict[function] = [name for names in nested for name in names]
    for fact in inference.get_types():
        if fact["line_number"] and Path(fact["file"]).name == snippet.name:
            yield with_column(fact, places)


def headergen(module: Any, snippet: Path, places: list[Fact]) -> Iterator[Fact]:
    with tempfile.TemporaryDirectory() as folder:
        for fact in module.get_analysis_output(str(snippet), folder)["types_formatted"]:
            yield with_column(fact, places)


def hityper(module: Any, snippet: Path, places: list[Fact]) -> Iterator[Fact]:
    """HiTyper gives one answer for a name in a scope; every place of that name gets it."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"recommendations": None, "type4py": False, "location": None, "topn": 1}
        # Given one file, it would write nothing unless that had a function.
        module.infertypes(
            argparse.Namespace(repo=".", source=None, output_directory=folder, **settings)
        )
        report = json.loads(Path(folder, "._INFERREDTYPES.json").read_text())
    answers = {}
    for scope, entries in report[f"./{snippet.name}"].items():
        function, _, owner = scope.partition("@")
        steps = [*owner.split(","), function]
        path = ".".join(step for step in steps if step != "global")
        for entry in entries:
            name = None if entry["category"] == "return" else entry["name"]
            answers[path, entry["category"], name] = entry["type"]
    for place in places:
        name = place.get("parameter") or place.get("variable")
        category = "arg" if "parameter" in place else "local" if name else "return"
        path = place.get("function", "")
        # Its name for a nested function leaves the outer ones out.
        inner = answers.get((path.rpartition(".")[2], category, name))
        if names := answers.get((path, category, name), inner):
            plain = [it.removeprefix("typing.").replace("Text", "str") for it in names]
            yield {**place, "type": spelled(it.partition("[")[0] for it in plain)}


def main(mode: str) -> None:
    adapter, name = {
        "scalpel": (scalpel, "scalpel.typeinfer.typeinfer"),
        "headergen": (headergen, "headergen.headergen"),
        "hityper": (hityper, "hityper.__main__"),
    }[mode]
    if mode == "headergen":
        prepare_headergen()
    module = import_module(name)
    serve(lambda snippet, places: adapter(module, snippet, places))
