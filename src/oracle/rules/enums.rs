//! The definition of an enum.

use ruff_python_ast::{self as ast, Stmt};

use super::super::review::OracleChecker;
use crate::types::{ClassId, MemberKind, Ternary, constant};

pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let Some(body) = program
        .class(class)
        .body()
        .filter(|_| program.is_enum(class))
    else {
        return;
    };
    let mro = program.mro(class);
    let has_hook = mro.ancestors().any(|each| {
        program.library_name(each).is_empty()
            && ["__new__", "__init__"]
                .iter()
                .any(|name| program.own_member(each, name).is_some())
    });
    let value_type = program
        .own_member(class, "_value_")
        .filter(|member| member.kind == MemberKind::Declared && !has_hook);
    for statement in &node.body {
        match statement {
            Stmt::AnnAssign(assign) if assign.value.as_deref().and_then(constant).is_some() => {
                let annotation = program.annotation(body, &assign.annotation);
                let is_public = assign
                    .target
                    .as_name_expr()
                    .is_some_and(|name| !name.id.starts_with('_'));
                if is_public
                    && annotation.qualifiers.is_empty()
                    && annotation.ty.is_some_and(|ty| ty.is_exact())
                {
                    review.report(
                        "enum-member",
                        assign,
                        "an enum member cannot have a type annotation",
                    );
                }
            }
            Stmt::Assign(assign) => {
                let is_member = assign.targets[0]
                    .as_name_expr()
                    .is_some_and(|name| program.is_member(class, &name.id) == Ternary::Yes);
                if let (true, Some(declared), Some(value)) =
                    (is_member, &value_type, constant(&assign.value))
                {
                    review.require("enum-member", assign, &value, &declared.ty);
                }
            }
            _ => {}
        }
    }
}
