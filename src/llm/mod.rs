//! A client for Gemini, Cohere and OpenAI-compatible servers. When a service fails, the user is
//! told and the run goes on without it.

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

use crate::net::wait;
use endpoint::Endpoint;
pub use endpoint::ModelChoice;
use failure::{Failure, FailureKind};
pub use opinion::Question;
use protocol::Protocol;
pub use protocol::{Finish, Prompt, Reply};
use transport::Transport;

/// If a server asks for a longer wait than this, the run goes on without the model.
const MAX_WAIT: Duration = Duration::from_mins(2);
/// A request counts once, however many attempts it got.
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
    has_answered: bool,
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
    /// `say` tells the user of waits and failures. Nothing is sent before the first `ask`.
    pub fn new(endpoint: Endpoint, max_requests: Option<usize>, say: fn(&str)) -> Result<Self> {
        if endpoint.redirects_key() {
            let (model, variable) = (&endpoint.model, endpoint.key_variable);
            let server = endpoint.server();
            say(&format!(
                "Using {server} as a proxy for {model}, so it receives {variable}."
            ));
        }
        let state = State {
            protocol: endpoint.protocol,
            usage: Usage::default(),
            failures_in_a_row: 0,
            has_answered: false,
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

    /// False once a quota, `--max-requests` or repeated failures have stopped it.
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
                error: outcome.as_ref().err().map(|failure| failure.cause.as_str()),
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
            Err(failure) if failure.kind == FailureKind::Fatal => {
                self.stop(state, &failure.cause);
                return Ok(None);
            }
            Err(failure) => failure.cause,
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
        let fatal = |cause: String| Ok(Err(FailureKind::Fatal.because(cause)));
        let (mut attempts, mut waited) = (0, Duration::ZERO);
        loop {
            if let Some(cap) = self.max_requests.filter(|&cap| state.usage.requests >= cap) {
                return fatal(format!("--max-requests {cap} is used up"));
            }
            attempts += 1;
            state.usage.requests += 1;
            let body = state.protocol.request(self.name(), prompt);
            let outcome = self.transport.post(&body)?;
            state.has_answered |= outcome.is_ok();
            let Failure { kind, cause } = match outcome {
                Ok(response) if response.status.is_success() => {
                    let malformed = || FailureKind::Request.because("its reply is malformed");
                    return Ok(state.protocol.reply(&response.body).ok_or_else(malformed));
                }
                Ok(response) => {
                    let failure = Failure::of(&response, self.endpoint.key_variable);
                    if failure.kind == FailureKind::Request
                        && let Some(protocol) = state.protocol.without_refused_limit(&response.body)
                    {
                        state.protocol = protocol;
                        continue;
                    }
                    failure
                }
                Err(failure) => failure,
            };
            // A server that has never answered most likely has another address, or is not running.
            if kind == FailureKind::Unreachable && !state.has_answered {
                return fatal(format!("{cause}; check --llm-url and the network"));
            }
            let Some(delay) = kind.retry_delay(attempts, waited) else {
                return Ok(Err(kind.because(match kind {
                    FailureKind::Request | FailureKind::Fatal => cause,
                    _ => format!("{attempts} attempts failed, the last with {cause}"),
                })));
            };
            let seconds = delay.as_secs_f64().ceil();
            if delay > MAX_WAIT {
                return fatal(format!("it asks for a wait of {seconds} s, with {cause}"));
            }
            (self.say)(&format!(
                "{}: {cause}; trying again in {seconds} s.",
                self.name()
            ));
            wait::pause(delay)?;
            waited += delay;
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
