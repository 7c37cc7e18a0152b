//! Members as they are seen through an instance: bound methods, descriptors and `super`.

use super::hierarchy::{ClassKind, Member};
use crate::infer::annotations::Solution;
use crate::infer::functions::Arguments;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Slot, Ty};

impl<'a> Machine<'a> {
    /// Looks up a special method such as `__add__`, which Python finds on the class and not on the
    /// instance.
    pub fn special_method(&mut self, receiver: Atom<'a>, name: &'a str) -> Option<Ty<'a>> {
        let Some(class) = self.class_of(receiver) else {
            return Some(if receiver == Atom::Open {
                Ty::OPEN
            } else {
                Ty::UNKNOWN
            });
        };
        let Some((owner, member)) = self.find_member(self.classes[class].mro, name) else {
            // A special method that is listed in `__slots__` is set for each instance.
            let is_dynamic = self.is_dynamic(class)
                || self.classes[class].assigned.contains_key(name)
                || matches!(receiver, Atom::Callable(_))
                || matches!(receiver, Atom::Class(own) if self.is_dynamic(own));
            return (is_dynamic || self.subclass_has(receiver, name)).then_some(Ty::UNKNOWN);
        };
        Some(self.bind_member(owner, member, Some(receiver), class).ty)
    }

    /// Binds a class's member to `instance`, or to the class itself if there is no instance.
    pub fn bind_member(
        &mut self,
        owner: ClassId,
        member: Member<'a>,
        instance: Option<Atom<'a>>,
        class: ClassId,
    ) -> Slot<'a> {
        match member {
            Member::Value(slot) => slot.with(self.through_descriptors(slot.ty, instance, class)),
            Member::Declared(form, origins) => {
                let solution =
                    instance.map_or_else(Solution::default, |atom| self.solution_for(atom, owner));
                let ty = self.instantiate(form, &solution).or(Ty::OPEN);
                Slot {
                    ty: self.through_descriptors(ty, instance, class),
                    origins,
                }
            }
        }
    }

    pub fn through_descriptors(
        &mut self,
        member: Ty<'a>,
        instance: Option<Atom<'a>>,
        class: ClassId,
    ) -> Ty<'a> {
        let values = self.values;
        let receiver = instance.map(|atom| values.one(atom));
        let mut result = Ty::NEVER;
        for atom in member.iter() {
            let itself = if member.single().is_some() {
                member
            } else {
                values.one(atom)
            };
            let ty = match (atom, receiver) {
                _ if self.is_implicit_class_method(atom) => {
                    values.one(Atom::Bound(itself, values.one(Atom::Class(class))))
                }
                (Atom::Stub(function), _) if self.stubs[function].owner.is_none() => itself,
                (Atom::Function(_) | Atom::Stub(_), Some(receiver)) => {
                    values.one(Atom::Bound(itself, receiver))
                }
                (Atom::StaticMethod(function), _) => function,
                (Atom::ClassMethod(function), _) => {
                    values.one(Atom::Bound(function, values.one(Atom::Class(class))))
                }
                // The depth is limited, since the getter may be an object whose `__call__` is this
                // very property.
                (Atom::Property(getter, _), Some(receiver)) => self
                    .try_nested_call(getter, &Arguments::of(&[receiver]))
                    .unwrap_or(Ty::UNKNOWN)
                    .or(Ty::OPEN),
                (Atom::Object(own, _) | Atom::Instance(own, _), _)
                    if self.class_value(own, "__get__").is_some() =>
                {
                    let arguments = [receiver.unwrap_or(Ty::NONE), values.one(Atom::Class(class))];
                    let got = self.with_depth_limit(|machine| {
                        machine.call_special(atom, "__get__", &arguments)
                    });
                    got.flatten().unwrap_or(Ty::UNKNOWN).or(Ty::OPEN)
                }
                _ => itself,
            };
            result = values.join(result, ty);
        }
        result
    }

    fn is_implicit_class_method(&self, member: Atom<'a>) -> bool {
        let name = match member {
            Atom::Function(closure) => self.closures[closure].code.def().map(|it| it.name.as_str()),
            Atom::Stub(function) => Some(self.stubs[function].name),
            _ => None,
        };
        matches!(name, Some("__init_subclass__" | "__class_getitem__"))
    }

    pub fn super_attribute(
        &mut self,
        after: ClassId,
        receiver: Ty<'a>,
        name: &'a str,
    ) -> Option<Slot<'a>> {
        let mut found = Slot::UNBOUND;
        for atom in receiver.iter() {
            let (instance, class) = match atom {
                Atom::Class(class) if self.is_subclass(class, after) => (None, class),
                _ => (Some(atom), self.class_of(atom).unwrap_or(after)),
            };
            let order = self.classes[class].mro;
            let rest = order
                .iter()
                .position(|&base| base == after)
                .map_or(&[][..], |place| &order[place + 1..]);
            // In a mixin, what `super()` finds depends on the class that uses the mixin.
            // A stub often leaves out an `__init__` that takes what its `__new__` does.
            let is_stub = |&base: &ClassId| self.classes[base].is_stub && base != self.known.object;
            let is_uncertain = rest.iter().any(is_stub)
                || self.is_dynamic(class)
                || !matches!(atom, Atom::Object(..));
            let slot = match self.find_member(rest, name) {
                _ if atom == Atom::Open => Slot::of(Ty::OPEN),
                Some((owner, _))
                    if is_uncertain && owner == self.known.object && name != "__new__" =>
                {
                    Slot::of(Ty::UNKNOWN)
                }
                Some((owner, _))
                    if name == "__init__"
                        && rest
                            .iter()
                            .take_while(|&&base| base != owner)
                            .any(|&base| self.classes[base].kind == ClassKind::Dataclass) =>
                {
                    Slot::of(Ty::UNKNOWN)
                }
                // What a stub declares as a variable is a descriptor on the class itself.
                Some((_, Member::Declared(..))) if instance.is_none() => Slot::of(Ty::UNKNOWN),
                Some((owner, member)) => self.bind_member(owner, member, instance, class),
                None if self.is_foreign_to_program(class, name) => return None,
                None => Slot::of(Ty::UNKNOWN),
            };
            found = found.join(slot, self.values);
        }
        Some(found)
    }
}
