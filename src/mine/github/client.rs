//! GET requests to GitHub's REST API: one at a time, within the rate limits, and to one server.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use http::header::{ACCEPT, ETAG, IF_NONE_MATCH, LOCATION};
use http::{HeaderMap, HeaderValue, Response, StatusCode};
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, Limited};
use jiff::Timestamp;
use octocrab::{FromResponse, Octocrab};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};
use url::Url;

use super::rate_limit;
use crate::net::{self, wait};
use crate::process::{Stopped, check_stop};
use crate::report::terminal::say;

const ATTEMPTS: u32 = 4;
const MAX_REDIRECTS: usize = 5;
const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// Enough for a page of 100 issues, each at GitHub's limit of 65,536 characters.
const MAX_REPLY_BYTES: usize = 32 << 20;
const MAX_MESSAGE_LENGTH: usize = 400;

/// How long the caller is willing to wait.
#[derive(Clone, Copy)]
pub enum WaitLimit {
    /// For `mine`: each wait for a rate limit may last this long.
    PerWait(Duration),
    /// For mining before a run, which must not hold the run up.
    Total {
        /// The time for the headers of the first reply, so that a run without a network starts
        /// soon. The body of a reply may take until `end`.
        first_answer: Duration,
        end: Instant,
    },
}

/// An error after which no other request would succeed either.
#[derive(Debug)]
struct Unavailable(String);

/// The answer to a request for one document, such as a gist.
pub enum Document {
    Found(Vec<u8>),
    Missing,
    /// 401 or 403. Another token, or none, may get it.
    Refused,
}

/// The answer to a request for a list, such as a repository's issues.
pub enum Listing {
    Page(Page),
    /// It still has the `ETag` that was sent.
    Unchanged,
    /// It does not exist, or is private.
    Missing,
}

pub struct Page {
    pub items: Vec<Value>,
    pub etag: Option<String>,
    /// The address of the next page.
    pub next: Option<String>,
}

pub struct GitHub {
    client: Octocrab,
    /// `None` only while this is dropped.
    runtime: Option<Runtime>,
    base: Url,
    has_token: bool,
    wait_limit: WaitLimit,
    has_answered: bool,
    /// Set while the hourly limit is used up.
    limit_reset: Option<Timestamp>,
    pub requests: usize,
}

/// Whether `error` ends all mining, and not only that of one repository.
pub fn stops_all_mining(error: &anyhow::Error) -> bool {
    error.is::<Unavailable>() || Stopped::behind(error).is_some()
}

impl GitHub {
    pub fn at(address: &str, token: Option<String>, wait_limit: WaitLimit) -> Result<Self> {
        let base = Url::parse(&format!("{}/", address.trim_end_matches('/')))?;
        ensure!(
            matches!(base.scheme(), "http" | "https")
                && base.username().is_empty()
                && base.password().is_none(),
            "it must be an http or https address without credentials"
        );
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let has_token = token.is_some();
        let mut builder = Octocrab::builder().base_uri(base.as_str())?;
        if let Some(token) = token {
            builder = builder.personal_token(token);
        }
        let http = net::client_for(&base).build()?;
        let client = runtime.block_on(async { builder.build_with_reqwest(http) })?;
        Ok(Self {
            client,
            runtime: Some(runtime),
            base,
            has_token,
            wait_limit,
            has_answered: false,
            limit_reset: None,
            requests: 0,
        })
    }

    /// A second client for the same server. It has a rate limit of its own, and a low one, so
    /// `mine` never waits for that. `None` if this client has no token either.
    pub fn without_token(&self) -> Result<Option<Self>> {
        let wait_limit = match self.wait_limit {
            WaitLimit::PerWait(_) => WaitLimit::PerWait(Duration::ZERO),
            total @ WaitLimit::Total { .. } => total,
        };
        let anonymous = || Self::at(self.base.as_str(), None, wait_limit);
        self.has_token.then(anonymous).transpose()
    }

    /// Whether `address`, relative or absolute, is on the configured server.
    pub fn serves(&self, address: &str) -> bool {
        (self.base.join(address)).is_ok_and(|url| url.origin() == self.base.origin())
    }

    pub fn document(&mut self, address: &str) -> Result<Document> {
        let (_, response) = self.get(address, None)?;
        match response.status().as_u16() {
            200..=299 => Ok(Document::Found(response.into_body())),
            404 | 410 | 451 => Ok(Document::Missing),
            401 | 403 => Ok(Document::Refused),
            _ => Err(self.error_in(response)),
        }
    }

