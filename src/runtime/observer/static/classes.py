"""What the program's class definitions declare, and which real classes they made."""

import ast
import collections
import functools
from dataclasses import dataclass

from .. import values
from ..support import is_support
from .annotations import TypeForm, TypeForms
from .source import Function, Source


@dataclass(frozen=True)
class Key:
    form: TypeForm
    required: bool
    node: ast.AnnAssign


class Classes:
    def __init__(self, source: Source, forms: TypeForms) -> None:
        self.source = source
        self.forms = forms
        self.all = [each for named in source.classes.values() for each in named]
        self.name_counts = collections.Counter(each.name for each in self.all)
        self._unique = {named[0] for named in source.classes.values() if len(named) == 1}
        self._ancestries: dict[ast.ClassDef, list[ast.ClassDef]] = {}
        self._stores_on_self: dict[str, dict[ast.AST | None, list[ast.AST]]] = {}
        self._protocol_members: dict[str, list[ast.AST]] = {}

    @functools.cached_property
    def subclassed(self) -> set[ast.ClassDef]:
        """The definitions that some other one names as a base."""
        targets = (self.forms.of(base).target for each in self.all for base in each.bases)
        return {each for each in targets if isinstance(each, ast.ClassDef)}

    def definition(self, cls: type) -> ast.ClassDef | None:
        if values.module_name(cls) != "__main__":
            return None
        found = self.source.classes.get(values.qualified_name(cls), [])
        return found[0] if len(found) == 1 else None

    def definitions(self, cls: type) -> list[ast.ClassDef]:
        return [found for base in values.mro(cls) if (found := self.definition(base))]

    def is_opaque(self, cls: type) -> bool:
        """Whether checkers may not see all of a class's ancestry, or treat it as `Any`."""
        for base in values.mro(cls):
            module = values.module_name(base)
            if module == "unittest.mock" or is_support(module):
                return True
            if values.class_name(base) in _WILDCARDS:
                return True
            definition = self.definition(base)
            if module == "__main__" and not definition:
                return True
            if definition and not all(map(self._is_plain_base, definition.bases)):
                return True
        return False

    def _is_plain_base(self, base: ast.expr) -> bool:
        if name := self.source.imported_name(_head(base)):
            return not is_support(name)
        return self.forms.of(base).kind != "any"

    def ancestry(self, definition: ast.ClassDef) -> list[ast.ClassDef]:
        """A definition and those of its bases, as written."""
        if definition not in self._ancestries:
            found, known = [definition], {definition}
            for each in found:
                for base in each.bases:
                    target = self.forms.of(base).target
                    if isinstance(target, ast.ClassDef) and target not in known:
                        found.append(target)
                        known.add(target)
            self._ancestries[definition] = found
        return self._ancestries[definition]

    def _names_base(self, definition: ast.ClassDef, name: str) -> bool:
        return any(self.source.imported_name(_head(base)) == name for base in definition.bases)

    def is_protocol(self, definition: ast.ClassDef) -> bool:
        return self._names_base(definition, "typing.Protocol")

    def is_named_tuple(self, definition: ast.ClassDef) -> bool:
        return self._names_base(definition, "typing.NamedTuple")

    def is_typed_dict(self, definition: ast.ClassDef) -> bool:
        return any(self._names_base(each, "typing.TypedDict") for each in self.ancestry(definition))

    def is_traceable(self, definition: ast.ClassDef) -> bool:
        """Whether `definition()` recognises every class that this statement creates.

        It goes by name, so a second class of that name or an unknown decorator defeats it.
        """
        unique = definition in self._unique
        decorated = set(self.source.decorators(definition)) - PLAIN_CLASS_DECORATORS
        return unique and not decorated and all(map(self._is_plain_base, definition.bases))

    def is_user_defined(self, cls: type) -> bool:
        """Whether a class gets its constructor and methods from the program alone."""
        if values.inherits(cls, tuple) and not any(map(self.is_named_tuple, self.definitions(cls))):
            return False
        return all(
            self.definition(base)
            or f"{values.module_name(base)}.{values.class_name(base)}" in _EMPTY_BASES
            for base in values.mro(cls)
        )

    def is_descriptor(self, form: TypeForm) -> bool:
        targets = (each.target for each in form.members())
        ancestry = (b for t in targets if isinstance(t, ast.ClassDef) for b in self.ancestry(t))
        return any(self.members(each, name) for each in ancestry for name in ("__get__", "__set__"))

    def is_only_declared(self, member: ast.AST) -> bool:
        statement = self.source.parent[member]
        return isinstance(statement, ast.AnnAssign) and statement.value is None

    def members(self, definition: ast.ClassDef, name: str) -> list[ast.AST]:
        """The bindings of a name in the class body, then those on `self` in its methods."""
        if name not in self._stores_on_self:
            by_class = self._stores_on_self[name] = {}
            for store in self.source.attribute_stores.get(name, []):
                method = self.source.scope[store].owner.node
                receiver = self.source.receiver(method) if isinstance(method, Function) else None
                if receiver and getattr(store.value, "id", None) == receiver.arg:
                    by_class.setdefault(self.source.enclosing_class(method), []).append(store)
        in_body = self.source.body_scope[definition].bindings.get(name, [])
        return in_body + self._stores_on_self[name].get(definition, [])

    def inherited_members(self, cls: type, name: str) -> list[ast.AST]:
        return [member for each in self.definitions(cls) for member in self.members(each, name)]

    def members_anywhere(self, name: str) -> list[ast.AST]:
        """The members of this name in all of the program's classes."""
        return [found for each in self._holders.get(name, ()) for found in self.members(each, name)]

    @functools.cached_property
    def _holders(self) -> dict[str, dict[ast.ClassDef, None]]:
        """For each name, the classes that may have a member of that name."""
        found: dict[str, dict[ast.ClassDef, None]] = {}
        for each in self.all:
            for name in self.source.body_scope[each].bindings:
                found.setdefault(name, {})[each] = None
        for name, stores in self.source.attribute_stores.items():
            for store in stores:
                method = self.source.scope[store].owner.node
                if isinstance(method, Function) and (owner := self.source.enclosing_class(method)):
                    found.setdefault(name, {})[owner] = None
        return found

    def protocol_members(self, name: str) -> list[ast.AST]:
        """The members of this name in all of the program's protocols."""
        if name not in self._protocol_members:
            found = [
                member
                for each in filter(self.is_protocol, self._holders.get(name, ()))
                for member in self.members(each, name)
            ]
            self._protocol_members[name] = found
        return list(self._protocol_members[name])

    def is_structural(self, form: TypeForm) -> bool:
        """Whether a type is a protocol, the program's or one such as `Sized`."""
        return bool(self.required_members(form))

    def required_members(self, form: TypeForm) -> set[str]:
        """The names that a protocol asks for. For any other type, none."""
        if isinstance(form.target, ast.ClassDef) and self.is_protocol(form.target):
            scopes = (self.source.body_scope[each] for each in self.ancestry(form.target))
            return {name for scope in scopes for name in scope.bindings}
        cls = values.as_class(form.target) if form.kind == "class" else None
        if cls is None or cls is object or "__subclasshook__" not in values.namespace(cls):
            return set()
        return set(values.namespace(cls).get("__abstractmethods__", ()))

    def overridden(self, member: ast.AST, name: str) -> list[ast.AST]:
        """The members of base classes that a member of a class body replaces."""
        owner = self.source.enclosing_class(member)
        private = name.startswith("__") and not name.endswith("__")
        if not owner or private or name in _FREE_TO_DIFFER:
            return []
        return [found for base in self.ancestry(owner)[1:] for found in self.members(base, name)]

    def arguments(self, form: TypeForm) -> dict[object, TypeForm]:
        """A generic class's type arguments, by variable."""
        if not isinstance(form.target, ast.ClassDef) or form.contains("variadic"):
            return {}
        variables = self.forms.type_parameters(form.target)
        if len(variables) != len(form.args) or any(
            isinstance(each, ast.TypeVarTuple | ast.ParamSpec) for each in variables
        ):
            return {}
        return dict(zip(variables, form.args, strict=True))

    def keys(self, form: TypeForm) -> dict[str, Key] | None:
        """The items of a TypedDict."""
        if not isinstance(form.target, ast.ClassDef) or not self.is_typed_dict(form.target):
            return None
        found = {}
        for each in reversed(self.ancestry(form.target)):
            total = all(ast.unparse(k.value) == "True" for k in each.keywords if k.arg == "total")
            given = self.arguments(form) if each is form.target else {}
            for item in each.body:
                if isinstance(item, ast.AnnAssign) and isinstance(item.target, ast.Name):
                    marks = self._qualifiers(item.annotation)
                    required = "NotRequired" not in marks and (total or "Required" in marks)
                    declared = self.forms.of(item.annotation).substitute(given)
                    found[item.target.id] = Key(declared, required, item)
        return found

    def _qualifiers(self, annotation: ast.expr) -> set[str]:
        if isinstance(annotation, ast.Constant):
            return {"NotRequired"} if "NotRequired" in str(annotation.value) else set()
        names = (self.source.imported_name(p) for p in ast.walk(annotation) if hasattr(p, "ctx"))
        return {name.removeprefix("typing.") for name in names}

    def may_hold_more_keys(self, definition: ast.ClassDef) -> bool:
        """Whether a TypedDict has items that `keys` does not list."""
        return any(
            any(keyword.arg == "extra_items" for keyword in each.keywords)
            or any(isinstance(statement, ast.If) for statement in each.body)
            or not all(map(self._is_plain_base, each.bases))
            for each in self.ancestry(definition)
        )


PLAIN_CLASS_DECORATORS = {
    "dataclasses.dataclass",
    "enum.unique",
    "typing.disjoint_base",
    "typing.final",
    "typing.runtime_checkable",
}
_EMPTY_BASES = {"builtins.object", "builtins.tuple", "typing.Generic", "typing.Protocol", "abc.ABC"}
_WILDCARDS = {"Any", "NotImplementedType", "ellipsis", "SimpleNamespace"}
_FREE_TO_DIFFER = {"__init__", "__new__", "__init_subclass__", "__post_init__", "__slots__"}


def _head(base: ast.expr) -> ast.expr:
    return base.value if isinstance(base, ast.Subscript) else base
