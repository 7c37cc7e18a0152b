"""Notices when a run starts to depend on memory addresses, so that it may not repeat."""

import ast

from .. import values
from ..static import stdlib
from ..static.source import Source

_MAX_ELEMENTS = 256
_IGNORE_ORDER = stdlib.FIXED_RESULT | {
    "builtins.frozenset", "builtins.reveal_type", "builtins.set", "builtins.sorted",
    "builtins.type", "typing.assert_never", "typing.assert_type", "typing.cast",
    "typing.reveal_type",
}  # fmt: skip
_READS_BITS = (ast.Mod, ast.BitAnd, ast.FloorDiv, ast.RShift)
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def exposes_set_order(source: Source, node: ast.expr, value: object) -> bool:
    """Whether the program goes through a set whose elements are hashed by their addresses."""
    if not _is_iterated(source, node):
        return False
    held, _ = values.elements(value, _MAX_ELEMENTS) or ([], True)
    return len(held) > 1 and any(map(_is_hashed_by_address, held))


def exposes_address(source: Source, call: ast.Call) -> bool:
    """Whether the program computes with an address, as in `id(box) % 2` or `id(a) < id(b)`."""
    parent = source.parent[call]
    if isinstance(parent, ast.Compare):
        computes = any(isinstance(each, _ORDERINGS) for each in parent.ops)
    else:
        computes = isinstance(parent, ast.BinOp) and isinstance(parent.op, _READS_BITS)
    return computes and source.imported_name(call.func) in ("builtins.id", "builtins.hash")


def _is_iterated(source: Source, node: ast.expr) -> bool:
    match source.parent[node]:
        case ast.For(iter=iterated):
            return node is iterated
        case ast.comprehension(iter=iterated) as clause:
            return node is iterated and not isinstance(source.parent[clause], ast.SetComp)
        case ast.Starred() | ast.YieldFrom() | ast.Attribute(attr="pop" | "__iter__"):
            return True
        case ast.Assign(targets=targets):
            return any(isinstance(each, ast.Tuple | ast.List) for each in targets)
        case ast.Call(func=func):
            if name := source.imported_name(func):
                return name not in _IGNORE_ORDER
            return isinstance(func, ast.Attribute) and func.attr in ("extend", "extendleft")
    return False


def _is_hashed_by_address(value: object, depth: int = 2) -> bool:
    if values.scalar(value) is not values.MISSING or values.member_name(value):
        return False
    if values.class_member(type(value), "__hash__") is object.__hash__:
        return True
    return depth > 0 and any(_is_hashed_by_address(e, depth - 1) for e in values.contents(value, 1))
