"""Writes the findings of a workspace as the repository's `corpus/`.

It leaves out the findings that derive from mined issues, tests or packages, which are other
people's code. From the rest it drops what only a running campaign needs. Recheck them first.

    python scripts/ship_corpus.py pytifex-out corpus
"""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

type Json = dict[str, Any]

REPOSITORY = Path(__file__).resolve().parent.parent
PROGRAMS = ("repro.py", "original.py", "control.py", "witness.py", "split")
# These describe the lines of the unreduced program, for the campaign that judged it.
ORIGINAL_LINES = ("expectations", "equivalent_lines")


def is_ours(finding: Json) -> bool:
    provenance = finding["provenance"]
    if "test" in provenance or "origin" in provenance:
        return False
    # The built-in seeds are written by us, and name the issue that they were written after.
    url = provenance.get("seed_url")
    return url is None or f'"{url}"' in (REPOSITORY / "seeds/reports.toml").read_text()


def without_bookkeeping(finding: Json) -> Json:
    """Forgets which runs met the finding, and the similar programs that no recheck has proved."""
    provenance = finding["provenance"].items()
    return finding | {
        "provenance": {key: value for key, value in provenance if key not in ORIGINAL_LINES},
        "sightings": {"shipped": finding["variants"]},
        "groups": [],
        "relatives": {},
    }


def without_mined_text(finding: Json) -> Json:
    """Keeps the links to other people's issues and tests, but not their titles."""
    links = [
        link if link["source"] == "seed-issue" else link | {"title": ""}
        for link in finding.get("upstream", [])
    ]
    return finding | {"likely_duplicates": []} | ({"upstream": links} if links else {})


def one_line_per_item(finding: Json) -> str:
    """Short enough to read in a diff, where each checker's output is one line."""

    def text(value: object) -> str:
        if isinstance(value, list) and value:
            items = (f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
            return "[\n" + ",\n".join(items) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    fields = (f'  "{key}": {text(value)}' for key, value in finding.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def ship(source: Path, destination: Path) -> bool:
    finding = json.loads((source / "finding.json").read_text())
    if not is_ours(finding):
        return False
    shutil.copytree(
        source,
        destination,
        ignore=lambda folder, names: set(names) - set(PROGRAMS) if Path(folder) == source else (),
        dirs_exist_ok=True,
    )
    shipped = without_mined_text(without_bookkeeping(finding))
    (destination / "finding.json").write_text(one_line_per_item(shipped))
    return True


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("workspace", type=Path)
    parser.add_argument("destination", type=Path, help="its other findings are left as they are")
    arguments = parser.parse_args()
    sources = sorted(path.parent for path in arguments.workspace.glob("corpus/*/*/finding.json"))
    if not sources:
        parser.error(f"{arguments.workspace} has no findings; give a workspace")
    shipped = sum(ship(it, arguments.destination / it.parent.name / it.name) for it in sources)
    print(f"Wrote {shipped} findings, and left out {len(sources) - shipped} from mined code.")


if __name__ == "__main__":
    main()
