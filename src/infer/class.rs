//! Classes, from source and from stubs: their order of resolution, members and type parameters.

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashMap;

use super::form::{Form, Names};
use super::log::Span;
use super::machine::Machine;
use super::slot::Slot;
use super::table::Table;
use super::value::{Atom, ClassId, FileId, Ty};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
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
    /// By annotation; what it holds depends on the receiver's type arguments.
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
    pub names: Names,
    pub file: FileId,
    pub node: Option<&'a ast::StmtClassDef>,
    pub is_stub: bool,
    pub table: Option<Table<'a>>,
    pub kind: Kind,
    pub mro: &'a [ClassId],
    pub metaclass: Option<ClassId>,
    pub subclasses: Vec<ClassId>,
    /// An unknown base, decorator or metaclass, or `setattr`, may give it any attribute.
    pub is_open: bool,
    pub members: FxHashMap<&'a str, Slot<'a>>,
    pub fields: Vec<Field<'a>>,
    /// The attributes that its methods assign, and where.
    pub assigned: FxHashMap<&'a str, Slot<'a>>,
    /// What any of its instances has been given.
    pub shared: FxHashMap<&'a str, Slot<'a>>,
    /// The members of an enumeration, with their values.
    pub constants: Vec<(&'a str, Ty<'a>)>,
    pub generics: Option<(&'a [&'a str], &'a [Form<'a>])>,
}

impl<'a> Class<'a> {
    pub fn new(name: &'a str, names: Names, file: FileId) -> Self {
        Self {
            name,
            names,
            file,
            node: None,
            is_stub: false,
            table: None,
            kind: Kind::Plain,
            mro: &[],
            metaclass: None,
            subclasses: Vec::new(),
            is_open: false,
            members: FxHashMap::default(),
            fields: Vec::new(),
            assigned: FxHashMap::default(),
            shared: FxHashMap::default(),
            constants: Vec::new(),
            generics: None,
        }
    }
}

impl<'a> Machine<'a> {
    pub fn library_class(&mut self, module: &str, name: &'a str) -> ClassId {
        if let Some(Atom::Class(class)) = self.library_value(module, name).and_then(Ty::single) {
            return class;
        }
        let file = self.known.builtins;
        self.add_class(Class {
            is_open: true,
            ..Class::new(name, Names::Stub(file), file)
        })
    }

    pub fn add_class(&mut self, mut class: Class<'a>) -> ClassId {
        class.mro = self.values.list(&[self.classes.len()]);
        self.classes.push(class);
        self.classes.len() - 1
    }

    pub fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        self.classes[class].mro.contains(&base)
    }

    pub fn is_open(&self, class: ClassId) -> bool {
        (self.classes[class].mro.iter()).any(|&base| self.classes[base].is_open)
    }

    pub fn inherit(&mut self, class: ClassId, bases: &[Ty<'a>], metaclass: Option<Ty<'a>>) {
        let (mut parents, mut kind, mut is_open) = (Vec::new(), Kind::Plain, false);
        for base in bases {
            match base.single() {
                Some(Atom::Class(parent) | Atom::Form(&Form::Class(parent, _))) => {
                    parents.push(parent);
                }
                Some(Atom::Form(Form::Tuple(_))) => parents.push(self.known.tuple),
                Some(Atom::Form(Form::Special("Protocol"))) => kind = Kind::Protocol,
                Some(Atom::Form(Form::Special("TypedDict"))) => {
                    kind = Kind::TypedDict;
                    parents.push(self.known.dict);
                }
                Some(Atom::Form(Form::Special("Generic"))) => {}
                _ => is_open = true,
            }
        }
        let mut meta = match metaclass.map(Ty::single) {
            Some(Some(Atom::Class(meta))) => Some(meta),
            other => {
                is_open |= other.is_some();
                None
            }
        };
        for &parent in &parents {
            let base = &self.classes[parent];
            meta = meta.or(base.metaclass);
            kind = match (base.kind, base.name) {
                (_, "Enum") if base.is_stub => Kind::Enum,
                (_, "NamedTuple") if base.is_stub => Kind::NamedTuple,
                (Kind::Enum | Kind::TypedDict, _) => base.kind,
                _ => kind,
            };
        }
        let mro = self.linearise(class, &parents);
        if !self.classes[class].is_stub {
            for &ancestor in &mro[1..] {
                if !self.classes[ancestor].is_stub {
                    self.classes[ancestor].subclasses.push(class);
                }
            }
        }
        is_open |= meta.is_some_and(|meta| !self.classes[meta].is_stub);
        let entry = &mut self.classes[class];
        (entry.mro, entry.kind, entry.metaclass) = (self.values.list(&mro), kind, meta);
        entry.is_open |= is_open;
    }

    /// C3. Where Python would refuse the bases, the first candidate goes first.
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

    /// The first of `order` that has the member.
    pub fn find_member(
        &mut self,
        order: &[ClassId],
        name: &'a str,
    ) -> Option<(ClassId, Member<'a>)> {
        (order.iter()).find_map(|&owner| Some((owner, self.own_member(owner, name)?)))
    }

    /// A member as it stands in the class, unbound.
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
}
