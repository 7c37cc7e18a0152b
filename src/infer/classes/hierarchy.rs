//! Classes, from source and from stubs: their order of resolution, members and type parameters.

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashMap;

use crate::infer::annotations::{Form, Namespace};
use crate::infer::log::{Limit, Span};
use crate::infer::machine::{Machine, read_by_id};
use crate::infer::stubs::SymbolTable;
use crate::infer::values::{Atom, ClassId, FileId, Slot, Ty};

/// A class whose bases have more ancestors than this between them is taken to have unknown bases.
const MAX_ANCESTORS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClassKind {
    Plain,
    Protocol,
    Enum,
    Dataclass,
    NamedTuple,
    TypedDict,
}

#[derive(Clone, Copy)]
pub enum Member<'a> {
    Value(Slot<'a>),
    /// Known by its annotation, whose meaning depends on the receiver's type arguments.
    Declared(Form<'a>, &'a [Span]),
}

/// An annotated attribute, or a field of a named tuple.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub annotation: Option<&'a Expr>,
    pub origins: &'a [Span],
}

pub struct Class<'a> {
    /// Dotted, without the module.
    pub name: &'a str,
    pub names: Namespace,
    pub file: FileId,
    pub node: Option<&'a ast::StmtClassDef>,
    pub is_stub: bool,
    pub table: Option<SymbolTable<'a>>,
    pub kind: ClassKind,
    pub mro: &'a [ClassId],
    pub metaclass: Option<ClassId>,
    pub subclasses: Vec<ClassId>,
    /// An unknown base, decorator or metaclass, or `setattr`, may give it any attribute.
    pub is_dynamic: bool,
    /// It is dynamic because of code that is not in view.
    pub has_unknown_part: bool,
    pub members: FxHashMap<&'a str, Slot<'a>>,
    pub fields: Vec<Field<'a>>,
    /// The attributes that its methods assign, and where.
    pub assigned: FxHashMap<&'a str, Slot<'a>>,
    /// The types assigned to each field, joined over all instances. Summaries read fields from
    /// here.
    pub shared: FxHashMap<&'a str, Slot<'a>>,
    /// The members of an enumeration, with their values.
    pub constants: Vec<(&'a str, Ty<'a>)>,
    pub generics: Option<(&'a [&'a str], &'a [Form<'a>])>,
}

impl<'a> Class<'a> {
    pub fn new(name: &'a str, names: Namespace, file: FileId) -> Self {
        Self {
            name,
            names,
            file,
            node: None,
            is_stub: false,
            table: None,
            kind: ClassKind::Plain,
            mro: &[],
            metaclass: None,
            subclasses: Vec::new(),
            is_dynamic: false,
            has_unknown_part: false,
            members: FxHashMap::default(),
            fields: Vec::new(),
            assigned: FxHashMap::default(),
            shared: FxHashMap::default(),
            constants: Vec::new(),
            generics: None,
        }
    }
}

/// Every class, by `ClassId`.
#[derive(Default)]
pub struct Classes<'a> {
    pub(super) all: Vec<Class<'a>>,
}

read_by_id!(Classes, Class);

impl<'a> Classes<'a> {
    /// Notes that code which is not followed may give the class or its instances any attribute.
    pub fn make_dynamic(&mut self, class: ClassId) {
        self.all[class].is_dynamic = true;
    }

    /// Notes that code which is not in view may add to the class.
    pub fn note_unknown_part(&mut self, class: ClassId) {
        let entry = &mut self.all[class];
        (entry.is_dynamic, entry.has_unknown_part) = (true, true);
    }

    pub fn declare_field(&mut self, class: ClassId, field: Field<'a>) {
        self.all[class].fields.push(field);
    }
}

impl<'a> Machine<'a> {
    pub fn typeshed_class(&mut self, module: &str, name: &'a str) -> ClassId {
        if let Some(Atom::Class(class)) = self.typeshed_value(module, name).and_then(Ty::single) {
            return class;
        }
        let file = self.known.builtins;
        self.add_class(Class {
            is_dynamic: true,
            ..Class::new(name, Namespace::Stub(file), file)
        })
    }

    pub fn add_class(&mut self, mut class: Class<'a>) -> ClassId {
        class.mro = self.values.list(&[self.classes.all.len()]);
        self.classes.all.push(class);
        self.classes.all.len() - 1
    }

