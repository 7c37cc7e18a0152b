"""Jedi, asked in two ways: as TypeEvalPy's published baseline asks, and place by place."""

import importlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from .common import Fact, serve, spelled

jedi = importlib.import_module("jedi")


def script(snippet: Path) -> Any:
    """Make a script for one question: Jedi stops inferring after a fixed amount of work in each."""
    project = jedi.Project(snippet.parent)
    return jedi.Script(path=snippet, project=project, environment=jedi.InterpreterEnvironment())


def path_of(name: Any) -> str:
    steps = []
    while name is not None and name.type != "module":
        steps.append(name.name)
        name = name.parent()
    return "lambda" if steps[:1] == ["<lambda>"] else ".".join(reversed(steps))


def type_of(value: Any, snippet: Path) -> str:
    if value.type != "instance":
        return {"function": "callable", "class": "type"}.get(value.type, str(value.type))
    if value.module_name in ("builtins", "typing") or value.name == "NoneType":
        return str(value.name)
    if value.module_path == snippet:
        return str(value.full_name or value.name).removeprefix(f"{value.module_name}.")
    return str(value.full_name or value.name)


def results(function: Any, snippet: Path) -> list[str]:
    return [type_of(value, snippet) for value in function.execute()]


def direct(snippet: Path, places: list[Fact]) -> Iterator[Fact]:
    """Ask about every name that has a place, and join the answers."""
    lines = snippet.read_text(encoding="utf-8").split("\n")
    for place in places:
        line, column = place["line_number"], place["col_offset"] - 1
        variable = place.get("variable", "")
        if "[" in variable:
            continue
        if lines[line - 1].startswith(variable, column):
            column += variable.rfind(".") + 1
        # A fault in one answer should not cost the others.
        with suppress(Exception):
            values = script(snippet).infer(line, column)
            if variable or "parameter" in place:
                names = [type_of(value, snippet) for value in values]
            else:
                functions = [value for value in values if value.type == "function"]
                names = [name for value in functions for name in results(value, snippet)]
            if names:
                yield {**place, "type": spelled(names)}


def hinted_results(function: Any, snippet: Path) -> list[str]:
    """Prefer the return type in Jedi's hint for the function."""
    if function.name == "<lambda>":
        return ["callable"]
    hint = ""
    with suppress(Exception):
        hint = function.get_type_hint().rpartition(" -> ")[2]
    if not hint or hint.startswith(function.name):
        return results(function, snippet)[-1:]
    if union := re.fullmatch(r"Union\[(.*)\]", hint):
        return [member.partition("[")[0] for member in union[1].split(", ")]
    return ["callable" if hint.endswith(")") else hint.partition("[")[0]]


def published(snippet: Path, _places: list[Fact]) -> Iterator[Fact]:
    """Give one fact for each value of each defined name.

    A name that holds a function is taken for that function's result, and a
    parameter whose value Jedi finds is taken for a variable.
    """
    for name in script(snippet).get_names(all_scopes=True):
        if name.name.startswith(("self", "__init__")):
            continue
        position = {"line_number": name.line, "col_offset": name.column + 1}
        scope = {"function": path} if (path := path_of(name.parent())) else {}
        values = script(snippet).infer(name.line, name.column)
        if not values and name.type == "param":
            hint = name.get_type_hint() or "any"
            yield {**position, **scope, "parameter": name.name, "type": [hint]}
        for value in values:
            if value.type == "instance":
                names = [type_of(value, snippet)]
                yield {**position, **scope, "variable": name.name, "type": spelled(names)}
            elif value.type == "function" and (names := hinted_results(value, snippet)):
                function = path_of(value)
                about = {} if function == "lambda" else {"function": function}
                holder = {} if function == name.name else {"variable": name.name}
                yield {**position, **about, **holder, "type": spelled(names)}


def main(mode: str) -> None:
    serve(direct if mode == "direct" else published)
