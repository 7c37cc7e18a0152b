"""The steps of the GitHub Action. `action.yml` runs each as `python -I action STEP`."""

import sys
from collections.abc import Callable

import install
import jobs
from runner import Failure, annotate

STEPS: dict[str, Callable[[], None]] = {
    "plan": jobs.plan,
    "install": install.install,
    "restore": jobs.restore,
    "run": jobs.run,
    "save": jobs.save,
    "report": jobs.report,
}

if __name__ == "__main__":
    try:
        STEPS[sys.argv[1]]()
    except (Failure, OSError) as failure:
        annotate("error", str(failure))
        sys.exit(2)
