"""A program's syntax tree, indexed by parent, scope and position."""

import ast
import bisect
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..support import is_support

Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Span = tuple[int, int, int, int]


@dataclass(frozen=True)
class CheckerHints:
    """What the text tells checkers besides its types, as `runtime/request.rs` found it."""

    directive_lines: frozenset[int]
    """The lines under an ignore comment, a type comment or a checker's configuration."""
    settings: frozenset[tuple[int, int]]
    """The line and column at which each `TYPE_CHECKING`, `sys.platform` or the like ends."""

    @staticmethod
    def of(request: dict[str, Any]) -> "CheckerHints":
        settings = frozenset((number, column) for number, column in request["settings"])
        return CheckerHints(frozenset(request["directive_lines"]), settings)


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    holds_type_parameters: bool = False
    bindings: dict[str, list[ast.AST]] = field(default_factory=dict)
    redirected: dict[str, "Scope"] = field(default_factory=dict)
    guards: list[ast.expr] = field(default_factory=list)
    returns: list[ast.Return] = field(default_factory=list)

    @functools.cached_property
    def guards_by_name(self) -> dict[str, list[ast.expr]]:
        """The conditions that mention each name. Read it only once the scope is complete."""
        found: dict[str, list[ast.expr]] = {}
        for guard in self.guards:
            for name in {part.id for part in ast.walk(guard) if isinstance(part, ast.Name)}:
                found.setdefault(name, []).append(guard)
        return found

    @property
    def owner(self) -> "Scope":
        """The nearest function, class or module."""
        inline = self.holds_type_parameters or isinstance(self.node, ast.expr)
        return self.parent.owner if inline and self.parent else self


