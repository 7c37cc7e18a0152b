"""Calls the functions that hold disputed lines with well-typed arguments from Hypothesis."""

import ast
import contextlib
import functools
import io
import random
import sys
import warnings
from collections.abc import Callable
from mmap import mmap
from typing import Any

import hypothesis
from hypothesis import strategies
from hypothesis.errors import HypothesisException

from ..monitor.events import Monitor
from ..monitor.instrument import FILENAME, GENERATED
from ..report.witnesses import Emit, Witness, WitnessLog
from ..run import execute, fresh_module
from ..static import stdlib
from ..static.annotations import TypeForm
from ..static.source import CheckerHints, Function, Source, is_annotated, is_stub, line, span
from ..support import install_support
from ..trace import Trace
from . import scripts
from .examples import Choose, ExampleWriter, Unbuildable

EXAMPLES = 20
"""For one function. Many functions share `TOTAL_EXAMPLES`."""
TOTAL_EXAMPLES = 48
THOROUGH_EXAMPLES = 30
"""For each function when every line is asked for, as when a finding is checked again."""
MAX_FUNCTIONS = 12
STEPS_PER_EXAMPLE = 2000


def explore(request: dict[str, Any], emit: Emit, observing: mmap) -> None:
    observing[0] = 1
    warnings.simplefilter("ignore")
    install_support(request["support"])
    try:
        whole = Trace(Source(request["source"], CheckerHints.of(request)))
        if not _targets(whole.source, set(request["lines"])):
            return
        program = scripts.definitions_only(whole.source)
        explorer = Explorer(
            program,
            whole.source.hints,
            scripts.stand_ins(whole.classes)[0],
            set(request["lines"]),
            observing,
        )
    except (SyntaxError, ValueError, RecursionError):
        return
    for call in explorer.search(request["seed"]):
        for witness in explorer.confirm(call):
            emit(witness)


