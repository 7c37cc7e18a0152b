//! Decides from an issue's labels, comments and timeline whether it is a bug, and of which kind.

use std::sync::LazyLock;

use octocrab::models::issues::IssueStateReason;
use regex::Regex;

use super::github::{Fix, GitHubIssue};
use super::summary::IssueSkip;
use super::trackers::{Tracker, have_same_owner};
use crate::model::diagnostic::Tool;
use crate::model::seed::Kind;

/// Labels that confirm a bug in any tracker.
const CONFIRMATIONS: [&str; 3] = ["false-positive", "false-negative", "confirmed"];

/// Labels are compared in lower case, with hyphens for spaces.
const REJECTIONS: [(IssueSkip, &[&str]); 5] = [
    (IssueSkip::Duplicate, &["duplicate"]),
    (IssueSkip::WontFix, &["wontfix", "won't-fix", "wont-fix"]),
    (IssueSkip::AsDesigned, &["as-designed", "by-design"]),
    (
        IssueSkip::NotABugReport,
        &[
            "invalid",
            "question",
            "feature",
            "enhancement",
            "enhancement-request",
            "documentation",
        ],
    ),
    (
        IssueSkip::Unconfirmed,
        &["needs-mre", "missing-info", "needs-discussion", "stale"],
    ),
];

static TURNED_DOWN: LazyLock<Regex> = LazyLock::new(|| {
    let checkers = Tool::ALL.map(Tool::name).join("|");
    pattern(&format!(
        r"(?:as|by) design|(?:work|behav)\w+ as (?:intended|expected)|not a bug|(?:isn't|don't consider \w+) a bug
          |duplicate of|(?:expected|intended|correct) behaviou?r\.|(?:{checkers}) is (?:correct|right)",
    ))
});
static FIXED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^|(?:is|was|been|be|now) )(?:fixed|addressed|resolved)\b|(?:fixed|addressed) (?:in|by|on|with)\b",
    )
});
static CRASHED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bcrash|\bpanic|internal error|stack overflow|segfault|\bfatal\b"));
static CHECKER_CRASHED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"panicked at|: INTERNAL ERROR|an internal error occurred"));
static FALSE: LazyLock<Regex> = LazyLock::new(|| pattern(r"false[ _-](positive|negative)"));

/// Sorted from most to least worth a request.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BugStatus {
    /// The text says what confirms it, and is stored as the issue's `signal`.
    Confirmed(String),
    /// Only the reporter or a bot calls it a bug. It counts unless a maintainer turned it down.
    Claimed,
    /// Nobody calls it a bug. It counts only if it was fixed.
    Unlabelled,
    Rejected(IssueSkip),
}

/// What the labels, the issue type and the reason for closing say. Needs no request.
pub fn by_labels(tracker: Option<&Tracker>, issue: &GitHubIssue) -> BugStatus {
    let rejected = BugStatus::Rejected;
    let triages_by_type = tracker.is_some_and(|it| it.triages_by_type);
    let has_type = |name: &str| issue.issue_type.eq_ignore_ascii_case(name);
    match issue.state_reason {
        _ if issue.is_pull_request => return rejected(IssueSkip::PullRequest),
        Some(IssueStateReason::NotPlanned) => return rejected(IssueSkip::NotPlanned),
        Some(IssueStateReason::Duplicate) => return rejected(IssueSkip::Duplicate),
        _ if has_type("feature") || triages_by_type && has_type("task") => {
            return rejected(IssueSkip::NotABugReport);
        }
        _ => {}
    }
    let labels: Vec<String> = (issue.labels.iter().flatten())
        .map(|label| label.to_lowercase().replace(' ', "-"))
        .filter(|label| !tracker.is_some_and(|it| it.neutral_labels.contains(&label.as_str())))
        .collect();
    let has = |names: &[&str]| labels.iter().any(|label| names.contains(&label.as_str()));
    if let Some((reason, _)) = REJECTIONS.iter().find(|(_, names)| has(names)) {
        rejected(*reason)
    } else if triages_by_type && has_type("bug") {
        BugStatus::Confirmed("type Bug".to_owned())
    } else if let Some(label) = labels.iter().find(|label| confirms(tracker, label)) {
        BugStatus::Confirmed(format!("label {label}"))
    } else if issue.labels.is_none()
        || has_type("bug")
        || has(&["crash"])
        || tracker.is_some_and(|it| has(it.keyword_labels))
        || labels.iter().any(|label| label.ends_with("bug"))
    {
        BugStatus::Claimed
    } else {
        BugStatus::Unlabelled
    }
}

fn confirms(tracker: Option<&Tracker>, label: &str) -> bool {
    let own = tracker.into_iter().flat_map(|it| it.triage_labels);
    (own.chain(&CONFIRMATIONS)).any(|name| match name.strip_suffix('*') {
        Some(prefix) => label.starts_with(prefix),
        None => label == *name,
    })
}

/// What the last maintainer's comment that rejects the issue or calls it fixed says.
pub fn by_comments(issue: &GitHubIssue) -> Option<BugStatus> {
    let mut comments = (issue.comments.iter().rev()).filter(|it| it.is_by_maintainer(issue));
    comments.find_map(|comment| {
        let unquoted = comment.body.lines().filter(|line| !line.starts_with('>'));
        let words = unquoted.collect::<Vec<_>>().join("\n");
        if TURNED_DOWN.is_match(&words) {
            Some(BugStatus::Rejected(IssueSkip::TurnedDown))
        } else {
            let signal = || BugStatus::Confirmed("a maintainer calls it fixed".to_owned());
            FIXED.is_match(&words).then(signal)
        }
    })
}

/// Confirms an issue of `repo` that the project changed its code for. A pull request of another
/// owner does not count: that is a user of the checker working around the issue.
pub fn by_fixes(repo: &str, fixes: &[Fix]) -> Option<BugStatus> {
    let signal = fixes.iter().find_map(|fix| match fix {
        Fix::ClosingCommit => Some("closed by a commit"),
        Fix::MergedPullRequest { repo: home } => (home.as_ref())
            .is_none_or(|home| have_same_owner(repo, home))
            .then_some("named by a merged pull request"),
    });
    signal.map(|signal| BugStatus::Confirmed(signal.to_owned()))
}

/// The kind of bug that the labels name, or else the title, or else the body.
pub fn kind(issue: &GitHubIssue) -> Option<Kind> {
    let said_in = |text: &str, crash: &Regex| {
        let mut said = FALSE
            .captures_iter(text)
            .map(|found| found[1].to_lowercase());
        match said.next() {
            _ if crash.is_match(text) => Some(Kind::Crash),
            Some(first) if said.any(|other| other != first) => None,
            Some(first) if first == "positive" => Some(Kind::FalsePositive),
            first => first.map(|_| Kind::FalseNegative),
        }
    };
    let labels = issue.labels.as_deref().unwrap_or_default().join("\n");
    // In a title such as "False negative: crashes at run time" it is the program that crashes.
    let title_crash = if FALSE.is_match(&issue.title) {
        &CHECKER_CRASHED
    } else {
        &CRASHED
    };
    (said_in(&labels, &CRASHED))
        .or_else(|| said_in(&issue.title, title_crash))
        .or_else(|| said_in(&issue.body, &CHECKER_CRASHED))
}

/// Ignores case, and the line breaks and indentation in `source`.
fn pattern(source: &str) -> Regex {
    let source: String = source.lines().map(str::trim_start).collect();
    Regex::new(&format!("(?im){source}")).expect("the pattern is valid")
}
