//! One HTTP request to the model's server. The key goes into a header and nowhere else.

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use http::{HeaderMap, HeaderValue, StatusCode};
use reqwest::blocking::{Client, ClientBuilder, RequestBuilder};
use serde_json::Value;
use url::Url;

use super::endpoint::Endpoint;
use super::failure::{Failure, FailureKind};
use super::protocol::Protocol;
use crate::net::{self, wait::POLL_INTERVAL};
use crate::process::check_stop;

/// A model on a CPU needs minutes for a batch.
const REPLY_TIMEOUT: Duration = Duration::from_mins(10);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: u64 = 8 << 20;
/// A key that a server echoes is blanked out, unless it is shorter than this. Then it is a
/// placeholder such as `EMPTY`, which may also be a word in a program.
const MIN_SECRET_LENGTH: usize = 8;

pub struct Transport {
    client: Client,
    url: Url,
    secret: Option<String>,
}

pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Without the key, should the server have echoed it.
    pub body: String,
}

impl Transport {
    pub fn new(endpoint: &Endpoint) -> Result<Self> {
        let mut headers = HeaderMap::new();
        if let Some(key) = &endpoint.key {
            let (name, value) = match endpoint.protocol {
                Protocol::Gemini { .. } => ("x-goog-api-key", key.clone()),
                _ => ("authorization", format!("Bearer {key}")),
            };
            let mut value = HeaderValue::from_str(&value).with_context(|| {
                format!(
                    "{} holds a character that no key has",
                    endpoint.key_variable
                )
            })?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        let builder = ClientBuilder::from(net::client_for(&endpoint.url))
            .default_headers(headers)
            .connect_timeout(CONNECT_TIMEOUT);
        Ok(Self {
            client: builder
                .build()
                .context("cannot set up the model's client")?,
            url: endpoint.url.clone(),
            secret: (endpoint.key.clone()).filter(|key| key.len() >= MIN_SECRET_LENGTH),
        })
    }

    /// The request runs on its own thread, so that Ctrl-C need not wait for the reply.
    pub fn post(&self, body: &Value) -> Result<Result<Response, Failure>> {
        check_stop()?;
        let request = (self.client.post(self.url.clone()).json(body)).timeout(REPLY_TIMEOUT);
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || sender.send(exchange(request)))?;
        let mut outcome = loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(outcome) => break outcome,
                Err(RecvTimeoutError::Timeout) => check_stop()?,
                Err(RecvTimeoutError::Disconnected) => bail!("the model's client crashed"),
            }
        };
        if let (Ok(response), Some(secret)) = (&mut outcome, &self.secret) {
            // The server may have written characters of the key as JSON escapes. Parsing and
            // printing again removes those.
            if let Ok(json) = serde_json::from_str::<Value>(&response.body) {
                response.body = json.to_string();
            }
            response.body = response.body.replace(secret, "[key]");
        }
        Ok(outcome)
    }
}

fn exchange(request: RequestBuilder) -> Result<Response, Failure> {
    let broken = || FailureKind::Transient(None).because("a reply that broke off");
    let response = request.send().map_err(|error| {
        if error.is_connect() {
            let server = error.url().map(|url| url.origin().ascii_serialization());
            FailureKind::Unreachable.because(format!(
                "no connection to {} ({})",
                server.unwrap_or_default(),
                anyhow::Error::from(error).root_cause()
            ))
        } else if error.is_timeout() {
            let minutes = REPLY_TIMEOUT.as_secs() / 60;
            FailureKind::Fatal.because(format!(
                "no reply came in {minutes} minutes; lower --batch-size"
            ))
        } else {
            broken()
        }
    })?;
    let (status, headers) = (response.status(), response.headers().clone());
    let mut bytes = Vec::new();
    (response.take(MAX_REPLY_BYTES).read_to_end(&mut bytes)).map_err(|_| broken())?;
    Ok(Response {
        status,
        headers,
        body: String::from_utf8_lossy(&bytes).into_owned(),
    })
}
