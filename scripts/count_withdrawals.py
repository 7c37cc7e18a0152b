"""Counts how often each checker later changed an answer on which it stood alone.

    pytifex check PROGRAMS --checkers OLD_RELEASES --format json > old.json
    pytifex check PROGRAMS --format json > new.json
    python scripts/count_withdrawals.py old.json new.json > src/triage/withdrawals.toml

Leads are ranked by these counts. Several pairs of files may be given.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def programs(path: str) -> dict[str, Json]:
    results = json.loads(Path(path).read_text(encoding="utf-8"))
    return {each["id"]: each for each in results["programs"] if not each["failures"]}


def lone_answers(old: Json, new: Json) -> Iterator[tuple[str, str, bool]]:
    """The checker, its rule or `missed`, and whether the new release answers otherwise."""
    later = {site["start_line"]: site["answers"] for site in new["sites"]}
    for site in old["sites"]:
        answers = {name: it for name, it in site["answers"].items() if not it["allowed"]}
        for name, answer in answers.items():
            others = [it["flags"] for other, it in answers.items() if other != name]
            if len(others) < 3 or answer["flags"] in others:
                continue
            errors = [it for it in answer["diagnostics"] if it["severity"] != "note"]
            kind = errors[0].get("rule", "error") if answer["flags"] else "missed"
            flags_now = later.get(site["start_line"], {}).get(name, {}).get("flags", False)
            yield name, kind, flags_now != answer["flags"]


def main(paths: list[str]) -> None:
    total: Counter[tuple[str, str]] = Counter()
    withdrawn: Counter[tuple[str, str]] = Counter()
    for old_path, new_path in zip(paths[::2], paths[1::2], strict=True):
        old, new = programs(old_path), programs(new_path)
        for program in old.keys() & new.keys():
            # One program often has one fault on many lines, so each kind counts once in it.
            for name, kind, is_withdrawn in set(lone_answers(old[program], new[program])):
                total[name, kind] += 1
                withdrawn[name, kind] += is_withdrawn
    print("# Written by scripts/count_withdrawals.py. RULE = [withdrawn, all]")
    for checker in sorted({name for name, _ in total}):
        print(f"\n[{checker}]")
        for (name, kind), count in sorted(total.items()):
            if name == checker and count > 1:
                print(f"{json.dumps(kind)} = [{withdrawn[name, kind]}, {count}]")


if __name__ == "__main__":
    main(sys.argv[1:])
