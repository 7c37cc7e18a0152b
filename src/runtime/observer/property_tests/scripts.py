"""Turns a program and a call into a script that stands alone, with the program's lines in place."""

import ast

from .. import values
from ..static.classes import Classes
from ..static.source import Function, Source, span
from ..trace import Fault
from .examples import protocol_members

MARK = "FAULT"

_SHOW = """
def _show[T](value: T) -> T:
    print({label!r}, repr(value))
    return value
"""
_SHOW_CAUGHT = """
def _show_caught(frame, event, detail):
    if event == "exception" and frame.f_lineno in {lines!r}:
        print({label!r}, repr(detail[1]))
    return _show_caught


__import__("sys").settrace(_show_caught)
"""
_DEFINITIONS = Function | ast.ClassDef | ast.Import | ast.ImportFrom | ast.TypeAlias


def definitions_only(source: Source) -> str:
    """The program with blank lines in place of the statements that only drive it."""
    lines = source.text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")
    definitions = [each for each in source.tree.body if isinstance(each, _DEFINITIONS)]
    needed = {n.id for each in definitions for n in ast.walk(each) if isinstance(n, ast.Name)}
    kept: set[int] = set()
    for statement in reversed(source.tree.body):
        parts = list(ast.walk(statement))
        names = [each for each in parts if isinstance(each, ast.Name)]
        binds = any(isinstance(n.ctx, ast.Store) and _is_needed(n.id, needed) for n in names)
        if binds or any(isinstance(each, _DEFINITIONS) for each in parts):
            kept.update(range(source.header_lines(statement)[0], span(statement)[2] + 1))
            needed.update(each.id for each in names)
    return "".join(f"{text if number in kept else ''}\n" for number, text in enumerate(lines, 1))


def _is_needed(name: str, needed: set[str]) -> bool:
    """Keeps every capitalised name too: it may be an alias that only quoted annotations use."""
    return name in needed or name.lstrip("_")[:1].isupper()


def stand_ins(classes: Classes) -> tuple[str, dict[ast.ClassDef, str]]:
    """For each protocol, a class that is given its attributes and its methods' results."""
    text, names = "", {}
    for protocol in classes.source.tree.body:
        if not isinstance(protocol, ast.ClassDef) or not classes.is_protocol(protocol):
            continue
        members = protocol_members(classes, protocol)
        inherits_variables = any(map(classes.forms.type_parameters, classes.ancestry(protocol)[1:]))
        if inherits_variables or _has_library_base(classes, protocol):
            continue
        if not all(_is_simple(classes, protocol, m) for m in members):
            continue
        name = names[protocol] = f"_Some{protocol.name}"
        text += f"\n\nclass {name}:\n    def __init__(self, *given):\n        self._given = given\n"
        for position, member in enumerate(members):
            if isinstance(member, ast.AnnAssign):
                text += f"        self.{ast.unparse(member.target)} = given[{position}]\n"
        for position, member in enumerate(members):
            if isinstance(member, Function):
                text += "\n" + _method(classes.source, member, position)
    return text, names


def _has_library_base(classes: Classes, protocol: ast.ClassDef) -> bool:
    written = [base for each in classes.ancestry(protocol) for base in each.bases]
    return any(values.as_class(classes.forms.of(base).target) for base in written)


def _is_simple(classes: Classes, protocol: ast.ClassDef, member: Function | ast.AnnAssign) -> bool:
    """Whether a stand-in can implement the member by holding or returning one fixed value."""
    if isinstance(member, ast.AnnAssign):
        return "ClassVar" not in ast.unparse(member.annotation)
    result = classes.forms.of(member.returns)
    fixed = dict.fromkeys(classes.forms.type_parameters(protocol), classes.forms.of(None))
    return (
        set(classes.source.decorators(member)) <= {"abc.abstractmethod", "builtins.property"}
        and not result.substitute(fixed).contains("variable", "variadic", "guard", "is", "never")
        and member.name != "__init__"
    )


def _method(source: Source, member: Function, position: int) -> str:
    decorator = "    @property\n" if "builtins.property" in source.decorators(member) else ""
    keyword = "async def" if isinstance(member, ast.AsyncFunctionDef) else "def"
    header = f"{decorator}    {keyword} {member.name}(self, *_, **__):"
    return f"{header}\n        return self._given[{position}]\n"


def demonstration(program: str, call: str, fault: Fault, source: Source, *, escapes: bool) -> str:
    """A script whose output shows the fault, even where nothing raises."""
    label = f"{MARK}: {fault.message.removesuffix('.')}. Seen in this run:"
    if escapes:
        return f"{program}\n\n{call}\n"
    if fault.is_exception:
        lines = source.header_lines(fault.place.node)
        return f"{program}\n{_SHOW_CAUGHT.format(label=label, lines=lines)}{call}\n"
    shown = next((seed.node for seed, _ in fault.seeds if _is_operand(source, seed.node)), None)
    if fault.key in ("missing-return", "override") or shown is None:
        return f"{program}\n{_SHOW.format(label=label)}\n\n_show({call})\n"
    return f"{_wrapped(program, shown)}\n{_SHOW.format(label=label)}\n\n{call}\n"


def _is_operand(source: Source, node: ast.AST) -> bool:
    in_body = any(isinstance(outer, Function) for outer in source.ancestors(source.statement(node)))
    return in_body and isinstance(node, ast.expr) and not isinstance(node, ast.Starred)


def _wrapped(program: str, node: ast.AST) -> str:
    first, start, last, end = span(node)
    lines = [each.encode() for each in program.split("\n")]
    closing, opening = (b"))", b"_show((") if isinstance(node, ast.Tuple) else (b")", b"_show(")
    lines[last - 1] = lines[last - 1][:end] + closing + lines[last - 1][end:]
    lines[first - 1] = lines[first - 1][:start] + opening + lines[first - 1][start:]
    return b"\n".join(lines).decode()
