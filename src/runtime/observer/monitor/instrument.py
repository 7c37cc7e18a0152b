"""Compiles a program so that each expression's value passes through a hook, lines unchanged."""

import __future__

import ast
from types import CodeType
from typing import Any

from ..static.source import Source

FILENAME = "<program>"
GENERATED = "<generated call>"
HOOK = "__pytifex_saw__"

_STATEMENTS_PER_PART = 300
"""To report a line event, CPython searches the whole code object, so long modules are split."""
# These are not wrapped in a condition: `if HOOK(a and b)` would call `a.__bool__` twice.
_TRANSPARENT = (
    ast.BoolOp, ast.IfExp, ast.Compare, ast.Starred, ast.Slice, ast.FormattedValue,
)  # fmt: skip
_UNEVALUATED = {"annotation", "returns", "type_params", "pattern", "format_spec", "ctx", "op"}


def compile_watched(source: Source) -> tuple[list[CodeType], list[ast.expr]]:
    """Compiles the program with each expression `e` replaced by `HOOK(number, e)`.

    Returns the module's code, in parts to be run in order, and the expression for each number.
    The tree is left as it was.
    """
    rewriter = _Rewriter(source)
    try:
        rewriter.descend(source.tree)
        return _compile_in_parts(source.tree.body), rewriter.nodes
    finally:
        for node, name, original in rewriter.replaced:
            setattr(node, name, original)


def _compile_in_parts(body: list[ast.stmt]) -> list[CodeType]:
    parts: list[CodeType] = []
    for start in range(0, max(len(body), 1), _STATEMENTS_PER_PART):
        statements, flags = body[start : start + _STATEMENTS_PER_PART], 0
        if parts:
            flags = parts[0].co_flags & __future__.annotations.compiler_flag
            # Otherwise a string at the start of this part would become the module's docstring.
            statements.insert(0, ast.copy_location(ast.Pass(), statements[0]))
        module = ast.Module(statements, [])
        parts.append(compile(module, FILENAME, "exec", flags, dont_inherit=True))
    return parts


class _Rewriter:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: list[ast.expr] = []
        self.replaced: list[tuple[ast.AST, str, object]] = []

    def descend(self, node: ast.AST) -> None:
        if isinstance(node, ast.TypeAlias) or _is_constant(node):
            return
        for name in node._fields:
            original = getattr(node, name, None)
            if name in _UNEVALUATED:
                continue
            changed: object
            if isinstance(original, ast.AST):
                changed = self._rewrite(original, node)
            elif type(original) is list and original:
                changed = self._rewrite_all(original, node, is_body=name == "body")
            else:
                continue
            self.replaced.append((node, name, original))
            setattr(node, name, changed)

    def _rewrite_all(self, children: list[Any], parent: ast.AST, *, is_body: bool) -> list[Any]:
        rewritten: list[Any] = []
        if is_body and isinstance(parent, ast.For | ast.AsyncFor):
            rewritten += self._read_back([parent.target])
        if is_body and isinstance(parent, ast.With | ast.AsyncWith):
            rewritten += self._read_back([i.optional_vars for i in parent.items if i.optional_vars])
        for child in children:
            after = self._read_back(_targets(child))
            rewritten.append(self._rewrite(child, parent) if isinstance(child, ast.AST) else child)
            rewritten += after
        return rewritten

    def _rewrite(self, node: ast.AST, parent: ast.AST) -> ast.AST:
        watched = is_watched(node, parent)
        self.descend(node)
        return self._hook(node, node) if watched and isinstance(node, ast.expr) else node

    def _read_back(self, targets: list[ast.expr]) -> list[ast.stmt]:
        """Statements that show the hook what was just stored under declared names, or by `+=`."""
        found: list[ast.stmt] = []
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List):
                found += self._read_back(target.elts)
            elif isinstance(target, ast.Starred):
                found += self._read_back([target.value])
            elif isinstance(target, ast.Name):
                bindings = self.source.declarations(target.id, self.source.scope[target])
                in_place = isinstance(self.source.parent[target], ast.AugAssign)
                if in_place or any(map(self.source.annotation, bindings)):
                    name = ast.Name(target.id, ast.Load(), **_position(target))
                    found.append(ast.Expr(self._hook(target, name), **_position(target)))
        return found

    def _hook(self, node: ast.expr, value: ast.expr) -> ast.expr:
        at = _position(node)
        self.nodes.append(node)
        number = ast.Constant(len(self.nodes) - 1, **at)
        return ast.Call(ast.Name(HOOK, ast.Load(), **at), [number, value], [], **at)


def is_watched(node: ast.AST, parent: ast.AST) -> bool:
    if not isinstance(node, ast.expr) or isinstance(node, ast.Starred):
        return False
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        return True
    if isinstance(node, _TRANSPARENT):
        return isinstance(parent, ast.Call | ast.keyword | ast.Assign | ast.AnnAssign)
    match node:
        case ast.UnaryOp(op=ast.Not()):
            return isinstance(parent, ast.Call | ast.keyword | ast.Assign | ast.AnnAssign)
        case ast.Constant():
            return not isinstance(parent, ast.Expr | ast.JoinedStr) and (
                type(parent).__name__ != "TemplateStr"
            )
    stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return not stored and type(node).__name__ != "Interpolation"


def _is_constant(node: ast.AST) -> bool:
    """Whether the compiler folds the expression into one shared object."""
    match node:
        case ast.UnaryOp():
            return _is_constant(node.operand)
        case ast.Tuple(ctx=ast.Load()):
            return all(map(_is_constant, node.elts))
    return isinstance(node, ast.Constant)


def _targets(statement: object) -> list[ast.expr]:
    if isinstance(statement, ast.Assign):
        return statement.targets
    if isinstance(statement, ast.AugAssign | ast.AnnAssign) and statement.value:
        return [statement.target]
    return []


def _position(node: ast.expr) -> dict[str, Any]:
    return {name: getattr(node, name) for name in node._attributes}
