//! Fetches what an issue only points to: comments, events, gists and playgrounds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::client::{Fetched, GitHub, Unavailable, WaitLimit, variable};
use crate::mine::extract::{self, File, Link, SnippetSkip};
use crate::process::Stopped;
use crate::store::files::write_atomically;
use crate::store::seeds;

const DICTIONARY_SOURCE: &str =
    "repos/facebook/pyrefly/contents/website/src/sandbox/generateSandboxUrl.ts";
const MAX_PAGES: usize = 3;

pub struct Fetcher {
    /// `None` when nothing may be contacted.
    pub github: Option<GitHub>,
    /// ty's playground is another server, so it has its own client, which lacks the GitHub token.
    ty_playground: Option<GitHub>,
    dictionary_file: PathBuf,
    has_asked_for_dictionary: bool,
}

impl Fetcher {
    /// Without `wait_limit` it contacts nothing.
    pub fn new(workspace: &Path, wait_limit: Option<WaitLimit>) -> Result<Self> {
        let playground = wait_limit.zip(variable("TY_PLAYGROUND_URL"));
        let playground =
            playground.map(|(wait_limit, address)| GitHub::at(&address, None, wait_limit));
        Ok(Self {
            github: wait_limit.map(GitHub::from_environment).transpose()?,
            ty_playground: (playground.transpose())
                .map_err(|e| e.context("cannot use TY_PLAYGROUND_URL"))?,
            dictionary_file: seeds::folder(workspace).join("pyrefly-dictionary.txt"),
            has_asked_for_dictionary: false,
        })
    }

    /// The first pages of an issue's `comments` or `events`.
    pub fn list(&mut self, repo: &str, number: u64, what: &str) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        let mut next = Some(format!("repos/{repo}/issues/{number}/{what}?per_page=100"));
        for _ in 0..MAX_PAGES {
            let (Some(github), Some(address)) = (&mut self.github, next.take()) else {
                break;
            };
            if let Fetched::Page(page) = github.get(&address, None)? {
                items.extend(page.items()?);
                next = page.next;
            }
        }
        Ok(items)
    }

    pub fn files(&mut self, link: Link) -> Result<Result<Vec<File>, SnippetSkip>> {
        let project = |body: Option<Vec<u8>>, reason| extract::project_files(&body.ok_or(reason)?);
        Ok(match link {
            Link::Files(files) => Ok(files),
            Link::Unusable(reason) => Err(reason),
            Link::Gist(_) if self.github.is_none() => Err(SnippetSkip::GistNotFetched),
            Link::Gist(id) => project(
                self.fetch(&format!("gists/{id}"))?,
                SnippetSkip::GistUnreadable,
            ),
            Link::Deflated(bytes) => match self.dictionary()? {
                Some(dictionary) => extract::inflate(&bytes, &dictionary),
                None => Err(SnippetSkip::NoPyreflyDictionary),
            },
            Link::Ty(key) => match self
                .ty_playground
                .as_mut()
                .map(|server| server.get(&key, None))
            {
                None => Err(SnippetSkip::NoTyServer),
                Some(Ok(Fetched::Page(page))) => extract::project_files(&page.body),
                Some(Err(error)) if Stopped::behind(&error).is_some() => return Err(error),
                Some(_) => Err(SnippetSkip::TyPlaygroundUnreadable),
            },
        })
    }

    /// Most errors give `None`, so that one bad link does not end the mining of its repository.
    fn fetch(&mut self, address: &str) -> Result<Option<Vec<u8>>> {
        match self.github.as_mut().map(|github| github.get(address, None)) {
            Some(Ok(Fetched::Page(page))) => Ok(Some(page.body)),
            Some(Err(error)) if stops_all_mining(&error) => Err(error),
            _ => Ok(None),
        }
    }

    /// The compression dictionary of pyrefly's playground links. It is pyrefly's text, so it is
    /// not shipped with Pytifex but fetched once and kept in the workspace.
    fn dictionary(&mut self) -> Result<Option<Vec<u8>>> {
        if !self.dictionary_file.exists() && !self.has_asked_for_dictionary {
            self.has_asked_for_dictionary = true;
            let source = self
                .fetch(DICTIONARY_SOURCE)?
                .and_then(|body| file_content(&body));
            if let Some(dictionary) = source.as_deref().and_then(extract::dictionary_in) {
                write_atomically(&self.dictionary_file, dictionary.as_bytes())?;
            }
        }
        Ok(fs::read(&self.dictionary_file).ok())
    }
}

/// Whether it ends all mining, and not only that of one repository.
pub fn stops_all_mining(error: &anyhow::Error) -> bool {
    error.is::<Unavailable>() || Stopped::behind(error).is_some()
}

fn file_content(body: &[u8]) -> Option<String> {
    let file: Value = serde_json::from_slice(body).ok()?;
    let encoded = file["content"].as_str()?.replace('\n', "");
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}
