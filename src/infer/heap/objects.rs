//! Objects with an identity: instances of the program's classes, containers and iterators.

use rustc_hash::FxHashMap;

use crate::infer::control::{Epoch, NO_EPOCH};
use crate::infer::machine::{Machine, read_by_id};
use crate::infer::values::{Atom, ClassId, ObjectId, Slot, Ty};

/// The most elements that a container tells apart.
pub const MAX_ENTRIES: usize = 64;

pub struct Object<'a> {
    pub class: ClassId,
    pub epoch: Epoch,
    /// Each field, and whether it is set on every path.
    pub fields: FxHashMap<&'a str, (Slot<'a>, bool)>,
    /// Elements in order, or values under constant keys. In a sequence the keys are empty.
    pub entries: Vec<(Ty<'a>, Ty<'a>)>,
    /// `entries` lists every element. Otherwise `other_keys` and `other_elements` cover the rest.
    pub is_exact: bool,
    pub other_keys: Ty<'a>,
    pub other_elements: Ty<'a>,
    /// It was passed to code that is not analysed, which may have changed it.
    pub has_escaped: bool,
}

/// Every object, by `ObjectId`.
#[derive(Default)]
pub struct Heap<'a> {
    pub(super) all: Vec<Object<'a>>,
}

read_by_id!(Heap, Object);

