//! One file's types: its definitions, and what has been worked out about them so far.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::LazyLock;

use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{Module, ScopeId, Scopes};
use crate::types::classes::class::Class;
use crate::types::classes::instance_attributes::SelfAssignment;
use crate::types::classes::mro::Mro;
use crate::types::definitions::aliases::Alias;
use crate::types::definitions::functions::Function;
use crate::types::definitions::type_variables::{Mentions, TypeVarDeclaration};
use crate::types::{AliasId, ClassId, DeclarationId, Field, Member, Symbol, Type, Var, Variance};

static LIBRARY: LazyLock<Module> = LazyLock::new(|| {
    Module::parse(include_str!("library.stub")).expect("the compiled-in library parses")
});
static LIBRARY_SCOPES: LazyLock<Scopes<'static>> = LazyLock::new(|| Scopes::of(&LIBRARY));

/// How deep definitions and comparisons may nest before the answer is "unknown".
const MAX_DEPTH: usize = 48;
/// How many steps one outermost question may take.
const MAX_STEPS: usize = 5000;

/// The scope that an expression stands in, either in the file or in `library.stub`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub in_library: bool,
    /// Where its names are looked up.
    pub scope: ScopeId,
    /// The scope from which its type variables are bound. This differs from `scope` only in the
    /// header of a `def` or `class`, where it is the body: `T` belongs to `f` in `def f(x: T)`.
    pub inner: ScopeId,
}

impl Place {
    pub(in crate::types) const LIBRARY: Self = Self {
        in_library: true,
        scope: ScopeId::MODULE,
        inner: ScopeId::MODULE,
    };

    pub fn of(scope: ScopeId) -> Self {
        Self {
            in_library: false,
            scope,
            inner: scope,
        }
    }

    pub fn at(self, scope: ScopeId) -> Self {
        Self {
            scope,
            inner: scope,
            ..self
        }
    }
}

/// Cached results. An entry is `None` while it is being computed, which reveals cycles.
pub(in crate::types) type Memo<K, V> = RefCell<HashMap<K, Option<V>>>;

#[derive(Default)]
pub(in crate::types) struct Cache<'a> {
    pub classes: RefCell<Vec<Class<'a>>>,
    pub class_ids: RefCell<HashMap<(bool, TextRange), ClassId>>,
    pub aliases: RefCell<Vec<Rc<Alias<'a>>>>,
    pub declarations: RefCell<Vec<TypeVarDeclaration<'a>>>,
    pub symbols: Memo<(Place, &'a str), Symbol<'a>>,
    pub mentions: Memo<Place, Rc<Mentions>>,
    pub alias_values: Memo<AliasId, Type>,
    pub limits: Memo<DeclarationId, Rc<[Type]>>,
    pub parameters: Memo<ClassId, Option<Rc<[Var]>>>,
    pub mros: Memo<ClassId, Rc<Mro>>,
    pub fields: Memo<ClassId, Option<Rc<[Field]>>>,
    pub stores: Memo<ClassId, Rc<[SelfAssignment<'a>]>>,
    pub members: Memo<(ClassId, String), Option<Member>>,
    pub functions: Memo<(Place, &'a str), Option<Rc<Function<'a>>>>,
    pub variances: Memo<Var, Variance>,
    /// The comparisons of recursive types that are in progress; see `assuming_assignable`.
    pub assumed: RefCell<Vec<(Type, Type)>>,
}

/// Answers questions about the types of one file. Definitions are analysed on first use.
pub struct SemanticModel<'a> {
    pub module: &'a Module,
    pub scopes: Scopes<'a>,
    pub(in crate::types) cache: Cache<'a>,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

impl<'a> SemanticModel<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            scopes: Scopes::of(module),
            cache: Cache::default(),
            depth: Cell::new(0),
            steps: Cell::new(0),
        }
    }

    pub fn scopes_of(&self, place: Place) -> &Scopes<'a> {
        if place.in_library {
            &LIBRARY_SCOPES
        } else {
            &self.scopes
        }
    }

    /// The body of a `def` or `class` that is written at `place`.
    pub fn body_of(&self, place: Place, node: impl Ranged) -> Place {
        place.at(self.scopes_of(place).opened_by(node).unwrap_or(place.scope))
    }

    /// Where the annotations or bases of the definition with this body are read.
    pub fn header_of(&self, body: Place) -> Place {
        let scope = self.scopes_of(body)[body.scope]
            .parent
            .unwrap_or(body.scope);
        Place { scope, ..body }
    }

    /// Runs `work` unless the question has grown too deep or too long.
    pub(in crate::types) fn query<V>(&self, work: impl FnOnce() -> V) -> Option<V> {
        let depth = self.depth.get();
        self.steps
            .set(if depth == 0 { 0 } else { self.steps.get() + 1 });
        if depth > MAX_DEPTH || self.steps.get() > MAX_STEPS {
            return None;
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        Some(result)
    }

    /// `None` when the answer depends on itself or on too long a chain.
    pub(in crate::types) fn memoized<K: Hash + Eq + Clone, V: Clone>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        work: impl FnOnce() -> V,
    ) -> Option<V> {
        if let Some(known) = memo.borrow().get(&key) {
            return known.clone();
        }
        self.query(|| {
            memo.borrow_mut().insert(key.clone(), None);
            let value = work();
            memo.borrow_mut().insert(key, Some(value.clone()));
            value
        })
    }
}
