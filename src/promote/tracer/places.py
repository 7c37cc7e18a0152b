"""Finds the places that TypeEvalPy has facts about, and puts a probe at each."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NotRequired, TypedDict

type Function = ast.FunctionDef | ast.AsyncFunctionDef


class Place(TypedDict):
    """A fact without its file and types."""

    line_number: int
    col_offset: int
    function: NotRequired[str]
    parameter: NotRequired[str]
    variable: NotRequired[str]


def dotted(node: ast.expr) -> str | None:
    """Spell `a` or `a.b.c`, and nothing else."""
    if isinstance(node, ast.Attribute) and (base := dotted(node.value)):
        return f"{base}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def leaves(target: ast.expr) -> Iterator[ast.expr]:
    """List the single targets in an unpacking such as `a, (b, *c)`."""
    if isinstance(target, ast.Tuple | ast.List):
        for element in target.elts:
            yield from leaves(element)
    elif isinstance(target, ast.Starred):
        yield from leaves(target.value)
    else:
        yield target


def load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def statements(probes: list[ast.expr]) -> list[ast.stmt]:
    return [ast.Expr(probe) for probe in probes]


class Prober(ast.NodeTransformer, ABC):
    """Rewrites a module. A subclass says what a probe is."""

    def __init__(self, source: str) -> None:
        self.lines = source.split("\n")
        self.places: list[Place] = []
        self.scopes: list[ast.ClassDef | Function | ast.Lambda] = []

    @abstractmethod
    def probe(self, place: Place, value: ast.expr) -> ast.expr:
        """Make an expression that shows `value` and has it as its own value."""

    @abstractmethod
    def probe_target(self, target: ast.expr, value: ast.expr | None) -> list[ast.expr]:
        """Make what follows an assignment to one name, attribute or item."""

    @abstractmethod
    def probe_result(self, place: Place, function: Function) -> list[ast.stmt]:
        """Probe what a function returns, and give the statements that replace it."""

    def number(self, place: Place) -> int:
        self.places.append(place)
        return len(self.places) - 1

    def position(self, node: ast.expr | ast.arg | ast.stmt | ast.pattern) -> Place:
        before = self.lines[node.lineno - 1].encode()[: node.col_offset].decode()
        return {"line_number": node.lineno, "col_offset": len(before) + 1}

    def path(self) -> str:
        if self.scopes and isinstance(self.scopes[-1], ast.Lambda):
            return "lambda"
        return ".".join(scope.name for scope in self.scopes if not isinstance(scope, ast.Lambda))

    def in_class(self) -> bool:
        return bool(self.scopes) and isinstance(self.scopes[-1], ast.ClassDef)

    def variable(self, node: ast.expr | ast.pattern, name: str) -> Place:
        place = self.position(node)
        if self.in_class():
            name = f"{self.path()}.{name}"
        elif self.scopes:
            place["function"] = self.path()
        place["variable"] = name
        return place

    @contextmanager
    def inside(self, scope: ast.ClassDef | Function | ast.Lambda) -> Iterator[None]:
        self.scopes.append(scope)
        yield
        self.scopes.pop()

    def targets(self, target: ast.expr | None, value: ast.expr | None = None) -> list[ast.expr]:
        return [
            probe
            for leaf in (leaves(target) if target else ())
            for probe in self.probe_target(leaf, value if leaf is target else None)
        ]

    def parameters(self, arguments: ast.arguments, *, bound: bool) -> list[ast.expr]:
        positional = [*arguments.posonlyargs, *arguments.args][bound:]
        probes = []
        for argument in (*positional, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg):
            if argument:
                place = self.position(argument)
                place["function"], place["parameter"] = self.path(), argument.arg
                probes.append(self.probe(place, load(argument.arg)))
        return probes

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(body, [])
        self.generic_visit(holder)
        return holder.body

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        with self.inside(node):
            node.body = self.block(node.body)
        return node

    def visit_FunctionDef(self, node: Function) -> list[ast.stmt]:
        is_static = any(dotted(it) == "staticmethod" for it in node.decorator_list)
        bound = self.in_class() and not is_static
        place = self.position(node)
        line = self.lines[node.lineno - 1]
        after_keyword = line.find("def", place["col_offset"] - 1) + len("def")
        place["col_offset"] = max(line.find(node.name, after_keyword), 0) + 1
        self.visit(node.args)
        with self.inside(node):
            place["function"] = self.path()
            first = int(ast.get_docstring(node) is not None)
            entry = statements(self.parameters(node.args, bound=bound))
            node.body = [*node.body[:first], *entry, *self.block(node.body[first:])]
        return [node] if node.name == "__init__" else self.probe_result(place, node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        """Leave annotations alone."""
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.visit(node.args)
        with self.inside(node):
            probes = self.parameters(node.args, bound=False)
            node.body = self.visit(node.body)
        if probes:
            both = ast.Tuple([*probes, node.body], ast.Load())
            node.body = ast.Subscript(both, ast.Constant(len(probes)), ast.Load())
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        node.value = self.visit(node.value)
        probes = [probe for target in node.targets for probe in self.targets(target, node.value)]
        return [node, *statements(probes)]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        node.value = self.visit(node.value)
        return [node, *statements(self.targets(node.target, node.value))]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        node.value = self.visit(node.value)
        return [node, *statements(self.targets(node.target))]

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        node.value = self.probe(self.variable(node.target, node.target.id), self.visit(node.value))
        return node

    def visit_For(self, node: ast.For | ast.AsyncFor) -> ast.stmt:
        self.generic_visit(node)
        node.body[:0] = statements(self.targets(node.target))
        return node

    def visit_With(self, node: ast.With | ast.AsyncWith) -> ast.stmt:
        self.generic_visit(node)
        node.body[:0] = statements([p for it in node.items for p in self.targets(it.optional_vars)])
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        # In a class body, a comprehension's variable would be named as if it were a class
        # attribute.
        if not self.in_class() and (probes := self.targets(node.target)):
            node.ifs.insert(0, ast.Tuple(probes, ast.Load()))
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        self.generic_visit(node)
        patterns = list(ast.walk(node.pattern))
        # In `case [x] | {"a": x}` we cannot tell which `x` was bound, so neither gets a fact.
        names = [getattr(pattern, "name", None) for pattern in patterns]
        node.body[:0] = statements(
            [
                self.probe(self.variable(it, it.name), load(it.name))
                for it in patterns
                if isinstance(it, ast.MatchAs) and it.name and not it.pattern
                if names.count(it.name) == 1
            ]
        )
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> list[ast.stmt]:
        return self.visit_FunctionDef(node)

    def visit_AsyncFor(self, node: ast.AsyncFor) -> ast.stmt:
        return self.visit_For(node)

    def visit_AsyncWith(self, node: ast.AsyncWith) -> ast.stmt:
        return self.visit_With(node)
