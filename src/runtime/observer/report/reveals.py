"""Describes the real values that reach `reveal_type` and `assert_type`."""

import ast
from typing import Any

from .. import values
from ..membership import ABSTRACT_NAMES, Fit
from ..slicing.backward import backward_slice
from ..slicing.risks import accepted_risk
from ..static.annotations import library_class
from ..static.source import line
from ..trace import Activation, Fault, Place, Trace
from .witnesses import Emit, why_withheld

MAX_VALUES = 8
"""Distinct values kept for each call."""
MAX_ELEMENTS = 8
MAX_DEPTH = 3


class Reveals:
    def __init__(self, trace: Trace, emit: Emit) -> None:
        self.trace = trace
        self.emit = emit
        self._shown: dict[ast.Call, list[str]] = {}

    def note(self, node: ast.Call, value: object, call: Activation) -> None:
        shown, known = values.show(value), self._shown.setdefault(node, [])
        if shown in known or len(known) >= MAX_VALUES:
            return
        known.append(shown)
        # What is inside the value may have come through `Any` while its class did not.
        for deep in (True, False) if values.elements(value) else (False,):
            seeds = [(Place(node.args[0], call), deep)]
            fault = Fault("contract", "reveal_type", "", Place(node, call), [node], seeds)
            history = backward_slice(self.trace, fault)
            withheld = why_withheld(history)
            if not withheld:
                break
        risk = None if withheld else accepted_risk(self.trace, history)
        reveal = {
            "line": line(node),
            "shown": shown,
            "value": self._describe(value, MAX_DEPTH if deep else 0),
            "withheld": withheld,
            "risk": risk,
            "causes": sorted(set(map(line, history.nodes)) - {line(node)}),
        }
        self.emit({"reveal": reveal})

    def _describe(self, value: object, depth: int) -> dict[str, Any]:
        cls, itself = type(value), values.as_class(value)
        described: dict[str, Any] = {
            "classes": self._names(cls),
            "opaque": self.trace.classes.is_opaque(cls),
            "literal": _literal(value),
            "class_object": self._names(itself) if itself else [],
        }
        found = values.elements(value, MAX_ELEMENTS) if depth else None
        if found:
            described["elements"] = [self._describe(each, depth - 1) for each in found[0]]
            described["complete"] = found[1]
            if values.inherits(cls, dict):
                held = (item for _, item in values.items(value, MAX_ELEMENTS))
                described["values"] = [self._describe(each, depth - 1) for each in held]
        return described

    def _names(self, cls: type) -> list[str]:
        """The class, its bases, and the abstract classes that it is not known to lack."""
        names = [values.class_name(base) for base in values.mro(cls)]
        for name in ABSTRACT_NAMES:
            abstract = library_class(f"collections.abc.{name}") or library_class(f"typing.{name}")
            if name not in names and self.trace.membership.subclass(cls, abstract) is not Fit.NO:
                names.append(name)
        return names


def _literal(value: object) -> dict[str, object] | None:
    if name := values.member_name(value):
        return {"member": name}
    if type(value) is bool:
        return {"bool": value}
    if type(value) is int and value.bit_length() < 63:
        return {"int": value}
    if (
        type(value) is str
        and len(value) <= 200
        and not any("\ud800" <= c <= "\udfff" for c in value)
    ):
        return {"str": value}
    if type(value) is bytes and len(value) <= 200:
        return {"bytes": list(value)}
    return None
