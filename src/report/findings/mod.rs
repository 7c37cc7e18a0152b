//! Reports on a corpus: a page to browse, a summary, and a fact sheet and a test for each finding.

mod export;
mod facts;
mod labels;
mod markdown;
mod outputs;
mod page;
mod playground;
mod side_by_side;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod wording;

pub use export::regression_test;
pub use markdown::{fact_sheet, summary};
pub use page::page;
pub use text::{beside_control, in_full, title};
pub use wording::headline;
