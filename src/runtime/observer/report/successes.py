"""The operations that worked on an exact class or function, and that its text says must work.

Success alone is not enough: CPython allows much that checkers rightly refuse, such as an
attribute that was added from outside. Each fact also needs a declaration that checkers can see.
"""

import ast
import types
from typing import Any

from .. import values
from ..membership import Fit, is_dynamic
from ..static import stdlib
from ..static.annotations import TypeForm
from ..static.classes import PLAIN_CLASS_DECORATORS
from ..static.source import Function, line, spread_arguments
from ..trace import Activation, SeenValue, Trace

Operation = dict[str, Any]

_SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.MatMult: "@", ast.LShift: "<<", ast.RShift: ">>", ast.BitOr: "|",
    ast.BitAnd: "&", ast.BitXor: "^", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.USub: "-", ast.UAdd: "+", ast.Invert: "~",
}  # fmt: skip
_NOTED = (ast.Call, ast.Attribute, ast.Subscript, ast.BinOp, ast.UnaryOp, ast.Compare)
_SIGNATURE_KEEPERS = {
    "abc.abstractmethod", "builtins.classmethod", "builtins.staticmethod", "typing.final",
    "typing.override",
}  # fmt: skip
_MAX_RUNS = 12
"""How often one expression is looked at."""


