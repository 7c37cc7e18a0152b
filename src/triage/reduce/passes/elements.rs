//! Drops one of several: union members, bases, decorators, arguments and items.

use ruff_python_ast::{self as ast, AnyNodeRef};
use ruff_text_size::{Ranged, TextRange};

use super::parameters::argument_ranges;
use crate::syntax::edit::{Edit, between, delete, drop_item, hoist, ranges, replace};
use crate::syntax::view::View;

pub fn drop_elements(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in view.outside_guards() {
        match *node {
            AnyNodeRef::Decorator(it) => edits.push(delete(view.lines(it))),
            AnyNodeRef::StmtClassDef(it) => edits.extend(it.arguments.as_deref().map(delete)),
            AnyNodeRef::ExprBinOp(it) if it.op.is_bit_or() => {
                edits.extend([hoist(it, &*it.left), hoist(it, &*it.right)]);
            }
            AnyNodeRef::Arguments(it) if it.len() > 1 || !it.keywords.is_empty() => {
                edits.extend(each(&argument_ranges(it)));
            }
            AnyNodeRef::ExprTuple(it) => edits.extend(shorter_tuples(view, it)),
            AnyNodeRef::ExprList(it) => edits.extend(each(&ranges(&it.elts))),
            AnyNodeRef::ExprSet(it) if it.len() > 1 => edits.extend(each(&ranges(&it.elts))),
            AnyNodeRef::ExprDict(it) => edits.extend(each(&ranges(&it.items))),
            AnyNodeRef::StmtWith(it) if it.items.len() > 1 => {
                edits.extend(each(&ranges(&it.items)));
            }
            AnyNodeRef::StmtAssign(it) if it.targets.len() > 1 => {
                edits.extend(each(&ranges(&it.targets)));
            }
            AnyNodeRef::StmtAnnAssign(it) if it.value.is_some() => {
                edits.push(delete(between(it.annotation.end(), it.end())));
            }
            _ => {}
        }
    }
    edits
}

pub fn each(items: &[TextRange]) -> impl Iterator<Item = Edit> {
    (0..items.len()).map(|index| drop_item(items, index))
}

fn shorter_tuples(view: &View<'_>, tuple: &ast::ExprTuple) -> Vec<Edit> {
    let single = |item| replace(tuple, format!("({},)", view.source(item)));
    match &tuple.elts[..] {
        [_] => vec![replace(tuple, "()")],
        [first, second] if tuple.parenthesized => vec![single(first), single(second)],
        [_, last] if last.is_ellipsis_literal_expr() => vec![drop_item(&ranges(&tuple.elts), 1)],
        items => each(&items.iter().map(Ranged::range).collect::<Vec<_>>()).collect(),
    }
}
