//! Abstract values. A type is an interned set of atoms, so equal types are compared by number.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use crate::infer::annotations::Form;

/// The most members that a union keeps.
const MAX_MEMBERS: usize = 24;
/// The most constants of one class that a union tells apart.
const MAX_CONSTANTS: usize = 12;
/// How deep tuples and type arguments nest before the inside is unknown.
const MAX_DEPTH: u8 = 6;

pub type FileId = usize;
pub type ClassId = usize;
pub type ObjectId = usize;
pub type ClosureId = usize;
pub type StubId = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom<'a> {
    Unknown,
    /// Marks a union as open: it may have more members than the others listed. Operations treat
    /// this like `Unknown`, but it is not shown.
    Open,
    None,
    Bool(bool),
    Int(Option<i64>),
    Str(Option<&'a str>),
    /// Any instance of a class or its subclasses, with type arguments.
    Instance(ClassId, &'a [Ty<'a>]),
    Tuple(&'a [Ty<'a>]),
    EnumMember(ClassId, &'a str),
    Class(ClassId),
    Module(FileId),
    Stub(StubId),
    /// A value declared `Callable[..., R]`, with `R`.
    Callable(Ty<'a>),
    /// `list[int]`, a type variable or the like, as a value.
    Form(&'a Form<'a>),
    /// A getter and a setter.
    Property(Ty<'a>, Ty<'a>),
    StaticMethod(Ty<'a>),
    ClassMethod(Ty<'a>),
    /// The class to search after, and the receiver.
    Super(ClassId, Ty<'a>),
    Object(ClassId, ObjectId),
    Function(ClosureId),
    /// A function and its first argument.
    Bound(Ty<'a>, Ty<'a>),
}

impl<'a> Atom<'a> {
    pub fn is_incomplete(self) -> bool {
        matches!(self, Self::Unknown | Self::Open)
    }

    /// Stands for exactly one value, so that `==` can be decided.
    pub fn is_constant(self) -> bool {
        matches!(
            self,
            Self::None
                | Self::Bool(_)
                | Self::Int(Some(_))
                | Self::Str(Some(_))
                | Self::EnumMember(..)
        )
    }

    fn parts(self) -> impl Iterator<Item = Ty<'a>> {
        let (list, pair): (&[Ty], _) = match self {
            Self::Instance(_, list) | Self::Tuple(list) => (list, [None, None]),
            Self::Property(a, b) | Self::Bound(a, b) => (&[], [Some(a), Some(b)]),
            Self::Callable(a)
            | Self::StaticMethod(a)
            | Self::ClassMethod(a)
            | Self::Super(_, a) => (&[], [Some(a), None]),
            _ => (&[], [None, None]),
        };
        list.iter().copied().chain(pair.into_iter().flatten())
    }
}

struct Node<'a> {
    id: u32,
    depth: u8,
    is_mutable: bool,
    atoms: &'a [Atom<'a>],
}

#[derive(Clone, Copy)]
pub struct Ty<'a>(&'a Node<'a>);

macro_rules! constants {
    ($($id:literal $name:ident = $atoms:expr;)*) => {
        impl Ty<'static> {
            $(pub const $name: Self = Ty(&Node { id: $id, depth: 0, is_mutable: false, atoms: &$atoms });)*
        }
        const CONSTANTS: &[Ty<'static>] = &[$(Ty::$name),*];
    };
}

constants! {
    0 NEVER = [];
    1 UNKNOWN = [Atom::Unknown];
    2 OPEN = [Atom::Open];
    3 NONE = [Atom::None];
    4 BOOL = [Atom::Bool(false), Atom::Bool(true)];
    5 INT = [Atom::Int(None)];
    6 STR = [Atom::Str(None)];
}

impl<'a> Ty<'a> {
    pub fn atoms(self) -> &'a [Atom<'a>] {
        self.0.atoms
    }

    pub fn iter(self) -> impl Iterator<Item = Atom<'a>> + Clone {
        self.0.atoms.iter().copied()
    }

    /// The members other than `Unknown` and `Open`.
    pub fn known(self) -> impl Iterator<Item = Atom<'a>> + Clone {
        self.iter().filter(|atom| !atom.is_incomplete())
    }

    pub fn single(self) -> Option<Atom<'a>> {
        match self.0.atoms {
            [only] => Some(*only),
            _ => None,
        }
    }

    pub fn constant(self) -> Option<Atom<'a>> {
        self.single().filter(|atom| atom.is_constant())
    }

    pub fn text(self) -> Option<&'a str> {
        match self.single()? {
            Atom::Str(text) => text,
            _ => None,
        }
    }

    pub fn integer(self) -> Option<i64> {
        match self.single()? {
            Atom::Int(number) => number,
            _ => None,
        }
    }

    pub fn is_never(self) -> bool {
        self.0.id == 0
    }

    /// May be something other than its known members.
    pub fn is_incomplete(self) -> bool {
        self.0
            .atoms
            .first()
            .is_some_and(|atom| atom.is_incomplete())
    }

    pub fn has_unknown(self) -> bool {
        matches!(self.0.atoms.first(), Some(Atom::Unknown))
    }

    /// Reaches an object or a closure, whose state may change.
    pub fn is_mutable(self) -> bool {
        self.0.is_mutable
    }

    pub fn or(self, fallback: Self) -> Self {
        if self.is_never() { fallback } else { self }
    }
}

