//! The program's own functions: their definitions and closures.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::activation::ActivationId;
use super::class::Kind;
use super::form::{Form, Names};
use super::log::Span;
use super::machine::Machine;
use super::slot::Slot;
use super::stubs::has_decorator;
use super::summary::Summary;
use super::value::{Atom, ClassId, ClosureId, Ty};
use crate::syntax::ScopeKind;
use crate::types::is_generator;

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
    /// Its body only stands in for another's.
    pub is_placeholder: bool,
    /// It implements overloads.
    pub is_overloaded: bool,
    /// A decorator put something else under its name.
    pub is_replaced: bool,
    pub returned: Ty<'a>,
    pub was_called: bool,
    pub was_swept: bool,
    /// Defined only in dead code.
    pub is_ghost: bool,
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
        let site = (code.range(), self.known.function);
        if let Some(&earlier) = self
            .frame
            .made
            .get(&site)
            .filter(|_| self.frame.loop_depth > 0)
        {
            return self.values.one(earlier);
        }
        let span = self.span(code.range());
        if !self.definitions.contains_key(&span) {
            self.definitions.insert(span, self.definition(code, parent));
        }
        let is_ghost = self.mode.is_ghost;
        self.definitions
            .entry(span)
            .and_modify(|definition| definition.is_ghost &= is_ghost);
        self.capture(parent);
        self.closures.push(Closure {
            span,
            code,
            parent,
            defaults,
            attributes: FxHashMap::default(),
            summaries: FxHashMap::default(),
        });
        let atom = Atom::Function(self.closures.len() - 1);
        if self.frame.loop_depth > 0 {
            self.frame.made.insert(site, atom);
        }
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
            || owner.is_some_and(|class| self.classes[class].kind == Kind::Protocol)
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
            was_swept: false,
            is_ghost: true,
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

    /// The class in whose body a function with this parent stands.
    pub fn owner_at(&self, parent: ActivationId) -> Option<ClassId> {
        let mut scopes = self.enclosing(parent);
        scopes
            .find(|scope| !matches!(scope.kind, ScopeKind::TypeParameters))?
            .class
    }

    pub fn definition_of(&mut self, closure: ClosureId) -> &mut Definition<'a> {
        (self.definitions.get_mut(&self.closures[closure].span))
            .expect("a closure has a definition")
    }

    pub fn declared_return(&mut self, closure: ClosureId) -> Option<Form<'a>> {
        let Closure { code, parent, .. } = self.closures[closure];
        let returns: &Expr = code.def()?.returns.as_ref()?;
        Some(self.form(returns, Names::Scope(parent)))
    }

    /// The scope that holds the `[T]` of a definition, or else the current one.
    pub fn type_parameter_scope(
        &mut self,
        parameters: Option<&'a ast::TypeParams>,
    ) -> ActivationId {
        let current = self.frame.activation;
        let Some(parameters) = parameters else {
            return current;
        };
        let scope = self.activate(self.frame.file, Some(parameters.range()), Some(current));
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
