//! What instances hold: reading and writing their fields.

use super::arguments::Arguments;
use super::class::Kind;
use super::form::Form;
use super::machine::{FIRST_EPOCH, Machine, Purpose};
use super::slot::Slot;
use super::value::{Atom, ClassId, ObjectId, Ty};

impl<'a> Machine<'a> {
    /// What the instance itself holds, and whether that hides the class's member.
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
                    return Some((slot.with(self.as_read_from(object, slot.ty)), is_set));
                }
                None if self.is_settled(object) => return None,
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
        if found.is_none() && !self.mode.is_ghost {
            let assigner = order
                .iter()
                .position(|&base| self.classes[base].assigned.contains_key(name))?;
            let initialiser = self.source_member(&order[assigner..], "__init__");
            if let Some(Atom::Function(closure)) = initialiser.and_then(Ty::single) {
                self.call_in_general(closure);
            }
            found = gather(self).or(self.classes[order[assigner]].assigned.get(name).copied());
        }
        found.map(|slot| (slot.with(self.values.open(slot.ty)), false))
    }

    pub fn field_annotation(
        &mut self,
        class: ClassId,
        name: &str,
    ) -> Option<(ClassId, Form<'a>, Slot<'a>)> {
        let (owner, field) = self.classes[class].mro.iter().find_map(|&base| {
            let mut fields = self.classes[base].fields.iter();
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
        if matches!(form, Form::Special(_)) || self.classes[class].kind == Kind::Enum {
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
        self.maybe(receiver.known().nth(1).is_some(), |machine| {
            for atom in receiver
                .known()
                .filter(|_| !machine.mode.is_ghost)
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
            Atom::Function(closure) => &mut self.closures[closure].attributes,
            Atom::Class(class) if !self.classes[class].is_stub => {
                if self.mode.epoch == FIRST_EPOCH {
                    self.classes[class].members.remove(name);
                }
                &mut self.classes[class].members
            }
            Atom::Object(class, _) | Atom::Instance(class, _) | Atom::EnumMember(class, _)
                if !self.classes[class].is_stub =>
            {
                if let Atom::Object(_, object) = receiver {
                    self.set_field(object, name, slot);
                }
                &mut self.classes[class].shared
            }
            _ => return self.escape(slot.ty),
        };
        let held = table.entry(name).or_insert(Slot::UNBOUND);
        *held = held.grow(slot, values);
    }

    pub fn set_field(&mut self, object: ObjectId, name: &'a str, slot: Slot<'a>) {
        let can_overwrite = self.can_overwrite(object);
        let held = self.objects[object]
            .fields
            .entry(name)
            .or_insert((Slot::UNBOUND, false));
        if can_overwrite {
            *held = (slot, true);
        } else {
            let grown = held.0.grow(slot, self.values);
            self.changes += u64::from(grown.ty != held.0.ty);
            held.0 = grown;
        }
    }
}
