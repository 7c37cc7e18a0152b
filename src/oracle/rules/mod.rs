//! The rule families, one a file, and where each is registered.

pub mod aliases;
pub mod attributes;
pub mod dataclasses;
pub mod directives;
mod enums;
pub mod generics;
mod inheritance;
mod named_tuples;
mod overloads;
pub mod protocols;
pub mod qualifiers;
mod signatures;
mod typed_dict_classes;
pub mod typed_dicts;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::review::OracleChecker;
use crate::types::{ClassId, ClassKind, Definition, Symbol};

type ClassRule = for<'p, 'a> fn(&mut OracleChecker<'p, 'a>, ClassId, &'a ast::StmtClassDef);
type FunctionRule = for<'p, 'a> fn(&mut OracleChecker<'p, 'a>, &Definition<'a>);

pub const CLASS_RULES: [ClassRule; 9] = [
    inheritance::bases,
    inheritance::variables,
    generics::class,
    protocols::class,
    qualifiers::class,
    dataclasses::class,
    enums::class,
    named_tuples::class,
    typed_dict_classes::class,
];

pub const FUNCTION_RULES: [FunctionRule; 7] = [
    signatures::annotations,
    signatures::variadics,
    signatures::positional_only,
    signatures::narrowing,
    generics::function,
    inheritance::method,
    overloads::function,
];

/// Checks an assignment that defines a type; false if it is an ordinary one.
pub fn definition<'a>(review: &mut OracleChecker<'_, 'a>, assign: &'a ast::StmtAssign) -> bool {
    let [Expr::Name(name)] = &assign.targets[..] else {
        return false;
    };
    let symbol = review.program.defined(review.place, &name.id);
    match (&symbol, &*assign.value) {
        (Symbol::TypeVariable(id), Expr::Call(call)) => generics::declaration(review, *id, call),
        (Symbol::Class(class), Expr::Call(call)) => match review.program.kind(*class) {
            ClassKind::NewType => aliases::new_type(review, call),
            ClassKind::TypedDict => typed_dict_classes::call(review, call),
            _ => {}
        },
        (Symbol::Alias(alias), value) => aliases::assigned(review, *alias, value),
        _ => return false,
    }
    let given = assign
        .value
        .as_call_expr()
        .and_then(|call| call.arguments.args.first()?.as_string_literal_expr());
    let is_free = matches!(symbol, Symbol::Class(class) if review.program.kind(class) == ClassKind::NamedTuple);
    if let Some(given) = given.filter(|given| given.value.to_str() != name.id.as_str() && !is_free)
    {
        review.report(
            "definition-name",
            given,
            format!("the name given must be `{}`, as assigned", name.id),
        );
    }
    review.is_proved = false;
    true
}

/// From a definition's first decorator to its name.
fn header(node: impl Ranged, name: &ast::Identifier) -> TextRange {
    TextRange::new(node.start(), name.end())
}
