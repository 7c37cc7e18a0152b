//! Whether a type has the members that a protocol asks for.

use crate::types::{
    ClassId, ClassKind, Decorator, Member, MemberKind, SemanticModel, Ternary, Type,
};

/// Names in a protocol's body that are not part of its interface.
const NOT_MEMBERS: [&str; 7] = [
    "__slots__",
    "__init__",
    "__new__",
    "__doc__",
    "__class_getitem__",
    "__init_subclass__",
    "__match_args__",
];

impl<'a> SemanticModel<'a> {
    pub fn protocol_members(&self, protocol: ClassId) -> Vec<&'a str> {
        let mro = self.mro(protocol);
        let parts = mro
            .ancestors()
            .filter(|each| self.kind(*each) == ClassKind::Protocol);
        parts
            .flat_map(|each| self.own_names(each))
            .filter(|name| !NOT_MEMBERS.contains(name))
            .collect()
    }

    pub(in crate::types) fn satisfies_protocol(&self, from: &Type, protocol: &Type) -> Ternary {
        let Type::Instance(class, _) = protocol else {
            return Ternary::Unknown;
        };
        let each = |name: &str| match self.member(*class, name) {
            Some(wanted) => self.satisfies_member(from, protocol, name, &wanted),
            None => Ternary::Unknown,
        };
        // Pyright asks a class object for `__class_getitem__`, though it exempts an instance.
        let is_class_object = matches!(from, Type::Class(..) | Type::Subclass(_));
        if is_class_object
            && self.library_name(*class).is_empty()
            && self.own_names(*class).contains(&"__class_getitem__")
        {
            return Ternary::Unknown;
        }
        self.assuming_assignable(from, protocol, || {
            Ternary::all(self.protocol_members(*class).into_iter().map(each))
        })
    }

    fn has_deleter(&self, owner: ClassId, name: &str) -> bool {
        let name = self.own_names(owner).into_iter().find(|own| *own == name);
        let function = self
            .class(owner)
            .body()
            .zip(name)
            .and_then(|(body, name)| self.function(body, name));
        function.is_some_and(|it| it.has(Decorator::Deleter))
    }

    pub(super) fn satisfies_member(
        &self,
        from: &Type,
        protocol: &Type,
        name: &str,
        wanted: &Member,
    ) -> Ternary {
        let receiver = self.widened(from);
        let seen = |ty: &Type| self.specialize_member(ty, wanted.owner, protocol, &receiver);
        let expected = match wanted.kind {
            MemberKind::Method | MemberKind::ClassMethod => {
                self.read_member(wanted, protocol, &receiver).ty
            }
            _ => seen(&wanted.ty),
        };
        let Some((class, _)) = self.nominal(from) else {
            return match from {
                _ if name == "__call__" => self.is_assignable(from, &expected),
                Type::Callable(_) if !name.starts_with("__") => Ternary::No,
                _ => Ternary::Unknown,
            };
        };
        let Some(given) = self
            .member(class, name)
            .filter(|_| !self.mro(class).is_open)
        else {
            return Ternary::from(
                !self.has_only_known_members(class) || self.inherits_builtin(class, "type"),
            )
            .and_unknown();
        };
        let actual = self.instance_attribute(from, from, name).ty;
        let mut readable = self.is_assignable(&actual, &expected);
        if !from.is_exact()
            || wanted
                .ty
                .contains(&mut |part| matches!(part, Type::SelfOf(_)))
                && given.is_method()
                && readable == Ternary::Yes
        {
            readable = readable.and_unknown();
        }
        // Defining `__eq__` alone takes away the inherited `__hash__`.
        let equality = self.member(class, "__eq__").map(|method| method.owner);
        let loses_hash = equality
            .is_some_and(|owner| owner != given.owner && self.library_name(owner).is_empty());
        // `Sequence` inherits `object.__hash__`, but a value of that type may be a list, which
        // has none. The same goes for any protocol or abstract class of the library.
        let may_lack_hash = self.library_name(given.owner) == "object"
            && (self.kind(class) == ClassKind::Protocol || !self.library_name(class).is_empty());
        if name == "__hash__" && (loses_hash || may_lack_hash) {
            return readable.and_unknown();
        }
        // Checkers differ on what a `Final` member or a deleter asks for, and on whether a
        // `ClassVar` may stand for a property.
        let is_property = matches!(wanted.kind, MemberKind::Property(_));
        if wanted.is_final
            || is_property
                && (given.kind == MemberKind::ClassVar || self.has_deleter(wanted.owner, name))
        {
            readable = readable.and_unknown();
        }
        let written = match &wanted.kind {
            MemberKind::Declared | MemberKind::ClassVar if !wanted.is_final => expected,
            MemberKind::Property(Some(taken)) => seen(taken),
            MemberKind::Method if given.kind == MemberKind::Method => return readable,
            MemberKind::Property(None) if !given.is_method() => return readable,
            _ if wanted.kind == given.kind => return readable,
            _ => return readable.and_unknown(),
        };
        let writable = match &given.kind {
            _ if given.is_final || self.is_frozen(given.owner, name) => Ternary::No,
            MemberKind::Property(None) => Ternary::No,
            MemberKind::Property(Some(taken)) => self.is_assignable(
                &written,
                &self.specialize_member(taken, given.owner, from, from),
            ),
            MemberKind::ClassVar if wanted.kind != MemberKind::ClassVar => Ternary::No,
            MemberKind::Declared | MemberKind::Inferred if wanted.kind == MemberKind::ClassVar => {
                Ternary::from(given.has_value).and_unknown()
            }
            MemberKind::Declared | MemberKind::ClassVar
                if self.is_descriptor(&given.ty) == Ternary::No =>
            {
                self.is_assignable(&written, &actual)
            }
            MemberKind::Inferred if actual == written => Ternary::Yes,
            _ => Ternary::Unknown,
        };
        readable.min(writable)
    }

    /// Whether `name` is a field of a named tuple or a frozen dataclass.
    pub fn is_frozen(&self, owner: ClassId, name: &str) -> bool {
        let mro = self.mro(owner);
        let is_immutable = mro.kind == ClassKind::NamedTuple
            || mro
                .dataclass
                .as_ref()
                .is_some_and(|options| options.has("frozen"));
        is_immutable
            && self
                .fields(owner)
                .is_some_and(|fields| fields.iter().any(|field| *field.name == *name))
    }
}
