//! The definition of an enum.

use ruff_python_ast::{self as ast, Stmt};

use crate::oracle::checker::OracleChecker;
use crate::types::{ClassId, MemberKind, Ternary, constant};

pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let Some(body) = model.class(class).body().filter(|_| model.is_enum(class)) else {
        return;
    };
    let mro = model.mro(class);
    let has_hook = mro.ancestors().any(|each| {
        model.library_name(each).is_empty()
            && ["__new__", "__init__"]
                .iter()
                .any(|name| model.own_member(each, name).is_some())
    });
    let value_type = model
        .own_member(class, "_value_")
        .filter(|member| member.kind == MemberKind::Declared && !has_hook);
    for statement in &node.body {
        match statement {
            Stmt::AnnAssign(assign) if assign.value.as_deref().and_then(constant).is_some() => {
                let annotation = model.annotation(body, &assign.annotation);
                let is_public = assign
                    .target
                    .as_name_expr()
                    .is_some_and(|name| !name.id.starts_with('_'));
                // `_ignore_` lists names that do not become members.
                let may_be_ignored = model.own_member(class, "_ignore_").is_some();
                if is_public
                    && !may_be_ignored
                    && annotation.qualifiers.is_empty()
                    && annotation.ty.is_some_and(|ty| ty.is_exact())
                {
                    oracle.report(
                        "enum-member",
                        assign,
                        "an enum member cannot have a type annotation",
                    );
                }
            }
            Stmt::Assign(assign) => {
                let is_member = assign.targets[0]
                    .as_name_expr()
                    .is_some_and(|name| model.is_enum_member(class, &name.id) == Ternary::Yes);
                if let (true, Some(declared), Some(value)) =
                    (is_member, &value_type, constant(&assign.value))
                {
                    let fits = oracle.check_assignable("enum-member", assign, &value, &declared.ty);
                    oracle.ledger.note(assign, fits);
                }
            }
            _ => {}
        }
    }
}
