//! `report`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::corpus::{leave_out_repeats, leave_out_withdrawn, selected_findings};
use super::options::Format;
use super::session::Session;
use crate::model::finding::Finding;
use crate::process::check_stop;
use crate::report::findings::{fact_sheet, page, regression_test, summary};
use crate::report::terminal::{count, print};
use crate::store::corpus::{Corpus, Entry};
use crate::store::files::{cannot_write, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the fact sheet of this finding, or with --format test a regression test, and write nothing
    id: Option<String>,
    /// The folder to write [default: WORKSPACE/report]
    #[arg(long, value_name = "DIR", conflicts_with = "id")]
    out: Option<PathBuf>,
    /// Also the leads, which are not proved
    #[arg(long, conflicts_with = "id")]
    leads: bool,
}

#[derive(Serialize)]
struct Written {
    findings: usize,
    html: PathBuf,
    markdown: PathBuf,
    fact_sheets: PathBuf,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    if let Some(id) = &arguments.id {
        ensure!(
            matches!(
                session.format,
                Format::Text | Format::Markdown | Format::Test
            ),
            "one finding is printed as Markdown or, with --format test, as a test; for JSON, use `pytifex corpus show`"
        );
        let missing = || format!("no finding has the id {id}; see `pytifex corpus list`");
        let entry = Corpus::find_in_workspace(&session.workspace, id)?.with_context(missing)?;
        return print(&match session.format {
            Format::Test => regression_test(&entry.finding, &entry.text)?,
            _ => fact_sheet(&entry.finding, &entry.text),
        });
    }
    ensure!(
        session.format != Format::Test,
        "--format test needs a finding, as in `pytifex report 3f9a --format test`; \
         `pytifex corpus list` shows the ids"
    );
    let mut entries = selected_findings(session, arguments.leads)?.entries;
    let mut withdrawn = leave_out_withdrawn(&mut entries);
    withdrawn.extend(leave_out_repeats(&mut entries));
    let findings: Vec<(&Finding, &str)> = (entries.iter())
        .map(|entry| (&entry.finding, entry.text.as_str()))
        .collect();
    match (session.format, &arguments.out) {
        (Format::Html, None) => print(&page(&findings)?),
        (Format::Markdown, None) => print(&summary(&findings)),
        (_, out) => {
            let folder = out.clone().unwrap_or(session.workspace.join("report"));
            let written = write(&folder, &findings)?;
            remove_sheets(&written.fact_sheets, &withdrawn)?;
            session.show(&written, |written| {
                let (html, markdown) = (written.html.display(), written.markdown.display());
                let sheets = count(written.findings, "fact sheet");
                format!(
                    "{html}\n{markdown}\n{} ({sheets})\n",
                    written.fact_sheets.display()
                )
            })
        }
    }
}

fn write(folder: &Path, findings: &[(&Finding, &str)]) -> Result<Written> {
    let written = Written {
        findings: findings.len(),
        html: folder.join("index.html"),
        markdown: folder.join("summary.md"),
        fact_sheets: folder.join("findings"),
    };
    write_atomically(&written.html, page(findings)?.as_bytes())?;
    write_atomically(&written.markdown, summary(findings).as_bytes())?;
    for (finding, program) in findings {
        check_stop()?;
        let (path, sheet) = (
            written.fact_sheets.join(sheet_name(finding)),
            fact_sheet(finding, program),
        );
        // Most sheets are last night's, and syncing thousands of files is slow.
        if !fs::read_to_string(&path).is_ok_and(|stored| stored == sheet) {
            write_atomically(&path, sheet.as_bytes())?;
        }
    }
    Ok(written)
}

/// A sheet from an earlier report would go on accusing the checker.
fn remove_sheets(folder: &Path, withdrawn: &[Entry]) -> Result<()> {
    let paths = withdrawn
        .iter()
        .map(|it| folder.join(sheet_name(&it.finding)));
    for path in paths.filter(|path| path.exists()) {
        fs::remove_file(&path).with_context(|| cannot_write(&path))?;
    }
    Ok(())
}

fn sheet_name(finding: &Finding) -> String {
    format!("{}-{}.md", finding.checker.name(), finding.id)
}
