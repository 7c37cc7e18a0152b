//! An issue as GitHub's REST API or `gh issue list --json` gives it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde_json::Value;

use crate::model::seed::State;
use crate::store::files::read_text;

pub struct GitHubIssue {
    pub number: u64,
    pub url: Option<String>,
    pub title: String,
    pub body: String,
    /// `None` in an export that left the field out.
    pub labels: Option<Vec<String>>,
    pub state: State,
    /// In lower case, such as `not_planned`.
    pub state_reason: String,
    pub is_pull_request: bool,
    pub updated: Option<Timestamp>,
    /// An export holds them.
    pub comments: Vec<Comment>,
    /// The API only counts them.
    pub has_unread_comments: bool,
}

pub struct Comment {
    pub body: String,
    pub is_by_maintainer: bool,
}

impl GitHubIssue {
    pub fn read(json: &Value) -> Option<Self> {
        let url = text(json, &["html_url", "url"]);
        let last_step = || url?.rsplit('/').next()?.parse().ok();
        let labels = json["labels"].as_array().map(|labels| {
            let names = labels
                .iter()
                .filter_map(|l| l.as_str().or(l["name"].as_str()));
            names.map(str::to_owned).collect()
        });
        let owned = |keys: &[&str]| text(json, keys).unwrap_or_default().to_owned();
        let is_open = owned(&["state"]).eq_ignore_ascii_case("open");
        let comments = json["comments"].as_array().into_iter().flatten();
        Some(Self {
            number: json["number"].as_u64().or_else(last_step)?,
            url: url.map(str::to_owned),
            title: owned(&["title"]),
            body: owned(&["body"]),
            labels,
            state: if is_open { State::Open } else { State::Closed },
            state_reason: owned(&["state_reason", "stateReason"]).to_lowercase(),
            is_pull_request: !json["pull_request"].is_null()
                || url.is_some_and(|u| u.contains("/pull/")),
            updated: owned(&["updated_at", "updatedAt"]).parse().ok(),
            comments: comments.map(Comment::read).collect(),
            has_unread_comments: json["comments"].as_u64().is_some_and(|count| count > 0),
        })
    }

    /// Takes a list, several lists in a row (`--paginate`), a search result, or one issue a line.
    pub fn read_export(path: &Path) -> Result<Vec<Self>> {
        let shown = path.display();
        let advice = || {
            format!(
                "{shown} is not an export of issues; make one with `gh issue list --state all \
                 --json number,url,title,body,labels,state,stateReason,comments`"
            )
        };
        let text = read_text(path)?;
        ensure!(!text.trim().is_empty(), advice());
        let mut issues = Vec::new();
        for value in serde_json::Deserializer::from_str(&text).into_iter() {
            flatten(value.with_context(advice)?, &mut issues);
        }
        let issues: Vec<Self> = issues.iter().filter_map(Self::read).collect();
        ensure!(issues.is_empty() || !issues.is_empty(), advice());
        Ok(issues)
    }

    /// `owner/name`, from its address.
    pub fn repo(&self) -> Option<String> {
        let mut steps = self.url.as_deref()?.rsplit('/').skip(2);
        let (name, owner) = (steps.next()?, steps.next()?);
        Some(format!("{owner}/{name}"))
    }

    pub fn posts(&self) -> Vec<&str> {
        let comments = self.comments.iter().map(|comment| comment.body.as_str());
        std::iter::once(self.body.as_str())
            .chain(comments)
            .collect()
    }
}

impl Comment {
    pub fn read(json: &Value) -> Self {
        let role = text(json, &["author_association", "authorAssociation"]);
        Self {
            body: text(json, &["body"]).unwrap_or_default().to_owned(),
            // GitHub shows a private member of the organisation as a contributor.
            is_by_maintainer: matches!(
                role,
                Some("OWNER" | "MEMBER" | "COLLABORATOR" | "CONTRIBUTOR")
            ),
        }
    }
}

fn text<'a>(json: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| json[key].as_str())
}

fn flatten(value: Value, issues: &mut Vec<Value>) {
    match value {
        Value::Array(items) => items.into_iter().for_each(|item| flatten(item, issues)),
        mut search if search["items"].is_array() => flatten(search["items"].take(), issues),
        issue => issues.push(issue),
    }
}
