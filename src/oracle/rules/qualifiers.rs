//! Where `Final`, `ClassVar` and the TypedDict qualifiers may stand, and what `Final` forbids.

use ruff_python_ast::{self as ast, Stmt};

use super::super::review::OracleChecker;
use crate::syntax::{BindingKind, ScopeKind};
use crate::types::{Annotation, ClassId, ClassKind, Qualifier, Type};

pub fn check(
    review: &mut OracleChecker<'_, '_>,
    assign: &ast::StmtAnnAssign,
    annotation: &Annotation,
) {
    let program = review.program;
    let mro = review.class_here().map(|class| program.mro(class));
    let kind = mro.as_ref().map(|mro| mro.kind);
    let is_open = mro.as_ref().is_some_and(|mro| mro.is_open);
    let is_dataclass = mro.as_ref().is_some_and(|mro| mro.dataclass.is_some());
    let in_initializer = matches!(review.scope_kind(), ScopeKind::Function(function) if matches!(function.name.as_str(), "__init__" | "__post_init__" | "__new__"));
    let is_record = matches!(kind, Some(ClassKind::TypedDict | ClassKind::NamedTuple));
    review.is_proved &= annotation.qualifiers.is_empty()
        || kind == Some(ClassKind::TypedDict)
            && matches!(
                annotation.qualifiers[..],
                [Qualifier::ReadOnly | Qualifier::Required | Qualifier::NotRequired]
                    | [
                        Qualifier::ReadOnly,
                        Qualifier::Required | Qualifier::NotRequired
                    ]
            );
    for (at, &qualifier) in annotation.qualifiers.iter().enumerate() {
        let outer = &annotation.qualifiers[..at];
        let is_allowed = match qualifier {
            Qualifier::ClassVar => kind.is_some() && !is_record && outer.is_empty(),
            Qualifier::Final => {
                !is_record
                    && (outer.is_empty() || is_dataclass || is_open)
                    && (assign.target.is_name_expr() || in_initializer)
            }
            Qualifier::InitVar => true,
            Qualifier::ReadOnly => kind == Some(ClassKind::TypedDict) || is_open,
            _ => {
                (kind == Some(ClassKind::TypedDict) || is_open)
                    && !outer
                        .iter()
                        .any(|each| matches!(each, Qualifier::Required | Qualifier::NotRequired))
            }
        };
        if !is_allowed {
            review.report(
                qualifier.rule(),
                &*assign.annotation,
                format!("`{qualifier:?}` is not allowed here"),
            );
        }
    }
    if annotation.has(Qualifier::ClassVar)
        && annotation
            .ty
            .iter()
            .flat_map(Type::variables)
            .any(|var| var.owner.is_some())
    {
        review.report(
            "classvar-location",
            &*assign.annotation,
            "a `ClassVar` cannot use type variables",
        );
    }
    if annotation.has(Qualifier::Final)
        && annotation.ty.is_none()
        && assign.value.is_none()
        && !is_open
    {
        review.report(
            "final-initialization",
            assign,
            "a bare `Final` needs a value",
        );
    }
}

/// Final attributes that nothing gives a value.
pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let mro = program.mro(class);
    if mro.is_open || mro.kind != ClassKind::Plain || mro.dataclass.is_some() {
        return;
    }
    for name in node
        .body
        .iter()
        .filter_map(Stmt::as_ann_assign_stmt)
        .filter_map(|assign| assign.target.as_name_expr())
    {
        let is_unset = program
            .own_member(class, &name.id)
            .is_some_and(|member| member.is_final && !member.has_value);
        if is_unset
            && program
                .stores(class)
                .iter()
                .all(|store| store.name != name.id.as_str())
        {
            review.report_with(
                "final-initialization",
                name,
                format!("`{}` is never given a value", name.id),
                &[node.name.range],
            );
        }
    }
}

pub fn rebinding(review: &mut OracleChecker<'_, '_>, name: &ast::ExprName) {
    let program = review.program;
    let Some(home) = program.scopes.resolve(review.place.scope, &name.id) else {
        return;
    };
    for binding in program.scopes.bindings(home, &name.id) {
        let BindingKind::Annotated(assign) = binding.kind else {
            continue;
        };
        if program
            .annotation(review.place.at(home), &assign.annotation)
            .has(Qualifier::Final)
        {
            review.is_proved = false;
            if assign.value.is_some()
                && !binding.is_conditional
                && (binding.range.start() < name.range.start() || home != review.place.scope)
            {
                let scope = &program.scopes[review.place.scope];
                let declared = program.scopes.uses().iter().filter(|read| {
                    read.scope == review.place.scope
                        && read.name == name.id.as_str()
                        && scope.globals.contains(&read.name)
                });
                let related: Vec<_> = declared.take(1).map(|read| read.range).collect();
                review.report_with(
                    "final-assignment",
                    name,
                    format!("`{}` is final", name.id),
                    &related,
                );
            }
        }
    }
}
