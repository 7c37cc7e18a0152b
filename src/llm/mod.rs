//! A client for Gemini, Cohere and OpenAI-compatible servers that never ends the run.

mod endpoint;
mod failure;
mod opinion;
mod protocol;
mod transport;

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::wait;
use endpoint::Endpoint;
pub use endpoint::ModelChoice;
use failure::Failure;
pub use opinion::Question;
use protocol::Protocol;
pub use protocol::{Finish, Prompt, Reply};
use transport::Transport;

/// As many as Google's SDK makes.
const ATTEMPTS: u32 = 5;
/// A server that asks for more is as good as closed for this run.
const MAX_WAIT: Duration = Duration::from_mins(2);
const MAX_FAILURES_IN_A_ROW: u32 = 5;

type Recorder = Box<dyn Fn(&Exchange<'_>) -> Result<()> + Send>;

pub struct Model {
    endpoint: Endpoint,
    transport: Transport,
    max_requests: Option<usize>,
    say: fn(&str),
    state: Mutex<State>,
}

struct State {
    protocol: Protocol,
    usage: Usage,
    failures_in_a_row: u32,
    stopped: bool,
    recorder: Option<Recorder>,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Usage {
    /// Retries count.
    pub requests: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

/// One prompt and what came of it.
#[derive(Serialize)]
pub struct Exchange<'a> {
    model: &'a str,
    #[serde(flatten)]
    prompt: &'a Prompt,
    reply: Option<&'a Reply>,
    error: Option<&'a str>,
}

impl Model {
    /// `say` tells the user of waits and troubles. Nothing is sent before the first `ask`.
    pub fn new(endpoint: Endpoint, max_requests: Option<usize>, say: fn(&str)) -> Result<Self> {
        let state = State {
            protocol: endpoint.protocol,
            usage: Usage::default(),
            failures_in_a_row: 0,
            stopped: false,
            recorder: None,
        };
        Ok(Self {
            transport: Transport::new(&endpoint)?,
            endpoint,
            max_requests,
            say,
            state: Mutex::new(state),
        })
    }

    pub fn name(&self) -> &str {
        &self.endpoint.model
    }

    pub fn usage(&self) -> Usage {
        self.state().usage
    }

    /// False once a quota, the cap on requests or a fatal fault has stopped it.
    pub fn is_active(&self) -> bool {
        !self.state().stopped
    }

    pub fn record_with(&self, recorder: impl Fn(&Exchange<'_>) -> Result<()> + Send + 'static) {
        self.state().recorder = Some(Box::new(recorder));
    }

    /// `None` when no text came, and the user has been told why.
    pub fn ask(&self, prompt: &Prompt) -> Result<Option<Reply>> {
        let state = &mut *self.state();
        if state.stopped {
            return Ok(None);
        }
        let sent_before = state.usage.requests;
        let outcome = self.ask_with_retries(state, prompt)?;
        if let Some(record) =
            (state.recorder.as_ref()).filter(|_| state.usage.requests > sent_before)
        {
            record(&Exchange {
                model: self.name(),
                prompt,
                reply: outcome.as_ref().ok(),
                error: outcome.as_ref().err().map(Failure::cause),
            })?;
        }
        let cause = match outcome {
            Ok(reply) => {
                let usage = &mut state.usage;
                usage.input_tokens = usage.input_tokens.saturating_add(reply.input_tokens);
                usage.output_tokens = usage.output_tokens.saturating_add(reply.output_tokens);
                if !reply.text.trim().is_empty() {
                    state.failures_in_a_row = 0;
                    return Ok(Some(reply));
                }
                reply.finish.why_empty()
            }
            Err(Failure::Fatal(cause)) => {
                self.stop(state, &cause);
                return Ok(None);
            }
            Err(failure) => failure.cause().to_owned(),
        };
        (self.say)(&format!("No answer from {}: {cause}.", self.name()));
        state.failures_in_a_row += 1;
        if state.failures_in_a_row == MAX_FAILURES_IN_A_ROW {
            let cause = format!("{MAX_FAILURES_IN_A_ROW} requests in a row brought no answer");
            self.stop(state, &cause);
        }
        Ok(None)
    }

    /// Sends the prompt until it is answered or there is no point in trying again.
    fn ask_with_retries(
        &self,
        state: &mut State,
        prompt: &Prompt,
    ) -> Result<Result<Reply, Failure>> {
        let fatal = |cause: String| Ok(Err(Failure::Fatal(cause)));
        let mut attempt = 0;
        loop {
            if let Some(cap) = self.max_requests.filter(|&cap| state.usage.requests >= cap) {
                return fatal(format!("--max-requests {cap} is used up"));
            }
            attempt += 1;
            state.usage.requests += 1;
            let body = state.protocol.request(self.name(), prompt);
            let failure = match self.transport.post(&body)? {
                Ok(answer) if answer.status.is_success() => {
                    let unreadable = || Failure::Request("its reply is malformed".to_owned());
                    return Ok(state.protocol.reply(&answer.body).ok_or_else(unreadable));
                }
                Ok(answer) => match state.protocol.corrected_by(&answer.body) {
                    Some(corrected) => {
                        state.protocol = corrected;
                        continue;
                    }
                    None => Failure::of(&answer, &self.endpoint),
                },
                Err(failure) => failure,
            };
            let Failure::Transient { cause, delay } = failure else {
                return Ok(Err(failure));
            };
            let delay = delay.unwrap_or_else(|| wait::back_off(attempt));
            let seconds = delay.as_secs_f64().ceil();
            if attempt >= ATTEMPTS {
                return fatal(format!("{ATTEMPTS} attempts failed, the last with {cause}"));
            } else if delay > MAX_WAIT {
                return fatal(format!("it asks for a wait of {seconds} s, with {cause}"));
            }
            (self.say)(&format!(
                "{}: {cause}; trying again in {seconds} s.",
                self.name()
            ));
            wait::pause(delay)?;
        }
    }

    fn stop(&self, state: &mut State, cause: &str) {
        state.stopped = true;
        (self.say)(&format!("Going on without {}: {cause}.", self.name()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.requests == 1 { "" } else { "s" };
        write!(
            formatter,
            "{} request{plural}, {} tokens in, {} tokens out",
            self.requests, self.input_tokens, self.output_tokens
        )
    }
}

/// `text` in a Markdown fence that nothing inside it can close.
pub fn fenced(label: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    format!("{fence}{label}\n{}\n{fence}\n", text.trim_end())
}
