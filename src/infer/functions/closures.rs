//! The program's own functions: their definitions and closures.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::summary::Summary;
use crate::infer::annotations::{Form, Namespace};
use crate::infer::classes::ClassKind;
use crate::infer::log::Span;
use crate::infer::machine::{Machine, read_by_id};
use crate::infer::values::{Atom, ClassId, ClosureId, Slot, Ty};
use crate::infer::variables::ActivationId;
use crate::syntax::ScopeKind;
use crate::syntax::has_decorator;
use crate::syntax::view::is_generator;

#[derive(Clone, Copy)]
pub enum Code<'a> {
    Def(&'a ast::StmtFunctionDef),
    Lambda(&'a ast::ExprLambda),
}

impl<'a> Code<'a> {
    pub fn range(self) -> TextRange {
        match self {
            Self::Def(node) => node.range,
            Self::Lambda(node) => node.range,
        }
    }

    pub fn parameters(self) -> Option<&'a ast::Parameters> {
        match self {
            Self::Def(node) => Some(&node.parameters),
            Self::Lambda(node) => node.parameters.as_deref(),
        }
    }

    pub fn def(self) -> Option<&'a ast::StmtFunctionDef> {
        match self {
            Self::Def(node) => Some(node),
            Self::Lambda(_) => None,
        }
    }

    pub fn is_decorated(self, names: &[&str]) -> bool {
        self.def()
            .is_some_and(|node| has_decorator(&node.decorator_list, names))
    }
}

/// A `def` or `lambda` in the source, over all its closures.
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Definition<'a> {
    pub code: Code<'a>,
    pub qualified: &'a str,
    pub owner: Option<ClassId>,
    pub is_generator: bool,
    /// Its body is `...` or the like, as in an overload, a protocol or an abstract method.
    pub is_placeholder: bool,
    /// It implements overloads.
    pub is_overloaded: bool,
    /// A decorator bound another function to its name.
    pub is_replaced: bool,
    pub returned: Ty<'a>,
    pub was_called: bool,
    pub was_run_uncalled: bool,
    /// Defined only in dead code.
    pub is_unreachable: bool,
    pub summaries: usize,
    pub running: u32,
}

pub struct Closure<'a> {
    pub span: Span,
    pub code: Code<'a>,
    pub parent: ActivationId,
    pub defaults: Vec<Ty<'a>>,
    pub attributes: FxHashMap<&'a str, Slot<'a>>,
    pub summaries: FxHashMap<Vec<Ty<'a>>, Summary<'a>>,
}

/// Every function object, by `ClosureId`.
#[derive(Default)]
pub struct Closures<'a> {
    pub(super) all: Vec<Closure<'a>>,
    pub(super) definitions: FxHashMap<Span, Definition<'a>>,
}

read_by_id!(Closures, Closure);

impl<'a> Closures<'a> {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn definition(&self, closure: ClosureId) -> &Definition<'a> {
        &self.definitions[&self.all[closure].span]
    }

    pub fn definitions(&self) -> impl Iterator<Item = (&Span, &Definition<'a>)> {
        self.definitions.iter()
    }

    /// The attributes that have been set on a function, as in `wrapper.cache = {}`.
    pub fn attributes_mut(&mut self, closure: ClosureId) -> &mut FxHashMap<&'a str, Slot<'a>> {
        &mut self.all[closure].attributes
    }
}

impl<'a> Machine<'a> {
    pub fn closure(&mut self, code: Code<'a>, parent: ActivationId) -> Ty<'a> {
        let parameters = code
            .parameters()
            .into_iter()
            .flat_map(ast::Parameters::iter_non_variadic_params);
        let defaults = parameters.map(|parameter| {
            parameter
                .default()
                .map_or(Ty::NEVER, |value| self.evaluate(value))
        });
        let defaults = defaults.collect();
        if let Some(earlier) = self.frame.made_earlier(code.range(), self.known.function) {
            return self.values.one(earlier);
        }
        let span = self.span(code.range());
        if !self.closures.definitions.contains_key(&span) {
            self.closures
                .definitions
                .insert(span, self.definition(code, parent));
        }
        let is_unreachable = self.mode().is_unreachable;
        self.closures
            .definitions
            .entry(span)
            .and_modify(|definition| definition.is_unreachable &= is_unreachable);
        self.capture(parent);
        self.closures.all.push(Closure {
            span,
            code,
            parent,
            defaults,
            attributes: FxHashMap::default(),
            summaries: FxHashMap::default(),
        });
        let atom = Atom::Function(self.closures.all.len() - 1);
        self.frame
            .note_made(code.range(), self.known.function, atom);
        self.values.one(atom)
    }

    fn definition(&self, code: Code<'a>, parent: ActivationId) -> Definition<'a> {
        let body = code.def().map_or(&[][..], |node| &node.body);
        let is_empty = code.def().is_some()
            && body.iter().all(|statement| match statement {
                Stmt::Expr(item) => item.value.is_literal_expr(),
                other => other.is_pass_stmt(),
            });
        let is_elided =
            matches!(body.last(), Some(Stmt::Expr(last)) if last.value.is_ellipsis_literal_expr());
        let owner = self.owner_at(parent);
        let is_abstract = code.is_decorated(&["abstractmethod", "overload"])
            || owner.is_some_and(|class| self.classes[class].kind == ClassKind::Protocol)
            || code.def().is_some_and(|node| node.returns.is_some());
        Definition {
            code,
            qualified: code
                .def()
                .map_or("lambda", |node| self.qualify(parent, &node.name)),
            owner,
            is_generator: code.def().is_some_and(is_generator),
            is_placeholder: is_empty && (is_elided || is_abstract),
            is_overloaded: false,
            is_replaced: false,
            returned: Ty::NEVER,
            was_called: false,
            was_run_uncalled: false,
            is_unreachable: true,
            summaries: 0,
            running: 0,
        }
    }

    pub fn qualify(&self, parent: ActivationId, name: &'a str) -> &'a str {
        match self.activations[parent].qualified {
            "" => name,
            outer => self.values.name(&format!("{outer}.{name}")),
        }
    }

    /// The class of which a function defined in `parent` is a method.
    pub fn owner_at(&self, parent: ActivationId) -> Option<ClassId> {
        let mut scopes = self.enclosing(parent);
        scopes
            .find(|scope| !matches!(scope.kind, ScopeKind::TypeParameters))?
            .class
    }

    pub(super) fn definition_of(&mut self, closure: ClosureId) -> &mut Definition<'a> {
        (self
            .closures
            .definitions
            .get_mut(&self.closures.all[closure].span))
        .expect("a closure has a definition")
    }

    pub fn declared_return(&mut self, closure: ClosureId) -> Option<Form<'a>> {
        let Closure { code, parent, .. } = self.closures[closure];
        let returns: &Expr = code.def()?.returns.as_ref()?;
        Some(self.form(returns, Namespace::Scope(parent)))
    }

    /// The scope that holds the `[T]` of a definition, or else the current one.
    pub fn type_parameter_scope(
        &mut self,
        parameters: Option<&'a ast::TypeParams>,
    ) -> ActivationId {
        let current = self.frame.activation();
        let Some(parameters) = parameters else {
            return current;
        };
        let scope = self.activate(self.frame.file(), Some(parameters.range()), Some(current));
        self.capture(scope);
        for parameter in parameters {
            let name = parameter.name();
            let ty = self.form_value(Form::Variable(name.as_str(), &Form::Any));
            let origins = self.values.list(&[self.span(name)]);
            self.set_slot(scope, name.as_str(), Slot { ty, origins });
        }
        scope
    }
}