class Successes:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.source = trace.source
        self.lines: set[int] = set()
        self._failed: set[ast.AST] = set()
        self._tried: dict[ast.AST, set[tuple[int, ...]]] = {}
        self._runs_left: dict[ast.AST, int] = {}
        self._found: list[tuple[ast.AST, Operation]] = []

    def failed(self, node: ast.AST) -> None:
        self._failed.add(self.source.statement(node))

    def note(self, node: ast.expr, parent: ast.AST, call: Activation) -> None:
        """Called once a node has given its value."""
        iterated = isinstance(parent, (ast.For, ast.comprehension)) and node is parent.iter
        if iterated and self._is_new(parent, [call.seen[node]]):
            self._keep(node, self._iteration(call.seen[node]))
        if not isinstance(node, _NOTED):
            return
        left = self._runs_left.get(node, _MAX_RUNS)
        if not left:
            return
        self._runs_left[node] = left - 1
        operands = [call.seen.get(each) for each in _operands(node)]
        seen = [each for each in operands if each]
        if len(seen) < len(operands) or not self._is_new(node, seen):
            return
        if isinstance(node, ast.Call):
            self._keep(node, self._callable(seen[0]))
            self._keep(node, self._call(node, seen[0], call))
            self._keep(node, self._instantiation(node, seen[0]))
        elif isinstance(node, ast.Attribute):
            self._keep(node, self._attribute(node, seen[0]))
        elif isinstance(node, ast.Subscript):
            if not values.as_class(seen[0].kept) and self._declares(seen[0].cls, "__getitem__"):
                self._keep(node, {"kind": "subscript", "class": values.class_name(seen[0].cls)})
        else:
            self._keep(node, self._operator(node, seen, call))

    def _is_new(self, node: ast.AST, operands: list[SeenValue]) -> bool:
        kinds = self._tried.setdefault(node, set())
        kind = tuple(id(each.kept if callable(each.kept) else each.cls) for each in operands)
        if kind in kinds or self.trace.untrusted:
            return False
        kinds.add(kind)
        return not any(each.identity in self.trace.changed_dynamically for each in operands)

    def _keep(self, node: ast.AST, operation: Operation | None) -> None:
        if operation:
            self._found.append((node, operation))

    def report(self, accepted: dict[tuple[ast.AST, int, TypeForm], type]) -> dict[str, Any]:
        for (node, _, form), cls in accepted.items():
            self._keep(node, self._subclass(cls, form))
        failed = {number for each in self._failed for number in self.source.header_lines(each)}
        facts = {
            repr(fact): fact
            for node, operation in self._found
            if line(node) not in failed and not self.source.is_under_static_condition(node)
            for fact in [{"line": line(node), **operation}]
        }
        return {"ran": sorted(self.lines - failed), "successes": list(facts.values())}

    def _is_plain(self, cls: type) -> bool:
        """Whether checkers see a class just as CPython made it, under a name of its own."""
        classes = self.trace.classes
        definitions = classes.definitions(cls)
        if not definitions:
            return stdlib.is_typed(cls) and not self._named(values.class_name(cls))
        if classes.is_opaque(cls) or is_dynamic(cls) or self._named(definitions[0].name) != 1:
            return False
        if classes.definition(type(cls)) or self.trace.is_patched(cls, None):
            return False
        return not any(
            set(self.source.decorators(each)) - PLAIN_CLASS_DECORATORS
            or self.source.is_under_static_condition(each)
            or any(isinstance(statement, ast.If) for statement in each.body)
            for each in definitions
        )

    def _named(self, name: str) -> int:
        return self.trace.classes.name_counts[name]

    def _declares(self, cls: type, name: str) -> bool:
        """Whether a class has a plain method of this name."""
        if not self._is_plain(cls):
            return False
        members = self.trace.classes.inherited_members(cls, name)
        if members:
            return all(isinstance(each, Function) and not each.decorator_list for each in members)
        return any(stdlib.is_typed(b) and name in values.namespace(b) for b in values.mro(cls))

    def _attribute(self, node: ast.Attribute, owner: SeenValue) -> Operation | None:
        itself = values.as_class(owner.kept)
        cls = itself or owner.cls
        if node.attr.startswith("__") or not self._is_plain(cls):
            return None
        members = self.trace.classes.inherited_members(cls, node.attr)
        if itself:
            members = [each for each in members if self._is_class_member(each)]
        # A field of these kinds is a parameter of the constructor or a marker, not an attribute.
        pseudo = any(
            mark in ast.unparse(annotation)
            for annotation in filter(None, map(self.source.annotation, members))
            for mark in ("InitVar", "KW_ONLY")
        )
        if pseudo or not (members or self._declares(cls, node.attr)):
            return None
        name = values.class_name(cls)
        return {"kind": "attribute", "class": name, "name": node.attr, "on_class": bool(itself)}

    def _is_class_member(self, member: ast.AST) -> bool:
        if isinstance(member, ast.Name) and (annotation := self.source.annotation(member)):
            has_value = getattr(self.source.parent[member], "value", None) is not None
            return has_value and not self.trace.forms.of(annotation).contains("variable")
        return not isinstance(member, ast.Attribute)

    def _iteration(self, holder: SeenValue) -> Operation | None:
        if values.as_class(holder.kept) or not self._declares(holder.cls, "__iter__"):
            return None
        for member in self.trace.classes.inherited_members(holder.cls, "__iter__"):
            result = values.as_class(self.trace.forms.of(getattr(member, "returns", None)).target)
            if not result or values.class_name(result) not in ("Iterator", "Generator"):
                return None
        return {"kind": "iterate", "class": values.class_name(holder.cls)}

    def _callable(self, callee: SeenValue) -> Operation | None:
        if callable(callee.kept) or not self._declares(callee.cls, "__call__"):
            return None
        return {"kind": "callable", "class": values.class_name(callee.cls)}

    def _operator(
        self, node: ast.expr, operands: list[SeenValue], call: Activation
    ) -> Operation | None:
        op = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", node)
        if type(op) not in _SYMBOLS or not all(self._is_plain(each.cls) for each in operands):
            return None
        callees = call.called_at(node)
        if callees:
            typed = all(
                each.fit is Fit.YES for callee in callees for each in callee.checks.values()
            )
            typed &= all(self._has_own_signature(each.scope.node) for each in callees)
        else:
            typed = all(values.inherits(each.cls, *values.SCALARS) for each in operands)
            typed &= all(stdlib.is_typed(each.cls) for each in operands)
        if not typed or (isinstance(op, ast.Mod) and not callees):
            return None
        names = [values.class_name(each.cls) for each in operands]
        return {"kind": "operator", "symbol": _SYMBOLS[type(op)], "classes": names}

    def _has_own_signature(self, function: ast.AST) -> bool:
        if not isinstance(function, Function) or self.source.is_under_static_condition(function):
            return False
        receiver = self.source.receiver(function)
        return (
            self.source.scope[function].bindings.get(function.name) == [function]
            and set(self.source.decorators(function)) <= _SIGNATURE_KEEPERS
            and not (receiver and receiver.annotation)
            and not any(
                self.trace.forms.of(each.annotation).contains("variadic", "tuple")
                for each in (function.args.vararg, function.args.kwarg)
                if each
            )
            and not any(each.arg.startswith("__") for each in function.args.args)
        )

    def _call(self, node: ast.Call, callee: SeenValue, call: Activation) -> Operation | None:
        """A call whose arguments bound, if checkers must use the same signature as CPython did."""
        if spread_arguments(node):
            return None
        named = self.trace.forms.definition(node.func, self.source.scope[node])
        ran = [each.scope.node for each in call.called_at(node) if each.direct]
        if cls := values.as_class(callee.kept):
            if not isinstance(named, ast.ClassDef) or not self._is_user_defined(cls):
                return None
            name = named.name
        elif type(callee.kept) is types.FunctionType and len(ran) == 1:
            name = callee.kept.__name__
            if named is not ran[0] and not self._is_only_method(node.func, ran[0], call):
                return None
        else:
            return None
        if not all(map(self._has_own_signature, ran)):
            return None
        keywords = [each.arg for each in node.keywords]
        return {"kind": "call", "callee": name, "positional": len(node.args), "keywords": keywords}

    def _is_only_method(self, func: ast.expr, function: ast.AST, call: Activation) -> bool:
        """Whether no other class, base or member of a union, could supply the signature."""
        if not isinstance(func, ast.Attribute) or not (owner := call.seen.get(func.value)):
            return False
        classes = self.trace.classes
        if (
            classes.members_anywhere(func.attr) != [function]
            or values.as_class(owner.kept)
            or not self._is_user_defined(owner.cls)
        ):
            return False
        declared = self.trace.declared(func.value, call)
        if declared:
            return declared.target in classes.definitions(owner.cls)
        return not any(func.attr in values.namespace(each) for each in stdlib.TYPED)

    def _is_user_defined(self, cls: type) -> bool:
        classes = self.trace.classes
        implements = any(map(classes.is_protocol, classes.definitions(cls)))
        return self._is_plain(cls) and classes.is_user_defined(cls) and not implements

    def _instantiation(self, node: ast.Call, callee: SeenValue) -> Operation | None:
        """An instantiation that shows a class to have no abstract member.

        CPython refuses an abstract class only if it derives from `ABC`, so no other class counts.
        """
        cls = values.as_class(callee.kept)
        named = self.trace.forms.definition(node.func, self.source.scope[node])
        if not cls or not isinstance(named, ast.ClassDef) or not self._is_user_defined(cls):
            return None
        definitions = self.trace.classes.definitions(cls)
        bound = {name for each in definitions for name in self.source.body_scope[each].bindings}
        # An empty slot hides an abstract member from CPython without implementing it.
        if not values.has_member(cls, "_abc_impl") or bound & {"__new__", "__slots__"}:
            return None
        return {"kind": "instantiate", "class": named.name}

    def _subclass(self, cls: type, form: TypeForm) -> Operation | None:
        definitions = self.trace.classes.definitions(cls)
        for member in form.members():
            base = member.target
            if not isinstance(base, ast.ClassDef) or member.args or base not in definitions[1:]:
                continue
            if self._is_plain(cls) and self._named(base.name) == 1:
                return {"kind": "subclass", "class": values.class_name(cls), "base": base.name}
        return None


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call():
            return [node.func]
        case ast.Attribute() | ast.Subscript():
            return [node.value]
    return [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
