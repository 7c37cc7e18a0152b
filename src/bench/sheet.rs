//! Tables of results, and CSV that is safe to open in a spreadsheet.

use anyhow::Result;

/// A header and rows.
pub type Grid<'a> = (Vec<&'a str>, Vec<Vec<String>>);

pub fn csv(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row.into_iter().map(escape_formula))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Puts `'` before a cell that a spreadsheet would run as a formula. Names and types come from
/// other people's files.
fn escape_formula(cell: String) -> String {
    if cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell
    }
}
