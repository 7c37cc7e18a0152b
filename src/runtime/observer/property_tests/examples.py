"""Writes well-typed values as source text.

Each choice is a number that Hypothesis draws. 0 gives the simplest value, so examples shrink.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from .. import values
from ..static.annotations import NONE, TypeForm
from ..static.classes import Classes
from ..static.source import Function

Choose = Callable[[int], int]
"""Gives a number from 0 up to, but without, its argument."""
Solution = dict[object, TypeForm]

MAX_DEPTH = 4
MAX_LENGTH = 3

_INT, _STR = TypeForm("class", int), TypeForm("class", str)
_SCALARS = {
    "NoneType": ["None"],
    "bool": ["False", "True"],
    "int": ["0", "1", "-1", "2", "True"],
    "float": ["0.0", "0", "1.5", "-1.5", "1"],
    "complex": ["0j", "0", "1.5", "1j"],
    "str": ['""', '"a"', '"ab"', '"1"'],
    "bytes": ['b""', 'b"a"'],
    "bytearray": ["bytearray()", 'bytearray(b"a")'],
    "range": ["range(0)", "range(2)"],
    "object": ["None", "0", '""', '"a"', "1", "1.5", "True", "()", "(0, 0)", "[]", "{}", "int"],
    "Hashable": ["0", '""', "None", "()"],
    "Sized": ['""', '"a"', "[]", "()"],
    "Exception": ["Exception()", "ValueError()"],
    "BaseException": ["Exception()"],
}
_COLLECTIONS = {
    "list": ["[{}]"],
    "set": ["set([{}])"],
    "frozenset": ["frozenset([{}])"],
    "Set": ["frozenset([{}])"],
    "MutableSet": ["set([{}])"],
    "MutableSequence": ["[{}]"],
    "Sequence": ["[{}]", "tuple([{}])"],
    "Collection": ["[{}]", "tuple([{}])"],
    "Container": ["[{}]"],
    "Iterable": ["[{}]", "tuple([{}])", "iter([{}])"],
    "Iterator": ["iter([{}])"],
}


class Unbuildable(Exception):
    """No value that is sure to be well typed can be written."""


@dataclass(frozen=True)
class Parameter:
    name: str
    form: TypeForm
    keyword: bool = False
    optional: bool = False
    repeated: bool = False


@dataclass(frozen=True)
class ExampleWriter:
    classes: Classes
    choose: Choose
    constants: Sequence[object] = ()
    """The literals of the code under test, which its branches are likely to turn on."""
    stand_ins: dict[ast.ClassDef, str] | None = None
    """The classes that were written to implement protocols."""
    depth: int = 0

    def pick[T](self, options: Sequence[T]) -> T:
        if not options:
            raise Unbuildable
        return options[self.choose(len(options)) if len(options) > 1 else 0]

    def value(self, form: TypeForm) -> str:
        if self.depth > MAX_DEPTH:
            raise Unbuildable
        inner = replace(self, depth=self.depth + 1)
        match form.kind:
            case "any":
                return "None"
            case "union":
                return self._one_of(form.members(), self.value)
            case "literal" if isinstance(form.target, tuple):
                return f"{self.name(form.target[0])}.{form.target[1]}"
            case "literal":
                return repr(form.target)
            case "tuple":
                return inner._tuple(form)
            case "newtype" if isinstance(form.target, ast.Name):
                return f"{self.name(form.target)}({self.value(form.args[0])})"
            case "newtype" if form.target:
                return self.value(form.args[0])
            case "callable" if not form.contains("variadic", "repeat", "guard", "is"):
                names = ", ".join(f"_{i}" for i in range(len(form.args) - 1))
                return (
                    f"lambda {names if form.target else '*_, **__'}: {inner.value(form.args[-1])}"
                )
            case "type":
                return self._one_of(form.args[0].members(), self._class_object)
            case "class" if isinstance(form.target, ast.ClassDef):
                return inner._instance(form, form.target)
            case "class":
                return inner._library_value(form)
        raise Unbuildable

    def _one_of[T](self, options: Sequence[T], write: Callable[[T], str]) -> str:
        start = self.pick(range(len(options)))
        for option in (*options[start:], *options[:start]):
            try:
                return write(option)
            except Unbuildable:
                continue
        raise Unbuildable

    def _several(self, write: Callable[[], str]) -> list[str]:
        try:
            return [write() for _ in range(self.choose(MAX_LENGTH + 1))]
        except Unbuildable:
            return []

    def name(self, binding: ast.AST) -> str:
        owner = self.classes.source.scope[binding].owner.node
        name = str(getattr(binding, "name", None) or getattr(binding, "id", ""))
        if isinstance(owner, ast.ClassDef):
            return f"{self.name(owner)}.{name}"
        if not isinstance(owner, ast.Module):
            raise Unbuildable
        return name

    def _tuple(self, form: TypeForm) -> str:
        parts: list[str] = []
        for part in form.args:
            if part.kind == "repeat":
                parts += self._several(partial(self.value, part.args[0]))
            else:
                parts.append(self.value(part))
        return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"

    def _library_value(self, form: TypeForm) -> str:
        cls = values.as_class(form.target)
        if not cls or values.module_name(cls) not in ("builtins", "collections.abc"):
            raise Unbuildable
        name = values.class_name(cls)
        if name in _SCALARS:
            own = [each for each in self.constants if type(each) is cls or cls is object]
            near = [each + 1 for each in own if type(each) is int]
            return self.pick([*_SCALARS[name], *map(repr, own + near)])
        if name in _COLLECTIONS and len(form.args) == 1:
            held = self._several(lambda: self.value(form.args[0]))
            return self.pick(_COLLECTIONS[name]).format(", ".join(held))
        if name in ("dict", "Mapping", "MutableMapping") and len(form.args) == 2:
            key, item = form.args
            return (
                f"{{{', '.join(self._several(lambda: f'{self.value(key)}: {self.value(item)}'))}}}"
            )
        if cls is tuple:
            return "()"
        raise Unbuildable

    def _class_object(self, form: TypeForm) -> str:
        if isinstance(form.target, ast.ClassDef) and form.kind == "class" and not form.args:
            return self.name(self.pick(self._concrete(form.target)))
        if values.is_one_of(form.target, (int, str, float, bytes, bool, object)):
            return str(getattr(form.target, "__name__", ""))
        raise Unbuildable

    def _concrete(self, definition: ast.ClassDef) -> list[ast.ClassDef]:
        classes = self.classes
        return [
            each
            for each in classes.all
            if definition in classes.ancestry(each)
            and not classes.is_protocol(each)
            and not classes.is_typed_dict(each)
            and classes.is_traceable(each)
            and not self._is_abstract(each)
        ]

    def _is_abstract(self, definition: ast.ClassDef) -> bool:
        methods = {
            member.name: member
            for each in reversed(self.classes.ancestry(definition))
            for member in each.body
            if isinstance(member, Function)
        }
        decorators = self.classes.source.decorators
        return any("abc.abstractmethod" in decorators(each) for each in methods.values())

    def _instance(self, form: TypeForm, definition: ast.ClassDef) -> str:
        keys = self.classes.keys(form)
        if keys is not None:
            present = [name for name, key in keys.items() if key.required or self.choose(2)]
            return f"{{{', '.join(f'{n!r}: {self.value(keys[n].form)}' for n in present)}}}"
        if self.stand_ins and definition in self.stand_ins:
            arguments = ", ".join(map(self.value, self._stand_in_members(form)))
            return f"{self.stand_ins[definition]}({arguments})"
        options = self._concrete(definition)
        if form.args:
            # A subclass may fix the type arguments otherwise.
            options = [each for each in options if each is definition]
        return self._one_of(
            options, lambda each: self.construct(each, self.classes.arguments(form))
        )

    def receiver(self, form: TypeForm, method: Function) -> str:
        """An instance to call a method on, of a class that does not override that method."""
        assert isinstance(form.target, ast.ClassDef)
        classes = self.classes
        options = [
            each
            for each in self._concrete(form.target)
            if each is form.target
            or not (form.args or any(classes.members(each, n) for n in (method.name, "__new__")))
        ]
        # `Self` in the signature was solved as the class that has the method.
        if any(each.form.contains("variable") for each in self.signature(method)):
            options = [each for each in options if each is form.target]
        return self._one_of(options, lambda each: self.construct(each, classes.arguments(form)))

    def _stand_in_members(self, form: TypeForm) -> list[TypeForm]:
        """What a protocol's stand-in is given: each attribute, and each method's result."""
        assert isinstance(form.target, ast.ClassDef)
        solution = self.classes.arguments(form)
        found = []
        for member in protocol_members(self.classes, form.target):
            annotation = member.returns if isinstance(member, Function) else member.annotation
            found.append(self.classes.forms.of(annotation).substitute(solution))
        return found

    def construct(self, definition: ast.ClassDef, solution: Solution) -> str:
        source, ancestry = self.classes.source, self.classes.ancestry(definition)
        bases = [source.imported_name(base) for each in ancestry for base in each.bases]
        if any(name.startswith("enum.") for name in bases):
            targets = [each.targets[0] for each in definition.body if isinstance(each, ast.Assign)]
            names = [t.id for t in targets if isinstance(t, ast.Name) and not t.id.startswith("_")]
            return f"{self.name(definition)}.{self.pick(names)}"
        if any(self.classes.members(each, "__new__") for each in ancestry):
            raise Unbuildable
        # The stub lets a subclass of `tuple[int, str]` be built from any number of items.
        written = (self.classes.forms.of(base) for each in ancestry for base in each.bases)
        if shape := next((base for base in written if base.kind == "tuple"), None):
            if any(self.classes.members(each, "__init__") for each in ancestry):
                raise Unbuildable
            return f"{self.name(definition)}({self._tuple(shape.substitute(solution))})"
        solution = self.solve([p.form for p in self._constructor(ancestry)], solution, ancestry[0])
        return f"{self.name(definition)}({self.arguments(self._constructor(ancestry), solution)})"

    def _constructor(self, ancestry: list[ast.ClassDef]) -> list[Parameter]:
        source = self.classes.source
        for position, each in enumerate(ancestry):
            written = self.classes.members(each, "__init__")
            if written:
                if len(written) > 1 or not isinstance(written[0], Function):
                    raise Unbuildable
                return self.signature(written[0])
            if self._has_fields(each):
                fields = {
                    item.target.id: item
                    for base in filter(self._has_fields, reversed(ancestry[position:]))
                    for item in base.body
                    if isinstance(item, ast.AnnAssign) and isinstance(item.target, ast.Name)
                }
                return [
                    Parameter(name, self.classes.forms.of(item.annotation), keyword=True)
                    for name, item in fields.items()
                    if not any(mark in ast.unparse(item) for mark in _NOT_PARAMETERS)
                ]
        if any(source.decorators(each) for each in ancestry if not self.classes.is_traceable(each)):
            raise Unbuildable
        return []

    def _has_fields(self, definition: ast.ClassDef) -> bool:
        decorators = self.classes.source.decorators(definition)
        return "dataclasses.dataclass" in decorators or self.classes.is_named_tuple(definition)

    def signature(self, function: Function) -> list[Parameter]:
        given, of = function.args, self.classes.forms.of
        receiver = self.classes.source.receiver(function)
        if receiver and receiver.annotation:
            raise Unbuildable
        positional = given.posonlyargs + given.args
        required = len(positional) - len(given.defaults)
        found = [
            Parameter(each.arg, of(each.annotation), optional=position >= required)
            for position, each in enumerate(positional)
            if each is not receiver
        ]
        if given.vararg:
            found.append(Parameter("", of(given.vararg.annotation), repeated=True))
        for each, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
            found.append(Parameter(each.arg, of(each.annotation), True, default is not None))
        if given.kwarg and of(given.kwarg.annotation).kind == "variadic":
            raise Unbuildable
        return found

    def solve(self, forms: list[TypeForm], known: Solution, owner: ast.ClassDef | None) -> Solution:
        """Picks a type for each variable of a signature that its class has not fixed."""
        solution = dict(known)
        pending = list(forms)
        while pending:
            form = pending.pop()
            pending += form.args
            if form.kind != "variable" or form.target in solution:
                continue
            if form.target == "Self" and owner and not self.classes.forms.type_parameters(owner):
                solution["Self"] = TypeForm("class", owner)
            elif form.target == "Self" or self._is_inherited(form.target, owner):
                raise Unbuildable
            elif form.args[0].target is object:
                solution[form.target] = self.pick([_INT, _STR, NONE])
            else:
                solution[form.target] = self.pick(form.args)
        return solution

    def _is_inherited(self, variable: object, owner: ast.ClassDef | None) -> bool:
        bases = self.classes.ancestry(owner)[1:] if owner else []
        return any(variable in self.classes.forms.type_parameters(each) for each in bases)

    def arguments(self, parameters: list[Parameter], solution: Solution) -> str:
        written, skipping = [], False
        for each in parameters:
            form = each.form.substitute(solution)
            if each.keyword:
                if not each.optional or self.choose(3):
                    written.append(f"{each.name}={self.value(form)}")
            elif skipping or (each.optional and not self.choose(3)):
                skipping = True
            elif not each.repeated:
                written.append(self.value(form))
            elif form.kind == "tuple" and form.target:
                written.append(f"*{self.value(form)}")
            elif form.kind == "variadic":
                raise Unbuildable
            else:
                written += self._several(partial(self.value, form))
        return ", ".join(written)


_NOT_PARAMETERS = ("ClassVar", "KW_ONLY", "init=False")


def protocol_members(classes: Classes, protocol: ast.ClassDef) -> list[Function | ast.AnnAssign]:
    members = (member for each in reversed(classes.ancestry(protocol)) for member in each.body)
    return list(
        {
            each.name if isinstance(each, Function) else ast.unparse(each.target): each
            for each in members
            if isinstance(each, Function | ast.AnnAssign)
        }.values()
    )
