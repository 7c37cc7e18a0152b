//! What instances hold: reading and writing their fields.

use super::hierarchy::ClassKind;
use crate::infer::annotations::Form;
use crate::infer::control::FIRST_EPOCH;
use crate::infer::functions::Arguments;
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, ClassId, Slot, Ty};

impl<'a> Machine<'a> {
    /// The instance's own field, and whether it is certainly set and so hides a class member of
    /// that name.
    pub fn field(
        &mut self,
        receiver: Atom<'a>,
        class: ClassId,
        name: &'a str,
    ) -> Option<(Slot<'a>, bool)> {
        let declared = self.declared_field(receiver, class, name);
        if let Atom::Object(_, object) = receiver
            && (declared.is_none() || self.purpose != Purpose::Flow)
        {
            match self.objects[object].fields.get(name) {
                Some(&(slot, is_set)) => {
                    return Some((
                        slot.with(self.open_unless_fully_known(object, slot.ty)),
                        is_set,
                    ));
                }
                None if self.is_fully_known(object) => return None,
                None => {}
            }
        }
        if let Some(declared) = declared {
            return Some((declared, true));
        }
        let order = self.classes[class].mro;
        let gather = |machine: &Self| {
            let slots = order
                .iter()
                .filter_map(|&base| machine.classes[base].shared.get(name).copied());
            slots.reduce(|all, slot| all.join(slot, machine.values))
        };
        let mut found = gather(self);
        if found.is_none() && !self.mode().is_unreachable {
            let assigner = order
                .iter()
                .position(|&base| self.classes[base].assigned.contains_key(name))?;
            let initialiser = self.source_member(&order[assigner..], "__init__");
            if let Some(Atom::Function(closure)) = initialiser.and_then(Ty::single) {
                self.call_with_unknown_arguments(closure);
            }
            found = gather(self).or(self.classes[order[assigner]].assigned.get(name).copied());
        }
        let slot = found?;
        let is_closed = self.is_confirmed_field(class, name, slot.ty);
        Some((
            if is_closed {
                slot
            } else {
                slot.with(self.values.open(slot.ty))
            },
            false,
        ))
    }

    pub fn field_annotation(
        &mut self,
        class: ClassId,
        name: &str,
    ) -> Option<(ClassId, Form<'a>, Slot<'a>)> {
        let (owner, field) = self.classes[class].mro.iter().find_map(|&base| {
            let mut fields = self.classes[base].fields.iter();
            self.budget.spend_on_items(fields.len());
            Some((base, *fields.find(|field| field.name == name)?))
        })?;
        let form = self.form(field.annotation?, self.classes[owner].names);
        Some((
            owner,
            form,
            Slot {
                ty: Ty::NEVER,
                origins: field.origins,
            },
        ))
    }

    pub fn declared_field(
        &mut self,
        receiver: Atom<'a>,
        class: ClassId,
        name: &'a str,
    ) -> Option<Slot<'a>> {
        let (owner, form, slot) = self.field_annotation(class, name)?;
        if matches!(form, Form::Special(_)) || self.classes[class].kind == ClassKind::Enum {
            return None;
        }
        let solution = self.solution_for(receiver, owner);
        let ty = self.instantiate(form, &solution).or(Ty::OPEN);
        let through = self.through_descriptors(ty, Some(receiver), class);
        Some(slot.with(if matches!(form, Form::Callable(..)) {
            ty
        } else {
            through
        }))
    }

    pub fn write_attribute(&mut self, receiver: Ty<'a>, name: &'a str, slot: Slot<'a>) -> bool {
        let mut is_plain = true;
        self.conditionally(receiver.known().nth(1).is_some(), |machine| {
            for atom in receiver
                .known()
                .filter(|_| !machine.mode().is_unreachable)
                .collect::<Vec<_>>()
            {
                if machine.call_setter(atom, name, slot.ty) {
                    is_plain = false;
                } else {
                    machine.store_field(atom, name, slot);
                }
            }
        });
        is_plain
    }

    fn call_setter(&mut self, receiver: Atom<'a>, name: &'a str, value: Ty<'a>) -> bool {
        let class = self
            .class_of(receiver)
            .filter(|&class| !self.classes[class].is_stub);
        let arguments = [self.values.one(receiver), value];
        match class.and_then(|class| self.class_value(class, name)?.single()) {
            Some(Atom::Property(_, setter)) => {
                !setter.is_never() && self.try_call(setter, &Arguments::of(&arguments)).is_ok()
            }
            Some(descriptor @ (Atom::Object(..) | Atom::Instance(..))) => self
                .call_special(descriptor, "__set__", &arguments)
                .is_some(),
            _ => false,
        }
    }

    pub fn store_field(&mut self, receiver: Atom<'a>, name: &'a str, slot: Slot<'a>) {
        let values = self.values;
        let table = match receiver {
            Atom::Module(file) => {
                return self.files[file]
                    .activation
                    .map_or((), |home| self.store_outside(home, name, slot));
            }
            Atom::Function(closure) => self.closures.attributes_mut(closure),
            Atom::Class(class) if !self.classes[class].is_stub => {
                if self.mode().epoch == FIRST_EPOCH {
                    self.classes.all[class].members.remove(name);
                }
                &mut self.classes.all[class].members
            }
            Atom::Object(class, _) | Atom::Instance(class, _) | Atom::EnumMember(class, _)
                if !self.classes[class].is_stub =>
            {
                if let Atom::Object(_, object) = receiver {
                    self.set_field(object, name, slot);
                }
                &mut self.classes.all[class].shared
            }
            _ => return self.escape(slot.ty),
        };
        let held = table.entry(name).or_insert(Slot::UNBOUND);
        *held = held.join_widening(slot, values);
    }
}
