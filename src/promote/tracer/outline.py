"""Lists a snippet's places without running it, and asks `reveal_type` about each."""

import ast
import re
from collections.abc import Callable, Iterator

from .places import Function, Place, Prober, dotted, load
from .recorder import subscript

MARK = re.compile(r"# pytifex place (\d+)$")


def displayed(value: ast.expr | None) -> Iterator[str]:
    """Spell the subscripts that reach each element of a list or dictionary display."""
    pairs: list[tuple[object, ast.expr]] = []
    if isinstance(value, ast.List) and not any(isinstance(it, ast.Starred) for it in value.elts):
        pairs = list(enumerate(value.elts))
    elif isinstance(value, ast.Dict):
        items = zip(value.keys, value.values, strict=True)
        pairs = [(key.value, it) for key, it in items if isinstance(key, ast.Constant)]
    for key, element in pairs:
        if step := subscript(key):
            yield step
            yield from (step + rest for rest in displayed(element))


def spelled(target: ast.expr) -> str | None:
    """Spell `a`, `a.b` or `a['b'][0]`."""
    if isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Constant):
        base, step = spelled(target.value), subscript(target.slice.value)
        return base and step and base + step
    return dotted(target)


class Revealing(Prober):
    """Probes for a type checker, each on a line of its own."""

    def probe(self, place: Place, value: ast.expr) -> ast.expr:
        # `ast.unparse` prints a name's text unchecked, which lets a probe carry line breaks and a
        # comment.
        return load(
            f"(\nreveal_type({ast.unparse(value)})  # pytifex place {self.number(place)}\n)"
        )

    def probe_target(self, target: ast.expr, value: ast.expr | None) -> list[ast.expr]:
        name = spelled(target)
        names = [name + step for step in ("", *displayed(value))] if name else []
        return [self.probe(self.variable(target, it), load(it)) for it in names]

    def probe_result(self, place: Place, function: Function) -> list[ast.stmt]:
        # A statement between overloads, or between a property's accessors, would part them.
        decorators = [(dotted(it) or "").rpartition(".")[2] for it in function.decorator_list]
        if {"overload", "property", "setter", "deleter"}.intersection(decorators):
            self.number(place)
            return [function]
        return [function, ast.Expr(self.probe(place, load(function.name)))]


def outline(source: str, emit: Callable[[object], None]) -> None:
    """Reply once, unless the snippet does not parse."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return
    revealing = Revealing(source)
    text = ast.unparse(ast.fix_missing_locations(revealing.visit(tree))) + "\n"
    marks = enumerate(map(MARK.search, text.split("\n")), 1)
    lines = [(line, int(mark[1])) for line, mark in marks if mark]
    emit({"places": revealing.places, "revealing": text, "lines": lines})
