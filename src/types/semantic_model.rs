//! One file's types: its definitions, and what has been worked out about them so far.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::LazyLock;

use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{Module, ScopeId, Scopes};
use crate::types::budget::{Budget, MAX_DEPTH};
use crate::types::classes::class::Class;
use crate::types::classes::instance_attributes::SelfAssignment;
use crate::types::classes::mro::Mro;
use crate::types::definitions::aliases::Alias;
use crate::types::definitions::functions::Function;
use crate::types::definitions::type_variables::{Mentions, TypeVarDeclaration};
use crate::types::{
    AliasId, ClassId, DeclarationId, Field, Member, Symbol, Ternary, Type, Var, Variance,
};

static LIBRARY: LazyLock<Module> = LazyLock::new(|| {
    Module::parse(include_str!("library.stub")).expect("the compiled-in library parses")
});
static LIBRARY_SCOPES: LazyLock<Scopes<'static>> = LazyLock::new(|| Scopes::of(&LIBRARY));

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
    pub self_assignments: Memo<ClassId, Rc<[SelfAssignment<'a>]>>,
    pub members: Memo<(ClassId, String), Option<Member>>,
    pub enum_names: Memo<ClassId, Rc<BTreeMap<&'a str, Ternary>>>,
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
    pub(in crate::types) budget: Budget,
}

impl<'a> SemanticModel<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            scopes: Scopes::of(module),
            cache: Cache::default(),
            budget: Budget::default(),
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

    /// Given the scope of a function's or class's body, the scope in which the names of its
    /// annotations or bases are looked up.
    pub fn header_of(&self, body: Place) -> Place {
        let scope = self.scopes_of(body)[body.scope]
            .parent
            .unwrap_or(body.scope);
        Place { scope, ..body }
    }

    /// Analyses a definition once. `None` if it depends on itself, or ends too long a chain of
    /// definitions.
    pub(in crate::types) fn memoized<K: Hash + Eq + Clone, V: Clone>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        work: impl FnOnce() -> V,
    ) -> Option<V> {
        self.memoized_within(MAX_DEPTH, memo, key, work)
    }

    /// Like `memoized`, for what the other definitions are read with: names, decorators and type
    /// parameters. These may go deeper, so that the last definition that a chain allows is still
    /// read whole. Otherwise a class there would seem to lack the attributes that it sets on `self`.
    pub(in crate::types) fn memoized_lookup<K: Hash + Eq + Clone, V: Clone>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        work: impl FnOnce() -> V,
    ) -> Option<V> {
        self.memoized_within(2 * MAX_DEPTH, memo, key, work)
    }

    fn memoized_within<K: Hash + Eq + Clone, V: Clone>(
        &self,
        max_chain: usize,
        memo: &Memo<K, V>,
        key: K,
        work: impl FnOnce() -> V,
    ) -> Option<V> {
        if let Some(known) = memo.borrow().get(&key) {
            return known.clone();
        }
        self.budget.definition(max_chain, || {
            memo.borrow_mut().insert(key.clone(), None);
            let value = work();
            memo.borrow_mut().insert(key, Some(value.clone()));
            value
        })
    }
}
