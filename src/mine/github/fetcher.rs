//! Fetches what an issue only points to: its comments and timeline, gists, and playgrounds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::client::{Document, GitHub, Listing, WaitLimit, stops_all_mining};
use super::issue::{Comment, Fix};
use crate::mine::extract::{self, File, Link, SnippetSkip};
use crate::process::check_stop;
use crate::store::files::write_atomically;
use crate::store::seeds;

const DICTIONARY_SOURCE: &str =
    "repos/facebook/pyrefly/contents/website/src/sandbox/generateSandboxUrl.ts";
/// Of an issue's comments or timeline.
const MAX_PAGES: usize = 3;
/// After this many links in a row failed on one server, its other links wait for the next run.
const MAX_LINK_FAILURES: u32 = 3;

pub struct Fetcher {
    /// `None` when nothing may be contacted.
    pub github: Option<GitHub>,
    /// For public documents that GitHub refuses to the token. The token of a GitHub Actions job,
    /// for one, may not read gists, while anyone without a token may.
    anonymous: Option<GitHub>,
    /// ty's playground is another server, so it has its own client, which lacks the token.
    ty_playground: Option<GitHub>,
    github_link_failures: u32,
    ty_link_failures: u32,
    dictionary_file: PathBuf,
    has_asked_for_dictionary: bool,
}

impl Fetcher {
    /// Without a `wait_limit` it contacts nothing.
    pub fn new(workspace: &Path, wait_limit: Option<WaitLimit>) -> Result<Self> {
        let github = wait_limit.map(github_from_environment).transpose()?;
        let ty_playground = (wait_limit.zip(variable("TY_PLAYGROUND_URL")))
            .map(|(wait_limit, address)| GitHub::at(&address, None, wait_limit));
        Ok(Self {
            anonymous: github.as_ref().map_or(Ok(None), GitHub::without_token)?,
            github,
            ty_playground: (ty_playground.transpose()).context("cannot use TY_PLAYGROUND_URL")?,
            github_link_failures: 0,
            ty_link_failures: 0,
            dictionary_file: seeds::folder(workspace).join("pyrefly-dictionary.txt"),
            has_asked_for_dictionary: false,
        })
    }

    pub fn is_online(&self) -> bool {
        self.github.is_some()
    }

    /// How many requests GitHub was sent.
    pub fn requests(&self) -> usize {
        let clients = self.github.iter().chain(&self.anonymous);
        clients.map(|client| client.requests).sum()
    }

    pub fn comments(&mut self, repo: &str, number: u64) -> Result<Vec<Comment>> {
        let comments = self.list(repo, number, "comments")?;
        Ok(comments.iter().map(Comment::read).collect())
    }

    pub fn fixes(&mut self, repo: &str, number: u64) -> Result<Vec<Fix>> {
        let events = self.list(repo, number, "timeline")?;
        Ok(events.iter().filter_map(Fix::read).collect())
    }

