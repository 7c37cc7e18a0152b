//! Reading and writing `container[key]`.

use ruff_python_ast::{self as ast, Expr};

use crate::infer::annotations::{Form, Namespace};
use crate::infer::classes::ClassKind;
use crate::infer::functions::Arguments;
use crate::infer::heap::Items;
use crate::infer::log::Failure;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};

/// A key, and its bounds if it is a slice of constants.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub ty: Ty<'a>,
    bounds: Option<[Option<i64>; 3]>,
}

impl<'a> Machine<'a> {
    pub fn key(&mut self, node: &'a Expr) -> Key<'a> {
        let Expr::Slice(slice) = node else {
            return Key {
                ty: self.evaluate(node),
                bounds: None,
            };
        };
        let mut is_constant = true;
        let bounds = [&slice.lower, &slice.upper, &slice.step].map(|bound| {
            let number = self.evaluate(bound.as_ref()?).integer();
            is_constant &= number.is_some();
            number
        });
        Key {
            ty: self.instance(self.known.slice, &[]),
            bounds: is_constant.then_some(bounds),
        }
    }

    pub fn read_item(&mut self, whole: &'a Expr, node: &'a ast::ExprSubscript) -> Ty<'a> {
        let container = self.evaluate(&node.value);
        let is_generic = match container.single() {
            Some(Atom::Class(class)) => self.classes[class].kind != ClassKind::Enum,
            other => matches!(other, Some(Atom::Form(_))),
        };
        if is_generic {
            self.index_annotation(&node.slice);
            return self.type_value(whole, Namespace::Scope(self.frame.activation()));
        }
        let key = self.key(&node.slice);
        self.frame.at = node.range;
        if let Some(narrowed) = self.frame.narrowed.get(self.source(node)) {
            return narrowed;
        }
        self.for_each_member(container, |machine, atom| machine.item(atom, key))
    }

    pub fn item(&mut self, container: Atom<'a>, key: Key<'a>) -> Result<Ty<'a>, Failure> {
        if let Some(found) = self.known_item(container, key) {
            return Ok(found.or(Ty::UNKNOWN));
        }
        let Some(method) = self.special_method(container, "__getitem__") else {
            let is_class = matches!(container, Atom::Class(_));
            return is_class
                .then_some(Ty::UNKNOWN)
                .ok_or_else(|| self.unsupported(container, "cannot be indexed"));
        };
        let element = self.try_call(method, &Arguments::of(&[key.ty]))?;
        // Lists and tuples often hold different things at different places.
        let is_mixed =
            matches!(container, Atom::Tuple(_) | Atom::Object(..)) && element.atoms().len() > 1;
        Ok(if is_mixed {
            self.values.open(element)
        } else {
            element
        })
    }

    fn known_item(&mut self, container: Atom<'a>, key: Key<'a>) -> Option<Ty<'a>> {
        let class = self.class_of(container)?;
        match container {
            Atom::Class(class) if self.classes[class].kind == ClassKind::Enum => {
                return Some(self.instance(class, &[]));
            }
            Atom::Object(_, object)
                if self.classes[class].is_stub && self.is_subclass(class, self.known.dict) =>
            {
                return Some(self.get(object, key.ty))
                    .filter(|found| !found.is_never() || class == self.known.dict);
            }
            Atom::Instance(..) if self.classes[class].kind == ClassKind::TypedDict => {
                let field = key
                    .ty
                    .text()
                    .and_then(|name| self.declared_field(container, class, name));
                return Some(field.map_or(Ty::UNKNOWN, |slot| slot.ty));
            }
            _ => {}
        }
        let items = self.positional_items(container, class)?;
        if let Some(index) = key.ty.integer() {
            return Some(place(index, items.len()).map_or(Ty::UNKNOWN, |place| items[place]));
        }
        let part = Items::Exactly(sliced(&items, key.bounds?)?);
        Some(if class == self.known.list {
            self.collection(class, part)
        } else {
            self.tuple_of(part)
        })
    }

    /// The items of a list, a tuple or a named tuple, if their number is known.
    pub fn positional_items(&mut self, container: Atom<'a>, class: ClassId) -> Option<Vec<Ty<'a>>> {
        if class == self.known.list || class == self.known.tuple {
            return self.exact_items(self.values.one(container));
        }
        let order = self.classes[class].mro;
        let is_named_tuple = |base: &ClassId| self.classes[*base].kind == ClassKind::NamedTuple;
        if !order.iter().any(is_named_tuple) {
            // A stub class with a base such as `tuple[int, str]` has a type for each position.
            let bases = self
                .is_subclass(class, self.known.tuple)
                .then(|| self.generics(class).1)?;
            let form = bases.iter().find(|base| matches!(base, Form::Tuple(_)))?;
            let solution = self.solution_for(container, class);
            let tuple = self.instantiate(*form, &solution);
            return self.exact_items(tuple);
        }
        let owner = *order.iter().find(|base| is_named_tuple(base))?;
        let names = match self.class_table(owner) {
            Some(table) => table.declared.clone(),
            None => self.field_names(class),
        };
        let items = names
            .into_iter()
            .map(|name| Some(self.attribute(container, name)?.ty.or(Ty::OPEN)));
        items
            .collect::<Option<Vec<_>>>()
            .filter(|items| !items.is_empty())
    }

    pub fn write_item(&mut self, container: Ty<'a>, key: Key<'a>, value: Ty<'a>) {
        self.for_each_member(container, |machine, atom| {
            if let Atom::Object(class, object) = atom {
                if machine.classes[class].is_stub && machine.is_subclass(class, machine.known.dict)
                {
                    machine.put(object, key.ty, value);
                    return Ok(Ty::NONE);
                }
                let length = machine.exact_entries(object).map(<[_]>::len);
                if let Some(place) = key
                    .ty
                    .integer()
                    .zip(length)
                    .and_then(|(index, length)| place(index, length))
                    && !machine.ignores_writes(object)
                {
                    machine.set_element(object, place, value);
                    return Ok(Ty::NONE);
                }
            }
            let method = machine.special_method(atom, "__setitem__");
            let method = method
                .ok_or_else(|| machine.unsupported(atom, "does not support item assignment"))?;
            machine.try_call(method, &Arguments::of(&[key.ty, value]))
        });
    }
}

/// Counts a negative index from the end.
pub fn place(index: i64, length: usize) -> Option<usize> {
    let distance = usize::try_from(index.unsigned_abs()).ok()?;
    let place = if index < 0 {
        length.checked_sub(distance)?
    } else {
        distance
    };
    (place < length).then_some(place)
}

fn sliced<T: Copy>(items: &[T], [lower, upper, step]: [Option<i64>; 3]) -> Option<Vec<T>> {
    let clamp =
        |bound: i64| place(bound, items.len()).unwrap_or(if bound < 0 { 0 } else { items.len() });
    match (lower, upper, step.unwrap_or(1)) {
        (None, None, -1) => Some(items.iter().rev().copied().collect()),
        (_, _, step @ 1..) => {
            let (start, end) = (lower.map_or(0, clamp), upper.map_or(items.len(), clamp));
            let part = items.get(start..end).unwrap_or_default();
            Some(
                part.iter()
                    .step_by(step.try_into().ok()?)
                    .copied()
                    .collect(),
            )
        }
        _ => None,
    }
}
