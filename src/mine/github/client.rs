//! GET requests to GitHub's REST API: serial, within the rate limits, and to one address only.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use http::header::{ACCEPT, ETAG, IF_NONE_MATCH, LINK, LOCATION};
use http::{HeaderMap, HeaderValue, Response, StatusCode};
use http_body_util::{BodyExt, Limited};
use jiff::Timestamp;
use octocrab::Octocrab;
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};
use url::Url;

use crate::process::check_stop;
use crate::report::terminal::say;
use crate::wait;

const ATTEMPTS: u32 = 4;
const REDIRECTS: usize = 5;
const REPLY_TIME: Duration = Duration::from_secs(30);
/// A page of 100 issues at GitHub's limit of 65,536 characters each fits.
const MAX_REPLY_BYTES: usize = 32 << 20;

/// How long the caller can wait.
#[derive(Clone, Copy)]
pub enum WaitLimit {
    /// `mine`: each wait for a rate limit may last this long.
    PerWait(Duration),
    /// Before a run: the first answer, and then all the rest, must come within these times.
    Total {
        first_answer: Duration,
        rest: Duration,
    },
}

/// No other request would succeed now.
#[derive(Debug)]
pub struct Unavailable(String);

pub enum Fetched {
    Page(Page),
    Unchanged,
    /// It does not exist, or this token may not read it.
    Missing,
}

pub struct Page {
    pub body: Vec<u8>,
    pub etag: Option<String>,
    pub next: Option<String>,
}

pub struct GitHub {
    client: Octocrab,
    /// Taken when dropped.
    runtime: Option<Runtime>,
    base: Url,
    has_token: bool,
    wait_limit: WaitLimit,
    deadline: Option<Instant>,
    has_answered: bool,
    /// When the hourly limit, now used up, is renewed.
    limit_reset: Option<Timestamp>,
    pub requests: usize,
}

