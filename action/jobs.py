"""The Action's two jobs, `diff` and `nightly`, step by step."""

import os
import re
import shutil
import textwrap
from pathlib import Path

import install
from branch import CorpusBranch
from runner import (
    SOURCE,
    Failure,
    add_summary,
    annotate,
    given,
    given_flag,
    given_words,
    own_folder,
    run_logged,
    set_output,
    variable,
)

FOUND_SOMETHING = 1
"""Pytifex's exit status for a regression in `diff`, and for a new finding in `nightly`."""

# The inputs that only one job has a use for.
OWN_INPUTS = {"diff": ("base", "new", "paths"), "nightly": ("shard",)}

# What one night leaves in the workspace for the next, besides findings.
PROGRESS = (
    "benchmark",
    "feedback.json",
    "leads/queue",
    "packages.json",
    "queue",
    "scaling.json",
    "seeds",
)


def plan() -> None:
    """Check the inputs before the slow steps, and name the folders and caches that they use."""
    job = given("job")
    if job not in OWN_INPUTS:
        raise Failure(f"The input `job` must be diff or nightly, not `{job}`.")
    for other, names in OWN_INPUTS.items():
        for name in filter(given, names if other != job else ()):
            raise Failure(f"The input `{name}` is for `job: {other}`.")
    if job == "diff" and not (given("base") and given("new")):
        raise Failure(
            "`job: diff` needs two builds, such as `base: ty@latest` and `new: ty=target/debug/ty`."
        )
    _command_line()
    _fails_on_finding()
    label = "-".join([job, *(_tools() or ["all"]), *filter(None, [given("shard")])])
    set_output("label", re.sub(r"[^\w-]+", "-", label.replace("/", "-of-")))
    set_output("workspace", _workspace())
    set_output("progress", "\n".join(str(_workspace() / name) for name in PROGRESS))
    set_output("wheel-folder", install.wheel_folder())
    set_output("wheel-key", install.source_hash())


def restore() -> None:
    """Start a workspace from the repository's own findings and the shipped ones."""
    shutil.rmtree(_job_folder(), ignore_errors=True)
    _workspace().mkdir(parents=True)
    branch, is_nightly = _branch(), given("job") == "nightly"
    try:
        if branch.name and not branch.restore() and is_nightly:
            annotate(
                "warning",
                f"Creating {branch} from the shipped corpus. If this is not the first night, the "
                "branch was deleted, and earlier findings will be reported as new.",
            )
    except Failure as failure:
        if is_nightly:
            raise
        annotate("warning", f"Only the shipped findings are checked. {failure}")
    _merge(SOURCE / "corpus")
    # A token that cannot push should fail now, and not after the hunt.
    if is_nightly and branch.name:
        branch.save(_tools(), "Add the shipped findings", _merge)


def run() -> None:
    """Run the job, write its summary, and fail if it found what the workflow should fail on."""
    status, printed = _pytifex(*_command_line())
    if given("job") == "diff":
        comment = _workspace() / "diff.md"
        if comment.exists():
            add_summary(comment.read_text("utf-8"))
            set_output("comment", comment)
        found = "The new build has a regression. The job summary shows it."
    else:
        if printed.strip():
            # An indented block is text, whatever the programs in it hold.
            text = textwrap.indent("\n".join(printed.splitlines()), "    ")
            add_summary(f"## Tonight's hunt\n\n{text}\n")
        found = "A finding is new or has regressed. The job summary lists it."
    if status not in (0, FOUND_SOMETHING):
        raise Failure(f"`pytifex {given('job')}` ended with status {status}. The log says why.")
    set_output("found", str(status == FOUND_SOMETHING).lower())
    if status == FOUND_SOMETHING:
        annotate("error" if _fails_on_finding() else "notice", found)
        if _fails_on_finding():
            raise SystemExit(FOUND_SOMETHING)


def save() -> None:
    """Push the night's findings."""
    branch = _branch()
    if branch.name:
        run = "/".join(map(variable, ["GITHUB_SERVER_URL", "GITHUB_REPOSITORY"]))
        run += f"/actions/runs/{variable('GITHUB_RUN_ID')}"
        branch.save(_tools(), f"Record a night's findings\n\n{run}", _merge)


def report() -> None:
    """Write the page and the fact sheets, and add the corpus to the job summary."""
    selection = [f"--checkers={','.join(_tools())}"] if _tools() else []
    _succeed("report", *selection)
    add_summary((_workspace() / "report/summary.md").read_text("utf-8"))


def _command_line() -> list[str]:
    job = given("job")
    names = ("base", "new", "checkers", "time", "shard")
    options = [f"--{name}={given(name)}" for name in names if given(name)]
    if job == "nightly":
        return [job, *options, "--fail-on-new", *given_words("args")]
    # A file's name must not be read as an option.
    paths = [f"./{path}" if path.startswith("-") else path for path in given_words("paths")]
    return [job, *paths, *options, *given_words("args")]


def _fails_on_finding() -> bool:
    return given_flag("fail-on-regression" if given("job") == "diff" else "fail-on-new")


def _tools() -> list[str]:
    """The checkers under test, without their releases or paths. Empty for all five."""
    builds = given("new" if given("job") == "diff" else "checkers").split(",")
    return sorted({re.split("[@=]", build)[0].strip() for build in builds} - {""})


def _job_folder() -> Path:
    return own_folder() / given("job")


def _workspace() -> Path:
    return _job_folder() / "workspace"


def _branch() -> CorpusBranch:
    return CorpusBranch(_job_folder(), _workspace())


def _merge(corpus: Path) -> None:
    _succeed("corpus", "merge", str(corpus))


def _succeed(*arguments: str) -> None:
    status, _ = _pytifex(*arguments)
    if status != 0:
        raise Failure(f"`pytifex {arguments[0]}` ended with status {status}. The log says why.")


def _pytifex(*arguments: str) -> tuple[int, str]:
    """Run in the checkout, where the paths of builds start, but obey no file in it."""
    # PYTHONPATH may name the checkout, and the command starts in Python.
    withheld = ("PYTHONHOME", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if name not in withheld}
    if arguments[0] == "nightly" and given("token"):
        environment.setdefault("GITHUB_TOKEN", given("token"))
    own = ["--isolated", "--workspace", str(_workspace())]
    return run_logged([str(install.command()), arguments[0], *own, *arguments[1:]], environment)
