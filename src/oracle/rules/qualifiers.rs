//! Where `Final`, `ClassVar` and the TypedDict qualifiers may stand, and what `Final` forbids.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::validity::{Validity, valid_if};
use crate::syntax::ScopeKind;
use crate::types::{Annotation, ClassId, ClassKind, Qualifier, Type};

pub fn check(
    oracle: &mut OracleChecker<'_, '_>,
    assign: &ast::StmtAnnAssign,
    annotation: &Annotation,
) -> Validity {
    let model = oracle.model;
    let mro = oracle.class_here().map(|class| model.mro(class));
    let kind = mro.as_ref().map(|mro| mro.kind);
    let is_open = mro.as_ref().is_some_and(|mro| mro.is_open);
    let is_dataclass = mro.as_ref().is_some_and(|mro| mro.dataclass.is_some());
    let in_initializer = matches!(oracle.scope_kind(), ScopeKind::Function(function) if matches!(function.name.as_str(), "__init__" | "__post_init__" | "__new__"));
    let is_record = matches!(kind, Some(ClassKind::TypedDict | ClassKind::NamedTuple));
    let is_understood = annotation.qualifiers.is_empty()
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
            // In a dataclass the spec asks for `ClassVar[Final[int]]`, but is silent on the reverse.
            Qualifier::ClassVar => {
                kind.is_some()
                    && !is_record
                    && (outer.is_empty() || is_dataclass && outer == [Qualifier::Final])
            }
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
            oracle.report(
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
        oracle.report(
            "classvar-location",
            &*assign.annotation,
            "a `ClassVar` cannot use type variables",
        );
    }
    let is_set_by_method = || {
        let name = assign.target.as_name_expr();
        oracle.class_here().zip(name).is_some_and(|(class, name)| {
            model
                .self_assignments(class)
                .iter()
                .any(|store| store.name == name.id.as_str())
        })
    };
    if annotation.has(Qualifier::Final)
        && annotation.ty.is_none()
        && assign.value.is_none()
        && !is_open
        && !is_set_by_method()
    {
        oracle.report(
            "final-initialization",
            assign,
            "a bare `Final` needs a value",
        );
    }
    valid_if(is_understood, Reason::Qualifier)
}

/// Final attributes that nothing gives a value.
pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let mro = model.mro(class);
    if mro.is_open || mro.kind != ClassKind::Plain || mro.dataclass.is_some() {
        return;
    }
    for name in node
        .body
        .iter()
        .filter_map(Stmt::as_ann_assign_stmt)
        .filter_map(|assign| assign.target.as_name_expr())
    {
        let is_unset = model
            .own_member(class, &name.id)
            .is_some_and(|member| member.is_final && !member.has_value);
        if is_unset
            && model
                .self_assignments(class)
                .iter()
                .all(|store| store.name != name.id.as_str())
        {
            oracle.report_with(
                "final-initialization",
                name,
                format!("`{}` is never given a value", name.id),
                &[node.name.range],
            );
        }
    }
}

/// Reports an assignment to a name that is declared `Final`.
pub fn rebinding(oracle: &mut OracleChecker<'_, '_>, name: &ast::ExprName) -> Validity {
    let Some(variable) = oracle.variable(&name.id).filter(|it| it.is_final) else {
        return Ok(());
    };
    let (scopes, scope) = (&oracle.model.scopes, oracle.place.scope);
    if variable
        .final_value_at
        .is_some_and(|at| at < name.start() || variable.home != scope)
    {
        // Some checkers report it at the `global` statement, which is the name's first use here.
        let mut related = Vec::new();
        if scopes[scope].globals.contains(&name.id.as_str()) {
            let mut uses = scopes.uses().iter();
            related.extend(
                uses.find(|it| it.scope == scope && it.name == name.id.as_str())
                    .map(|it| it.range),
            );
            oracle.spend(scopes.uses().len() / 16);
        }
        oracle.report_with(
            "final-assignment",
            name,
            format!("`{}` is final", name.id),
            &related,
        );
    }
    Err(Reason::Qualifier)
}
