//! What each tracker's labels and comments say: is this a bug, and of which kind?

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::github::GitHubIssue;
use super::summary::IssueSkip;
use crate::model::diagnostic::Tool;
use crate::model::seed::Kind;

pub struct Tracker {
    pub checker: Tool,
    pub repo: &'static str,
    /// Labels that only triage applies; a final `*` stands for any ending.
    triage_labels: &'static str,
}

/// The templates of mypy and pyright apply `bug` themselves, so there it confirms nothing.
pub const TRACKERS: &[Tracker] = &[
    Tracker {
        checker: Tool::Mypy,
        repo: "python/mypy",
        triage_labels: "topic-* priority-*",
    },
    Tracker {
        checker: Tool::Pyright,
        repo: "microsoft/pyright",
        triage_labels: "addressed-in-next-version fixed-in-next-version regression",
    },
    Tracker {
        checker: Tool::Pyrefly,
        repo: "facebook/pyrefly",
        triage_labels: "bug typechecking crash conformance overloads scoping-control-flow narrowing",
    },
    Tracker {
        checker: Tool::Ty,
        repo: "astral-sh/ty",
        triage_labels: "bug fatal",
    },
    Tracker {
        checker: Tool::Zuban,
        repo: "zubanls/zuban",
        triage_labels: "bug crash",
    },
];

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

/// In the order in which issues are worth a request.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BugStatus {
    /// With the signal that confirms it.
    Confirmed(String),
    /// Only the reporter calls it a bug. It stands unless a maintainer turned it down.
    Claimed,
    /// Only a fix would show that it was a bug.
    Unlabelled,
    Rejected(IssueSkip),
}

pub fn checker_of(repo: &str) -> Option<Tool> {
    let tracker = TRACKERS
        .iter()
        .find(|it| it.repo.eq_ignore_ascii_case(repo));
    tracker.map(|it| it.checker)
}

pub fn by_labels(checker: Option<Tool>, issue: &GitHubIssue) -> BugStatus {
    match issue.state_reason.as_str() {
        _ if issue.is_pull_request => return BugStatus::Rejected(IssueSkip::PullRequest),
        "not_planned" => return BugStatus::Rejected(IssueSkip::NotPlanned),
        "duplicate" => return BugStatus::Rejected(IssueSkip::Duplicate),
        _ => {}
    }
    let Some(labels) = &issue.labels else {
        return BugStatus::Claimed;
    };
    let labels: Vec<String> = (labels.iter().map(|l| l.to_lowercase().replace(' ', "-"))).collect();
    let has = |names: &[&str]| labels.iter().any(|label| names.contains(&label.as_str()));
    if let Some((reason, _)) = REJECTIONS.iter().find(|(_, names)| has(names)) {
        BugStatus::Rejected(*reason)
    } else if let Some(label) = labels.iter().find(|label| confirms(checker, label)) {
        BugStatus::Confirmed(format!("label {label}"))
    } else if labels
        .iter()
        .any(|label| label.ends_with("bug") || label == "crash")
    {
        BugStatus::Claimed
    } else {
        BugStatus::Unlabelled
    }
}

fn confirms(checker: Option<Tool>, label: &str) -> bool {
    let tracker = TRACKERS.iter().find(|it| Some(it.checker) == checker);
    let own = tracker.map_or("", |it| it.triage_labels).split_whitespace();
    let mut names = own.chain(["false-positive", "false-negative", "confirmed"]);
    names.any(|name| match name.strip_suffix('*') {
        Some(prefix) => label.starts_with(prefix),
        None => label == name,
    })
}

/// The maintainers' last word, if they gave one.
pub fn by_comments(issue: &GitHubIssue) -> Option<BugStatus> {
    let comments = issue.comments.iter().rev().filter(|c| c.is_by_maintainer);
    comments.into_iter().find_map(|comment| {
        let own_words = comment.body.lines().filter(|line| !line.starts_with('>'));
        let words = own_words.collect::<Vec<_>>().join("\n");
        if TURNED_DOWN.is_match(&words) {
            Some(BugStatus::Rejected(IssueSkip::TurnedDown))
        } else {
            let signal = || BugStatus::Confirmed("a maintainer calls it fixed".to_owned());
            FIXED.is_match(&words).then(signal)
        }
    })
}

/// A commit that says "fixes #N" closes the issue, and the event names that commit.
pub fn is_closed_by_commit(events: &[Value]) -> bool {
    (events.iter()).any(|event| event["event"] == "closed" && event["commit_id"].is_string())
}

/// Labels count before the title, and the title before the body.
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
    // "False negative: crashes at run time" is not about a checker's crash.
    let title_crash = if FALSE.is_match(&issue.title) {
        &CHECKER_CRASHED
    } else {
        &CRASHED
    };
    (said_in(&labels, &CRASHED))
        .or_else(|| said_in(&issue.title, title_crash))
        .or_else(|| said_in(&issue.body, &CHECKER_CRASHED))
}

fn pattern(source: &str) -> Regex {
    let source: String = source.lines().map(str::trim_start).collect();
    Regex::new(&format!("(?im){source}")).expect("the pattern is valid")
}
