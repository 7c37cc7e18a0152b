//! The reduction passes. Each proposes edits, the most promising first; the reducer tests them.

mod assert_never;
mod blocks;
mod branches;
mod elements;
mod expressions;
mod generics;
mod inline;
mod layout;
mod names;
mod parameters;
mod patterns;
mod scaffolding;
mod slices;
mod spelling;
mod statements;
mod types;
mod wrappers;

use crate::syntax::edit::Edit;
use crate::syntax::view::View;

pub type Pass = fn(&View<'_>) -> Vec<Edit>;
pub type Stages = &'static [&'static [Pass]];

/// Coarse before fine, so that little is spent on the details of code that is about to go.
/// Where two edits collide, the earlier wins.
pub static STAGES: [&[Pass]; 5] = [
    &[slices::keep_one_slice, layout::compact],
    &[
        statements::drop_statements,
        branches::drop_branches,
        blocks::unwrap_blocks,
        scaffolding::remove_scaffolding,
        assert_never::replace_site,
    ],
    &[
        wrappers::remove_wrappers,
        generics::instantiate,
        inline::inline_definitions,
        parameters::drop_parameters,
        spelling::respell,
        elements::drop_elements,
        expressions::hoist_operands,
        patterns::simplify_patterns,
    ],
    &[types::simplify_types, expressions::simplify_values],
    &[names::rename],
];
