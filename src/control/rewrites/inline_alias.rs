//! `type Pair[T] = tuple[T, T]` and `pair: Pair[int]` become `pair: tuple[int, int]`.
//!
//! The alias is not recursive. A generic one has plain type variables, and is given an argument for
//! each. One from a `type` statement changes only in annotations, since it is not its value when a
//! program runs. Another generic one also changes in an alias or a base class that the site defines.

use ruff_python_ast::{AnyNodeRef, Expr, Stmt, TypeParam};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, between, replace};
use crate::syntax::view::{defined_name, items};
use crate::syntax::{last_name, walk};

pub const REWRITE: Rewrite = Rewrite {
    id: "inline-alias",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

/// How many aliases deep an expansion may go. A recursive alias never ends, and so is left alone.
const MAX_DEPTH: usize = 4;
const MAX_LENGTH: usize = 400;

struct Alias<'a> {
    parameters: Vec<&'a str>,
    value: &'a Expr,
}

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let (mut edit, mut names) = (Edit::default(), Vec::new());
    for annotation in site.annotations().into_iter().chain(applied_at_site(site)) {
        let expanded = expand(site, annotation, &[], MAX_DEPTH);
        if let Some(expanded) = expanded.filter(|it| it != site.source(annotation)) {
            let aliases = site
                .mentions(annotation)
                .filter(|(name, _)| alias(site, name).is_some());
            names.extend(aliases.map(|(name, _)| name));
            edit = edit.and(replace(annotation, expanded));
        }
    }
    names.sort_unstable();
    names.dedup();
    let description = format!("with the alias `{}` written out", names.join("`, `"));
    vec![Change::new(description, edit)]
}

/// The outermost uses such as `Pair[int]` in the site's assigned value or its bases.
fn applied_at_site<'a>(site: &Disputed<'a>) -> Vec<&'a Expr> {
    let mut pending: Vec<&Expr> = match site.site.nodes[0] {
        AnyNodeRef::StmtAssign(it) => vec![&it.value],
        AnyNodeRef::StmtClassDef(it) => it.bases().iter().collect(),
        _ => Vec::new(),
    };
    let is_lazy = |(name, _)| site.definition(name).is_some_and(Stmt::is_type_alias_stmt);
    let mut found = Vec::new();
    while let Some(expression) = pending.pop() {
        match expression {
            Expr::Subscript(it) => {
                let named = alias(site, site.source(&*it.value));
                if named.is_none_or(|it| it.parameters.is_empty()) {
                    pending.extend(items(&it.slice));
                } else if !site.mentions(expression).any(is_lazy) {
                    found.push(expression);
                }
            }
            Expr::BinOp(it) if it.op.is_bit_or() => pending.extend([&*it.left, &*it.right]),
            _ => {}
        }
    }
    found
}

/// The text of a type, with its aliases expanded and each name in `bound` replaced.
fn expand(
    site: &Disputed<'_>,
    root: &Expr,
    bound: &[(&str, String)],
    depth: usize,
) -> Option<String> {
    let (mut text, mut copied, mut is_complete) = (String::new(), root.start(), true);
    walk(root, |node| {
        let (name, arguments) = match node {
            AnyNodeRef::ExprName(it) => (&*it.id, &[][..]),
            AnyNodeRef::ExprSubscript(it) => match (&*it.value, last_name(&it.value)) {
                (_, Some("Literal" | "Annotated")) => return false,
                (Expr::Name(name), _) if alias(site, &name.id).is_some() => {
                    (&*name.id, items(&it.slice))
                }
                _ => return true,
            },
            // A name in quotes could not be replaced.
            AnyNodeRef::ExprStringLiteral(_) => {
                is_complete &= depth == MAX_DEPTH;
                return false;
            }
            AnyNodeRef::ExprAttribute(_) => return false,
            _ => return true,
        };
        let replacement = match (bound.iter().find(|it| it.0 == name), alias(site, name)) {
            (Some((_, argument)), _) => Some(argument.clone()),
            (None, Some(alias)) => apply(site, &alias, arguments, bound, depth),
            (None, None) => return false,
        };
        is_complete &= replacement.is_some();
        text += site.source(between(copied, node.start()));
        text += &replacement.unwrap_or_default();
        copied = node.end();
        false
    });
    text += site.source(between(copied, root.end()));
    (is_complete && text.len() <= MAX_LENGTH && !text.contains('\n')).then_some(text)
}

fn apply(
    site: &Disputed<'_>,
    alias: &Alias<'_>,
    arguments: &[Expr],
    bound: &[(&str, String)],
    depth: usize,
) -> Option<String> {
    let is_type =
        |it: &Expr| !(it.is_starred_expr() || it.is_list_expr() || it.is_ellipsis_literal_expr());
    if arguments.len() != alias.parameters.len() || !arguments.iter().all(is_type) {
        return None;
    }
    let depth = depth.checked_sub(1)?;
    let arguments = arguments.iter().map(|it| expand(site, it, bound, depth));
    let given = (alias.parameters.iter().copied()).zip(arguments.collect::<Option<Vec<_>>>()?);
    expand(site, alias.value, &given.collect::<Vec<_>>(), depth)
}

fn alias<'a>(site: &Disputed<'a>, name: &str) -> Option<Alias<'a>> {
    let definition = site.definition(name)?;
    let value = match definition {
        Stmt::TypeAlias(it) => &*it.value,
        Stmt::AnnAssign(it) if last_name(&it.annotation) == Some("TypeAlias") => {
            it.value.as_deref()?
        }
        // `Items = list` is the generic class itself, and takes its arguments.
        Stmt::Assign(it) if it.value.is_subscript_expr() || it.value.is_bin_op_expr() => &*it.value,
        _ => return None,
    };
    let mut parameters = Vec::new();
    if let Stmt::TypeAlias(it) = definition {
        for parameter in it.type_params.iter().flat_map(|all| all.iter()) {
            let TypeParam::TypeVar(variable) = parameter else {
                return None;
            };
            (variable.bound.is_none() && variable.default.is_none()).then_some(())?;
            parameters.push(variable.name.as_str());
        }
    }
    for (name, place) in site.mentions(value) {
        if site.mentions_type_variable(place) && !parameters.contains(&name) {
            let declaration = site.old_type_variable(name)?;
            (declaration.arguments.len() == 1 && !definition.is_type_alias_stmt()).then_some(())?;
            parameters.push(name);
        }
    }
    let is_disputed = site.view.overlaps_site(definition) && defined_name(definition).is_some();
    (!is_disputed).then_some(Alias { parameters, value })
}
