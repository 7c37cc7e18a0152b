//! Reads a service's refusal: wait, give up on the request, or give up on the model.

use std::time::Duration;

use serde_json::Value;

use super::endpoint::Endpoint;
use super::transport::Response;
use crate::wait;

/// How Gemini, OpenAI, Cohere and gateways name a quota that no retry outlasts.
const LONG_QUOTAS: [&str; 5] = [
    "perday",
    "insufficient_quota",
    "per day",
    "per-day",
    "/ month",
];
const MAX_MESSAGE_LENGTH: usize = 300;

pub enum Failure {
    /// Worth another attempt, after the server's own delay if it names one.
    Transient {
        cause: String,
        delay: Option<Duration>,
    },
    /// Another prompt may fare better.
    Request(String),
    /// Every later request would fail too.
    Fatal(String),
}

impl Failure {
    pub fn of(answer: &Response, endpoint: &Endpoint) -> Self {
        let json: Value = serde_json::from_str(&answer.body).unwrap_or_default();
        // Google's compatible endpoint wraps its error in a list.
        let json = json.get(0).unwrap_or(&json);
        let status = answer.status.as_u16();
        let said = match message(json) {
            Some(message) => format!("HTTP {status}: {message}"),
            None => format!("HTTP {status}"),
        };
        let body = answer.body.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| body.contains(word));
        let variable = endpoint.key_variable;
        let wrong_key = || Self::Fatal(format!("the key was refused; check {variable} ({said})"));
        match status {
            401 | 403 | 498 => wrong_key(),
            400 if mentions(&["api_key_invalid", "api key"]) => wrong_key(),
            404 | 410 => Self::Fatal(format!(
                "the server has no such model, or has retired it; check --model and --llm-url ({said})"
            )),
            300..=399 => Self::Fatal(format!(
                "the server redirects; give its final address in --llm-url ({said})"
            )),
            402 | 429 if status == 402 || mentions(&LONG_QUOTAS) => {
                Self::Fatal(format!("its daily or monthly quota is used up ({said})"))
            }
            408 | 429 | 500 | 502..=504 | 529 => Self::Transient {
                cause: said,
                delay: wait::retry_after(&answer.headers).or_else(|| retry_info(json)),
            },
            _ => Self::Request(said),
        }
    }

    pub fn cause(&self) -> &str {
        let (Self::Transient { cause, .. } | Self::Request(cause) | Self::Fatal(cause)) = self;
        cause
    }
}

fn message(json: &Value) -> Option<String> {
    let places = [&json["error"]["message"], &json["message"], &json["error"]];
    let words: Vec<&str> = (places.into_iter().find_map(Value::as_str)?)
        .split_whitespace()
        .collect();
    let line = words.join(" ");
    Some(
        line.trim_end_matches('.')
            .chars()
            .take(MAX_MESSAGE_LENGTH)
            .collect(),
    )
}

/// Gemini's `google.rpc.RetryInfo`.
fn retry_info(json: &Value) -> Option<Duration> {
    let mut details = json["error"]["details"].as_array()?.iter();
    let delay = details.find_map(|detail| detail["retryDelay"].as_str())?;
    wait::seconds(delay.strip_suffix('s')?)
}
