//! What all the bindings of a variable say about it, worked out once for each variable.

use std::rc::Rc;

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextSize};

use super::checker::OracleChecker;
use super::flow::reference_key;
use crate::syntax::{Binding, BindingKind, ScopeId, ScopeKind};
use crate::types::{Qualifier, Type};

pub struct Variable<'a> {
    /// The scope in which it lives.
    pub home: ScopeId,
    pub bindings: usize,
    /// `None` if it has no annotation, and `Unknown` if it has several.
    pub declared: Option<Type>,
    /// Where its first annotation is.
    pub declared_at: Option<TextSize>,
    pub is_final: bool,
    /// Where a `Final` declaration first gives it a value, outside any branch.
    pub final_value_at: Option<TextSize>,
    /// The point after which it is sure to have a value, if its bindings alone show that.
    pub bound_from: Option<TextSize>,
    /// It is the target of a plain or an annotated assignment.
    pub is_assigned: bool,
    pub is_deleted: bool,
    /// The references of which it is a copy: `x` for `y = x`.
    pub originals: Vec<&'a Expr>,
}

impl<'a> OracleChecker<'_, 'a> {
    /// The variable that `name` stands for here; `None` for a builtin or an undefined name.
    pub fn variable(&self, name: &str) -> Option<Rc<Variable<'a>>> {
        let scopes = &self.model.scopes;
        let home = scopes.resolve(self.place.scope, name)?;
        let (&name, bindings) = scopes[home].symbols.get_key_value(name)?;
        let mut known = self.variables.borrow_mut();
        let entry = known.entry((home, name));
        Some(
            entry
                .or_insert_with(|| Rc::new(self.summarize(home, bindings)))
                .clone(),
        )
    }

    /// The declared type of a variable: `None` if it has no annotation, `Unknown` if it has several.
    pub fn declared_type(&self, name: &str) -> Option<Type> {
        self.variable(name)?.declared.clone()
    }

    fn summarize(&self, home: ScopeId, bindings: &[Binding<'a>]) -> Variable<'a> {
        let (model, place) = (self.model, self.place.at(home));
        let mut variable = Variable {
            home,
            bindings: bindings.len(),
            declared: None,
            declared_at: None,
            is_final: false,
            final_value_at: None,
            bound_from: Some(TextSize::default()),
            is_assigned: bindings.iter().any(|it| {
                matches!(
                    it.kind,
                    BindingKind::Assigned(_) | BindingKind::Annotated(_)
                )
            }),
            is_deleted: false,
            originals: Vec::new(),
        };
        for binding in bindings {
            let at = binding.range.start();
            let declared = match (binding.kind, model.scopes[home].kind) {
                (BindingKind::Annotated(assign), _) => {
                    let annotation = model.annotation(place, &assign.annotation);
                    if annotation.has(Qualifier::Final) {
                        variable.is_final = true;
                        if assign.value.is_some() && !binding.is_conditional {
                            variable.final_value_at.get_or_insert(at);
                        }
                    }
                    annotation.ty
                }
                (BindingKind::Parameter(parameter), ScopeKind::Function(function)) => {
                    Some(self.parameter_type(place, function, parameter))
                }
                (BindingKind::Assigned(value), _) => {
                    variable
                        .originals
                        .extend(reference_key(value).map(|_| value));
                    None
                }
                (BindingKind::Deleted, _) => {
                    variable.is_deleted = true;
                    None
                }
                (BindingKind::Walrus | BindingKind::Other, _) => None,
                _ => Some(Type::Unknown),
            };
            if let Some(declared) = declared {
                let is_first = variable.declared.is_none();
                variable.declared = Some(if is_first { declared } else { Type::Unknown });
                variable.declared_at.get_or_insert(at);
            }
            let ends = variable.bound_from.zip(has_value_from(binding));
            variable.bound_from = ends.map(|(earlier, this)| earlier.max(this));
        }
        variable
    }
}

/// The point at which a binding has given its name a value; `None` if it may not do so.
fn has_value_from(binding: &Binding<'_>) -> Option<TextSize> {
    match binding.kind {
        _ if binding.is_conditional => None,
        BindingKind::Deleted => None,
        BindingKind::Annotated(assign) => assign.value.as_deref().map(Ranged::end),
        BindingKind::Assigned(value) => Some(value.end()),
        BindingKind::Class(class) => Some(class.end()),
        _ => Some(binding.range.end()),
    }
}