class Explorer:
    def __init__(
        self, program: str, hints: CheckerHints, stand_ins: str, lines: set[int], observing: mmap
    ) -> None:
        self.last_line = program.count("\n")
        self.program = program + stand_ins
        self.lines = lines
        self.trace = Trace(Source(self.program, hints), self.last_line)
        self.monitor = Monitor(
            self.trace, WitnessLog(self.trace, lambda _: None), observing, records_facts=False
        )
        self._tried: dict[str, set[tuple[str, int]]] = {}
        self._reported: set[tuple[str, int]] = set()

    def search(self, seed: int) -> list[str]:
        """For each fault on a disputed line, the simplest call that shows it."""
        targets = _targets(self.trace.source, self.lines)
        budget = max(8, min(EXAMPLES, TOTAL_EXAMPLES // max(len(targets), 1)))
        if len(self.lines) >= self.last_line:
            budget = THOROUGH_EXAMPLES
        calls: list[str] = []
        with self.monitor.watching():
            if execute(self.monitor) or self.trace.untrusted:
                return []
            for target in targets[:MAX_FUNCTIONS]:
                calls += self._search_function(target, budget, random.Random(seed))
        return list(dict.fromkeys(calls))

    def _search_function(self, target: Function, budget: int, chance: random.Random) -> list[str]:
        write = self._call_writer(target)
        found: set[tuple[str, int]] = set()
        calls = []

        def is_new(call: str) -> bool:
            return bool(self._faults(call) - found)

        while call := _find(write, is_new, budget, chance):
            calls.append(call)
            found.update(self._faults(call))
            if not _holds_any(self.trace.source, target, self.lines - {n for _, n in found}):
                break
        return calls

    def _call_writer(self, target: Function) -> Callable[[Choose], str]:
        literals = (each.value for each in ast.walk(target) if isinstance(each, ast.Constant))
        constants = [each for each in literals if len(repr(each)) < 30 and each is not ...]
        stand_ins = scripts.stand_ins(self.trace.classes)[1]
        return lambda choose: _call(
            ExampleWriter(self.trace.classes, choose, constants, stand_ins), target
        )

    def _faults(self, call: str) -> set[tuple[str, int]]:
        """The proved faults on disputed lines that a call leads to."""
        if call not in self._tried:
            trace, log = self.trace, self.monitor.log
            log.forget()
            trace.start_example()
            self.monitor.step_limit = trace.step + STEPS_PER_EXAMPLE
            with contextlib.suppress(BaseException):
                self.monitor.run(compile(call, GENERATED, "exec"))
            self._tried[call] = {self._identity(hit) for hit in self._hits(log)}
        return self._tried[call]

    def _hits(self, log: WitnessLog) -> list[Witness]:
        """The witnesses that are proofs, and that could be blamed on a disputed line."""
        lines_of = log.trace.source.header_lines
        return [
            witness
            for witness in log.witnesses
            if not witness.risk
            and any(not self.lines.isdisjoint(lines_of(node)) for node in witness.fault.blame)
        ]

    def _identity(self, hit: Witness) -> tuple[str, int]:
        return hit.fault.key, hit.blame[0]

    def confirm(self, call: str) -> list[dict[str, Any]]:
        """Runs the call in a fresh module, and keeps the faults that a plain run shows too."""
        trace = Trace(
            Source(f"{self.program}\n\n{call}\n", self.trace.source.hints), self.last_line
        )
        monitor = Monitor(
            trace, WitnessLog(trace, lambda _: None), self.monitor.observing, records_facts=False
        )
        with monitor.watching():
            stopped = execute(monitor)
        confirmed = []
        for hit in self._hits(monitor.log):
            if self._identity(hit) not in self._tried[call] - self._reported:
                continue
            raised_on = stopped.raised_on if stopped else None
            escapes = hit.fault.is_exception and raised_on == line(hit.fault.place.node)
            script = scripts.demonstration(
                self.program, call, hit.fault, trace.source, escapes=escapes
            )
            if _shows_fault(script, escapes=escapes):
                self._reported.add(self._identity(hit))
                confirmed.append(self._reply(hit.reply(), call, script))
        return confirmed

    def _reply(self, witness: dict[str, Any], call: str, script: str) -> dict[str, Any]:
        return witness | {
            "message": f"In the well-typed call `{call}`: {witness['message']}",
            "blame": [number for number in witness["blame"] if number <= self.last_line],
            "causes": [number for number in witness["causes"] if number <= self.last_line],
            "script": script,
        }


def _shows_fault(script: str, *, escapes: bool) -> bool:
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            exec(compile(script, FILENAME, "exec", dont_inherit=True), vars(fresh_module()))
    except BaseException:
        if escapes:
            return True
    finally:
        sys.settrace(None)
    return scripts.MARK in output.getvalue()


@functools.cache
def _below(count: int) -> strategies.SearchStrategy[int]:
    return strategies.sampled_from(range(count))


def _find(
    write: Callable[[Choose], str], shows: Callable[[str], bool], budget: int, chance: random.Random
) -> str | None:
    @strategies.composite
    def calls(draw: strategies.DrawFn) -> str:
        try:
            return write(lambda count: draw(_below(count)))
        except Unbuildable:
            return ""

    settings = hypothesis.settings(
        max_examples=budget,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    try:
        return hypothesis.find(calls(), shows, settings=settings, random=chance)
    except HypothesisException:
        return None


def _holds_any(source: Source, function: Function, lines: set[int]) -> bool:
    own = range(source.header_lines(function)[0], span(function)[2] + 1)
    return any(_holds(source, function, number) for number in own if number in lines)


def _holds(source: Source, function: Function, number: int) -> bool:
    """Whether a call of the function could be blamed on a line."""
    header = source.header_lines(function)
    if number not in header or line(function.body[0]) in header:
        return header[0] <= number <= span(function)[2]
    owner = source.enclosing_class(function)
    may_run_off = not isinstance(function.body[-1], ast.Return | ast.Raise)
    gives = function.returns is not None and ast.unparse(function.returns) != "None"
    return (gives and (may_run_off or bool(owner and owner.bases))) or bool(function.args.defaults)


def _targets(source: Source, lines: set[int]) -> list[Function]:
    """The functions and methods that can be called from outside and hold one of the lines."""
    found = []
    for node in source.body_scope:
        if not isinstance(node, Function) or not _holds_any(source, node, lines):
            continue
        reachable = all(isinstance(o, ast.ClassDef | ast.Module) for o in source.ancestors(node))
        plain = set(source.decorators(node)) <= _CALLABLE_AS_WRITTEN
        if reachable and plain and is_annotated(node) and not is_stub(node):
            found.append(node)
    return found


_CALLABLE_AS_WRITTEN = stdlib.PLAIN_DECORATORS - {
    "contextlib.asynccontextmanager", "contextlib.contextmanager", "functools.wraps",
}  # fmt: skip


def _call(writer: ExampleWriter, function: Function) -> str:
    classes, source = writer.classes, writer.classes.source
    owner, decorators = source.enclosing_class(function), source.decorators(function)
    siblings = source.bindings(function.name, source.scope[function])
    overloads = [
        each
        for each in siblings
        if isinstance(each, Function) and "typing.overload" in source.decorators(each)
    ]
    parameters = writer.signature(writer.pick(overloads or [function]))
    variables = classes.forms.variables_of(owner) if owner else []
    solution = writer.solve([*variables, *(each.form for each in parameters)], {}, owner)
    head = function.name
    if owner:
        form = TypeForm("class", owner, tuple(each.substitute(solution) for each in variables))
        if function.name in ("__init__", "__post_init__"):
            return writer.construct(owner, solution)
        on_class = {"builtins.staticmethod", "builtins.classmethod"}.intersection(decorators)
        head = f"{writer.name(owner) if on_class else writer.receiver(form, function)}.{head}"
    if {"builtins.property", "functools.cached_property"}.intersection(decorators):
        return head
    call = f"{head}({writer.arguments(parameters, solution)})"
    yields = any(
        isinstance(node, ast.Yield | ast.YieldFrom) and source.scope[node].owner.node is function
        for node in ast.walk(function)
    )
    if isinstance(function, ast.AsyncFunctionDef):
        if yields:
            raise Unbuildable
        return f"list(zip(range(1), {call}.__await__()))"
    return f"list(zip(range(8), {call}))" if yields else call


# Hypothesis sets much up on first use. Do that once, before the worker forks.
for _wanted in ("never", "[3, 3]"):
    _find(lambda choose: str([choose(4), choose(4)]), _wanted.__eq__, EXAMPLES, random.Random(0))
