//! Classes that a call makes, with no `class` statement.

use super::hierarchy::{Class, ClassKind, Field};
use crate::infer::annotations::Namespace;
use crate::infer::functions::Arguments;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Slot, Ty};

impl<'a> Machine<'a> {
    /// `type(name, bases, members)`.
    pub fn made_class(&mut self, name: Ty<'a>, bases: Ty<'a>, members: Ty<'a>) -> Option<Ty<'a>> {
        let (bases, members) = (self.exact_items(bases)?, self.keyword_pairs(members));
        let names = Namespace::Stub(self.known.builtins);
        let class = self.add_class(Class {
            is_dynamic: members.is_none(),
            ..Class::new(name.text()?, names, self.frame.file())
        });
        self.inherit(class, &bases, None);
        let members = members.into_iter().flatten();
        self.classes.all[class].members = members.map(|(name, ty)| (name, Slot::of(ty))).collect();
        Some(self.values.one(Atom::Class(class)))
    }

    pub fn named_tuple(
        &mut self,
        arguments: &Arguments<'a>,
        fields: Option<Vec<&'a str>>,
    ) -> Ty<'a> {
        let name = arguments.positional.first().and_then(|name| name.text());
        let (file, names) = (self.frame.file(), Namespace::Stub(self.known.builtins));
        let class = self.add_class(Class::new(name.unwrap_or("namedtuple"), names, file));
        let base = self
            .typeshed_value("typing", "NamedTuple")
            .unwrap_or(Ty::UNKNOWN);
        self.inherit(class, &[base], None);
        let origins = self.values.list(&[self.span(self.frame.at)]);
        let entry = &mut self.classes.all[class];
        entry.kind = ClassKind::NamedTuple;
        // Defaults come from a keyword here or from a later `__new__.__defaults__ = ...`. Neither
        // is followed.
        entry.is_dynamic = fields.is_none()
            || !arguments.keywords.is_empty()
            || self.files.is_external_attribute("__defaults__");
        entry.fields = fields
            .into_iter()
            .flatten()
            .map(|name| Field {
                name,
                annotation: None,
                origins,
            })
            .collect();
        self.values.one(Atom::Class(class))
    }
}
