"""Scores how Pytifex tells causes apart, on the programs of tests/data/causes/labels.tsv.

Those are the findings of the first release and their relatives, which this reads from git. It
reduces them into an empty workspace, and compares the findings with the labels. Two programs have
one cause if they share a `cause`. Nothing is counted against programs that share a `doubt`.

    python scripts/score_causes.py target/release/pytifex measure /tmp/causes
"""

import argparse
import csv
import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
RELEASE = "15c83f7"


@dataclass(frozen=True)
class Case:
    checker: str
    name: str
    cause: str
    doubt: str | None
    text: str
    line: int | None


def released(path: str) -> str:
    command = ["git", "-C", str(REPOSITORY), "show", f"{RELEASE}:{path}"]
    return subprocess.check_output(command, text=True)


def read_cases(half: str) -> list[Case]:
    with (REPOSITORY / "tests/data/causes/labels.tsv").open() as labels:
        rows = [row for row in csv.DictReader(labels, delimiter="\t") if row["half"] == half]
    cases = []
    for row in rows:
        folder = f"corpus/{row['checker']}/{row['finding']}"
        finding = json.loads(released(f"{folder}/finding.json"))
        if row["relative"] == "-":
            name, text, line = row["finding"], released(f"{folder}/repro.py"), finding["line"]
        else:
            relative = list(finding["relatives"].values())[int(row["relative"])]
            name, text, line = f"{row['finding']}_{row['relative']}", relative["program"], None
        cause = name if row["cause"] == "-" else f"{row['checker']} {row['cause']}"
        doubt = None if row["doubt"] == "-" else row["doubt"]
        cases.append(Case(row["checker"], name, cause, doubt, text, line))
    return cases


def reduce(pytifex: str, folder: Path, checker: str, cases: list[Case]) -> dict[Case, str]:
    """The id of the finding that each case leads to. A case that is not proved today has none."""
    inputs = folder / checker
    inputs.mkdir(parents=True)
    for case in cases:
        (inputs / f"{case.name}.py").write_text(case.text)
    command = [pytifex, "reduce", str(inputs), "--checkers", checker, "--format", "json"]
    output = subprocess.check_output([*command, "--workspace", str(folder / "workspace")])
    (folder / f"{checker}.json").write_bytes(output)
    by_name = {case.name: case for case in cases}
    found: dict[Case, str] = {}
    for finding in json.loads(output)["findings"]:
        for site in finding["sites"]:
            case = by_name[Path(site["path"]).stem]
            if case not in found or site["line"] == case.line:
                found[case] = finding["id"]
    return found


def score(found: dict[Case, str]) -> None:
    findings: dict[str, list[Case]] = defaultdict(list)
    for case, finding in found.items():
        findings[finding].append(case)
    wrong = doubtful = repeats = 0
    causes: set[str] = set()
    for finding, cases in findings.items():
        own = {case.cause: case.doubt for case in cases}
        clearly_apart = len({doubt or cause for cause, doubt in own.items()})
        wrong += clearly_apart - 1
        doubtful += len(own) - clearly_apart
        if clearly_apart > 1:
            print(f"wrong merge in {finding}:", *(case.name for case in cases))
        if causes.issuperset(own):
            repeats += 1
            print(f"{finding} repeats", *own)
        causes.update(own)
    merges = len(found) - len(findings)
    print(f"{len(found)} proved programs with {len(causes)} causes gave {len(findings)} findings")
    print(f"wrong merges: {wrong} of {merges}, and {doubtful} in doubt")
    print(f"findings that repeat another: {repeats} of {len(findings)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pytifex")
    parser.add_argument("half", choices=["tune", "measure"])
    parser.add_argument("folder", type=Path, help="a new folder for the programs and findings")
    arguments = parser.parse_args()
    cases = read_cases(arguments.half)
    found: dict[Case, str] = {}
    for checker in sorted({case.checker for case in cases}):
        own = [case for case in cases if case.checker == checker]
        found |= reduce(arguments.pytifex, arguments.folder, checker, own)
    score(found)


if __name__ == "__main__":
    main()
