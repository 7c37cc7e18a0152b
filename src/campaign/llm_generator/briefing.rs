//! What the model is told before it writes: the checkers, what they make of a program, and what is
//! known already.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::model::diagnostic::{CheckerId, Severity};
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::finding::Finding;
use crate::model::verdict::Verdict;
use crate::store::corpus::Entry;

const MAX_MESSAGE_LENGTH: usize = 160;
const SITES_PER_PROGRAM: usize = 3;
const COMMONEST: usize = 8;
/// Features of the type system, each with a word by which a program that uses it is known.
#[rustfmt::skip]
const FEATURES: [(&str, &str); 24] = [
    ("lambda inference", "lambda"), ("overload evaluation", "@overload"), ("closed TypedDicts", "closed="),
    ("extra_items", "extra_items"), ("ReadOnly", "ReadOnly"), ("TypeForm", "TypeForm"),
    ("dataclass_transform", "dataclass_transform"), ("deprecated", "deprecated"), ("ParamSpec", "P.args"),
    ("Concatenate", "Concatenate"), ("TypeVarTuple", "*Ts"), ("TypeIs", "TypeIs"), ("TypeGuard", "TypeGuard"),
    ("Self", "Self"), ("NewType", "NewType"), ("LiteralString", "LiteralString"), ("descriptors", "__get__"),
    ("metaclasses", "metaclass"), ("match statements", "case "), ("generators", "yield"), ("async", "await"),
    ("functools.partial", "partial"), ("exception groups", "except*"), ("context managers", "__exit__"),
];

/// What the corpus holds, so that the model writes something else.
pub fn corpus(entries: &[Entry]) -> String {
    let open: Vec<&Entry> = entries.iter().filter(|it| it.finding.is_open()).collect();
    let mut kinds: BTreeMap<String, usize> = BTreeMap::new();
    for Entry { finding, .. } in &open {
        *kinds.entry(kind(finding)).or_default() += 1;
    }
    let mut kinds: Vec<(String, usize)> = kinds.into_iter().collect();
    kinds.sort_by_key(|it| std::cmp::Reverse(it.1));
    let mut text = format!("We already hold {} findings.", open.len());
    if !kinds.is_empty() {
        let listed: Vec<String> = kinds
            .iter()
            .take(COMMONEST)
            .map(|(kind, n)| format!("{kind} ({n})"))
            .collect();
        let _ = write!(
            text,
            " More of these are not wanted: {}.",
            listed.join("; ")
        );
    }
    let is_untouched = |word: &str| open.iter().all(|it| !it.text.contains(word));
    let untouched: Vec<&str> = FEATURES
        .iter()
        .filter(|it| is_untouched(it.1))
        .map(|it| it.0)
        .collect();
    if !untouched.is_empty() {
        let _ = write!(text, "\nNo finding yet involves: {}.", untouched.join(", "));
    }
    text + "\n"
}

fn kind(finding: &Finding) -> String {
    format!("{} in {}", finding.class.name(), finding.family)
}

pub fn checkers(ids: &[CheckerId]) -> String {
    let listed = |is_reference| {
        let chosen = ids.iter().filter(|id| id.is_reference == is_reference);
        chosen
            .map(|id| format!("{} {}", id.name, id.version))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut text = format!(
        "The checkers under test are {}, with their default settings.",
        listed(false)
    );
    if ids.iter().any(|id| id.is_reference) {
        let _ = write!(text, " These only serve for comparison: {}.", listed(true));
    }
    text + "\n"
}

/// What each checker says about a judged program, what the run showed, and who is proved wrong or
/// why nobody is.
pub fn outcome(result: &ProgramResult) -> String {
    let mut text = String::new();
    for failed in &result.failures {
        let _ = writeln!(
            text,
            "{} fails: {}",
            failed.checker,
            short(&failed.failure.signature.to_string())
        );
    }
    let mut sites: Vec<&SiteResult> = result
        .sites
        .iter()
        .filter(|it| it.answers.values().any(|it| it.flags))
        .collect();
    sites.sort_by_key(|it| !it.divergent);
    if sites.is_empty() && result.failures.is_empty() {
        text += "Every checker accepts it.\n";
    }
    text.extend(sites.into_iter().take(SITES_PER_PROGRAM).map(site));
    if let Some(run) = &result.run {
        let _ = writeln!(
            text,
            "Run: {}",
            run.stopped
                .as_deref()
                .map_or("it ran to its end.".to_owned(), short)
        );
    }
    text
}

fn site(site: &SiteResult) -> String {
    let mut text = String::new();
    for (checker, answer) in &site.answers {
        let error = answer
            .diagnostics
            .iter()
            .find(|it| answer.flags && it.severity != Severity::Note);
        let said = error.map_or("accepts".to_owned(), |it| short(&it.message));
        let ruling = site
            .judgement
            .as_ref()
            .and_then(|it| it.verdicts.get(checker));
        let remark = match ruling {
            Some(it) if it.is_proof() => format!(
                " [proved wrong: {}]",
                site.deciding(it)
                    .map_or(String::new(), |it| short(&it.message))
            ),
            Some(it) if it.verdict == Verdict::Correct => String::new(),
            _ => ruling
                .and_then(|it| it.note.as_deref())
                .map_or(String::new(), |why| {
                    format!(" [no proof, because {}]", short(why))
                }),
        };
        let _ = writeln!(text, "{checker}: line {}: {said}{remark}", site.start_line);
    }
    text.extend(
        site.known_differences
            .first()
            .map(|it| format!("Deliberate, so no bug: {}\n", it.reason)),
    );
    text
}

fn short(text: &str) -> String {
    text.lines()
        .next()
        .unwrap_or_default()
        .chars()
        .take(MAX_MESSAGE_LENGTH)
        .collect()
}
