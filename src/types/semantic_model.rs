//! One file's types: its definitions, and what has been worked out about them so far.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::LazyLock;

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{Module, ScopeId, Scopes};
use crate::types::classes::class::Class;
use crate::types::classes::fields::Field;
use crate::types::classes::instance_attributes::Store;
use crate::types::classes::members::Member;
use crate::types::classes::mro::Mro;
use crate::types::classes::variance::Variance;
use crate::types::definitions::functions::Function;
use crate::types::definitions::symbols::Symbol;
use crate::types::definitions::type_variables::{Declaration, Mentions};
use crate::types::representation::ty::{AliasId, ClassId, DeclarationId, Type, Var};

static LIBRARY: LazyLock<Module> = LazyLock::new(|| {
    Module::parse(include_str!("library.stub")).expect("the compiled-in library parses")
});
static LIBRARY_SCOPES: LazyLock<Scopes<'static>> = LazyLock::new(|| Scopes::of(&LIBRARY));

/// How deep definitions and comparisons may nest before the answer is "unknown".
const MAX_DEPTH: usize = 48;
/// How many steps one outermost question may take.
const MAX_STEPS: usize = 5000;

/// Where an expression is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub in_library: bool,
    /// Where its names are looked up.
    pub scope: ScopeId,
    /// Where its type variables are: for a header, the scope that the header opens.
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

pub struct Alias<'a> {
    pub name: &'a str,
    pub place: Place,
    pub value: &'a Expr,
    /// Listed by a `type` statement or `TypeAliasType`; other aliases take theirs from the value.
    pub parameters: Option<Vec<Var>>,
    pub is_implicit: bool,
}

/// Remembers answers; a question that is still being answered has `None`.
pub(in crate::types) type Memo<K, V> = RefCell<HashMap<K, Option<V>>>;

#[derive(Default)]
pub(in crate::types) struct Known<'a> {
    pub classes: RefCell<Vec<Class<'a>>>,
    pub class_ids: RefCell<HashMap<(bool, TextRange), ClassId>>,
    pub aliases: RefCell<Vec<Rc<Alias<'a>>>>,
    pub declarations: RefCell<Vec<Declaration<'a>>>,
    pub symbols: Memo<(Place, &'a str), Symbol<'a>>,
    pub mentions: Memo<Place, Rc<Mentions>>,
    pub alias_values: Memo<AliasId, Type>,
    pub limits: Memo<DeclarationId, Rc<[Type]>>,
    pub parameters: Memo<ClassId, Option<Rc<[Var]>>>,
    pub mros: Memo<ClassId, Rc<Mro>>,
    pub fields: Memo<ClassId, Option<Rc<[Field]>>>,
    pub stores: Memo<ClassId, Rc<[Store<'a>]>>,
    pub members: Memo<(ClassId, String), Option<Member>>,
    pub functions: Memo<(Place, &'a str), Option<Rc<Function<'a>>>>,
    pub variances: Memo<Var, Variance>,
    /// Structural comparisons under way, which hold if nothing else refutes them.
    pub assumed: RefCell<Vec<(Type, Type)>>,
}

pub struct SemanticModel<'a> {
    pub module: &'a Module,
    pub scopes: Scopes<'a>,
    pub(in crate::types) known: Known<'a>,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

impl<'a> SemanticModel<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            scopes: Scopes::of(module),
            known: Known::default(),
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

    pub fn alias(&self, id: AliasId) -> Rc<Alias<'a>> {
        self.known.aliases.borrow()[id.0].clone()
    }

    /// Runs `work` unless the question has grown too deep or too long.
    pub(in crate::types) fn limited<V>(&self, work: impl FnOnce() -> V) -> Option<V> {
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
    pub(in crate::types) fn remember<K: Hash + Eq + Clone, V: Clone>(
        &self,
        memo: &Memo<K, V>,
        key: K,
        work: impl FnOnce() -> V,
    ) -> Option<V> {
        if let Some(known) = memo.borrow().get(&key) {
            return known.clone();
        }
        self.limited(|| {
            memo.borrow_mut().insert(key.clone(), None);
            let value = work();
            memo.borrow_mut().insert(key, Some(value.clone()));
            value
        })
    }
}
