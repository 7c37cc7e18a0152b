"""Removes a module's annotations, and lists the faults that could be planted in it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

KINDS = ("attribute", "argument", "operand")
# The builtin through which instrumented code reaches `confirm.py`.
PROBE = "__fault__"


@dataclass(frozen=True)
class Fault:
    kind: str
    path: str
    line: int
    # Byte offsets of the expression in its line.
    start: int
    end: int
    replacement: str
    # The line of the outermost function around it, or else of its statement.
    unit: int


class AnnotationRemover(ast.NodeTransformer):
    """Leaves only the annotations of a class's fields, since dataclasses are made from those."""

    def __init__(self) -> None:
        self.fields: set[ast.stmt] = set()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.fields.update(node.body)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node in self.fields:
            return node
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return self.visit_FunctionDef(node)


def without_annotations(source: bytes) -> str:
    """The module without annotations or comments, with each expression on one line."""
    return ast.unparse(AnnotationRemover().visit(ast.parse(source))) + "\n"


def faulty(node: ast.AST) -> tuple[str, ast.expr] | None:
    """The kind of fault that fits an expression, and the expression with that fault."""
    match node:
        case ast.Attribute(value, name, ast.Load()) if not name.endswith("__"):
            middle = len(name) // 2
            return "attribute", ast.Attribute(value, name[: middle + 1] + name[middle:])
        case ast.Call(function, [*others, last], keywords) if not isinstance(last, ast.Starred):
            return "argument", ast.Call(function, others, keywords)
        case ast.BinOp(left, operator, right):
            return "operand", ast.BinOp(right, operator, left)
        case ast.Compare(left, [ast.In() | ast.NotIn() as test], [right]):
            return "operand", ast.Compare(right, [test], [left])
    return None


def expressions(node: ast.AST, unit: int = 0) -> Iterator[tuple[ast.expr, int]]:
    """Each expression outside patterns and annotations, with its `Fault.unit`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.pattern) or child is getattr(node, "annotation", None):
            continue
        if isinstance(child, ast.expr):
            yield child, unit or child.lineno
        is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
        yield from expressions(child, unit or (getattr(child, "lineno", 0) if is_function else 0))


def candidates(path: str, source: str) -> Iterator[Fault]:
    for node, unit in expressions(ast.parse(source)):
        if node.lineno == node.end_lineno and (found := faulty(node)):
            kind, wrong = found
            start, end = node.col_offset, node.end_col_offset or 0
            yield Fault(kind, path, node.lineno, start, end, f"({ast.unparse(wrong)})", unit)


def planted(source: str, faults: list[Fault]) -> str:
    """The module with these faults, no two of which may be on one line."""
    lines = source.encode().split(b"\n")
    for fault in faults:
        line = lines[fault.line - 1]
        lines[fault.line - 1] = line[: fault.start] + fault.replacement.encode() + line[fault.end :]
    return b"\n".join(lines).decode()


def instrumented(source: str, faults: dict[int, Fault]) -> str:
    """The module with a switch at each numbered fault, which takes it in a forked process."""
    numbers = {(it.line, it.start, it.end): number for number, it in faults.items()}

    class Switches(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            self.generic_visit(node)
            if not isinstance(node, ast.expr) or not faulty(node):
                return node
            number = numbers.get((node.lineno, node.col_offset, node.end_col_offset or 0))
            if number is None:
                return node
            wrong = faults[number].replacement
            switch = f"{PROBE}.survive({wrong}) if {PROBE}.fork({number}) else ..."
            choice = ast.parse(switch, mode="eval").body
            assert isinstance(choice, ast.IfExp)
            choice.orelse = node
            return choice

    return ast.unparse(Switches().visit(ast.parse(source)))
