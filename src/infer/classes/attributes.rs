//! Reading and writing attributes: fields, methods, descriptors and `super`.

use ruff_python_ast as ast;

use super::hierarchy::{ClassKind, Member};
use crate::infer::annotations::Form;
use crate::infer::functions::Arguments;
use crate::infer::log::{ProblemKind, Role};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, ClassId, Slot, Ty};

/// A base class with more subclasses than this is taken to have any attribute.
const MAX_SUBCLASSES: usize = 200;

impl<'a> Machine<'a> {
    pub fn read_attribute(&mut self, node: &'a ast::ExprAttribute, receiver: Ty<'a>) -> Ty<'a> {
        let name = node.attr.as_str();
        let narrowed = self.frame.narrowed.get(self.source(node));
        self.frame.at = node.attr.range;
        let mut found = Slot::UNBOUND;
        let ty = self.for_each_member(receiver, |machine, atom| {
            let slot = machine
                .attribute(atom, name)
                .or(narrowed.map(Slot::of))
                .ok_or_else(|| {
                    let message = format!(
                        "`{}` has no attribute `{name}`",
                        machine.show(machine.values.one(atom))
                    );
                    let is_guess = machine.may_have_unseen(atom, name);
                    ProblemKind::UndefinedAttribute
                        .because(message)
                        .guess_if(is_guess)
                })?;
            found = found.join(slot.with(Ty::NEVER), machine.values);
            Ok(slot.ty)
        });
        let ty = narrowed.unwrap_or(ty).or(Ty::OPEN);
        self.note_tested_attribute(node, ty);
        self.note(&node.attr, Role::Reference, found.with(ty));
        ty
    }

    /// Looks up `receiver.name`. `None` means that the attribute certainly does not exist.
    pub fn attribute(&mut self, receiver: Atom<'a>, name: &'a str) -> Option<Slot<'a>> {
        let unknown = Some(Slot::of(Ty::UNKNOWN));
        match receiver {
            Atom::Unknown | Atom::Open => Some(Slot::of(self.values.one(receiver))),
            Atom::Module(file) => (self.module_attribute(file, name))
                .or(unknown.filter(|_| self.files.is_external_attribute(name))),
            Atom::Class(class) | Atom::Form(&Form::Class(class, _)) => {
                self.class_attribute(class, name)
            }
            Atom::Super(after, receiver) => self.super_attribute(after, receiver, name),
            Atom::Property(..) if matches!(name, "setter" | "getter" | "deleter") => {
                self.instance_attribute(receiver, self.known.property, name)
            }
            Atom::EnumMember(class, member) if matches!(name, "value" | "_value_") => {
                let mut constants = self.classes[class].constants.iter();
                self.budget.spend_on_items(constants.len());
                constants
                    .find(|pair| pair.0 == member)
                    .map(|pair| Slot::of(pair.1))
                    .or(unknown)
            }
            Atom::Function(closure) if self.closures[closure].attributes.contains_key(name) => {
                let slot = self.closures[closure].attributes[name];
                Some(slot.with(self.values.open(slot.ty)))
            }
            // An unknown class has its own `__new__`, not that of `type`.
            Atom::Instance(class, _)
                if class == self.known.r#type && matches!(name, "__new__" | "__init__") =>
            {
                unknown
            }
            _ => match self.class_of(receiver) {
                // Decorators often set attributes on functions, so any attribute may exist.
                Some(class) if class == self.known.function || class == self.known.property => {
                    (self
                        .instance_attribute(receiver, class, name)
                        .filter(|_| name.starts_with("__") && name != "__call__"))
                    .or(unknown)
                }
                Some(class) => (self.instance_attribute(receiver, class, name))
                    .or_else(|| self.missing_attribute(receiver, class, name)),
                None => unknown,
            },
        }
    }

    /// Whether it may have the attribute, found without running any code.
    pub fn has_attribute(&mut self, receiver: Atom<'a>, name: &'a str) -> bool {
        let Some(class) = self.class_of(receiver) else {
            return true;
        };
        let order = self.classes[class].mro;
        match receiver {
            Atom::Module(file) => self.module_attribute(file, name).is_some(),
            Atom::Class(own) if self.declares(own, name) || self.is_dynamic(own) => true,
            _ => {
                self.declares(class, name)
                    || self.is_dynamic(class)
                    || self.subclass_has(receiver, name)
                    || (name.starts_with("__dataclass")
                        && order
                            .iter()
                            .any(|&base| self.classes[base].kind == ClassKind::Dataclass))
                    || (!self.classes[class].is_stub && self.files.is_external_attribute(name))
                    || self.find_member(order, "__getattr__").is_some()
            }
        }
    }

    pub(super) fn declares(&mut self, class: ClassId, name: &'a str) -> bool {
        self.classes[class].mro.iter().any(|&base| {
            let entry = &self.classes[base];
            self.budget.spend(1 + entry.fields.len() / 16);
            entry.assigned.contains_key(name)
                || entry.shared.contains_key(name)
                || entry.fields.iter().any(|field| field.name == name)
                || self.own_member(base, name).is_some()
        })
    }

    /// Whether a subclass defines the attribute, for a value that may be an instance of any
    /// subclass.
    pub fn subclass_has(&mut self, receiver: Atom<'a>, name: &'a str) -> bool {
        let Atom::Instance(class, _) = receiver else {
            return false;
        };
        let subclasses = &self.classes[class].subclasses;
        self.purpose != Purpose::Flow
            && (subclasses.len() > MAX_SUBCLASSES
                || (subclasses.clone().into_iter())
                    .any(|sub| self.is_dynamic(sub) || self.declares(sub, name)))
    }

    fn is_overridden(&self, receiver: Atom<'a>, name: &str) -> bool {
        let Atom::Instance(class, _) = receiver else {
            return false;
        };
        let subclasses = &self.classes[class].subclasses;
        subclasses.len() > MAX_SUBCLASSES
            || subclasses
                .iter()
                .any(|&sub| self.classes[sub].members.contains_key(name))
    }

    fn instance_attribute(
        &mut self,
        receiver: Atom<'a>,
        class: ClassId,
        name: &'a str,
    ) -> Option<Slot<'a>> {
        if name == "__class__" {
            return Some(Slot::of(
                self.values.open(self.values.one(Atom::Class(class))),
            ));
        }
        let member = self.find_member(self.classes[class].mro, name);
        let is_property = matches!(member, Some((_, Member::Value(slot))) if matches!(slot.ty.single(), Some(Atom::Property(..))));
        let field = if is_property || self.classes[class].is_stub {
            None
        } else {
            self.field(receiver, class, name)
        };
        if let Some((slot, true)) = field {
            return Some(slot);
        }
        let inherited = member.map(|(owner, member)| {
            let slot = self.bind_member(owner, member, Some(receiver), class);
            let is_data = !self.classes[owner].is_stub
                && !slot.ty.iter().all(|atom| matches!(atom, Atom::Bound(..)));
            let may_differ = is_data
                && !is_property
                && (self.mode().is_summary || matches!(receiver, Atom::Instance(..)));
            // A class decorator may replace an object that describes a field, as `attrs` does.
            let is_plain_data = |atom| {
                self.class_of(atom)
                    .is_some_and(|own| self.classes[own].is_stub)
            };
            let is_closed =
                slot.ty.iter().all(is_plain_data) && self.is_confirmed_field(class, name, slot.ty);
            let is_hooked = is_data
                && self
                    .source_member(self.classes[class].mro, "__getattribute__")
                    .is_some();
            if (may_differ && !is_closed) || is_hooked || self.is_overridden(receiver, name) {
                slot.with(self.values.open(slot.ty))
            } else {
                slot
            }
        });
        match (field, inherited) {
            (Some((field, _)), Some(inherited)) => Some(field.join(inherited, self.values)),
            (field, inherited) => field.map(|pair| pair.0).or(inherited),
        }
    }

    fn missing_attribute(
        &mut self,
        receiver: Atom<'a>,
        class: ClassId,
        name: &'a str,
    ) -> Option<Slot<'a>> {
        let order = self.classes[class].mro;
        if let Some((owner, member)) = self.find_member(order, "__getattr__") {
            let hook = self.bind_member(owner, member, Some(receiver), class).ty;
            let ty = self.with_depth_limit(|machine| {
                machine.call_indirectly(hook, &Arguments::of(&[machine.values.str(name)]))
            });
            return Some(Slot::of(self.values.open(ty.unwrap_or(Ty::UNKNOWN))));
        }
        let may_have = self.may_have_undeclared(receiver, class, name);
        let mut assignments = order
            .iter()
            .filter_map(|&base| self.classes[base].assigned.get(name));
        may_have.then(|| assignments.next().copied().unwrap_or(Slot::of(Ty::UNKNOWN)))
    }

    fn class_attribute(&mut self, class: ClassId, name: &'a str) -> Option<Slot<'a>> {
        let order = self.classes[class].mro;
        let meta = self.classes[class].metaclass.unwrap_or(self.known.r#type);
        if let Some((owner, member)) = self.find_member(order, name) {
            let slot = self.bind_member(owner, member, None, class);
            let is_stale = self.mode().is_summary && !self.classes[owner].is_stub;
            let is_method = slot.ty.iter().all(|atom| matches!(atom, Atom::Bound(..)));
            return Some(if is_stale && !is_method {
                slot.with(self.open_if_changeable(slot.ty))
            } else {
                slot
            });
        }
        if let Some((owner, member)) = self.find_member(self.classes[meta].mro, name) {
            return Some(self.bind_member(owner, member, Some(Atom::Class(class)), meta));
        }
        let is_protocol = order
            .iter()
            .any(|&base| self.classes[base].kind == ClassKind::Protocol);
        // Protocols are abstract classes, though their stubs name no metaclass.
        let is_of_metaclass = name == "register" && is_protocol;
        let may_have = self.is_dynamic(class)
            || name.starts_with('_')
            || is_of_metaclass
            || self.files.is_external_attribute(name)
            || self.declares(class, name)
            || self.library_may_hide(class, name)
            || self.subclass_has(Atom::Instance(class, &[]), name);
        may_have.then_some(Slot::of(Ty::UNKNOWN))
    }
}