/// What iterating over something gives.
#[derive(Clone)]
pub enum Items<'a> {
    Exactly(Vec<Ty<'a>>),
    /// Any number of these.
    Some(Ty<'a>),
}

impl<'a> Machine<'a> {
    pub fn allocate(&mut self, class: ClassId) -> ObjectId {
        self.budget.spend(2);
        let site = self.frame.at;
        if let Some(Atom::Object(_, object)) = self.frame.made_earlier(site, class) {
            self.objects.all[object].epoch = NO_EPOCH;
            return object;
        }
        self.objects.all.push(Object {
            class,
            epoch: self.mode().epoch,
            fields: FxHashMap::default(),
            entries: Vec::new(),
            is_exact: true,
            other_keys: Ty::NEVER,
            other_elements: Ty::NEVER,
            has_escaped: false,
        });
        let object = self.objects.all.len() - 1;
        self.frame
            .note_made(site, class, Atom::Object(class, object));
        object
    }

    pub fn object_type(&self, object: ObjectId) -> Ty<'a> {
        self.values
            .one(Atom::Object(self.objects[object].class, object))
    }

    /// A list, a set or an iterator.
    pub fn collection(&mut self, class: ClassId, items: Items<'a>) -> Ty<'a> {
        let object = self.allocate(class);
        self.extend(object, items);
        self.object_type(object)
    }

    pub fn element(&self, items: &Items<'a>) -> Ty<'a> {
        match items {
            Items::Exactly(items) => self.values.join_all(items.iter().copied()),
            Items::Some(element) => *element,
        }
    }

    pub fn tuple_of(&self, items: Items<'a>) -> Ty<'a> {
        match items {
            Items::Exactly(items) if items.len() <= MAX_ENTRIES => self.values.tuple(&items),
            items => self.instance(self.known.tuple, &[self.element(&items).or(Ty::OPEN)]),
        }
    }

    /// Whether a write to the object replaces the old value. A weak update inside a summary also
    /// marks the object as standing for several, because later calls reuse the summary and repeat
    /// the write unseen.
    pub fn is_strong_update(&mut self, object: ObjectId) -> bool {
        let mode = self.mode();
        let object = &mut self.objects.all[object];
        let is_own = object.epoch == mode.epoch;
        if !is_own && mode.is_summary {
            object.epoch = NO_EPOCH;
        }
        is_own
    }

    pub fn ignores_writes(&self, object: ObjectId) -> bool {
        self.mode().is_unreachable && self.objects[object].epoch != self.mode().epoch
    }

    /// Whether what is recorded about the object is everything that it can hold at this point.
    pub fn is_fully_known(&self, object: ObjectId) -> bool {
        let object = &self.objects[object];
        !object.has_escaped && (!self.mode().is_summary || object.epoch == self.mode().epoch)
    }

    pub fn open_unless_fully_known(&self, object: ObjectId, ty: Ty<'a>) -> Ty<'a> {
        if self.is_fully_known(object) {
            ty
        } else {
            self.values.open(ty)
        }
    }

    /// All its keys, and all its elements or values.
    pub fn contents(&self, object: ObjectId) -> (Ty<'a>, Ty<'a>) {
        let held = &self.objects[object];
        self.budget.spend(held.entries.len() / 4);
        let (mut keys, mut elements) = (held.other_keys, held.other_elements);
        for &(key, element) in &held.entries {
            keys = self.values.join(keys, key);
            elements = self.values.join(elements, element);
        }
        (
            self.open_unless_fully_known(object, keys),
            self.open_unless_fully_known(object, elements),
        )
    }

    pub fn exact_entries(&self, object: ObjectId) -> Option<&[(Ty<'a>, Ty<'a>)]> {
        let held = &self.objects[object];
        let is_exact =
            held.is_exact && self.classes[held.class].is_stub && self.is_fully_known(object);
        is_exact.then_some(&held.entries)
    }

    /// The items of a tuple, a container or an iterator whose length is known.
    pub fn exact_items(&self, ty: Ty<'a>) -> Option<Vec<Ty<'a>>> {
        match ty.single()? {
            Atom::Tuple(items) => Some(items.to_vec()),
            Atom::Object(class, object) if class != self.known.set => {
                let entries = self.exact_entries(object)?.iter();
                Some(entries.map(|&(key, element)| key.or(element)).collect())
            }
            _ => None,
        }
    }

    /// Forgets the length and order of a sequence, or which keys a mapping has.
    pub fn forget_shape(&mut self, object: ObjectId) {
        if self.ignores_writes(object) {
            return;
        }
        let held = &mut self.objects.all[object];
        self.epochs
            .note_weak_update(std::mem::take(&mut held.is_exact));
        if held.entries.first().is_some_and(|entry| entry.0.is_never()) {
            let elements = std::mem::take(&mut held.entries)
                .into_iter()
                .map(|entry| entry.1);
            held.other_elements = self
                .values
                .join(held.other_elements, self.values.join_all(elements));
        }
    }

    /// Adds elements at unknown places or under unknown keys.
    pub fn add_unordered(&mut self, object: ObjectId, keys: Ty<'a>, elements: Ty<'a>) {
        if self.ignores_writes(object) {
            return;
        }
        self.forget_shape(object);
        let held = &mut self.objects.all[object];
        let before = (held.other_keys, held.other_elements);
        held.other_keys = self.values.join_widening(held.other_keys, keys);
        held.other_elements = self.values.join_widening(held.other_elements, elements);
        self.epochs
            .note_weak_update(before != (held.other_keys, held.other_elements));
    }

    pub fn extend(&mut self, object: ObjectId, items: Items<'a>) {
        let is_exact = self.is_strong_update(object) && self.objects[object].is_exact;
        let entries = &mut self.objects.all[object].entries;
        match items {
            Items::Exactly(items) if is_exact && entries.len() + items.len() <= MAX_ENTRIES => {
                self.budget.spend(items.len() / 2);
                entries.extend(items.into_iter().map(|item| (Ty::NEVER, item)));
            }
            items => self.add_unordered(object, Ty::NEVER, self.element(&items)),
        }
    }

    pub fn put(&mut self, object: ObjectId, key: Ty<'a>, value: Ty<'a>) {
        self.budget.spend(1);
        if self.ignores_writes(object) {
            return;
        }
        let is_strong_update = self.is_strong_update(object);
        let held = &mut self.objects.all[object];
        let has_room = held.entries.len() < MAX_ENTRIES;
        match held.entries.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) if is_strong_update => entry.1 = value,
            Some(entry) => {
                let grown = self.values.join_widening(entry.1, value);
                self.epochs
                    .note_weak_update(std::mem::replace(&mut entry.1, grown) != grown);
            }
            None if has_room && key.constant().is_some() => {
                held.entries.push((key, value));
                held.is_exact &= is_strong_update;
                self.epochs.note_weak_update(!is_strong_update);
            }
            None => self.add_unordered(object, key, value),
        }
    }

    /// What a mapping may hold under `key`; empty if nothing.
    pub fn get(&self, object: ObjectId, key: Ty<'a>) -> Ty<'a> {
        let held = &self.objects[object];
        let is_listed = key.iter().all(Atom::is_constant);
        let matching = held
            .entries
            .iter()
            .filter(|entry| !is_listed || key.atoms().contains(&entry.0.atoms()[0]));
        let found = self.values.join_all(matching.map(|entry| entry.1));
        let found = self.values.join(found, held.other_elements);
        // The program often knows more about the key than we do, so the result is left open.
        //     options = {"name": "a", "size": 1}
        //     options[key].upper()   # fine if `key` is always "name"
        let is_guess = (!is_listed || !held.other_elements.is_never()) && found.atoms().len() > 1;
        if is_guess {
            self.values.open(found)
        } else {
            self.open_unless_fully_known(object, found)
        }
    }

    /// Copies the pairs of a mapping, or of an iterable of pairs.
    pub fn update(&mut self, object: ObjectId, source: Ty<'a>) {
        let is_mapping = |atom| {
            self.class_of(atom)
                .is_some_and(|class| self.is_subclass(class, self.known.mapping))
        };
        if let Some(Atom::Object(class, other)) = source.single()
            && class == self.known.dict
        {
            for (key, value) in self.objects[other].entries.clone() {
                self.put(object, key, self.open_unless_fully_known(other, value));
            }
            if self.exact_entries(other).is_none() {
                let held = &self.objects[other];
                self.add_unordered(
                    object,
                    held.other_keys,
                    self.open_unless_fully_known(other, held.other_elements),
                );
            }
        } else if source.is_incomplete() || source.iter().any(is_mapping) {
            for atom in source.iter() {
                let solution = self.solution_for(atom, self.known.mapping);
                let part = |place: usize| {
                    solution
                        .variables
                        .get(place)
                        .map_or(Ty::OPEN, |pair| pair.1)
                };
                self.add_unordered(object, part(0), part(1));
            }
        } else {
            let (pairs, is_exact) =
                match self.expecting_failure(true, |machine| machine.iterate(source)) {
                    Items::Exactly(pairs) => (pairs, true),
                    Items::Some(pair) => (vec![pair], false),
                };
            for pair in pairs {
                let pair = self.expecting_failure(true, |machine| machine.unpack(pair, 2, None));
                if is_exact {
                    self.put(object, pair[0], pair[1]);
                } else {
                    self.add_unordered(object, pair[0], pair[1]);
                }
            }
        }
    }

    /// Notes that code which is not followed may change these objects.
    pub fn escape(&mut self, ty: Ty<'a>) {
        for atom in ty
            .iter()
            .filter(|_| !self.mode().is_unreachable)
            .collect::<Vec<_>>()
        {
            match atom {
                Atom::Object(_, object) => self.objects.all[object].has_escaped = true,
                Atom::Bound(_, receiver) if self.budget.spend(1) => self.escape(receiver),
                _ => {}
            }
        }
    }

    /// Turns each mutable container in a stub's result into an object of its own, so that later
    /// writes to it are tracked.
    pub fn materialise(&mut self, ty: Ty<'a>) -> Ty<'a> {
        let mut result = Ty::NEVER;
        for atom in ty.iter() {
            let member = match atom {
                Atom::Instance(class, arguments) if self.is_container(class) => {
                    let is_mapping = self.is_subclass(class, self.known.mapping);
                    match (arguments, is_mapping) {
                        (&[keys, elements], true) => self.loose_container(class, keys, elements),
                        (&[elements], false) => self.loose_container(class, Ty::NEVER, elements),
                        _ => self.values.one(atom),
                    }
                }
                _ if ty.single().is_some() => return ty,
                _ => self.values.one(atom),
            };
            result = self.values.join(result, member);
        }
        result
    }

    fn loose_container(&mut self, class: ClassId, keys: Ty<'a>, elements: Ty<'a>) -> Ty<'a> {
        let object = self.allocate(class);
        self.add_unordered(object, keys, elements);
        self.object_type(object)
    }

    /// A mutable sequence, set or mapping of the library.
    pub fn is_container(&self, class: ClassId) -> bool {
        let known = &self.known;
        let bases = [
            known.mutable_sequence,
            known.mutable_set,
            known.mutable_mapping,
        ];
        self.classes[class].is_stub
            && self.classes[class]
                .mro
                .iter()
                .any(|base| bases.contains(base))
    }

    pub fn set_field(&mut self, object: ObjectId, name: &'a str, slot: Slot<'a>) {
        let is_strong_update = self.is_strong_update(object);
        let held = self.objects.all[object]
            .fields
            .entry(name)
            .or_insert((Slot::UNBOUND, false));
        if is_strong_update {
            *held = (slot, true);
        } else {
            let grown = held.0.join_widening(slot, self.values);
            self.epochs.note_weak_update(grown.ty != held.0.ty);
            held.0 = grown;
        }
    }

    /// `sequence[index] = value`, where the sequence's length is known.
    pub fn set_element(&mut self, object: ObjectId, index: usize, value: Ty<'a>) {
        let is_strong_update = self.is_strong_update(object);
        let element = &mut self.objects.all[object].entries[index].1;
        *element = if is_strong_update {
            value
        } else {
            self.values.join_widening(*element, value)
        };
    }
}
