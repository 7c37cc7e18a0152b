"""Receives the events of a running program, and keeps the trace."""

import ast
import builtins
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from mmap import mmap

from .. import values
from ..faults import exceptions
from ..reasons import Reason, Withheld
from ..report.witnesses import WitnessLog
from ..slicing import guards
from ..static.source import Function, Scope, line
from ..trace import Activation, Place, Trace
from .expressions import ExpressionRecorder, is_direct
from .instrument import FILENAME, GENERATED, HOOK, compile_watched, is_watched

MAX_STEPS = 50_000
"""Lines and expressions that may run, besides what it takes to run each of them once."""
_TOOL = 3


class OutOfSteps(BaseException):
    """Ends a program that has run for too long to be worth watching."""


class Monitor:
    def __init__(
        self, trace: Trace, log: WitnessLog, observing: mmap, *, records_facts: bool
    ) -> None:
        self.observing = observing
        """A flag that is 1 during our own work, so that the program is not charged for the time."""
        self.trace = trace
        self.source = trace.source
        self.log = log
        self.recorder = ExpressionRecorder(trace, log, records_facts=records_facts)
        self.signatures = self.recorder.signatures
        self.parts, self._nodes = compile_watched(trace.source)
        self.step_limit = MAX_STEPS + len(self._nodes) + len(trace.source.block)
        self.failure: Exception | None = None
        """An exception in the observer itself. Nothing is reported after one."""
        self._scopes: dict[int, tuple[Scope, bool]] = {}
        self._frames: dict[int, Activation] = {}
        self._positions: dict[tuple[int, int], ast.AST | None] = {}
        self._instructions: dict[int, list[tuple[int | None, ...]]] = {}
        self._busy = False
        self._line = 1

    @contextmanager
    def watching(self) -> Iterator[None]:
        monitoring, events = sys.monitoring, sys.monitoring.events
        monitoring.use_tool_id(_TOOL, "pytifex")
        monitoring.register_callback(_TOOL, events.LINE, self._on_line)
        for event, handler in (
            (events.PY_START, self._on_start),
            (events.PY_RETURN, self._on_return),
            (events.PY_YIELD, self._on_yield),
            (events.RAISE, self._on_raise),
        ):
            monitoring.register_callback(_TOOL, event, self._callback(handler))
        bodies = {
            (getattr(node, "name", ""), self.source.header_lines(node)[0]): scope
            for node, scope in self.source.body_scope.items()
            if isinstance(node, ast.stmt)
        }
        # The flag says whether the code starts a call of its own, as a lambda, a generator
        # expression or a later part of the module does not.
        pending = [(code, self.source.module, code is self.parts[0]) for code in self.parts]
        for code, scope, own in pending:
            self._scopes[id(code)] = (scope, own)
            monitoring.set_local_events(
                _TOOL, code, events.PY_START | events.PY_RETURN | events.PY_YIELD | events.LINE
            )
            for inner in code.co_consts:
                if isinstance(inner, types.CodeType):
                    body = bodies.get((inner.co_name, inner.co_firstlineno))
                    pending.append((inner, body or scope, body is not None))
        vars(builtins)[HOOK] = self._saw
        monitoring.set_events(_TOOL, events.RAISE)
        try:
            yield
        finally:
            monitoring.set_events(_TOOL, 0)
            for code, _, _ in pending:
                monitoring.set_local_events(_TOOL, code, 0)
            monitoring.free_tool_id(_TOOL)
            self._busy = True

    def run(self, code: types.CodeType) -> None:
        """Runs code in the program's namespace, on the program's time."""
        self.observing[0] = 0
        try:
            exec(code, self.trace.namespace)
        finally:
            self.observing[0] = 1

    def _callback(self, handler: Callable[..., None]) -> Callable[..., None]:
        def callback(code: types.CodeType, _offset: int, *rest: object) -> None:
            if id(code) in self._scopes:
                self._guarded(handler, sys._getframe(1), *rest)

        return callback

    def _guarded(self, handler: Callable[..., None], *given: object) -> None:
        if self._busy or self.failure:
            # Another thread or a finaliser ran meanwhile, so the trace has a gap.
            self.trace.distrust(Reason.INCOMPLETE_TRACE, self._line)
            return
        self._busy = True
        self.observing[0] = 1
        try:
            handler(*given)
        except (RecursionError, MemoryError):
            self.trace.distrust(Reason.INCOMPLETE_TRACE, self._line)
        except Exception as error:  # The program must never see the observer's exceptions.
            self.failure = error
        finally:
            self.observing[0] = 0
            self._busy = False

    def _on_line(self, _code: types.CodeType, number: int) -> None:
        trace = self.trace
        trace.step += 1
        self._line = number
        if trace.step > self.step_limit:
            trace.distrust(Reason.INCOMPLETE_TRACE, number)
            raise OutOfSteps
        if call := self._frames.get(id(sys._getframe(1))):
            call.lines[number] = trace.step
        self.recorder.successes.lines.add(number)

    def _node_at(self, frame: types.FrameType) -> ast.AST | None:
        key = (id(frame.f_code), frame.f_lasti)
        if key not in self._positions:
            if key[0] not in self._instructions:
                self._instructions[key[0]] = list(frame.f_code.co_positions())
            at = self._instructions[key[0]][frame.f_lasti // 2]
            first, last, start, end = (each or 0 for each in at)
            self._positions[key] = self.source.node_at((first, start, last, end))
        return self._positions[key]

    def _place(self, frame: types.FrameType | None) -> Place | None:
        """Where the program is, looking through the call of a specialised generic class."""
        if frame and frame.f_code.co_qualname == "_BaseGenericAlias.__call__":
            frame = frame.f_back
        if not frame or id(frame.f_code) not in self._scopes:
            return None
        call, node = self._frames.get(id(frame)), self._node_at(frame)
        return Place(node, call) if call and node else None

    def _on_start(self, frame: types.FrameType) -> None:
        scope, own = self._scopes[id(frame.f_code)]
        caller = self.recorder.origins.pop(id(frame), None) or self._place(frame.f_back)
        if not own:
            nearby = [caller, *caller.call.stack()] if caller else []
            on_stack = (place.call for place in nearby if place.call.scope is scope)
            self._frames[id(frame)] = next(on_stack, None) or self.trace.latest[scope]
            return
        call = self._frames[id(frame)] = self.trace.latest[scope] = Activation(scope, caller)
        if caller:
            caller.call.callees.setdefault(caller.node, {})[scope] = call
            call.direct = is_direct(caller, frame.f_code)
        call.driven = bool(frame.f_back and frame.f_back.f_code.co_filename == GENERATED)
        if isinstance(scope.node, Function):
            self.signatures.entered(call, scope.node, frame.f_locals)

    def _on_return(self, frame: types.FrameType, value: object) -> None:
        call = self._frames.pop(id(frame), None)
        if call and self._scopes[id(frame.f_code)][1]:
            self.signatures.returned(
                call, self._returning(call, frame), value, frame.f_code.co_flags
            )

    def _on_yield(self, frame: types.FrameType, value: object) -> None:
        place = self._place(frame)
        if place and isinstance(place.node, ast.YieldFrom):
            self.signatures.yielded(place.call, place.node, value)

    def _returning(self, call: Activation, frame: types.FrameType) -> ast.AST | None:
        """The `return` statement that ran.

        The frame's position is not enough: after `finally` or `with`, it is at the cleanup code.
        """
        at = self._node_at(frame)
        if at and isinstance(self.source.statement(at), ast.Return):
            return at
        ran = [
            each
            for each in call.scope.returns
            if (
                each.value in call.seen
                if each.value and is_watched(each.value, each)
                else line(each) in call.lines
            )
        ]
        return max(ran, key=lambda each: call.lines.get(line(each), 0), default=None)

    def _on_raise(self, frame: types.FrameType, error: BaseException) -> None:
        traceback = BaseException.__traceback__.__get__(error)  # type: ignore[union-attr]
        inner = traceback.tb_next if traceback else None
        in_library = inner is not None
        place = self._place(frame)
        if place and not values.inherits(type(error), StopIteration, StopAsyncIteration):
            self.recorder.successes.failed(place.node)
            if guards.may_be_swallowed(self.trace, place):
                place.call.unreachable = Withheld(Reason.DECLARED_UNREACHABLE, line(place.node))
        while inner:
            if inner.tb_frame.f_code.co_filename == FILENAME:
                return
            inner = inner.tb_next
        if place is None:
            return
        found = exceptions.classify(self.trace, error, place, in_library=in_library)
        if isinstance(found, Reason):
            self.log.withhold("raised", [place.node], Withheld(found, line(place.node)))
        elif found:
            self.log.report(found)
        # Checkers take a `with` header to be complete, even if `__exit__` may swallow exceptions.
        if guards.is_in_entered_with_header(self.trace, place):
            place.call.unreachable = Withheld(Reason.DECLARED_UNREACHABLE, line(place.node))

    def _saw(self, number: int, value: object) -> object:
        if call := self._frames.get(id(sys._getframe(1))):
            self._guarded(self.recorder.record, self._nodes[number], value, call)
        return value