class Source:
    def __init__(self, text: str, hints: CheckerHints) -> None:
        self.text = text
        self.hints = hints
        self.tree = ast.parse(text)
        self.module = Scope(self.tree, None)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope: dict[ast.AST, Scope] = {}
        self.body_scope: dict[ast.AST, Scope] = {self.tree: self.module}
        self.classes: dict[str, list[ast.ClassDef]] = {}
        self.attribute_stores: dict[str, list[ast.Attribute]] = {}
        self.probed_attributes: set[str] = set()
        self.registers_classes = False
        self.block: dict[ast.stmt, tuple[ast.AST, str]] = {}
        """For each statement, the node and the field that list it, such as an `If` and `orelse`."""
        # Each lookup is cached, so that watching costs time in proportion to the program's length.
        self._imported: dict[ast.AST, str] = {}
        self._imports: dict[tuple[str, Scope | None], str] = {}
        self._annotated: dict[tuple[str, Scope], list[ast.AST]] = {}
        self._is_static: dict[ast.AST, bool] = {}
        self._texts: dict[ast.AST, str] = {}
        self._headers: dict[ast.AST, range] = {}
        self._spans: dict[Span, ast.AST] = {}
        for statement in self.tree.body:
            self.block[statement] = (self.tree, "body")
            self._index(statement, self.tree, self.module)
        self._by_start = sorted(self._spans, key=_outer_first)

    def _index(self, node: ast.AST, parent: ast.AST, scope: Scope) -> None:
        self.parent[node] = parent
        self.scope[node] = scope
        if hasattr(node, "lineno") and not isinstance(node, ast.keyword):
            self._spans[span(node)] = node
        self._note(node, parent, scope)
        outer = inner = header = scope
        if getattr(node, "type_params", None):
            inner = header = Scope(node, scope, holds_type_parameters=True)
        if isinstance(node, Function | ast.ClassDef | ast.Lambda | Comprehension):
            inner = self.body_scope[node] = Scope(node, header)
        if isinstance(node, ast.ClassDef):
            self.classes.setdefault(self._qualified_name(node), []).append(node)
        for name in node._fields:
            value = getattr(node, name, None)
            within = inner if name == "body" or isinstance(node, Comprehension) else header
            for child in value if type(value) is list else (value,):
                if isinstance(child, ast.AST) and (child._fields or child._attributes):
                    if isinstance(child, ast.stmt):
                        self.block[child] = (node, name)
                    self._index(child, node, outer if name == "decorator_list" else within)

    def _note(self, node: ast.AST, parent: ast.AST, scope: Scope) -> None:
        name = None
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Constant():
                return
            case ast.Call(func=ast.Name(id="hasattr"), args=[_, ast.Constant(value=str(probed))]):
                self.probed_attributes.add(probed)
            case ast.Attribute(attr="register"):
                self.registers_classes = True
            case ast.Name(ctx=ast.Store()):
                name = node.id
                scope = scope.owner if isinstance(parent, ast.NamedExpr) else scope
            case ast.arg():
                name, scope = node.arg, self.body_scope[self.parent[parent]]
            case ast.alias():
                name = node.asname or node.name.partition(".")[0]
            case ast.MatchMapping():
                name = node.rest
            case ast.Attribute(ctx=ast.Store()):
                self.attribute_stores.setdefault(node.attr, []).append(node)
            case ast.Global():
                scope.redirected.update(dict.fromkeys(node.names, self.module))
            case ast.Nonlocal():
                for shared in node.names:
                    if scope.parent and (home := _home(shared, scope.parent, sees_class=False)):
                        scope.redirected[shared] = home
            case ast.If() | ast.While() | ast.Assert() | ast.IfExp():
                scope.owner.guards.append(node.test)
            case ast.Return():
                scope.returns.append(node)
            case ast.Match():
                scope.owner.guards.append(node.subject)
            case ast.match_case(guard=ast.expr() as guard):
                scope.owner.guards.append(guard)
            case ast.comprehension():
                scope.owner.guards.extend(node.ifs)
            case ast.BoolOp():
                scope.owner.guards.extend(node.values[:-1])
            case _:
                name = getattr(node, "name", None)
        if isinstance(name, str):
            scope.redirected.get(name, scope).bindings.setdefault(name, []).append(node)

    def _qualified_name(self, node: ast.ClassDef) -> str:
        parts = [node.name]
        for outer in self.ancestors(node):
            if isinstance(outer, Function):
                parts.append(f"{outer.name}.<locals>")
            elif isinstance(outer, ast.ClassDef):
                parts.append(outer.name)
        return ".".join(reversed(parts))

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def node_at(self, where: Span) -> ast.AST | None:
        """The smallest node that covers an instruction's position."""
        if where in self._spans:
            return self._spans[where]
        position = bisect.bisect(self._by_start, _outer_first(where), key=_outer_first)
        if not position:
            return None
        before = self._spans[self._by_start[position - 1]]
        for node in (before, *self.ancestors(before)):
            if hasattr(node, "lineno") and not isinstance(node, ast.keyword):
                at = span(node)
                if at[:2] <= where[:2] and at[2:] >= where[2:]:
                    return self._spans[at]
        return None

    def text_of(self, node: ast.AST) -> str:
        """The node's source in a standard form, for telling whether two expressions are alike."""
        if node not in self._texts:
            self._texts[node] = ast.unparse(node)
        return self._texts[node]

    def bindings(self, name: str, scope: Scope) -> list[ast.AST]:
        home = _home(name, scope, sees_class=True)
        return home.bindings[name] if home else []

    def declarations(self, name: str, scope: Scope) -> list[ast.AST]:
        """The bindings of a name that have an annotation, or that are under a static condition."""
        if (name, scope) not in self._annotated:
            self._annotated[name, scope] = [
                each
                for each in self.bindings(name, scope)
                if self.annotation(each) or self.is_under_static_condition(each)
            ]
        return self._annotated[name, scope]

    def annotation(self, binding: ast.AST) -> ast.expr | None:
        """The annotation written on a parameter or on an assignment's target."""
        if isinstance(binding, ast.arg):
            return binding.annotation
        parent = self.parent[binding]
        if isinstance(parent, ast.AnnAssign) and parent.target is binding:
            return parent.annotation
        return None

    def imported_name(self, node: ast.AST, scope: Scope | None = None) -> str:
        """The dotted name of something imported or built in, such as `typing.cast`, or ''."""
        if node not in self._imported:
            self._imported[node] = self._resolve_import(node, scope or self.scope[node])
        return self._imported[node]

    def _resolve_import(self, node: ast.AST, scope: Scope) -> str:
        if isinstance(node, ast.Attribute):
            base = self.imported_name(node.value, scope)
            return base and f"{base}.{node.attr}"
        if not isinstance(node, ast.Name):
            return ""
        key = (node.id, _home(node.id, scope, sees_class=True))
        if key not in self._imports:
            self._imports[key] = self._resolve_name(node, scope)
        return self._imports[key]

    def _resolve_name(self, node: ast.Name, scope: Scope) -> str:
        names = {self._import_of(binding) for binding in self.bindings(node.id, scope)}
        if not names:
            starred = {self._import_of(star) for star in self.module.bindings.get("*", [])}
            if support := sorted(filter(is_support, starred)):
                return support[0].replace("*", node.id)
            typing = "typing.*" in starred and node.id[0].isupper()
            return f"{'typing' if typing else 'builtins'}.{node.id}"
        return names.pop() if len(names) == 1 else ""

    def _import_of(self, binding: ast.AST) -> str:
        if not isinstance(binding, ast.alias):
            return ""
        parent = self.parent[binding]
        if isinstance(parent, ast.ImportFrom):
            name = f"{parent.module}.{binding.name}"
        else:
            name = binding.name if binding.asname else binding.name.partition(".")[0]
        return name.replace("typing_extensions", "typing")

    def decorators(self, node: Function | ast.ClassDef) -> list[str]:
        return [
            self.imported_name(each.func if isinstance(each, ast.Call) else each)
            for each in node.decorator_list
        ]

    def enclosing_class(self, node: ast.AST) -> ast.ClassDef | None:
        """The class in whose body the node stands directly."""
        owner = self.scope[node].owner.node
        return owner if isinstance(owner, ast.ClassDef) else None

    def receiver(self, function: Function) -> ast.arg | None:
        """The `self` or `cls` parameter of a method."""
        if not self.enclosing_class(function):
            return None
        if "builtins.staticmethod" in self.decorators(function):
            return None
        return next(iter(function.args.posonlyargs + function.args.args), None)

    def statement(self, node: ast.AST) -> ast.AST:
        """The statement, `case` or `except` clause that holds a node."""
        while node in self.parent and not isinstance(node, _Clause):
            node = self.parent[node]
        return node

    def header_lines(self, node: ast.AST) -> range:
        """The lines of the node's statement, without any nested block."""
        if node not in self._headers:
            self._headers[node] = self._header_of(self.statement(node))
        return self._headers[node]

    def _header_of(self, statement: ast.AST) -> range:
        if isinstance(statement, ast.match_case):
            return range(line(statement), span(statement.guard or statement.pattern)[2] + 1)
        first = min(map(line, [statement, *getattr(statement, "decorator_list", [])]))
        block = getattr(statement, "body", None) or getattr(statement, "cases", None)
        last = max(line(statement), line(block[0]) - 1) if block else span(statement)[2]
        return range(first, last + 1)

    def has_ignore_comment(self, node: ast.AST) -> bool:
        lines = self.hints.directive_lines
        return bool(lines) and not lines.isdisjoint(self.header_lines(node))

    def is_static_condition(self, test: ast.AST) -> bool:
        """Whether checkers may decide a condition from their settings, as `if TYPE_CHECKING`."""
        if self.hints.settings and test not in self._is_static:
            self._is_static[test] = any(map(self.is_setting, ast.walk(test)))
        return self._is_static.get(test, False)

    def is_setting(self, node: ast.AST) -> bool:
        """Whether checkers may take an expression's value from their settings."""
        return isinstance(node, ast.Name | ast.Attribute) and span(node)[2:] in self.hints.settings

    def is_under_static_condition(self, node: ast.AST) -> bool:
        return bool(self.hints.settings) and any(
            isinstance(outer, ast.If | ast.IfExp) and self.is_static_condition(outer.test)
            for outer in self.ancestors(node)
        )


