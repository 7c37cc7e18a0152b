"""A pytest plugin that finds the faults which make a package's own tests fail.

When a test first reaches a candidate, the process forks. The child evaluates the faulty expression
and the parent the right one, so one run of the tests tries every candidate. A fault is confirmed if
its expression raises `TypeError` or `AttributeError`, and the test then fails in the child and
passes in the parent. Its number is appended to the file that `CONFIRMED_FAULTS` names.
"""

import builtins
import os
import signal
import sys
import threading
from types import CodeType
from typing import Any

from .plant import PROBE

CHILD_SECONDS = 10
CONFIRMED = 77
MONITOR = 4


class Probe:
    def __init__(self) -> None:
        self.tried: set[int] = set()
        # Faults that failed the running test, which has yet to pass without them.
        self.pending: list[int] = []
        self.is_child = False
        self.raised: BaseException | None = None

    def fork(self, number: int) -> bool:
        """Whether to evaluate the faulty expression."""
        if number in self.tried or self.is_child:
            return False
        if threading.current_thread() is not threading.main_thread():
            return False
        self.tried.add(number)
        if child := os.fork():
            if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == CONFIRMED:
                self.pending.append(number)
            return False
        self.is_child = True
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(CHILD_SECONDS)
        frame = sys._getframe(1)

        def note(code: CodeType, offset: int, error: BaseException) -> None:
            if self.raised is None and sys._getframe(1) is frame:
                self.raised = error

        sys.monitoring.use_tool_id(MONITOR, __name__)
        sys.monitoring.register_callback(MONITOR, sys.monitoring.events.RAISE, note)
        sys.monitoring.set_events(MONITOR, sys.monitoring.events.RAISE)
        return True

    def survive(self, value: object) -> None:
        """The faulty expression raised nothing."""
        os._exit(0)

    def end_child(self, has_failed: bool) -> None:
        if self.is_child:
            is_type_fault = isinstance(self.raised, TypeError | AttributeError)
            os._exit(CONFIRMED if has_failed and is_type_fault else 0)

    def skip_traceback(self, call: Any) -> None:
        """Ends the child before pytest spends its time on describing the failure."""
        self.end_child(call.excinfo is not None and call.excinfo.typename != "Skipped")

    def finish(self, report: Any) -> None:
        """A test, or the import of a file of tests, has ended."""
        self.end_child(report.failed)
        if report.passed:
            with open(os.environ["CONFIRMED_FAULTS"], "a") as file:
                file.writelines(f"{number}\n" for number in self.pending)
        self.pending.clear()


def refuse_network(event: str, arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        raise OSError("the tests run without a network")


probe = Probe()
setattr(builtins, PROBE, probe)
sys.addaudithook(refuse_network)
pytest_runtest_makereport = probe.skip_traceback
pytest_collectreport = probe.finish
pytest_runtest_logreport = probe.finish
