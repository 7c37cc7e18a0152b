//! What to do when a request fails: retry it, give it up, or stop using the model.

use std::time::Duration;

use serde_json::Value;

use super::transport::Response;
use crate::net::wait;

/// How Gemini, `OpenAI`, Cohere and gateways name a quota that lasts longer than any retry.
const LONG_QUOTAS: [&str; 5] = [
    "perday",
    "insufficient_quota",
    "per day",
    "per-day",
    "/ month",
];
const MAX_MESSAGE_LENGTH: usize = 300;
/// As many as Google's SDK makes.
const ATTEMPTS: u32 = 5;
/// Most rate limits count requests by the minute.
const RATE_LIMIT_WINDOW: Duration = Duration::from_mins(1);

pub struct Failure {
    pub kind: FailureKind,
    /// For the user.
    pub cause: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    /// Worth another attempt, after the delay that the server asks for, if any.
    Transient(Option<Duration>),
    /// A rate limit, from a server that does not say when it ends.
    RateLimit,
    /// No connection could be made.
    Unreachable,
    /// This prompt cannot succeed, but another may.
    Request,
    /// Every later request would fail too.
    Fatal,
}

impl FailureKind {
    pub fn because(self, cause: impl Into<String>) -> Failure {
        let cause = cause.into();
        Failure { kind: self, cause }
    }

    /// How long to wait after this many `attempts`, between which `waited` has passed.
    /// `None` means that the request is not tried again.
    pub fn retry_delay(self, attempts: u32, waited: Duration) -> Option<Duration> {
        let back_off = wait::back_off(attempts);
        match self {
            Self::RateLimit => {
                let left = RATE_LIMIT_WINDOW.saturating_sub(waited);
                (!left.is_zero()).then(|| back_off.min(left))
            }
            Self::Transient(asked) if attempts < ATTEMPTS => Some(asked.unwrap_or(back_off)),
            Self::Unreachable if attempts < ATTEMPTS => Some(back_off),
            _ => None,
        }
    }
}

impl Failure {
    /// `key_variable` is where the user puts the key.
    pub fn of(response: &Response, key_variable: &str) -> Self {
        let json: Value = serde_json::from_str(&response.body).unwrap_or_default();
        // Google's compatible endpoint wraps its error in a list.
        let json = json.get(0).unwrap_or(&json);
        let status = response.status.as_u16();
        let places = [&json["error"]["message"], &json["message"], &json["error"]];
        let message = (places.into_iter().find_map(Value::as_str)).unwrap_or_default();
        let zero_quota = message.lines().find(|line| states_zero_quota(line));
        let said = match one_line(zero_quota.unwrap_or(message)) {
            line if line.is_empty() => format!("HTTP {status}"),
            line => format!("HTTP {status}: {line}"),
        };
        let body = response.body.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| body.contains(word));
        let fatal = |advice: &str| FailureKind::Fatal.because(format!("{advice} ({said})"));
        let wrong_key = || fatal(&format!("the key was refused; check {key_variable}"));
        let asked = wait::retry_after(&response.headers).or_else(|| retry_info(json));
        match status {
            401 | 403 | 498 => wrong_key(),
            400 if mentions(&["api_key_invalid", "api key"]) => wrong_key(),
            404 | 410 => fatal(
                "the server has no such model, or has retired it; check --model and --llm-url",
            ),
            300..=399 => fatal("the server redirects; give its final address in --llm-url"),
            429 if zero_quota.is_some() => fatal(
                "the plan of this key does not include the model; choose another with --model",
            ),
            402 | 429 if status == 402 || mentions(&LONG_QUOTAS) => {
                fatal("its daily or monthly quota is used up")
            }
            429 if asked.is_none() => FailureKind::RateLimit.because(said),
            408 | 409 | 429 | 500..=599 => FailureKind::Transient(asked).because(said),
            _ => FailureKind::Request.because(said),
        }
    }
}

/// Gemini answers for a model outside the free tier as for a used-up quota, but with `limit: 0`.
fn states_zero_quota(line: &str) -> bool {
    (line.split(',')).any(|part| part.trim_end_matches(['.', ' ']).ends_with("limit: 0"))
}

fn one_line(message: &str) -> String {
    let line = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let characters = line.trim_end_matches('.').chars();
    characters.take(MAX_MESSAGE_LENGTH).collect()
}

/// Gemini's `google.rpc.RetryInfo`.
fn retry_info(json: &Value) -> Option<Duration> {
    let mut details = json["error"]["details"].as_array()?.iter();
    let delay = details.find_map(|detail| detail["retryDelay"].as_str())?;
    wait::seconds(delay.strip_suffix('s')?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn failure(status: u16, message: &str) -> Failure {
        let response = Response {
            status: status.try_into().unwrap(),
            headers: http::HeaderMap::new(),
            body: json!({"error": {"message": message}}).to_string(),
        };
        Failure::of(&response, "KEY")
    }

    /// The attempts that a request gets if each fails like this, and the time between them.
    fn schedule(kind: FailureKind) -> (u32, Duration) {
        let (mut attempts, mut waited) = (1, Duration::ZERO);
        while let Some(delay) = kind.retry_delay(attempts, waited) {
            (attempts, waited) = (attempts + 1, waited + delay);
        }
        (attempts, waited)
    }

    #[test]
    fn conflicts_and_all_server_errors_are_retried() {
        for status in [408, 409, 500, 501, 503, 520, 524, 529] {
            assert_eq!(schedule(failure(status, "").kind).0, 5, "{status}");
        }
        assert_eq!(schedule(failure(400, "").kind).0, 1);
    }

    #[test]
    fn the_waits_for_a_rate_limit_span_a_minute() {
        let kind = failure(429, "40 calls / minute").kind;
        assert_eq!(schedule(kind).1, Duration::from_mins(1));
    }

    #[test]
    fn a_quota_of_zero_is_quoted_however_far_down_it_stands() {
        let message = |limit| {
            let preamble = "Check your plan. ".repeat(30);
            format!("{preamble}\n* Quota exceeded for requests, limit: {limit}, model: m\nRetry.")
        };
        let none = failure(429, &message(0));
        assert_eq!(none.kind, FailureKind::Fatal);
        assert!(none.cause.contains("limit: 0, model: m"), "{}", none.cause);
        assert_eq!(failure(429, &message(10)).kind, FailureKind::RateLimit);
    }
}
