//! Reads a length of time, such as `90s`, `30m` or `2h`.

use std::time::Duration;

const LONGEST: Duration = Duration::from_hours(365 * 24);
const ADVICE: &str = "give a time with its unit, such as 90s, 30m or 2h";

pub fn positive(text: &str) -> Result<Duration, &'static str> {
    or_zero(text).ok().filter(|it| !it.is_zero()).ok_or(ADVICE)
}

pub fn or_zero(text: &str) -> Result<Duration, &'static str> {
    let span = if text == "0" {
        Ok(jiff::Span::new())
    } else {
        text.parse::<jiff::Span>()
    };
    let signed = span.and_then(|it| it.to_duration(jiff::SpanRelativeTo::days_are_24_hours()));
    let time = signed
        .ok()
        .and_then(|signed| Duration::try_from(signed).ok());
    time.filter(|time| *time <= LONGEST).ok_or(ADVICE)
}
