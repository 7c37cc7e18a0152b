//! The definition of a named tuple.

use ruff_python_ast as ast;

use super::super::review::OracleChecker;
use crate::types::{ClassId, ClassKind};

const RULE: &str = "namedtuple-definition";

pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let mro = program.mro(class);
    if mro.kind != ClassKind::NamedTuple {
        return;
    }
    if mro.bases.iter().any(|base| program.nominal(base).is_some()) {
        review.report(
            RULE,
            &node.name,
            "a named tuple can have no other base than `Generic`",
        );
    }
    for name in ["__new__", "__init__"] {
        if let Some(method) = program
            .own_member(class, name)
            .filter(crate::types::Member::is_method)
        {
            review.report_with(
                RULE,
                method.range,
                format!("a named tuple cannot define `{name}`"),
                &[node.name.range],
            );
        }
    }
    let mut follows_default = false;
    for field in program.fields(class).unwrap_or_default().iter() {
        if field.name.starts_with('_') {
            review.report(
                RULE,
                field.range,
                "a field's name cannot start with an underscore",
            );
        }
        if field.is_required && follows_default {
            review.report(
                RULE,
                field.range,
                format!(
                    "`{}` has no default but follows a field with one",
                    field.name
                ),
            );
        }
        follows_default |= !field.is_required;
    }
}
