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

use super::validity::Validity;
use crate::oracle::checker::OracleChecker;
use crate::types::{ClassId, ClassKind, Definition, Symbol};

/// Reports the errors in the definition of a class.
pub fn check_class<'a>(
    oracle: &mut OracleChecker<'_, 'a>,
    class: ClassId,
    node: &'a ast::StmtClassDef,
) {
    inheritance::bases(oracle, class, node);
    inheritance::variables(oracle, class);
    generics::class(oracle, class, node);
    protocols::class(oracle, class, node);
    qualifiers::class(oracle, class, node);
    dataclasses::class(oracle, class, node);
    enums::class(oracle, class, node);
    named_tuples::class(oracle, class, node);
    typed_dict_classes::class(oracle, class, node);
}

/// Reports the errors in the header of a function.
pub fn check_function<'a>(
    oracle: &mut OracleChecker<'_, 'a>,
    definition: &Definition<'a>,
) -> Validity {
    let annotations = signatures::annotations(oracle, definition);
    let variadics = signatures::variadics(oracle, definition);
    signatures::positional_only(oracle, definition);
    let narrowing = signatures::narrowing(oracle, definition);
    generics::function(oracle, definition);
    let overrides = inheritance::method(oracle, definition);
    overloads::function(oracle, definition);
    annotations.and(variadics).and(narrowing).and(overrides)
}

/// Checks an assignment that defines a type; false if it is an ordinary one.
pub fn check_type_definition<'a>(
    oracle: &mut OracleChecker<'_, 'a>,
    assign: &'a ast::StmtAssign,
) -> bool {
    let [Expr::Name(name)] = &assign.targets[..] else {
        return false;
    };
    let symbol = oracle.model.defined(oracle.place, &name.id);
    match (&symbol, &*assign.value) {
        (Symbol::TypeVariable(id), Expr::Call(call)) => generics::declaration(oracle, *id, call),
        (Symbol::Class(class), Expr::Call(call)) => match oracle.model.kind(*class) {
            ClassKind::NewType => aliases::new_type(oracle, call),
            ClassKind::TypedDict => typed_dict_classes::call(oracle, call),
            _ => {}
        },
        (Symbol::Alias(alias), value) => aliases::assigned(oracle, *alias, value),
        _ => return false,
    }
    let given = assign
        .value
        .as_call_expr()
        .and_then(|call| call.arguments.args.first()?.as_string_literal_expr());
    let is_free =
        matches!(symbol, Symbol::Class(class) if oracle.model.kind(class) == ClassKind::NamedTuple);
    if let Some(given) = given.filter(|given| given.value.to_str() != name.id.as_str() && !is_free)
    {
        oracle.report(
            "definition-name",
            given,
            format!("the name given must be `{}`, as assigned", name.id),
        );
    }

    true
}

/// From a definition's first decorator to its name.
fn header(node: impl Ranged, name: &ast::Identifier) -> TextRange {
    TextRange::new(node.start(), name.end())
}
