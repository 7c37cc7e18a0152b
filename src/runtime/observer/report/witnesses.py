"""Turns faults into witnesses, one for each cause.

A fault that a checker could not have known of is sent too, as withheld, with the reason.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..reasons import Reason, Withheld
from ..slicing.backward import backward_slice
from ..slicing.risks import accepted_risk
from ..slicing.state import Slice
from ..static.source import line
from ..trace import Fault, Place, Trace

Emit = Callable[[dict[str, Any]], None]

MAX_TRIES = 12
"""How often a fault that repeats is followed back. A later occurrence may prove more."""
MAX_VALUES = 30
"""The most expressions that a checker is asked about, for one fault."""


@dataclass
class Witness:
    fault: Fault
    blame: list[int]
    """The lines on which a checker could report the fault, the likeliest first."""
    causes: set[int]
    """The lines that led to the fault, and those that failed because of it."""
    risk: Withheld | None
    """A risk that checkers take on purpose, which makes this only a lead."""

    def reply(self) -> dict[str, Any]:
        return {
            "key": self.fault.key,
            "message": self.fault.message,
            "blame": self.blame,
            "causes": sorted(self.causes - {self.blame[0]}),
            "risk": self.risk,
        }


def why_withheld(history: Slice) -> Withheld | None:
    """Why a fault with this history is no witness of its own, if it is none."""
    if history.earlier and not history.withheld:
        return Withheld(Reason.EARLIER_FAULT, line(history.earlier.place.node))
    return history.withheld


class WitnessLog:
    """Sends each witness as soon as it is found, so that it outlives a crash of the program."""

    def __init__(self, trace: Trace, emit: Emit) -> None:
        self.trace = trace
        self.emit = emit
        self.witnesses: list[Witness] = []
        self._numbers: dict[tuple[str, int], int] = {}
        self._tries: dict[tuple[str, int], int] = {}
        self._withheld: set[tuple[str, int]] = set()
        self._offered: set[tuple[str, int]] = set()

    def forget(self) -> None:
        for each in (self.witnesses, self._numbers, self._tries, self._withheld, self._offered):
            each.clear()

    def report(self, fault: Fault) -> None:
        if fault.latent:
            return
        if fault.withheld:
            self.withhold(fault.kind, fault.blame, Withheld(fault.withheld, line(fault.blame[0])))
            return
        if fault.key in ("argument", "TypeError"):
            self._blame_forwarders(fault)
        identity = (fault.key, line(fault.blame[0]))
        number = fault.number = self._numbers.get(identity)
        tries = self._tries[identity] = self._tries.get(identity, 0) + 1
        if tries > MAX_TRIES or (number is not None and not self.witnesses[number].risk):
            # Through `*args`, one outer call can fail on several inner lines.
            if line(fault.place.node) != identity[1]:
                repeated = Withheld(Reason.EARLIER_FAULT, identity[1])
                self.withhold(fault.kind, [fault.place.node], repeated)
            return
        history = backward_slice(self.trace, fault)
        if history.earlier:
            self._add_consequence(history.earlier, fault)
        if withheld := why_withheld(history):
            self.withhold(fault.kind, fault.blame, withheld)
            self._offer(fault, history)
            return
        witness = self._witness(fault, history)
        if number is None:
            number = fault.number = self._numbers[identity] = len(self.witnesses)
            self.witnesses.append(witness)
        elif not witness.risk:
            self.witnesses[number] = witness
        self._send(number)

    def withhold(self, kind: str, blame: list[ast.AST], why: Withheld) -> None:
        """Sends a fault that convicts nobody, once for each line."""
        lines = list(dict.fromkeys(map(line, blame)))
        if not self._withheld.issuperset((kind, number) for number in lines):
            self._withheld.update((kind, number) for number in lines)
            self.emit({"withheld": {"kind": kind, "blame": lines, **why._asdict()}})

    def _offer(self, fault: Fault, history: Slice) -> None:
        """Sends a withheld fault that convicts any checker which knows the types of its values."""
        identity = (fault.key, line(fault.blame[0]))
        if history.has_firm_reason or history.earlier or identity in self._offered:
            return
        witness, values = self._witness(fault, history), history.value_spans()
        if not witness.risk and 0 < len(values) <= MAX_VALUES:
            self._offered.add(identity)
            self.emit({"conditional": [witness.reply(), values]})

    def _blame_forwarders(self, fault: Fault) -> None:
        """Blames first the outer call, whose arguments a wrapper only passed on.

        def wrapper(*args: P.args, **kwargs: P.kwargs) -> None:
            function(*args, **kwargs)  # CPython fails here
        wrapper("wrong")  # checkers report it here
        """
        outer = self.trace.forwarders(fault.place)
        fault.blame[:0] = [place.node for place in outer]
        fault.seeds += [(Place(n.func, call), True) for n, call in outer if isinstance(n, ast.Call)]

    def _add_consequence(self, cause: Fault, fault: Fault) -> None:
        """Adds a fault's lines to the witness of its cause: flagging either one reports both."""
        if cause.latent:
            cause.latent = False
            self.report(cause)
        fault.number = cause.number
        # In a property test, the cause may be from an earlier example, which is forgotten.
        if cause.number is not None and cause.number < len(self.witnesses):
            lines = [line(each) for each in fault.blame]
            self.witnesses[cause.number].causes.update(lines)
            self.emit({"consequence": [cause.number, lines]})

    def _witness(self, fault: Fault, history: Slice) -> Witness:
        suspects = fault.blame if fault.kind == "impossible" else fault.blame + history.unverified
        blame = list(dict.fromkeys(map(line, suspects)))
        risk = Withheld(fault.risk, blame[0]) if fault.risk else accepted_risk(self.trace, history)
        return Witness(fault, blame, set(map(line, history.nodes)), risk)

    def _send(self, number: int) -> None:
        self.emit({"witness": [number, self.witnesses[number].reply()]})
