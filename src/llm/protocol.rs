//! The JSON that each service takes and gives.

use serde::Serialize;
use serde_json::{Value, json};

/// Hosted models count their hidden reasoning against the limit on output.
const REASONING_TOKENS: usize = 8192;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Gemini,
    Cohere,
    /// Chat completions with `max_completion_tokens`, which reasoning models insist on.
    OpenAi,
    /// Chat completions with `max_tokens`, the only limit that Ollama knows.
    Compatible,
}

#[derive(Debug, Serialize)]
pub struct Prompt {
    pub system: &'static str,
    #[serde(rename = "prompt")]
    pub text: String,
    /// For the answer itself.
    pub max_tokens: usize,
}

#[derive(Debug, Serialize)]
pub struct Reply {
    pub text: String,
    pub finish: Finish,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    Complete,
    CutOff,
    /// With the service's reason, such as `SAFETY`.
    Blocked(String),
}

impl Protocol {
    pub fn path(self, base: &str, model: &str) -> String {
        match self {
            Self::Gemini if base.is_empty() => self.path("/v1beta", model),
            Self::Gemini => format!("{base}/models/{model}:generateContent"),
            Self::Cohere => format!("{base}/chat"),
            _ if base.ends_with("/chat/completions") => base.to_owned(),
            _ if base.is_empty() => self.path("/v1", model),
            _ => format!("{base}/chat/completions"),
        }
    }

    /// Sets no temperature: some models ignore it and some refuse it. The prompts vary instead.
    pub fn request(self, model: &str, prompt: &Prompt) -> Value {
        let messages = json!([
            {"role": "system", "content": prompt.system},
            {"role": "user", "content": prompt.text},
        ]);
        let with_thought = prompt.max_tokens + REASONING_TOKENS;
        match self {
            Self::Gemini => json!({
                "systemInstruction": {"parts": [{"text": prompt.system}]},
                "contents": [{"role": "user", "parts": [{"text": prompt.text}]}],
                "generationConfig": {"maxOutputTokens": with_thought},
            }),
            Self::Cohere => json!({"model": model, "messages": messages}),
            Self::OpenAi => {
                json!({"model": model, "messages": messages, "max_completion_tokens": with_thought})
            }
            Self::Compatible => {
                json!({"model": model, "messages": messages, "max_tokens": prompt.max_tokens})
            }
        }
    }

    /// The dialect that a refusal asks for.
    pub fn corrected_by(self, refusal: &str) -> Option<Self> {
        let wants_other_limit = refusal.contains("'max_tokens' is not supported");
        (self == Self::Compatible && wants_other_limit).then_some(Self::OpenAi)
    }

    /// `None` when the body is not this protocol's reply.
    pub fn reply(self, body: &str) -> Option<Reply> {
        let body: Value = serde_json::from_str(body).ok()?;
        let (content, reason, input, output) = match self {
            Self::Gemini => {
                let (candidate, usage) = (&body["candidates"][0], &body["usageMetadata"]);
                let reason = (body.pointer("/promptFeedback/blockReason"))
                    .unwrap_or(&candidate["finishReason"]);
                let output = tokens(&usage["candidatesTokenCount"])
                    .saturating_add(tokens(&usage["thoughtsTokenCount"]));
                let parts = &candidate["content"]["parts"];
                (parts, reason, &usage["promptTokenCount"], output)
            }
            Self::Cohere => {
                let usage = &body["usage"]["tokens"];
                let (content, output) = (&body["message"]["content"], &usage["output_tokens"]);
                let reason = &body["finish_reason"];
                (content, reason, &usage["input_tokens"], tokens(output))
            }
            Self::OpenAi | Self::Compatible => {
                let (choice, usage) = (&body["choices"][0], &body["usage"]);
                let (content, output) =
                    (&choice["message"]["content"], &usage["completion_tokens"]);
                let reason = &choice["finish_reason"];
                (content, reason, &usage["prompt_tokens"], tokens(output))
            }
        };
        (!content.is_null() || !reason.is_null()).then(|| Reply {
            text: answer_in(content),
            finish: Finish::named(reason.as_str().unwrap_or("stop")),
            input_tokens: tokens(input),
            output_tokens: output,
        })
    }
}

impl Finish {
    fn named(reason: &str) -> Self {
        match reason.to_lowercase().as_str() {
            "stop" | "complete" | "stop_sequence" | "eos" => Self::Complete,
            "length" | "max_tokens" | "timeout" => Self::CutOff,
            _ => Self::Blocked(reason.to_owned()),
        }
    }

    pub(super) fn why_empty(&self) -> String {
        match self {
            Self::Complete => "its reply is empty".to_owned(),
            Self::CutOff => "it ran out of tokens before it began to answer".to_owned(),
            Self::Blocked(reason) => format!("the service blocked the reply ({reason})"),
        }
    }
}

/// A string or a list of parts, without the reasoning that came before the answer.
fn answer_in(content: &Value) -> String {
    let parts = content.as_array().into_iter().flatten();
    let said = (parts.filter(|part| part["thought"] != true)).filter_map(|p| p["text"].as_str());
    let text: String = content.as_str().into_iter().chain(said).collect();
    match text.trim_start().strip_prefix("<think>") {
        Some(thinking) => (thinking.split_once("</think>").unwrap_or_default().1).to_owned(),
        None => text,
    }
}

/// Cohere counts in floating point.
#[expect(clippy::cast_sign_loss, reason = "a negative count should be zero")]
fn tokens(count: &Value) -> u64 {
    count.as_f64().unwrap_or(0.0) as u64
}
