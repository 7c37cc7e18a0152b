//! Iteration: the items of a value, and unpacking them.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use crate::infer::classes::ClassKind;
use crate::infer::heap::Items;
use crate::infer::log::{Failure, ProblemKind};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Ty};

/// The most iterations of a loop that are interpreted one by one.
pub const MAX_UNROLLED: usize = 8;

impl<'a> Machine<'a> {
    pub fn items_of(&mut self, node: &'a Expr) -> Items<'a> {
        let iterable = self.evaluate(node);
        self.frame.at = node.range();
        self.iterate(iterable)
    }

    pub fn iterate(&mut self, iterable: Ty<'a>) -> Items<'a> {
        if let Some(items) = self.exact_items(iterable) {
            return Items::Exactly(items);
        }
        let mut exact = None;
        let element = self.for_each_member(iterable, |machine, atom| {
            let items = machine.iterate_atom(atom)?;
            let element = machine.element(&items);
            exact = Some(items)
                .filter(|items| iterable.single().is_some() && matches!(items, Items::Exactly(_)));
            Ok(element)
        });
        exact.unwrap_or(Items::Some(element))
    }

    fn iterate_atom(&mut self, iterable: Atom<'a>) -> Result<Items<'a>, Failure> {
        match iterable {
            Atom::Str(_) => return Ok(Items::Some(Ty::STR)),
            Atom::Tuple(items) => return Ok(Items::Exactly(items.to_vec())),
            Atom::Object(class, object) if self.classes[class].is_stub => {
                let (keys, elements) = self.contents(object);
                return Ok(Items::Some(
                    if self.is_subclass(class, self.known.mapping) {
                        keys
                    } else {
                        elements
                    },
                ));
            }
            Atom::Class(class) if self.classes[class].kind == ClassKind::Enum => {
                return Ok(Items::Some(self.instance(class, &[])));
            }
            Atom::Object(class, _) | Atom::Instance(class, _) => {
                if let Some(items) = self.positional_items(iterable, class) {
                    return Ok(Items::Exactly(items));
                }
            }
            _ => {}
        }
        let Some(iterator) = self.call_special(iterable, "__iter__", &[]) else {
            let indexed = self.conditionally(true, |machine| {
                machine.call_special(iterable, "__getitem__", &[Ty::INT])
            });
            return indexed
                .map(Items::Some)
                .ok_or_else(|| self.unsupported(iterable, "is not iterable"));
        };
        if let Some(items) = self.exact_items(iterator) {
            return Ok(Items::Exactly(items));
        }
        Ok(self.exhaust(iterator))
    }

    /// Calls `__next__` while each outcome is certain, which gives the exact items. Otherwise gives
    /// the union of what it may return.
    fn exhaust(&mut self, iterator: Ty<'a>) -> Items<'a> {
        let mut items = Vec::new();
        if let Some(own @ Atom::Object(class, _)) = iterator.single()
            && !self.classes[class].is_stub
        {
            let epochs = self.epochs.last();
            while items.len() <= MAX_UNROLLED && epochs == self.epochs.last() && self.can_unroll() {
                let item = self
                    .call_special(own, "__next__", &[])
                    .unwrap_or(Ty::UNKNOWN);
                if item.is_never() && epochs == self.epochs.last() {
                    return Items::Exactly(items);
                }
                items.push(item);
            }
        }
        for atom in iterator.iter() {
            for _ in 0..=u8::from(matches!(atom, Atom::Object(..))) {
                items.push(
                    self.conditionally(true, |machine| machine.next_of(atom))
                        .unwrap_or(Ty::UNKNOWN),
                );
            }
        }
        Items::Some(self.values.widen(self.values.join_all(items)))
    }

    fn next_of(&mut self, iterator: Atom<'a>) -> Option<Ty<'a>> {
        match iterator {
            Atom::Object(class, object)
                if self.classes[class].is_stub && !self.is_container(class) =>
            {
                Some(self.contents(object).1)
            }
            _ => self.call_special(iterator, "__next__", &[]),
        }
    }

    pub fn can_unroll(&self) -> bool {
        self.budget.has_fuel() && !self.mode().is_summary && !self.mode().is_unreachable
    }

    pub fn async_items(&mut self, node: &'a Expr) -> Items<'a> {
        let iterable = self.evaluate(node);
        self.frame.at = node.range();
        Items::Some(self.for_each_member(iterable, |machine, atom| {
            let iterator = machine.call_special(atom, "__aiter__", &[]);
            let iterator = iterator
                .ok_or_else(|| machine.unsupported(atom, "does not support `async for`"))?;
            let steps: Vec<_> = iterator
                .iter()
                .map(|atom| {
                    machine
                        .call_special(atom, "__anext__", &[])
                        .unwrap_or(Ty::UNKNOWN)
                })
                .collect();
            Ok(machine.await_result(machine.values.join_all(steps)))
        }))
    }

    /// A value for each of `count` targets. The one at `star`, if any, takes a list.
    pub fn unpack(&mut self, value: Ty<'a>, count: usize, star: Option<usize>) -> Vec<Ty<'a>> {
        let mut parts = vec![Ty::NEVER; count];
        // In a union of tuples of different lengths, the program usually picks one by a tag that is
        // not tracked, so a wrong length is not reported.
        //     if event[0] == "move": _, x, y = event
        let is_tagged = value
            .iter()
            .filter(|atom| matches!(atom, Atom::Tuple(_)))
            .count()
            > 1;
        let rest = self.for_each_member(value, |machine, atom| {
            let items = match machine.exact_items(machine.values.one(atom)) {
                Some(items) => Items::Exactly(items),
                None => machine.iterate_atom(atom)?,
            };
            let found = machine.spread(items, count, star);
            if found.is_err() && is_tagged {
                return Ok(Ty::NEVER);
            }
            let found = found.map_err(|length| {
                let message = format!("{length} values cannot be unpacked into {count} targets");
                ProblemKind::UnsupportedOperation.because(message)
            })?;
            for (part, found) in parts.iter_mut().zip(found) {
                *part = machine.values.join(*part, found);
            }
            Ok(Ty::NEVER)
        });
        let is_uncertain = value.is_incomplete();
        let finish = |part: Ty<'a>| {
            if is_uncertain {
                self.values.join(part, rest)
            } else {
                part.or(Ty::UNKNOWN)
            }
        };
        parts.into_iter().map(finish).collect()
    }

    /// Distributes items over `count` targets. The error is the number of items, if that does not
    /// match.
    pub fn spread(
        &mut self,
        items: Items<'a>,
        count: usize,
        star: Option<usize>,
    ) -> Result<Vec<Ty<'a>>, usize> {
        match (items, star) {
            (Items::Exactly(items), None) if items.len() == count => Ok(items),
            (Items::Exactly(mut items), Some(star)) if items.len() + 1 >= count => {
                let middle = items.drain(star..star + items.len() + 1 - count).collect();
                items.insert(
                    star,
                    self.collection(self.known.list, Items::Exactly(middle)),
                );
                Ok(items)
            }
            (Items::Exactly(items), _) => Err(items.len()),
            (Items::Some(element), _) => {
                let is_mixed = element.atoms().len() != 1;
                let mut parts = vec![
                    if is_mixed {
                        self.values.open(element)
                    } else {
                        element
                    };
                    count
                ];
                if let Some(star) = star {
                    parts[star] = self.collection(self.known.list, Items::Some(element));
                }
                Ok(parts)
            }
        }
    }

    /// The item for each iteration. If the flag is set there is one item, which stands for any
    /// number of iterations.
    pub fn iterations(&self, items: Items<'a>) -> (Vec<Ty<'a>>, bool) {
        match items {
            Items::Exactly(items) if items.len() <= 2 * MAX_UNROLLED && self.can_unroll() => {
                (items, false)
            }
            Items::Exactly(_) => {
                let element = self.values.widen(self.element(&items));
                (
                    vec![if element.single().is_some() {
                        element
                    } else {
                        self.values.open(element)
                    }],
                    true,
                )
            }
            Items::Some(element) => (vec![element.or(Ty::OPEN)], true),
        }
    }
}
