"""What a step gets from the Actions runner, and what it gives back."""

import json
import os
import secrets
import shlex
import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
"""Pytifex's repository. The runner fetches all of it, at the revision that `uses:` names."""

# They include the token, so they are taken out of what child processes inherit.
INPUTS: dict[str, object] = json.loads(os.environ.pop("INPUTS", "{}"))


class Failure(Exception):
    """Ends the step with this message."""


def given(name: str) -> str:
    """The value of an input."""
    return str(INPUTS.get(name) or "").strip()


def given_words(name: str) -> list[str]:
    """An input split into words as a shell would, with nothing expanded."""
    try:
        return shlex.split(given(name))
    except ValueError as error:
        raise Failure(f"Cannot split the input `{name}` into words: {error}.") from error


def given_flag(name: str) -> bool:
    """An input that is true or false."""
    value = given(name).lower()
    if value not in ("true", "false"):
        raise Failure(f"The input `{name}` must be true or false, not `{given(name)}`.")
    return value == "true"


def variable(name: str) -> str:
    """A variable that the runner sets."""
    if name not in os.environ:
        raise Failure(f"{name} is not set. This script runs as a step of action.yml.")
    return os.environ[name]


def own_folder() -> Path:
    """Where the Action keeps everything: outside the checkout, which may be a stranger's."""
    return Path(variable("RUNNER_TEMP"), "pytifex")


def set_output(name: str, value: object) -> None:
    """Give a value to later steps."""
    end = secrets.token_hex()
    _append("GITHUB_OUTPUT", f"{name}<<{end}\n{value}\n{end}\n")


def add_summary(markdown: str) -> None:
    """Add to the page that GitHub shows for the job."""
    _append("GITHUB_STEP_SUMMARY", markdown + "\n")


def annotate(level: str, message: str) -> None:
    """Show a `notice`, `warning` or `error` on the run's page."""
    escaped = message.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    print(f"::{level} title=Pytifex::{escaped}", flush=True)


def run_logged(
    command: list[str], environment: Mapping[str, str], folder: Path | None = None
) -> tuple[int, str]:
    """Run a command with its output in the log. Gives its exit status and standard output."""
    # The output quotes programs, and the runner would obey a workflow command in one.
    token = secrets.token_hex()
    print(f"::stop-commands::{token}", flush=True)
    try:
        with subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as child:
            # The runner cancels a step by signalling this process alone.
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda received, _: child.send_signal(received))
            printed, _ = child.communicate()
        print(printed, flush=True)
        return child.returncode, printed
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        print(f"::{token}::", flush=True)


def _append(name: str, text: str) -> None:
    with open(variable(name), "a", encoding="utf-8") as file:
        file.write(text)
