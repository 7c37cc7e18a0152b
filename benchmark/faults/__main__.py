"""Plants faults in installed packages, and counts those that each tool reports.

This runs the packages' tests, with your permissions and outside any sandbox.
"""

import argparse
import contextlib
import json
import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from . import plant, tools
from .plant import KINDS, Fault
from .tools import Report

# For each package and kind of fault: how many candidates are tried, and how many are planted.
# Most swaps of operands raise nothing.
TRIED = {"attribute": 100, "argument": 150, "operand": 600}
PLANTED = 15
TEST_SECONDS = 300
TEST_FILE = re.compile(r"(^|/)(_?tests?/|test_[^/]*$|conftest\.py$)")

type Sources = dict[str, str]


def write(folder: Path, sources: Sources) -> Path:
    for path, text in sources.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def confirmed_faults(site: Path, names: list[str], sources: Sources, work: Path) -> list[Fault]:
    """A random sample of the faults that the tests fail on, with at most one in a function."""
    found = [fault for path, text in sources.items() for fault in plant.candidates(path, text)]
    random.Random(0).shuffle(found)
    tried = [it for kind in KINDS for it in [it for it in found if it.kind == kind][: TRIED[kind]]]
    folder, log = work / "instrumented", work / "confirmed.txt"
    for name in names:
        shutil.copytree(site / name, folder / name, dirs_exist_ok=True)
    for path, text in sources.items():
        own = {number: fault for number, fault in enumerate(tried) if fault.path == path}
        write(folder, {path: plant.instrumented(text, own)})
    log.write_text("")
    (folder / "pytest.ini").write_text("[pytest]\npython_files = test*.py *_test.py\n")
    paths = os.pathsep.join(map(str, [folder, site, Path(__file__).parents[2]]))
    options = ["-q", "--tb=no", "--capture=sys", "--continue-on-collection-errors"]
    with contextlib.suppress(subprocess.TimeoutExpired), (work / "tests.txt").open("w") as out:
        subprocess.run(
            [sys.executable, "-m", "pytest", "-p", f"{__package__}.confirm", *options],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": paths, "CONFIRMED_FAULTS": str(log)},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            timeout=TEST_SECONDS,
            check=False,
        )
    kept: dict[tuple[str, int], Fault] = {}
    # From the end, so that the scarcest kind has the first choice of functions.
    for number in sorted(set(map(int, log.read_text().split())), reverse=True):
        fault = tried[number]
        if sum(it.kind == fault.kind for it in kept.values()) < PLANTED:
            kept.setdefault((fault.path, fault.unit), fault)
    return list(kept.values())


def reports(folder: Path, site: Path, pytifex: Path) -> list[Report]:
    """The checkers' reports are kept, so that a second run measures only a new `infer`."""
    saved = folder.with_suffix(".json")
    if not saved.exists():
        saved.write_text(json.dumps([*tools.pyright(folder, site), *tools.pyrefly(folder, site)]))
    found = [Report(*it) for it in json.loads(saved.read_text())]
    found += tools.infer(folder, site, pytifex)
    listing = (f"{it.tool} {it.path}:{it.line}: {it.message.splitlines()[0]}\n" for it in found)
    folder.with_suffix(".txt").write_text("".join(listing), encoding="utf-8")
    return found


def measure(site: Path, names: list[str], work: Path, pytifex: Path) -> Counter[tuple[str, str]]:
    """Counts by column and row of the table."""
    paths = sorted(str(it.relative_to(site)) for it in (site / names[0]).rglob("*.py"))
    shipped = {it: (site / it).read_bytes() for it in paths if not TEST_FILE.search(it)}
    sources = {path: plant.without_annotations(text) for path, text in shipped.items()}
    saved = work / "faults.json"
    if not saved.exists():
        saved.write_text(json.dumps([*map(asdict, confirmed_faults(site, names, sources, work))]))
    faults = [Fault(**it) for it in json.loads(saved.read_text())]
    faulty = {
        path: plant.planted(text, [it for it in faults if it.path == path])
        for path, text in sources.items()
    }
    versions = {
        "shipped": {path: text.decode(errors="replace") for path, text in shipped.items()},
        "unannotated": sources,
        "faulty": faulty,
    }
    found = {it: reports(write(work / it, versions[it]), site, pytifex) for it in versions}
    counts = Counter((it.tool, "reports as shipped") for it in found["shipped"])
    counts.update((it.tool, "reports unannotated") for it in found["unannotated"])
    before, after = (Counter(it[:3] for it in found[name]) for name in ("unannotated", "faulty"))
    with (work / "faults.txt").open("w", encoding="utf-8") as listing:
        for fault in faults:
            place = (fault.path, fault.line)
            seen = [it for it in tools.TOOLS if after[(it, *place)] > before[(it, *place)]]
            counts.update((it, row) for it in ("planted", *seen) for row in (fault.kind, "all"))
            print(
                f"{fault.kind} {fault.path}:{fault.line} {fault.replacement} {seen}", file=listing
            )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark.faults", description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that `pip install --target` filled")
    parser.add_argument("packages", nargs="+", help="NAME, or NAME+TESTS if tests lie beside it")
    parser.add_argument("--pytifex", type=Path, default=Path("target/release/pytifex"))
    parser.add_argument("--out", type=Path, default=Path("pytifex-out/bench/faults"))
    arguments = parser.parse_args()
    site, pytifex = arguments.site.resolve(), arguments.pytifex.resolve()
    columns = ("planted", *tools.TOOLS)

    def show(title: str, counts: Counter[tuple[str, str]], row: str) -> None:
        print(f"{title:20}", *(f"{counts[it, row]:>14}" for it in columns), flush=True)

    print(f"{'':20}", *(f"{it:>14}" for it in columns))
    total: Counter[tuple[str, str]] = Counter()
    for package in arguments.packages:
        names = package.split("+")
        if missing := [name for name in names if not (site / name).is_dir()]:
            parser.error(f"{site} has no package {missing[0]}")
        work = arguments.out.resolve() / names[0]
        work.mkdir(parents=True, exist_ok=True)
        counts = measure(site, names, work, pytifex)
        show(names[0], counts, "all")
        total += counts
    print()
    for row in (*KINDS, "all", "reports as shipped", "reports unannotated"):
        show(row, total, row)


main()
