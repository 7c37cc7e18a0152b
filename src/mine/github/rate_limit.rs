//! Recognises GitHub's hourly and secondary rate limits in a response.

use http::{HeaderMap, Response, StatusCode};
use jiff::Timestamp;

/// When the hourly limit is reset, if this response used it up.
pub fn reset_time(headers: &HeaderMap) -> Option<Timestamp> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    header("x-ratelimit-remaining").filter(|left| *left == "0")?;
    Timestamp::from_second(header("x-ratelimit-reset")?.parse().ok()?).ok()
}

/// GitHub answers 403 both for a rate limit and for a token that lacks a permission.
pub fn is_exceeded(response: &Response<Vec<u8>>) -> bool {
    let headers = response.headers();
    let says_so = || String::from_utf8_lossy(response.body()).contains("rate limit");
    response.status() == StatusCode::TOO_MANY_REQUESTS
        || response.status() == StatusCode::FORBIDDEN
            && (headers.contains_key("retry-after") || reset_time(headers).is_some() || says_so())
}
