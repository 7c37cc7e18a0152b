//! Reports on a corpus: a page to browse, a summary, and a fact sheet for each finding.

mod facts;
mod markdown;
mod page;
mod playground;
mod side_by_side;
mod tally;
mod text;

pub use facts::headline;
pub use markdown::{fact_sheet, summary};
pub use page::page;
pub use text::{beside_control, in_full, title};
