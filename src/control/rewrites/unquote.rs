//! `size: "list[int]"` becomes `size: list[int]`.
//!
//! Each string is a plain one on one line, and what it names is defined by then, so that the
//! annotation can run. The site is not itself one of these annotations, for which the spec has
//! rules of their own.

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_python_parser::parse_expression;
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, replace};
use crate::syntax::{last_name, walk};

pub const REWRITE: Rewrite = Rewrite {
    id: "unquote",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let mut edit = Edit::default();
    for annotation in site
        .annotations()
        .into_iter()
        .filter(|it| !site.view.overlaps_site(it))
    {
        walk(annotation, |node| match node {
            AnyNodeRef::ExprSubscript(it) => {
                !matches!(last_name(&it.value), Some("Literal" | "Annotated"))
            }
            AnyNodeRef::ExprStringLiteral(it) => {
                let text = it.value.to_str();
                let is_type = parse_expression(text).is_ok_and(|it| {
                    matches!(
                        it.expr(),
                        Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::BinOp(_)
                    )
                });
                let is_defined = |(name, _)| {
                    site.is_unbound(name)
                        || site.is_typing(name)
                        || site
                            .definition(name)
                            .is_some_and(|own| own.end() < it.start())
                };
                if is_type
                    && site.mentions(it).all(is_defined)
                    && site.source(it).len() == text.len() + 2
                {
                    edit = std::mem::take(&mut edit).and(replace(it.range(), text));
                }
                false
            }
            _ => true,
        });
    }
    vec![Change::new(
        "without the quotes around its annotations",
        edit,
    )]
}