_Clause = ast.stmt | ast.match_case | ast.ExceptHandler


def _outer_first(at: Span) -> Span:
    return at[0], at[1], -at[2], -at[3]


def _home(name: str, scope: Scope, *, sees_class: bool) -> Scope | None:
    current: Scope | None = scope.redirected.get(name, scope)
    while current:
        is_class = isinstance(current.node, ast.ClassDef) and not current.holds_type_parameters
        if name in current.bindings and (sees_class or not is_class):
            return current
        sees_class = sees_class and current.holds_type_parameters
        current = current.parent
    return None


def span(node: ast.AST) -> Span:
    at = vars(node)
    return at["lineno"], at["col_offset"], at["end_lineno"], at["end_col_offset"]


def line(node: ast.AST) -> int:
    return int(getattr(node.pattern if isinstance(node, ast.match_case) else node, "lineno", 1))


def parameters(function: Function) -> list[ast.arg]:
    given = function.args
    starred = [each for each in (given.vararg, given.kwarg) if each]
    return [*given.posonlyargs, *given.args, *given.kwonlyargs, *starred]


def arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def spread_arguments(call: ast.Call) -> list[ast.expr]:
    starred = [each.value for each in call.args if isinstance(each, ast.Starred)]
    return starred + [each.value for each in call.keywords if each.arg is None]


def is_annotated(function: Function) -> bool:
    return bool(function.returns) or any(each.annotation for each in parameters(function))


def is_stub(function: Function) -> bool:
    return all(
        isinstance(statement, ast.Pass)
        or (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for statement in function.body
    )