impl GitHub {
    pub fn from_environment(wait_limit: WaitLimit) -> Result<Self> {
        let address = variable("GITHUB_API_URL");
        let address = address.as_deref().unwrap_or("https://api.github.com");
        Self::at(address, variable("GITHUB_TOKEN"), wait_limit).context("cannot use GITHUB_API_URL")
    }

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
            // octocrab would panic on it.
            ensure!(
                token.bytes().all(|byte| byte.is_ascii_graphic()),
                "GITHUB_TOKEN holds a character that no token has"
            );
            builder = builder.personal_token(token);
        }
        let client = runtime.block_on(async { builder.build() })?;
        let deadline = match wait_limit {
            WaitLimit::Total { first_answer, .. } => Some(Instant::now() + first_answer),
            WaitLimit::PerWait(_) => None,
        };
        Ok(Self {
            client,
            runtime: Some(runtime),
            base,
            has_token,
            wait_limit,
            deadline,
            has_answered: false,
            limit_reset: None,
            requests: 0,
        })
    }

    /// Whether `address`, relative or absolute, is on the configured server.
    pub fn serves(&self, address: &str) -> bool {
        (self.base.join(address)).is_ok_and(|url| url.origin() == self.base.origin())
    }

    /// `address` is relative to the API's root, or one that the server gave.
    pub fn get(&mut self, address: &str, etag: Option<&str>) -> Result<Fetched> {
        let mut url = self.base.join(address)?;
        for _ in 0..REDIRECTS {
            ensure!(
                self.serves(url.as_str()),
                "GitHub points to {}, which is not the configured address and is not followed",
                url.origin().ascii_serialization()
            );
            let (parts, body) = self.get_with_retries(&url, etag)?.into_parts();
            let header = |name| text(&parts.headers, name);
            match parts.status.as_u16() {
                200..=299 => {
                    let links = parts.headers.get_all(LINK).iter();
                    let next = links
                        .filter_map(|value| value.to_str().ok())
                        .find_map(next_page);
                    return Ok(Fetched::Page(Page {
                        etag: header(ETAG.as_str()).map(str::to_owned),
                        next: next.and_then(|next| url.join(next).ok()).map(String::from),
                        body,
                    }));
                }
                304 => return Ok(Fetched::Unchanged),
                300..=399 => url = url.join(header(LOCATION.as_str()).unwrap_or_default())?,
                401 => bail!(Unavailable(
                    "GitHub refused GITHUB_TOKEN; renew or unset it".into()
                )),
                403 | 404 | 410 | 451 => return Ok(Fetched::Missing),
                _ => bail!("GitHub answered {} for {}", parts.status, url.path()),
            }
        }
        bail!("GitHub redirects {address} in a circle")
    }

    /// Waits out rate limits, and retries server errors and broken replies.
    fn get_with_retries(&mut self, url: &Url, etag: Option<&str>) -> Result<Response<Vec<u8>>> {
        let mut attempt = 0;
        loop {
            attempt += 1;
            if let Some(limit_reset) = self.limit_reset.take() {
                self.wait_for_limit(wait::time_until(limit_reset) + Duration::from_secs(1))?;
            }
            let (fault, delay) = match self.send(url, etag)? {
                Ok(response) => {
                    self.limit_reset = limit_reset(response.headers());
                    let asked = wait::retry_after(response.headers());
                    if is_rate_limit(&response) {
                        ensure!(
                            attempt < ATTEMPTS,
                            Unavailable("GitHub's rate limit does not lift".into())
                        );
                        if asked.is_some() || self.limit_reset.is_none() {
                            self.limit_reset = None;
                            self.wait_for_limit(
                                asked.unwrap_or(Duration::from_mins(1 << (attempt - 1))),
                            )?;
                        }
                        continue;
                    } else if !response.status().is_server_error() {
                        self.note_answer();
                        return Ok(response);
                    }
                    (format!("GitHub answered {}", response.status()), asked)
                }
                Err(cause) => (format!("GitHub's reply broke off ({cause})"), None),
            };
            let delay = delay.unwrap_or_else(|| wait::back_off(attempt));
            if attempt >= ATTEMPTS || !self.can_wait(delay) {
                ensure!(self.has_answered, Unavailable(fault));
                bail!(fault);
            }
            wait::pause(delay)?;
        }
    }

    /// The inner error is worth a retry.
    fn send(&mut self, url: &Url, etag: Option<&str>) -> Result<Result<Response<Vec<u8>>, String>> {
        check_stop()?;
        self.requests += 1;
        let mut headers = HeaderMap::new();
        headers.insert(
            ACCEPT,
            HeaderValue::from_static("application/vnd.github+json"),
        );
        if let Some(etag) = etag.and_then(|etag| etag.parse().ok()) {
            headers.insert(IF_NONE_MATCH, etag);
        }
        let unreachable = |cause: &dyn fmt::Display| {
            let server = self.base.origin().ascii_serialization();
            anyhow!(Unavailable(format!(
                "cannot reach GitHub at {server} ({cause})"
            )))
        };
        let exchange = async {
            let response = match self
                .client
                ._get_with_headers(url.as_str(), Some(headers))
                .await
            {
                Ok(response) => response,
                Err(error) => {
                    let cause = anyhow!(error).root_cause().to_string();
                    let is_blip = self.has_answered || cause.contains("closed");
                    return if is_blip {
                        Ok(Err(cause))
                    } else {
                        Err(unreachable(&cause))
                    };
                }
            };
            let (parts, body) = response.into_parts();
            Ok(match Limited::new(body, MAX_REPLY_BYTES).collect().await {
                Ok(body) => Ok(Response::from_parts(parts, body.to_bytes().to_vec())),
                Err(_) => Err("its body is incomplete or too large".to_owned()),
            })
        };
        let limit = self.deadline.unwrap_or_else(|| Instant::now() + REPLY_TIME);
        let runtime = self.runtime.as_ref().context("the client is closed")?;
        runtime.block_on(async {
            let mut exchange = std::pin::pin!(exchange);
            loop {
                if let Ok(outcome) = tokio::time::timeout(wait::POLL_INTERVAL, &mut exchange).await
                {
                    return outcome;
                }
                check_stop()?;
                if Instant::now() >= limit {
                    return Err(unreachable(&"no answer in time"));
                }
            }
        })
    }

    fn note_answer(&mut self) {
        if let (false, WaitLimit::Total { rest, .. }) = (self.has_answered, self.wait_limit) {
            self.deadline = Some(Instant::now() + rest);
        }
        self.has_answered = true;
    }

    fn can_wait(&self, delay: Duration) -> bool {
        match (self.wait_limit, self.deadline) {
            (WaitLimit::PerWait(longest), _) => delay <= longest.max(REPLY_TIME),
            (_, deadline) => {
                deadline.is_some_and(|end| delay < end.saturating_duration_since(Instant::now()))
            }
        }
    }

    fn wait_for_limit(&self, delay: Duration) -> Result<()> {
        let seconds = delay.as_secs_f64().ceil();
        let is_too_long = matches!(self.wait_limit, WaitLimit::PerWait(longest) if delay > longest);
        if is_too_long || !self.can_wait(delay) {
            let advice = if self.has_token {
                ""
            } else {
                "; GITHUB_TOKEN raises it"
            };
            bail!(Unavailable(format!(
                "GitHub's rate limit is reached for another {seconds} s{advice}"
            )));
        }
        say(format_args!("Waiting {seconds} s for GitHub's rate limit."));
        Ok(wait::pause(delay)?)
    }
}

impl Drop for GitHub {
    /// A plain drop would wait for a name lookup that hangs.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

impl Page {
    pub fn items(&self) -> Result<Vec<Value>> {
        serde_json::from_slice(&self.body)
            .context("GitHub's reply is not a JSON list; check GITHUB_API_URL")
    }
}

impl fmt::Display for Unavailable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}

pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?.trim().to_owned();
    (!value.is_empty()).then_some(value)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn limit_reset(headers: &HeaderMap) -> Option<Timestamp> {
    text(headers, "x-ratelimit-remaining").filter(|left| *left == "0")?;
    Timestamp::from_second(text(headers, "x-ratelimit-reset")?.parse().ok()?).ok()
}

/// A 403 may also mean that the token lacks a permission.
fn is_rate_limit(response: &Response<Vec<u8>>) -> bool {
    let headers = response.headers();
    let says_so = || String::from_utf8_lossy(response.body()).contains("rate limit");
    response.status() == StatusCode::TOO_MANY_REQUESTS
        || response.status() == StatusCode::FORBIDDEN
            && (headers.contains_key("retry-after") || limit_reset(headers).is_some() || says_so())
}

fn next_page(links: &str) -> Option<&str> {
    links.split('<').find_map(|link| {
        let (address, parameters) = link.split_once('>')?;
        parameters.contains("rel=\"next\"").then_some(address)
    })
}