impl PartialEq for Ty<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for Ty<'_> {}

impl PartialOrd for Ty<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Ty<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.id.cmp(&other.0.id)
    }
}

impl Hash for Ty<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0.id);
    }
}

pub struct Values<'a> {
    arena: &'a Bump,
    interned: RefCell<FxHashMap<&'a [Atom<'a>], Ty<'a>>>,
    joins: RefCell<FxHashMap<(Ty<'a>, Ty<'a>), Ty<'a>>>,
    /// Set when a type was cut down to the size limits. `observe` clears it and logs the place.
    pub was_cut: Cell<bool>,
}

impl<'a> Values<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self {
            arena,
            interned: RefCell::new(CONSTANTS.iter().map(|&ty| (ty.atoms(), ty)).collect()),
            joins: RefCell::default(),
            was_cut: Cell::new(false),
        }
    }

    pub fn keep<T: Copy>(&self, item: T) -> &'a T {
        self.arena.alloc(item)
    }

    pub fn list<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    pub fn name(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    pub fn one(&self, atom: Atom<'a>) -> Ty<'a> {
        self.intern(&[atom])
    }

    pub fn tuple(&self, items: &[Ty<'a>]) -> Ty<'a> {
        self.one(Atom::Tuple(self.list(items)))
    }

    pub fn int(&self, number: impl TryInto<i64>) -> Ty<'a> {
        self.one(Atom::Int(number.try_into().ok()))
    }

    /// A long string is hardly ever a key or a name, so its value is dropped.
    pub fn str(&self, text: &'a str) -> Ty<'a> {
        self.one(Atom::Str(Some(text).filter(|text| text.len() <= 200)))
    }

    pub fn bool(&self, truth: Option<bool>) -> Ty<'a> {
        truth.map_or(Ty::BOOL, |truth| self.one(Atom::Bool(truth)))
    }

    pub fn join(&self, a: Ty<'a>, b: Ty<'a>) -> Ty<'a> {
        if a == b || b.is_never() {
            return a;
        }
        if a.is_never() {
            return b;
        }
        if let Some(&known) = self.joins.borrow().get(&(a, b)) {
            return known;
        }
        let joined = self.union([a.atoms(), b.atoms()].concat());
        self.joins.borrow_mut().insert((a, b), joined);
        joined
    }

    pub fn join_all(&self, types: impl IntoIterator<Item = Ty<'a>>) -> Ty<'a> {
        (types.into_iter()).fold(Ty::NEVER, |all, ty| self.join(all, ty))
    }

    pub fn filter(&self, ty: Ty<'a>, mut keep: impl FnMut(Atom<'a>) -> bool) -> Ty<'a> {
        let kept: Vec<_> = ty.iter().filter(|&atom| keep(atom)).collect();
        if kept.len() == ty.atoms().len() {
            return ty;
        }
        self.intern(&kept)
    }

    /// Forgets the values of constants: `1 | "a"` becomes `int | str`.
    pub fn widen(&self, ty: Ty<'a>) -> Ty<'a> {
        let is_narrow = |atom| matches!(atom, Atom::Int(Some(_)) | Atom::Str(Some(_)));
        if !ty.iter().any(is_narrow) {
            return ty;
        }
        let widened = ty.iter().map(|atom| match atom {
            Atom::Int(_) => Atom::Int(None),
            Atom::Str(_) => Atom::Str(None),
            other => other,
        });
        self.union(widened.collect())
    }

    /// A join that also widens if it adds anything, so that `i += 1` in a loop ends at `int`.
    pub fn join_widening(&self, old: Ty<'a>, new: Ty<'a>) -> Ty<'a> {
        let joined = self.join(old, new);
        if joined == old || old.is_never() {
            return joined;
        }
        self.widen(joined)
    }

    pub fn open(&self, ty: Ty<'a>) -> Ty<'a> {
        self.join(ty, Ty::OPEN)
    }

    pub fn union(&self, mut atoms: Vec<Atom<'a>>) -> Ty<'a> {
        atoms.sort_unstable();
        atoms.dedup();
        if atoms.len() > MAX_CONSTANTS {
            atoms = Self::generalised(&atoms);
        }
        let mut kept: Vec<Atom<'a>> = Vec::with_capacity(atoms.len());
        for atom in atoms {
            if !kept.iter_mut().any(|held| self.absorb(held, atom)) {
                kept.push(atom);
            }
        }
        if kept.len() > MAX_MEMBERS {
            self.was_cut.set(true);
            kept.truncate(MAX_MEMBERS - 1);
            if !kept[0].is_incomplete() {
                kept.push(Atom::Open);
            }
        }
        kept.sort_unstable();
        self.intern(&kept)
    }

    /// Replaces many constants or objects of one class with an instance of that class.
    fn generalised(sorted: &[Atom<'a>]) -> Vec<Atom<'a>> {
        let general = |atom: &Atom<'a>| match *atom {
            Atom::Int(_) => Atom::Int(None),
            Atom::Str(_) => Atom::Str(None),
            Atom::Object(class, _) | Atom::EnumMember(class, _) => Atom::Instance(class, &[]),
            other => other,
        };
        let mut atoms = Vec::new();
        for run in sorted.chunk_by(|a, b| general(a) == general(b)) {
            if run.len() > MAX_CONSTANTS {
                atoms.extend([general(&run[0]), Atom::Open]);
            } else {
                atoms.extend(run);
            }
        }
        atoms.sort_unstable();
        atoms.dedup();
        atoms
    }

    /// Merges `atom` into `held` if one atom can stand for both, as `tuple[int | str]` does for
    /// `tuple[int]` and `tuple[str]`. `held` must sort first.
    fn absorb(&self, held: &mut Atom<'a>, atom: Atom<'a>) -> bool {
        let pairwise = |a: &[Ty<'a>], b: &[Ty<'a>]| {
            let joined: Vec<_> = a.iter().zip(b).map(|(&a, &b)| self.join(a, b)).collect();
            self.list(&joined)
        };
        *held = match (*held, atom) {
            (Atom::Unknown, Atom::Open)
            | (Atom::Int(None), Atom::Int(_))
            | (Atom::Str(None), Atom::Str(_)) => return true,
            (Atom::Tuple(a), Atom::Tuple(b)) if a.len() == b.len() => Atom::Tuple(pairwise(a, b)),
            (Atom::Instance(class, a), Atom::Instance(other, b)) if class == other => {
                Atom::Instance(class, pairwise(a, b))
            }
            _ => return false,
        };
        true
    }

    fn intern(&self, atoms: &[Atom<'a>]) -> Ty<'a> {
        let mut interned = self.interned.borrow_mut();
        if let Some(&known) = interned.get(atoms) {
            return known;
        }
        let parts = || atoms.iter().flat_map(|atom| atom.parts());
        let depth = parts().map(|part| part.0.depth + 1).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            self.was_cut.set(true);
            return Ty::UNKNOWN;
        }
        let has_state = |atom: &Atom| matches!(atom, Atom::Object(..) | Atom::Function(_));
        let ty = Ty(self.arena.alloc(Node {
            id: interned.len() as u32,
            depth,
            is_mutable: atoms.iter().any(has_state) || parts().any(Ty::is_mutable),
            atoms: self.list(atoms),
        }));
        interned.insert(ty.atoms(), ty);
        ty
    }
}
