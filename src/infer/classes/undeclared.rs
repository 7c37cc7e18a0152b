//! Attributes that a value may have though its class does not declare them.
//!
//! With a good reason to expect one, nothing is reported. With a weak one, the missing attribute is
//! a possible error.

use super::hierarchy::{Class, ClassKind};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, ClassId};
use crate::syntax::has_decorator;

impl<'a> Machine<'a> {
    /// Whether there is a good reason to expect the attribute.
    pub(super) fn may_have_undeclared(
        &mut self,
        receiver: Atom<'a>,
        class: ClassId,
        name: &'a str,
    ) -> bool {
        let (order, is_stub) = (self.classes[class].mro, self.classes[class].is_stub);
        let is_builtin =
            is_stub && (self.classes[class].file == self.known.builtins || receiver == Atom::None);
        let hook = self.find_member(order, "__getattribute__");
        let is_mangled = name.starts_with("__")
            || (name
                .strip_prefix('_')
                .and_then(|rest| rest.split_once("__")))
            .is_some_and(|(owner, _)| owner.starts_with(char::is_uppercase));
        if !is_builtin
            && (hook.is_some_and(|(owner, _)| self.classes[owner].file != self.known.builtins)
                || is_mangled
                || self.library_may_hide(class, name)
                || (is_stub && self.files.is_external_attribute(name)))
        {
            return true;
        }
        if self.is_foreign_to_program(class, name) {
            return false;
        }
        self.has_attribute(receiver, name)
            || (matches!(receiver, Atom::Instance(..))
                && self.purpose != Purpose::Flow
                && self.is_meant_as_base(class)
                && self.may_be_defined_below(class, name))
    }

    /// Whether there is a weak reason to expect it. If the program has the name elsewhere, the
    /// receiver may be a mixin, or be filled in by other code, as by `argparse`.
    pub(super) fn may_have_unseen(&self, receiver: Atom<'a>, name: &str) -> bool {
        match receiver {
            Atom::Super(..) => true,
            // A package's own stubs are not tested against its code, as typeshed's are.
            Atom::Module(file) => self.files[file].table.is_some() && !self.files[file].is_typeshed,
            Atom::Instance(class, _) | Atom::Class(class) | Atom::Object(class, _) => {
                let is_exact = self.classes[class].is_stub
                    || matches!(receiver, Atom::Object(_, object) if self.is_fully_known(object));
                let mut subclasses = self.classes[class].subclasses.iter();
                self.is_dynamic(class)
                    || (self.library_bases(class)).any(|base| !self.files[base.file].is_typeshed)
                    || subclasses.any(|&subclass| self.is_dynamic(subclass))
                    || (!is_exact && self.files.is_mentioned(name))
            }
            _ => false,
        }
    }

    /// Whether all the code that makes the class is in view, and nothing in the program defines the
    /// name or spells it in a string or keyword. Then even `setattr` is unlikely to supply it.
    pub(super) fn is_foreign_to_program(&mut self, class: ClassId, name: &'a str) -> bool {
        let entry = &self.classes[class];
        self.purpose != Purpose::Flow
            && !entry.is_stub
            && !name.starts_with("__")
            && !self.files.is_mentioned(name)
            && !entry
                .mro
                .iter()
                .any(|&base| self.classes[base].has_unknown_part)
            && !self.declares(class, name)
    }

    /// Whether a base in the library may have an attribute that its stub leaves out, as stubs do
    /// with private and undocumented ones.
    pub(super) fn library_may_hide(&self, class: ClassId, name: &str) -> bool {
        self.library_bases(class).any(|base| {
            // The stub of `typing` holds the classes of `collections.abc`, and a type checker knows
            // no more than the stubs.
            let file = &self.files[base.file];
            let has_source =
                file.is_typeshed && file.name != "typing" && self.purpose != Purpose::Flow;
            match has_source
                .then(|| self.library.real_module(&file.name))
                .flatten()
            {
                Some(real) => real.attributes.contains(name),
                None => name.starts_with('_'),
            }
        })
    }

    fn library_bases(&self, class: ClassId) -> impl Iterator<Item = &Class<'a>> {
        let bases = self.classes[class]
            .mro
            .iter()
            .map(|&base| &self.classes[base]);
        bases.filter(|base| base.is_stub && base.file != self.known.builtins && base.name != "ABC")
    }

    /// Whether the value may be of a subclass that supports more than its class does.
    pub fn may_be_of_subclass(&mut self, value: Atom<'a>) -> bool {
        matches!(value, Atom::Instance(class, _) if class == self.known.object || self.is_meant_as_base(class))
    }

    /// For a class that is meant as a base: whether anything suggests that a subclass has `name`.
    fn may_be_defined_below(&self, class: ClassId, name: &str) -> bool {
        let entry = &self.classes[class];
        let stub = self.files[entry.file].module.map_or("", |it| it.text());
        self.files.is_member_name(name)
            || (entry.is_stub
                && (entry.file == self.known.builtins
                    || entry.kind == ClassKind::Protocol
                    || entry.metaclass.is_some()
                    || !self.budget.spend_on_items(stub.len() / 16)
                    || stub.contains(name)))
    }

    /// Whether values of this type are usually instances of a subclass with more attributes, as for
    /// exceptions, syntax nodes, abstract classes and mixins.
    fn is_meant_as_base(&mut self, class: ClassId) -> bool {
        let entry = &self.classes[class];
        let is_named = |name| {
            entry
                .mro
                .iter()
                .any(|&base| self.classes[base].name == name)
        };
        if (entry.node).is_some_and(|node| has_decorator(&node.decorator_list, &["final"])) {
            return false;
        }
        if entry.is_stub {
            return is_named("BaseException")
                || entry.file != self.known.builtins
                || class == self.known.r#type;
        }
        is_named("type")
            || (entry.kind == ClassKind::Plain
                && self.source_member(entry.mro, "__init__").is_none())
    }
}
