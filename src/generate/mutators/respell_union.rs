//! Writes a parameter's `A | B` as `B | A` or `Union[A, B]`.

use ruff_python_ast::Operator;
use ruff_text_size::Ranged;

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit, Part};

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:union",
    is_equivalent: true,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    if parent.shadows("Union") {
        return None;
    }
    let mut edits = Vec::new();
    for annotation in parent.parameter_annotations() {
        let Some(union) = annotation
            .as_bin_op_expr()
            .filter(|union| union.op == Operator::BitOr)
        else {
            continue;
        };
        // `"A" | B` fails when it runs, and `Union["A", B]` does not.
        if union.left.is_string_literal_expr()
            || union.right.is_string_literal_expr()
            || parent.module.source(union).contains('\n')
        {
            continue;
        }
        let (left, right) = (
            Part::Copied(union.left.range()),
            Part::Copied(union.right.range()),
        );
        let new = |text: &str| Part::New(text.to_owned());
        let parts = if rng.percent(50) {
            vec![right, new(" | "), left]
        } else {
            vec![new("Union["), left, new(", "), right, new("]")]
        };
        edits.push(edit::compose(union, parts));
    }
    Some(Edit::from_iter(edits))
}
