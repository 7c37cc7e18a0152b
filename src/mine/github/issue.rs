//! Issues, comments and timeline events, as the REST API or `gh issue list --json` gives them.
//!
//! octocrab's `Issue`, `Comment` and `TimelineEvent` do not serve here. They lack the issue type
//! and a pull request's `merged_at`, and they require fields that exports leave out.

use jiff::Timestamp;
use octocrab::models::issues::IssueStateReason;
use octocrab::models::{AuthorAssociation, Event};
use serde::Deserialize;
use serde_json::Value;

use crate::model::seed::State;

pub struct GitHubIssue {
    pub number: u64,
    pub url: Option<String>,
    pub title: String,
    pub body: String,
    /// `None` in an export that left the field out.
    pub labels: Option<Vec<String>>,
    /// Such as `Bug`. Empty if it has none.
    pub issue_type: String,
    pub state: State,
    pub state_reason: Option<IssueStateReason>,
    pub is_pull_request: bool,
    pub updated: Option<Timestamp>,
    pub comments: Vec<Comment>,
    /// An export holds the comments, but the API gives only their number.
    pub has_unread_comments: bool,
    author: Option<String>,
}

pub struct Comment {
    pub body: String,
    author: Option<String>,
    association: Option<AuthorAssociation>,
}

/// An event in an issue's timeline that may have fixed it.
pub enum Fix {
    /// A commit whose message says "fixes #N".
    ClosingCommit,
    /// A merged pull request that mentions the issue. When one closes an issue, GitHub's `closed`
    /// event names no commit, so this is the only trace of it.
    MergedPullRequest { repo: Option<String> },
}

impl GitHubIssue {
    /// `None` if `json` has neither a number nor an address that ends in one.
    pub fn read(json: &Value) -> Option<Self> {
        let url = text(json, &["/html_url", "/url"]);
        let number_in_url = || url?.rsplit('/').next()?.parse().ok();
        let labels = json["labels"].as_array().map(|labels| {
            let names = labels.iter().filter_map(|it| text(it, &["", "/name"]));
            names.map(str::to_owned).collect()
        });
        let owned = |places: &[&str]| text(json, places).unwrap_or_default().to_owned();
        // `gh` writes the state and its reason in capitals.
        let is_open = owned(&["/state"]).eq_ignore_ascii_case("open");
        let state_reason = owned(&["/state_reason", "/stateReason"]).to_lowercase();
        let comments = json["comments"].as_array().into_iter().flatten();
        Some(Self {
            number: json["number"].as_u64().or_else(number_in_url)?,
            url: url.map(str::to_owned),
            title: owned(&["/title"]),
            body: owned(&["/body"]),
            labels,
            issue_type: owned(&["/type/name", "/issueType/name"]),
            state: if is_open { State::Open } else { State::Closed },
            state_reason: serde_json::from_value(state_reason.into()).ok(),
            is_pull_request: !json["pull_request"].is_null()
                || url.is_some_and(|url| url.contains("/pull/")),
            updated: owned(&["/updated_at", "/updatedAt"]).parse().ok(),
            comments: comments.map(Comment::read).collect(),
            has_unread_comments: json["comments"].as_u64().is_some_and(|count| count > 0),
            author: author(json),
        })
    }

    /// `owner/name`, from its address.
    pub fn repo(&self) -> Option<String> {
        repo_in(self.url.as_deref()?)
    }

    /// The body, then the comments.
    pub fn posts(&self) -> Vec<&str> {
        let comments = self.comments.iter().map(|comment| comment.body.as_str());
        std::iter::once(self.body.as_str())
            .chain(comments)
            .collect()
    }
}

impl Comment {
    pub fn read(json: &Value) -> Self {
        let association = text(json, &["/author_association", "/authorAssociation"]);
        Self {
            body: text(json, &["/body"]).unwrap_or_default().to_owned(),
            author: author(json),
            association: serde_json::from_value(association.into()).ok(),
        }
    }

    /// GitHub calls a private member of the organisation a contributor, and also anyone with one
    /// merged commit. So a contributor counts, unless they opened `issue` themselves.
    pub fn is_by_maintainer(&self, issue: &GitHubIssue) -> bool {
        use AuthorAssociation::{Collaborator, Contributor, Member, Owner};
        match self.association {
            Some(Owner | Member | Collaborator) => true,
            Some(Contributor) => self.author.is_none() || self.author != issue.author,
            _ => false,
        }
    }
}

impl Fix {
    pub fn read(event: &Value) -> Option<Self> {
        let source = &event["source"]["issue"];
        match Event::deserialize(&event["event"]).ok()? {
            Event::Closed if event["commit_id"].is_string() => Some(Self::ClosingCommit),
            Event::CrossReferenced if source["pull_request"]["merged_at"].is_string() => {
                let repo = text(source, &["/html_url"]).and_then(repo_in);
                Some(Self::MergedPullRequest { repo })
            }
            _ => None,
        }
    }
}

/// The first string at one of these JSON pointers.
fn text<'a>(json: &'a Value, places: &[&str]) -> Option<&'a str> {
    (places.iter()).find_map(|place| json.pointer(place)?.as_str())
}

fn author(json: &Value) -> Option<String> {
    text(json, &["/user/login", "/author/login"]).map(str::to_owned)
}

/// `owner/name` in an address that ends in `owner/name/issues/1` or `owner/name/pull/1`.
fn repo_in(address: &str) -> Option<String> {
    let mut segments = address.rsplit('/').skip(2);
    let (name, owner) = (segments.next()?, segments.next()?);
    Some(format!("{owner}/{name}"))
}