    /// `address` is relative to the API's root, or is the `next` of an earlier page.
    pub fn list(&mut self, address: &str, etag: Option<&str>) -> Result<Listing> {
        let (url, response) = self.get(address, etag)?;
        match response.status().as_u16() {
            200..=299 => {
                let etag = response.headers().get(ETAG).cloned();
                let response =
                    response.map(|body| Full::from(body).map_err(|never| match never {}));
                let page = (self.runtime()?)
                    .block_on(octocrab::Page::<Value>::from_response(response))
                    .map_err(|_| {
                        anyhow!("GitHub's reply is not a JSON list; check GITHUB_API_URL")
                    })?;
                let next = page.next.and_then(|next| url.join(&next.to_string()).ok());
                Ok(Listing::Page(Page {
                    items: page.items,
                    etag: etag.and_then(|etag| etag.to_str().ok().map(str::to_owned)),
                    next: next.map(String::from),
                }))
            }
            304 => Ok(Listing::Unchanged),
            404 | 410 | 451 => Ok(Listing::Missing),
            401 if self.has_token => bail!(Unavailable(
                "GitHub refused GITHUB_TOKEN; renew or unset it".into()
            )),
            401 => bail!(Unavailable(
                "GitHub refuses requests without a token; set GITHUB_TOKEN".into()
            )),
            _ => Err(self.error_in(response)),
        }
    }

    /// Quotes GitHub's own explanation, such as an organisation's policy on tokens.
    fn error_in(&self, response: Response<Vec<u8>>) -> anyhow::Error {
        let status = response.status();
        let response = response.map(|body| Full::from(body).map_err(|never| match never {}));
        let decode = octocrab::map_github_error(response.map(BoxBody::new));
        match self.runtime().map(|runtime| runtime.block_on(decode)) {
            Ok(Err(octocrab::Error::GitHub { source, .. })) => {
                let message = console::truncate_str(&source.message, MAX_MESSAGE_LENGTH, "…");
                anyhow!(
                    "GitHub answered {status}: {}",
                    message.trim_end_matches('.')
                )
            }
            _ => anyhow!("GitHub answered {status}"),
        }
    }

    /// Follows redirects, and returns the last address with its response.
    fn get(&mut self, address: &str, etag: Option<&str>) -> Result<(Url, Response<Vec<u8>>)> {
        let mut url = self.base.join(address)?;
        for _ in 0..MAX_REDIRECTS {
            ensure!(
                self.serves(url.as_str()),
                "GitHub points to {}, which is not the configured address and is not followed",
                url.origin().ascii_serialization()
            );
            let response = self.get_with_retries(&url, etag)?;
            let status = response.status();
            match response.headers().get(LOCATION) {
                Some(location) if status.is_redirection() && status != StatusCode::NOT_MODIFIED => {
                    url = url.join(location.to_str()?)?;
                }
                _ => return Ok((url, response)),
            }
        }
        bail!("GitHub redirects {address} in a circle")
    }

    /// Waits out rate limits, and retries server errors and broken replies.
    fn get_with_retries(&mut self, url: &Url, etag: Option<&str>) -> Result<Response<Vec<u8>>> {
        let mut attempt = 0;
        loop {
            attempt += 1;
            if let Some(reset) = self.limit_reset {
                self.wait_for_limit(wait::time_until(reset) + Duration::from_secs(1))?;
                self.limit_reset = None;
            }
            let (fault, delay) = match self.send(url, etag)? {
                Ok(response) => {
                    self.limit_reset = rate_limit::reset_time(response.headers());
                    let asked = wait::retry_after(response.headers());
                    if rate_limit::is_exceeded(&response) {
                        ensure!(
                            attempt < ATTEMPTS,
                            Unavailable("GitHub's rate limit does not lift".into())
                        );
                        // GitHub's order: obey `Retry-After`, or else wait for the reset, or else
                        // wait a minute and double that each time.
                        if asked.is_some() || self.limit_reset.is_none() {
                            self.limit_reset = None;
                            let doubled = Duration::from_mins(1 << (attempt - 1));
                            self.wait_for_limit(asked.unwrap_or(doubled))?;
                        }
                        continue;
                    } else if !response.status().is_server_error() {
                        self.has_answered = true;
                        return Ok(response);
                    }
                    (format!("GitHub answered {}", response.status()), asked)
                }
                Err(cause) => (format!("GitHub's reply broke off ({cause})"), None),
            };
            let delay = delay.unwrap_or_else(|| wait::back_off(attempt));
            // Before a run, a server that only ever fails is not worth the wait for retries.
            let is_hopeless = !self.has_answered
                && matches!(self.wait_limit, WaitLimit::Total { .. })
                && attempt >= 2;
            if attempt >= ATTEMPTS || is_hopeless || !self.can_wait(delay, REPLY_TIMEOUT) {
                ensure!(self.has_answered, Unavailable(fault));
                bail!(fault);
            }
            wait::pause(delay)?;
        }
    }

