"""What the adapters share. They run on Python 3.10 too, in the tool's own environment."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Fact = dict[str, Any]
PLACES_SUFFIX = "_places.json"


def serve(infer: Callable[[Path, list[Fact]], Iterable[Fact]]) -> None:
    """Answer for each snippet under the folder on the command line, given its places."""
    for listing in sorted(Path(sys.argv[1]).resolve().rglob("*" + PLACES_SUFFIX)):
        stem = listing.name.removesuffix(PLACES_SUFFIX)
        snippet = listing.with_name(stem + ".py")
        os.chdir(snippet.parent)
        try:
            places = json.loads(listing.read_text(encoding="utf-8"))
            facts = [{**fact, "file": snippet.name} for fact in infer(snippet, places)]
            text = json.dumps(facts)
        except Exception:
            traceback.print_exc()
        else:
            listing.with_name(stem + "_result.json").write_text(text, encoding="utf-8")


def spelled(names: Iterable[object]) -> list[str]:
    """Spell `None` as `Nonetype`, since TypeEvalPy's analyzer does not equate the two."""
    return sorted({"Nonetype" if name == "None" else str(name) for name in names})


def with_column(fact: Fact, places: list[Fact]) -> Fact:
    """Add the column of the place that has the fact's line and name."""

    def key(it: Fact) -> tuple[object, ...]:
        name = it.get("parameter") or it.get("variable") or it.get("function") or ""
        base = name.partition("[")[0].rpartition(".")[2]
        return it["line_number"], "parameter" in it, "variable" in it, base

    columns = (place["col_offset"] for place in places if key(place) == key(fact))
    return {**fact, "col_offset": next(columns, None), "type": spelled(fact["type"])}
