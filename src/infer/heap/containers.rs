//! The builtins that keep the order, length or keys of a container. Stubs cover all other cases.

use ruff_python_ast::Operator;

use super::objects::Items;
use crate::infer::classes::ClassKind;
use crate::infer::expressions::{MAX_UNROLLED, place};
use crate::infer::functions::Arguments;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, ObjectId, Ty};

impl<'a> Machine<'a> {
    pub fn construct_container(
        &mut self,
        class: ClassId,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Ty<'a>> {
        if name == "dict" && !arguments.has_stars() && arguments.positional.len() <= 1 {
            let object = self.allocate(class);
            self.update_with(object, &arguments.positional, arguments);
            return Some(self.object_type(object));
        }
        let items = match (name, arguments.plain()?) {
            ("list" | "set" | "tuple", []) => Items::Exactly(Vec::new()),
            ("list" | "set" | "tuple", &[source]) => self.iterate(source),
            ("range", bounds) => {
                let bounds: Vec<_> = bounds
                    .iter()
                    .map(|bound| bound.integer())
                    .collect::<Option<_>>()?;
                let numbers = match bounds[..] {
                    [end] => 0..end,
                    [start, end] => start..end,
                    _ => return None,
                };
                let numbers: Vec<_> = numbers
                    .take(MAX_UNROLLED + 1)
                    .map(|number| self.values.int(number))
                    .collect();
                Items::Exactly(Some(numbers).filter(|numbers| {
                    numbers.len() <= MAX_UNROLLED && !numbers.is_empty() && self.can_unroll()
                })?)
            }
            ("reversed", &[source]) => {
                Items::Exactly(self.exact_items(source)?.into_iter().rev().collect())
            }
            ("enumerate", &[source]) => {
                let numbered = self.exact_items(source)?.into_iter().enumerate();
                Items::Exactly(
                    numbered
                        .map(|(index, item)| self.values.tuple(&[self.values.int(index), item]))
                        .collect(),
                )
            }
            ("zip", sources) => Items::Exactly(
                self.rows(sources)?
                    .iter()
                    .map(|row| self.values.tuple(row))
                    .collect(),
            ),
            ("map", [function, sources @ ..]) if self.can_unroll() => {
                let rows = self.rows(sources)?.into_iter();
                Items::Exactly(
                    rows.map(|row| {
                        self.call_indirectly(*function, &Arguments::of(&row))
                            .or(Ty::OPEN)
                    })
                    .collect(),
                )
            }
            _ => return None,
        };
        Some(if name == "tuple" {
            self.tuple_of(items)
        } else {
            self.collection(class, items)
        })
    }

