//! The JSON that each service takes and gives.

use serde::Serialize;
use serde_json::{Value, json};

/// Added to the limit on output, because servers count a model's hidden reasoning against it.
const REASONING_TOKENS: usize = 8192;

/// Hosted APIs are sent no limit on output. Each model there has a maximum of its own, a request
/// for more is refused, and a lower limit can be used up by reasoning alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Gemini {
        /// Ask for little reasoning. At its highest level Gemini can spend all its output on that.
        limits_thinking: bool,
    },
    Cohere,
    /// The API of `OpenAI`, which most other servers offer too.
    ChatCompletions {
        /// Send `max_tokens`, without which a small local model may never stop.
        limits_output: bool,
    },
}

#[derive(Debug, Serialize)]
pub struct Prompt {
    pub system: &'static str,
    #[serde(rename = "prompt")]
    pub text: String,
    /// How long the answer itself may need to be, without any reasoning.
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
    /// The service broke down while it wrote the reply.
    Failed,
    /// With the service's reason, such as `SAFETY`.
    Blocked(String),
}

impl Protocol {
    /// The path to post to, given the path of the base address.
    pub fn path(self, base: &str, model: &str) -> String {
        match self {
            Self::Gemini { .. } if base.is_empty() => self.path("/v1beta", model),
            Self::Gemini { .. } => format!("{base}/models/{model}:generateContent"),
            Self::Cohere => format!("{base}/chat"),
            _ if base.ends_with("/chat/completions") => base.to_owned(),
            _ if base.is_empty() => self.path("/v1", model),
            Self::ChatCompletions { .. } => format!("{base}/chat/completions"),
        }
    }

    /// Sets no temperature: some models ignore it and some refuse it. The prompts vary instead.
    pub fn request(self, model: &str, prompt: &Prompt) -> Value {
        let mut body = match self {
            Self::Gemini { .. } => json!({
                "systemInstruction": {"parts": [{"text": prompt.system}]},
                "contents": [{"role": "user", "parts": [{"text": prompt.text}]}],
            }),
            Self::Cohere | Self::ChatCompletions { .. } => json!({
                "model": model,
                "messages": [
                    {"role": "system", "content": prompt.system},
                    {"role": "user", "content": prompt.text},
                ],
            }),
        };
        match self {
            Self::Gemini {
                limits_thinking: true,
            } => body["generationConfig"] = json!({"thinkingConfig": {"thinkingLevel": "low"}}),
            Self::ChatCompletions {
                limits_output: true,
            } => body["max_tokens"] = json!(prompt.max_tokens + REASONING_TOKENS),
            _ => {}
        }
        body
    }

    /// The same protocol without its limit, if the server's `refusal` is about that limit.
    ///
    /// Gemini 2 knows no thinking levels. vLLM refuses a `max_tokens` that does not fit into the
    /// context beside the prompt, and some models refuse the field whatever its value.
    pub fn without_refused_limit(self, refusal: &str) -> Option<Self> {
        let refusal = refusal.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| refusal.contains(word));
        match self {
            Self::Gemini {
                limits_thinking: true,
            } if mentions(&["thinking"]) => Some(Self::Gemini {
                limits_thinking: false,
            }),
            Self::ChatCompletions {
                limits_output: true,
            } if mentions(&["_tokens", " tokens", "context length"]) => {
                Some(Self::ChatCompletions {
                    limits_output: false,
                })
            }
            _ => None,
        }
    }

    /// `None` when the body is not this protocol's reply.
    pub fn reply(self, body: &str) -> Option<Reply> {
        let body: Value = serde_json::from_str(body).ok()?;
        let (content, reason, input, output) = match self {
            Self::Gemini { .. } => {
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
            Self::ChatCompletions { .. } => {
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
            "length" | "max_tokens" | "timeout" | "continuation" => Self::CutOff,
            "error" => Self::Failed,
            _ => Self::Blocked(reason.to_owned()),
        }
    }

    pub(super) fn why_empty(&self) -> String {
        match self {
            Self::Complete => "its reply is empty".to_owned(),
            Self::CutOff => "it ran out of tokens before it began to answer".to_owned(),
            Self::Failed => "the service failed while it wrote the reply".to_owned(),
            Self::Blocked(reason) => format!("the service blocked the reply ({reason})"),
        }
    }
}

/// A string or a list of parts, without the reasoning that came before the answer.
fn answer_in(content: &Value) -> String {
    let parts = content.as_array().into_iter().flatten();
    let said = (parts.filter(|part| part["thought"] != true)).filter_map(|p| p["text"].as_str());
    let text: String = content.as_str().into_iter().chain(said).collect();
    // Some chat templates put `<think>` into the prompt, so that the reply has only the end tag.
    match text.split_once("</think>") {
        Some((_reasoning, answer)) => answer.to_owned(),
        None if text.trim_start().starts_with("<think>") => String::new(),
        None => text,
    }
}

/// Cohere counts in floating point.
#[expect(clippy::cast_sign_loss, reason = "a negative count should be zero")]
fn tokens(count: &Value) -> u64 {
    count.as_f64().unwrap_or(0.0) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOCAL: Protocol = Protocol::ChatCompletions {
        limits_output: true,
    };

    #[test]
    fn reasoning_is_no_part_of_the_answer() {
        for (content, answer) in [
            ("<think>draft</think>final", "final"),
            ("draft</think>final", "final"),
            ("<think>draft, cut off", ""),
            ("final", "final"),
        ] {
            assert_eq!(answer_in(&json!(content)), answer);
        }
    }

    #[test]
    fn a_cut_off_or_failed_reply_is_not_called_blocked() {
        assert_eq!(Finish::named("CONTINUATION"), Finish::CutOff);
        assert_eq!(Finish::named("ERROR"), Finish::Failed);
        assert_eq!(Finish::named("SAFETY"), Finish::Blocked("SAFETY".into()));
    }

    #[test]
    fn a_limit_leaves_room_for_reasoning_and_goes_when_it_is_refused() {
        let prompt = Prompt {
            system: "",
            text: String::new(),
            max_tokens: 1000,
        };
        assert_eq!(LOCAL.request("m", &prompt)["max_tokens"], 9192);
        for refusal in [
            "This model's maximum context length is 8000",
            "max_tokens is too large: 9192",
            "`inputs` tokens + `max_new_tokens` must be <= 4096",
        ] {
            let unlimited = LOCAL.without_refused_limit(refusal).unwrap();
            assert_eq!(unlimited.request("m", &prompt).get("max_tokens"), None);
            assert_eq!(unlimited.without_refused_limit(refusal), None);
        }
        assert_eq!(LOCAL.without_refused_limit("messages is empty"), None);
    }
}
