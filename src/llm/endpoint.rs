//! Chooses the service from `--model`, `--llm-url` and the key variables.

use anyhow::{Result, anyhow, ensure};
use url::Url;

use super::protocol::Protocol;

const DEFAULT_MODEL: &str = "gemini-3.8-flash";
const GEMINI_KEYS: &[&str] = &["GEMINI_API_KEY", "GOOGLE_API_KEY"];
const COHERE_KEYS: &[&str] = &["CO_API_KEY", "COHERE_API_KEY"];
const OPENAI_KEYS: &[&str] = &["OPENAI_API_KEY"];

/// Not `Debug`, because it holds a key.
pub struct Endpoint {
    pub(super) model: String,
    pub(super) protocol: Protocol,
    pub(super) url: Url,
    pub(super) key: Option<String>,
    /// Where the key came from, or where one would go.
    pub(super) key_variable: &'static str,
}

pub enum ModelChoice {
    Model(Endpoint),
    /// With a line on how to add one.
    Offline(String),
}

impl ModelChoice {
    /// `variable` reads the environment.
    pub fn make(
        model: Option<&str>,
        address: Option<&str>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let base = address.map(base_url).transpose()?;
        let path = base.as_ref().map(|url| url.path().trim_end_matches('/'));
        let ends_in = |end: &str| path.is_some_and(|path| path.ends_with(end));
        let key_in = |names: &[&'static str]| {
            names.iter().find_map(|&name| {
                let key = variable(name)?.trim().to_owned();
                (!key.is_empty()).then_some((name, key))
            })
        };
        let model = match model {
            Some(model) => model,
            None if !ends_in("/v1") && key_in(&GEMINI_KEYS[..1]).is_some() => DEFAULT_MODEL,
            // A server with one model takes any name.
            None if base.is_some() => "default",
            None => {
                let advice =
                    "To add a language model, set GEMINI_API_KEY, or pass --model and --llm-url.";
                return Ok(Self::Offline(advice.to_owned()));
            }
        };

        let (keys, home, native) = if model.starts_with("gemini-") {
            let home = "https://generativelanguage.googleapis.com/v1beta";
            (GEMINI_KEYS, home, Protocol::Gemini)
        } else if model.starts_with("command-") {
            (COHERE_KEYS, "https://api.cohere.com/v2", Protocol::Cohere)
        } else {
            (OPENAI_KEYS, "https://api.openai.com/v1", Protocol::OpenAi)
        };
        let key = key_in(keys);
        let protocol = match native {
            _ if base.is_none() => native,
            Protocol::Gemini if key.is_some() && !ends_in("/openai") => native,
            Protocol::Cohere if ends_in("/v2") => native,
            _ => Protocol::Compatible,
        };
        let mut url = match base {
            Some(url) => url,
            None if key.is_some() => Url::parse(home)?,
            None => {
                let advice = format!("To use {model}, set {}, or pass --llm-url.", keys[0]);
                return Ok(Self::Offline(advice));
            }
        };
        url.set_path(&protocol.path(url.path().trim_end_matches('/'), model));
        let (key_variable, key) = key.unzip();
        Ok(Self::Model(Endpoint {
            model: model.to_owned(),
            protocol,
            url,
            key,
            key_variable: key_variable.unwrap_or(keys[0]),
        }))
    }
}

/// The errors never quote the address, which may hold a secret.
fn base_url(address: &str) -> Result<Url> {
    let url = Url::parse(address).ok();
    let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or_else(|| {
        anyhow!("--llm-url is not an address; write it like http://localhost:11434/v1")
    })?;
    ensure!(
        url.username().is_empty()
            && url.password().is_none()
            && url.query().is_none()
            && url.fragment().is_none(),
        "--llm-url must hold no credentials and no query, because a run records it; \
         put the key in OPENAI_API_KEY, GEMINI_API_KEY or CO_API_KEY"
    );
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each variable holds its own name.
    fn chosen(model: Option<&str>, address: Option<&str>, set: &[&str]) -> String {
        let variable = |name: &str| set.contains(&name).then(|| name.to_owned());
        match ModelChoice::make(model, address, variable).unwrap() {
            ModelChoice::Model(endpoint) => format!("{} {:?}", endpoint.url, endpoint.key),
            ModelChoice::Offline(advice) => advice,
        }
    }

    #[test]
    fn each_service_gets_its_own_key_and_no_other() {
        let all = ["GEMINI_API_KEY", "COHERE_API_KEY", "OPENAI_API_KEY"];
        assert_eq!(
            chosen(None, None, &all),
            "https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent \
             Some(\"GEMINI_API_KEY\")"
        );
        assert_eq!(
            chosen(Some("command-a-03-2025"), None, &all),
            "https://api.cohere.com/v2/chat Some(\"COHERE_API_KEY\")"
        );
        assert_eq!(
            chosen(Some("o3"), None, &all),
            "https://api.openai.com/v1/chat/completions Some(\"OPENAI_API_KEY\")"
        );
        assert_eq!(
            chosen(None, Some("http://localhost:8080/v1/"), &all[..2]),
            "http://localhost:8080/v1/chat/completions None"
        );
    }

    #[test]
    fn only_a_gemini_key_turns_a_model_on_unasked() {
        let others = ["GOOGLE_API_KEY", "CO_API_KEY", "OPENAI_API_KEY"];
        assert!(chosen(None, None, &others).starts_with("To add"));
        assert!(chosen(Some("command-r"), None, &[]).contains("set CO_API_KEY"));
    }
}
