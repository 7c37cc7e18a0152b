//! Prints findings as the rows of a table or of a JSON list.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;

use crate::campaign::findings::{Rechecked, Unclear};
use crate::cli::session::Session;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::finding::{FaultKind, Finding, FindingClass, Note, Status, Tier, Unproved};
use crate::model::signature::Signature;
use crate::model::upstream::Upstream;
use crate::report::findings::headline;
use crate::report::terminal::table;
use crate::store::corpus::Entry;

/// A finding in a list.
#[derive(Serialize)]
pub struct Row<'a> {
    id: &'a str,
    tier: Tier,
    checker: Tool,
    version: &'a str,
    verdict: FaultKind,
    confidence: f64,
    line: u32,
    path: &'a str,
    signature: &'a Signature,
    class: FindingClass,
    family: &'a str,
    status: Status,
    generator: &'a str,
    variants: usize,
    url: Option<&'a str>,
    introduced_in: Option<&'a str>,
    fixed_in: Option<&'a str>,
    silenced_by: Option<&'a str>,
    unproved: Option<&'a Unproved>,
    repeats: Option<&'a str>,
    title: String,
    unread: bool,
    upstream: &'a BTreeSet<Upstream>,
    duplicate_of: Option<&'a str>,
    notes: &'a [Note],
    #[serde(skip)]
    shown_status: String,
}

#[derive(Serialize)]
struct List<'a> {
    findings: Vec<Row<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct Changes<'a> {
    /// Those that became fixed or regressed.
    findings: Vec<Row<'a>>,
    withdrawn: Vec<Row<'a>>,
    restored: Vec<Row<'a>>,
    separated: Vec<Row<'a>>,
    /// Those that the maintainers turned out to have on record.
    known_upstream: Vec<Row<'a>>,
    /// The leads on which the checker has changed its answer.
    leads: Vec<Row<'a>>,
    unclear: &'a [Unclear],
    skipped: &'a [Skipped],
}

pub fn list(
    session: &Session,
    entries: &[Entry],
    skipped: &[Skipped],
    if_empty: &str,
) -> Result<()> {
    let findings = rows(entries);
    session.show(&List { findings, skipped }, |list| {
        as_table(&list.findings, if_empty)
    })
}

pub fn show_changes(
    session: &Session,
    rechecked: &Rechecked,
    separated: &[Entry],
    known_upstream: &[Entry],
    leads: &Rechecked,
    if_none: &str,
) -> Result<()> {
    let changes = Changes {
        findings: rows(&rechecked.moved),
        withdrawn: rows(&rechecked.withdrawn),
        restored: rows(&rechecked.restored),
        separated: rows(separated),
        known_upstream: rows(known_upstream),
        leads: rows(&leads.moved),
        unclear: &rechecked.unclear,
        skipped: &rechecked.skipped,
    };
    session.show(&changes, |changes| {
        let mut text = as_table(&changes.findings, if_none);
        for (title, rows) in [
            ("Withdrawn", &changes.withdrawn),
            ("Proved again", &changes.restored),
            ("Already known to the maintainers", &changes.known_upstream),
            ("Leads on which the answer has changed", &changes.leads),
            (
                "Other bugs that were stored as relatives",
                &changes.separated,
            ),
        ] {
            if !rows.is_empty() {
                text = format!("{text}\n{title}:\n{}", as_table(rows, ""));
            }
        }
        text
    })
}

fn rows(entries: &[Entry]) -> Vec<Row<'_>> {
    entries.iter().map(Row::of).collect()
}

fn as_table(rows: &[Row<'_>], if_empty: &str) -> String {
    if rows.is_empty() {
        return format!("{if_empty}\n");
    }
    let cells = |row: &Row<'_>| {
        let class = match row.tier {
            Tier::Finding => row.class.name().to_owned(),
            Tier::Lead => format!("lead: {}?", row.class.name()),
        };
        let cells = [
            row.id,
            row.checker.name(),
            &class,
            &row.shown_status,
            &row.title,
        ];
        cells.map(str::to_owned).to_vec()
    };
    table(
        &["Id", "Checker", "Class", "Status", "Title"],
        &rows.iter().map(cells).collect::<Vec<_>>(),
    )
}

impl<'a> Row<'a> {
    pub fn of(Entry { finding, text }: &'a Entry) -> Self {
        Self {
            id: &finding.id,
            tier: finding.tier(),
            checker: finding.checker,
            version: &finding.version,
            verdict: finding.verdict,
            confidence: finding.strength.confidence(),
            line: finding.line,
            path: &finding.path,
            signature: &finding.signature,
            class: finding.class,
            family: &finding.family,
            status: finding.status,
            generator: &finding.generator,
            variants: finding.variants,
            url: finding.url.as_deref(),
            introduced_in: finding.introduced_in.as_deref(),
            fixed_in: finding.fixed_in.as_deref(),
            silenced_by: finding.silenced_by.as_deref(),
            unproved: finding.unproved.as_ref(),
            repeats: finding.repeats.as_deref(),
            title: headline(finding, text),
            unread: finding.is_unread(),
            upstream: &finding.upstream,
            duplicate_of: finding.duplicated(),
            notes: &finding.notes,
            shown_status: shown_status(finding),
        }
    }
}

/// The status, and what it leaves unsaid, as in `known, unread`.
fn shown_status(finding: &Finding) -> String {
    let is_undecided = matches!(finding.status, Status::New | Status::Known);
    let status = match finding.repeats {
        Some(_) if finding.status != Status::Duplicate => return "repeat".to_owned(),
        _ if is_undecided && finding.is_open() && finding.is_known_upstream() => "on record",
        _ => finding.shown_status(),
    };
    let says_unread = finding.is_unread() && finding.is_open() && status != Status::New.name();
    format!("{status}{}", if says_unread { ", unread" } else { "" })
}