    /// What `zip` would give for sequences of known length.
    fn rows(&self, sources: &[Ty<'a>]) -> Option<Vec<Vec<Ty<'a>>>> {
        let columns: Vec<_> = sources
            .iter()
            .map(|&source| self.exact_items(source))
            .collect::<Option<_>>()?;
        let length = columns.iter().map(Vec::len).min()?;
        Some(
            (0..length)
                .map(|row| columns.iter().map(|column| column[row]).collect())
                .collect(),
        )
    }

    pub fn call_sequence_function(&mut self, name: &str, arguments: &[Ty<'a>]) -> Option<Ty<'a>> {
        match (name, arguments) {
            ("len", &[sized]) => {
                if let Some(own @ Atom::Object(class, _)) = sized.single()
                    && !self.classes[class].is_stub
                {
                    return self.call_special(own, "__len__", &[]).map(|_| Ty::INT);
                }
                let is_sized = self.has_attribute(sized.single()?, "__len__");
                Some(
                    self.values
                        .int(self.exact_items(sized).filter(|_| is_sized)?.len()),
                )
            }
            ("sum", &[source]) => {
                let items = self.exact_items(source)?.into_iter();
                Some(items.fold(self.values.int(0), |total, item| {
                    self.binary(total, Operator::Add, item, false)
                }))
            }
            ("next", &[iterator]) => {
                let only = iterator.single()?;
                match only {
                    Atom::Object(class, object)
                        if self.classes[class].is_stub && self.has_attribute(only, "__next__") =>
                    {
                        if let Some(first) = self.take_at(object, 0) {
                            return Some(first);
                        }
                        self.forget_shape(object);
                        Some(self.contents(object).1.or(Ty::OPEN))
                    }
                    Atom::Object(..) => self
                        .call_special(only, "__next__", &[])
                        .map(|item| item.or(Ty::OPEN)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    pub fn call_container_method(
        &mut self,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Ty<'a>> {
        let (receiver, rest) = arguments
            .positional
            .split_first()
            .filter(|_| !arguments.has_stars())?;
        match receiver.single()? {
            Atom::Object(class, object)
                if class == self.known.list && arguments.keywords.is_empty() =>
            {
                self.call_list_method(object, name, rest)
            }
            Atom::Object(class, object) if class == self.known.dict => match name {
                "update" if rest.len() <= 1 => {
                    self.update_with(object, rest, arguments);
                    Some(Ty::NONE)
                }
                _ => self.call_dict_method(object, name, rest),
            },
            Atom::Instance(class, _) if self.classes[class].kind == ClassKind::TypedDict => {
                matches!(name, "get" | "pop" | "setdefault" | "update").then_some(Ty::UNKNOWN)
            }
            Atom::Str(Some(text)) if name == "split" && arguments.keywords.is_empty() => {
                let parts: Vec<_> = match rest {
                    [] => text.split_whitespace().collect(),
                    [separator] => text
                        .split(separator.text().filter(|separator| !separator.is_empty())?)
                        .collect(),
                    _ => return None,
                };
                let parts = parts
                    .into_iter()
                    .map(|part| self.values.str(part))
                    .collect();
                Some(self.collection(self.known.list, Items::Exactly(parts)))
            }
            _ => None,
        }
    }

    fn update_with(&mut self, object: ObjectId, sources: &[Ty<'a>], arguments: &Arguments<'a>) {
        for &source in sources {
            self.update(object, source);
        }
        for &(name, value) in &arguments.keywords {
            self.put(object, self.values.str(name), value);
        }
    }

    fn call_list_method(
        &mut self,
        list: ObjectId,
        name: &str,
        arguments: &[Ty<'a>],
    ) -> Option<Ty<'a>> {
        let items = match (name, arguments) {
            ("append", &[item]) => Items::Exactly(vec![item]),
            ("extend", &[source]) => self.iterate(source),
            ("pop", []) => return self.take_at(list, -1),
            ("pop", [index]) => return self.take_at(list, index.integer()?),
            ("copy", []) => {
                let items = self.iterate(self.object_type(list));
                return Some(self.collection(self.known.list, items));
            }
            _ => return None,
        };
        self.extend(list, items);
        Some(Ty::NONE)
    }

    fn call_dict_method(
        &mut self,
        dict: ObjectId,
        name: &str,
        arguments: &[Ty<'a>],
    ) -> Option<Ty<'a>> {
        let itself = self.object_type(dict);
        match (name, arguments) {
            ("get" | "setdefault", &[key, ref default @ ..]) => {
                let default = default.first().copied().unwrap_or(Ty::NONE);
                let held = self.get(dict, key);
                let is_present = self
                    .exact_items(itself)
                    .is_some_and(|keys| keys.contains(&key));
                if name == "setdefault" && !is_present {
                    self.put(dict, key, self.values.join(held, default));
                }
                Some(if is_present {
                    held
                } else {
                    self.values.join(held, default)
                })
            }
            ("pop", &[key, ..]) => self.take_out(itself.single()?, key),
            ("copy", []) => {
                let copy = self.allocate(self.known.dict);
                self.update(copy, itself);
                Some(self.object_type(copy))
            }
            ("keys" | "values" | "items", []) if self.can_unroll() => {
                let entries = self.exact_entries(dict)?.iter();
                let (class, items) = match name {
                    "keys" => ("dict_keys", entries.map(|entry| entry.0).collect()),
                    "values" => ("dict_values", entries.map(|entry| entry.1).collect()),
                    _ => (
                        "dict_items",
                        entries
                            .map(|entry| self.values.tuple(&[entry.0, entry.1]))
                            .collect(),
                    ),
                };
                let class = self.typeshed_class("_collections_abc", class);
                let view = self.collection(class, Items::Exactly(items));
                Some(view)
            }
            _ => None,
        }
    }

    /// Removes the element under a constant key or index, if that can be done for certain.
    pub fn take_out(&mut self, container: Atom<'a>, key: Ty<'a>) -> Option<Ty<'a>> {
        match container {
            Atom::Object(class, list) if class == self.known.list => {
                self.take_at(list, key.integer()?)
            }
            Atom::Object(class, dict) if class == self.known.dict => {
                let index = self
                    .exact_entries(dict)?
                    .iter()
                    .position(|entry| entry.0 == key)?;
                self.take_at(dict, index.try_into().ok()?)
            }
            _ => None,
        }
    }

    fn take_at(&mut self, object: ObjectId, index: i64) -> Option<Ty<'a>> {
        let place = place(index, self.exact_entries(object)?.len())?;
        self.is_strong_update(object)
            .then(|| self.objects.all[object].entries.remove(place).1)
    }
}
