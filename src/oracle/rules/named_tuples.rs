//! The definition of a named tuple.

use ruff_python_ast as ast;

use crate::oracle::checker::OracleChecker;
use crate::types::{ClassId, ClassKind};

const RULE: &str = "namedtuple-definition";

pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let mro = model.mro(class);
    if mro.kind != ClassKind::NamedTuple {
        return;
    }
    if mro.bases.iter().any(|base| model.nominal(base).is_some()) {
        oracle.report(
            RULE,
            &node.name,
            "a named tuple can have no other base than `Generic`",
        );
    }
    for name in ["__new__", "__init__"] {
        if let Some(method) = model
            .own_member(class, name)
            .filter(crate::types::Member::is_method)
        {
            oracle.report_with(
                RULE,
                method.range,
                format!("a named tuple cannot define `{name}`"),
                &[node.name.range],
            );
        }
    }
    let mut follows_default = false;
    for field in model.fields(class).unwrap_or_default().iter() {
        if field.name.starts_with('_') {
            oracle.report(
                RULE,
                field.range,
                "a field's name cannot start with an underscore",
            );
        }
        if field.is_required && follows_default {
            oracle.report(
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