    pub fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        self.classes[class].mro.contains(&base)
    }

    pub fn is_dynamic(&self, class: ClassId) -> bool {
        (self.classes[class].mro.iter()).any(|&base| self.classes[base].is_dynamic)
    }

    pub fn inherit(&mut self, class: ClassId, bases: &[Ty<'a>], metaclass: Option<Ty<'a>>) {
        let (mut parents, mut kind, mut is_dynamic) = (Vec::new(), ClassKind::Plain, false);
        for base in bases {
            match base.single() {
                Some(Atom::Class(parent) | Atom::Form(&Form::Class(parent, _))) => {
                    parents.push(parent);
                }
                Some(Atom::Form(Form::Tuple(_))) => parents.push(self.known.tuple),
                Some(Atom::Form(Form::Special("Protocol"))) => kind = ClassKind::Protocol,
                Some(Atom::Form(Form::Special("TypedDict"))) => {
                    kind = ClassKind::TypedDict;
                    parents.push(self.known.dict);
                }
                Some(Atom::Form(Form::Special("Generic"))) => {}
                _ => is_dynamic = true,
            }
        }
        let mut meta = match metaclass.map(Ty::single) {
            Some(Some(Atom::Class(meta))) => Some(meta),
            other => {
                is_dynamic |= other.is_some();
                None
            }
        };
        for &parent in &parents {
            let base = &self.classes[parent];
            meta = meta.or(base.metaclass);
            kind = match (base.kind, base.name) {
                (_, "Enum") if base.is_stub => ClassKind::Enum,
                (_, "NamedTuple") if base.is_stub => ClassKind::NamedTuple,
                (ClassKind::Enum | ClassKind::TypedDict, _) => base.kind,
                _ => kind,
            };
        }
        let ancestors: usize = parents
            .iter()
            .map(|&parent| self.classes[parent].mro.len())
            .sum();
        if ancestors > MAX_ANCESTORS {
            self.note_limit(Limit::TypeSize);
            (parents, is_dynamic) = (Vec::new(), true);
        }
        self.budget.spend(ancestors);
        let mro = self.linearise(class, &parents);
        if !self.classes[class].is_stub {
            for &ancestor in &mro[1..] {
                if !self.classes[ancestor].is_stub {
                    self.classes.all[ancestor].subclasses.push(class);
                }
            }
        }
        self.classes.all[class].has_unknown_part = is_dynamic || self.classes[class].is_dynamic;
        is_dynamic |= meta.is_some_and(|meta| !self.classes[meta].is_stub);
        let entry = &mut self.classes.all[class];
        (entry.mro, entry.kind, entry.metaclass) = (self.values.list(&mro), kind, meta);
        entry.is_dynamic |= is_dynamic;
    }

    /// The method resolution order, by C3 linearisation. Where Python would reject the bases, the
    /// first candidate is taken.
    fn linearise(&self, class: ClassId, parents: &[ClassId]) -> Vec<ClassId> {
        let mut lists: Vec<&[ClassId]> = parents
            .iter()
            .map(|&parent| self.classes[parent].mro)
            .collect();
        lists.push(parents);
        let mut order = vec![class];
        loop {
            for list in &mut lists {
                while list.first().is_some_and(|head| order.contains(head)) {
                    *list = &list[1..];
                }
            }
            lists.retain(|list| !list.is_empty());
            let Some(first) = lists.first() else { break };
            let is_free = |head: &ClassId| lists.iter().all(|list| !list[1..].contains(head));
            order.push(
                lists
                    .iter()
                    .map(|list| list[0])
                    .find(is_free)
                    .unwrap_or(first[0]),
            );
        }
        if !order.contains(&self.known.object) {
            order.push(self.known.object);
        }
        order
    }

    pub fn own_member(&mut self, class: ClassId, name: &'a str) -> Option<Member<'a>> {
        if self.classes[class].is_stub {
            return self.stub_member(class, name);
        }
        self.classes[class]
            .members
            .get(name)
            .map(|&slot| Member::Value(slot))
    }

    /// The first class in `order` that has the member, and that member.
    pub fn find_member(
        &mut self,
        order: &[ClassId],
        name: &'a str,
    ) -> Option<(ClassId, Member<'a>)> {
        self.budget.spend(order.len() / 4);
        (order.iter()).find_map(|&owner| Some((owner, self.own_member(owner, name)?)))
    }

    /// A member of the class or a base, not bound to any receiver.
    pub fn class_value(&mut self, class: ClassId, name: &'a str) -> Option<Ty<'a>> {
        match self.find_member(self.classes[class].mro, name)?.1 {
            Member::Value(slot) => Some(slot.ty),
            Member::Declared(..) => None,
        }
    }

    pub fn class_of(&self, atom: Atom<'a>) -> Option<ClassId> {
        let known = &self.known;
        Some(match atom {
            Atom::Unknown | Atom::Open | Atom::Form(_) | Atom::Super(..) => return None,
            Atom::None => known.none,
            Atom::Bool(_) => known.bool,
            Atom::Int(_) => known.int,
            Atom::Str(_) => known.str,
            Atom::Tuple(_) => known.tuple,
            Atom::Instance(class, _) | Atom::Object(class, _) | Atom::EnumMember(class, _) => class,
            Atom::Class(class) => self.classes[class].metaclass.unwrap_or(known.r#type),
            Atom::Module(_) => known.module,
            Atom::Property(..) => known.property,
            Atom::Function(_)
            | Atom::Stub(_)
            | Atom::Bound(..)
            | Atom::Callable(_)
            | Atom::StaticMethod(_)
            | Atom::ClassMethod(_) => known.function,
        })
    }

    /// `type(value)`.
    pub fn classes_of(&self, value: Ty<'a>) -> Ty<'a> {
        let classes = value.iter().map(|atom| match atom {
            Atom::Open => Atom::Open,
            _ => self.class_of(atom).map_or(Atom::Unknown, Atom::Class),
        });
        self.values.union(classes.collect())
    }

    pub fn class_table(&mut self, class: ClassId) -> Option<&mut SymbolTable<'a>> {
        let class = &mut self.classes.all[class];
        let node = class.node.filter(|_| class.is_stub)?;
        Some(
            class
                .table
                .get_or_insert_with(|| SymbolTable::of(&node.body)),
        )
    }
}
