"""The entry point: runs one program as `__main__` and streams what it shows."""

import builtins
import gc
import sys
import traceback
import types
import warnings
from mmap import mmap
from typing import Any, NamedTuple

from . import values
from .monitor.events import MAX_STEPS, Monitor, OutOfSteps
from .monitor.instrument import FILENAME
from .report.witnesses import Emit, WitnessLog
from .static.source import CheckerHints, Source
from .support import install_support
from .trace import Trace


class Stop(NamedTuple):
    """Why a run did not reach the program's end."""

    sentence: str
    raised_on: int | None = None
    """The innermost line of the program in the traceback of an uncaught exception."""


def observe(request: dict[str, Any], emit: Emit, observing: mmap) -> None:
    observing[0] = 1
    # The collector would walk the program's tree again and again as it grows.
    gc.disable()
    warnings.simplefilter("ignore")
    install_support(request["support"])
    try:
        trace = Trace(Source(request["source"], CheckerHints.of(request)))
        monitor = Monitor(trace, WitnessLog(trace, emit), observing, records_facts=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        emit({"stopped": f"The program could not be compiled for watching: {error}."})
        return
    gc.freeze()
    gc.enable()
    with monitor.watching():
        stopped = execute(monitor)
    if monitor.failure:
        where = traceback.extract_tb(monitor.failure.__traceback__)[-1]
        stopped = Stop(f"The observer failed in {where.name}: {monitor.failure!r}.")
    else:
        recorder = monitor.recorder
        emit({"passed": recorder.successes.report(recorder.contracts.accepted)})
    if stopped:
        emit({"stopped": stopped.sentence})


def _reveal_type[T](value: T, /, **_expectations: object) -> T:
    """A built-in `reveal_type`. Checkers need no import for it, and pyright's takes keywords."""
    return value


def fresh_module() -> types.ModuleType:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module)["__file__"] = FILENAME
    vars(builtins)["reveal_type"] = _reveal_type
    sys.argv = [FILENAME]
    return module


def execute(monitor: Monitor) -> Stop | None:
    """Runs the module, and says why it did not reach its end."""
    module = fresh_module()
    monitor.trace.namespace = vars(module)
    try:
        for part in monitor.parts:
            monitor.run(part)
    except OutOfSteps:
        return Stop(f"The program was stopped after {MAX_STEPS:,} steps.")
    except MemoryError:
        raise
    except SystemExit as leaving:
        status = leaving.code
        clean = status is None or (type(status) is int and status == 0)
        return None if clean else Stop(f"The program exited with {values.show(status)}.")
    except BaseException as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
        name = values.class_name(type(error))
        if not lines:
            return Stop(f"The program raised {name}.")
        return Stop(f"The program raised {name} on line {lines[-1]}.", lines[-1])
    return None