    /// Sends one request. The inner error is worth a retry, and the outer one is not.
    fn send(&mut self, url: &Url, etag: Option<&str>) -> Result<Result<Response<Vec<u8>>, String>> {
        check_stop()?;
        self.requests += 1;
        let mut headers = HeaderMap::new();
        let json = HeaderValue::from_static("application/vnd.github+json");
        headers.insert(ACCEPT, json);
        if let Some(etag) = etag.and_then(|etag| etag.parse().ok()) {
            headers.insert(IF_NONE_MATCH, etag);
        }
        let now = Instant::now();
        let (headers_due, body_due) = match self.wait_limit {
            WaitLimit::PerWait(_) => (now + REPLY_TIMEOUT, now + 2 * REPLY_TIMEOUT),
            WaitLimit::Total { end, .. } if self.has_answered => (end, end),
            WaitLimit::Total { first_answer, end } => (end.min(now + first_answer), end),
        };
        let request = self.client._get_with_headers(url.as_str(), Some(headers));
        let (parts, body) = match self.finish_by(headers_due, request)? {
            Ok(response) => response.into_parts(),
            Err(error) => {
                let cause = anyhow!(error).root_cause().to_string();
                // A server that closed the connection is there, so it gets another attempt.
                if self.has_answered || cause.contains("closed") {
                    return Ok(Err(cause));
                }
                return Err(self.unreachable(&cause));
            }
        };
        let body = self.finish_by(body_due, Limited::new(body, MAX_REPLY_BYTES).collect())?;
        Ok(body
            .map(|body| Response::from_parts(parts, body.to_bytes().to_vec()))
            .map_err(|_| "its body is incomplete or too large".to_owned()))
    }

    /// Runs `work`, unless `deadline` or Ctrl-C comes first.
    fn finish_by<T>(&self, deadline: Instant, work: impl Future<Output = T>) -> Result<T> {
        self.runtime()?.block_on(async {
            let mut work = std::pin::pin!(work);
            loop {
                if let Ok(outcome) = tokio::time::timeout(wait::POLL_INTERVAL, &mut work).await {
                    return Ok(outcome);
                }
                check_stop()?;
                if Instant::now() >= deadline {
                    return Err(self.unreachable("no answer in time"));
                }
            }
        })
    }

    fn unreachable(&self, cause: &str) -> anyhow::Error {
        let server = self.base.origin().ascii_serialization();
        anyhow!(Unavailable(format!(
            "cannot reach GitHub at {server} ({cause})"
        )))
    }

    /// Under `WaitLimit::PerWait`, a delay of up to `always_allowed` is accepted in any case.
    fn can_wait(&self, delay: Duration, always_allowed: Duration) -> bool {
        match self.wait_limit {
            WaitLimit::PerWait(longest) => delay <= longest.max(always_allowed),
            WaitLimit::Total { end, .. } => delay < end.saturating_duration_since(Instant::now()),
        }
    }

    fn wait_for_limit(&self, delay: Duration) -> Result<()> {
        let seconds = delay.as_secs_f64().ceil();
        let advice = if self.has_token {
            ""
        } else {
            "; GITHUB_TOKEN raises it"
        };
        ensure!(
            self.can_wait(delay, Duration::ZERO),
            Unavailable(format!(
                "GitHub's rate limit is reached for another {seconds} s{advice}"
            ))
        );
        say(format_args!("Waiting {seconds} s for GitHub's rate limit."));
        Ok(wait::pause(delay)?)
    }

    fn runtime(&self) -> Result<&Runtime> {
        self.runtime.as_ref().context("the client is closed")
    }
}

impl Drop for GitHub {
    /// Dropping the runtime in the usual way would wait for a DNS lookup that hangs.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

impl fmt::Display for Unavailable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}