    fn list(&mut self, repo: &str, number: u64, what: &str) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        let mut next = Some(format!("repos/{repo}/issues/{number}/{what}?per_page=100"));
        for _ in 0..MAX_PAGES {
            let (Some(github), Some(address)) = (&mut self.github, next.take()) else {
                break;
            };
            if let Listing::Page(page) = github.list(&address, None)? {
                items.extend(page.items);
                next = page.next;
            }
        }
        Ok(items)
    }

    /// The Python files behind `link`. A link that fails does not end mining: only Ctrl-C and
    /// errors that would fail every request to GitHub give the outer error.
    pub fn files(&mut self, link: &Link) -> Result<Result<Vec<File>, SnippetSkip>> {
        Ok(match link {
            Link::Files(files) => Ok(files.clone()),
            Link::Unusable(reason) => Err(*reason),
            Link::Gist(_) if !self.is_online() => Err(SnippetSkip::GistNotFetched),
            Link::Gist(id) => match self.public_document(&format!("gists/{id}"))? {
                Some(Document::Found(body)) => extract::project_files(&body),
                Some(Document::Missing) => Err(SnippetSkip::GistMissing),
                Some(Document::Refused) | None => Err(SnippetSkip::GistUnavailable),
            },
            Link::Deflated(bytes) => match self.dictionary()? {
                Some(dictionary) => extract::inflate(bytes, &dictionary),
                None => Err(SnippetSkip::NoPyreflyDictionary),
            },
            Link::Ty(_) if self.ty_playground.is_none() => Err(SnippetSkip::NoTyServer),
            Link::Ty(key) => match self.ty_document(key)? {
                Some(Document::Found(body)) => extract::project_files(&body),
                Some(Document::Missing) => Err(SnippetSkip::TyPlaygroundMissing),
                Some(Document::Refused) | None => Err(SnippetSkip::TyPlaygroundUnavailable),
            },
        })
    }

    /// `None` if the request failed or was not made.
    fn public_document(&mut self, address: &str) -> Result<Option<Document>> {
        let is_failing = self.github_link_failures >= MAX_LINK_FAILURES;
        let Some(github) = self.github.as_mut().filter(|_| !is_failing) else {
            return Ok(None);
        };
        let document = match (github.document(address), &mut self.anonymous) {
            (Err(error), _) if stops_all_mining(&error) => return Err(error),
            (Ok(Document::Refused), Some(anonymous)) => anonymous.document(address).ok(),
            (outcome, _) => outcome.ok(),
        };
        check_stop()?;
        count_failure(&mut self.github_link_failures, document.as_ref());
        Ok(document)
    }

    fn ty_document(&mut self, key: &str) -> Result<Option<Document>> {
        let is_failing = self.ty_link_failures >= MAX_LINK_FAILURES;
        let server = self.ty_playground.as_mut().filter(|_| !is_failing);
        let document = server.and_then(|server| server.document(key).ok());
        check_stop()?;
        count_failure(&mut self.ty_link_failures, document.as_ref());
        Ok(document)
    }

    /// The compression dictionary of pyrefly's playground links. It is pyrefly's text, so it is
    /// not shipped with Pytifex but fetched once and kept in the workspace.
    fn dictionary(&mut self) -> Result<Option<Vec<u8>>> {
        if !self.dictionary_file.exists() && !self.has_asked_for_dictionary {
            self.has_asked_for_dictionary = true;
            if let Some(Document::Found(body)) = self.public_document(DICTIONARY_SOURCE)?
                && let Some(source) = file_content(&body)
                && let Some(dictionary) = extract::dictionary_in(&source)
            {
                write_atomically(&self.dictionary_file, dictionary.as_bytes())?;
            }
        }
        Ok(fs::read(&self.dictionary_file).ok())
    }
}

fn count_failure(failures_in_a_row: &mut u32, document: Option<&Document>) {
    *failures_in_a_row = match document {
        Some(Document::Found(_) | Document::Missing) => 0,
        Some(Document::Refused) | None => *failures_in_a_row + 1,
    };
}

fn github_from_environment(wait_limit: WaitLimit) -> Result<GitHub> {
    let (address, token) = (variable("GITHUB_API_URL"), variable("GITHUB_TOKEN"));
    // octocrab would panic on such a token.
    ensure!(
        (token.iter().flat_map(|token| token.bytes())).all(|byte| byte.is_ascii_graphic()),
        "GITHUB_TOKEN holds a character that no token has"
    );
    let address = address.as_deref().unwrap_or("https://api.github.com");
    GitHub::at(address, token, wait_limit).context("cannot use GITHUB_API_URL")
}

fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?.trim().to_owned();
    (!value.is_empty()).then_some(value)
}

/// The text in a reply of the contents API. octocrab's `decoded_content` panics on bad Base64.
fn file_content(body: &[u8]) -> Option<String> {
    let file: Value = serde_json::from_slice(body).ok()?;
    let encoded = file["content"].as_str()?.replace('\n', "");
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}
