//! Chooses the server, the protocol and the key from `--model`, `--llm-url` and the environment.

use anyhow::{Result, anyhow, ensure};
use url::Url;

use super::protocol::Protocol;

const DEFAULT_MODEL: &str = "gemini-3.8-flash";
/// A server that runs a single model accepts any name for it.
const UNNAMED_MODEL: &str = "default";

/// A company's hosted API.
#[derive(PartialEq, Eq)]
struct Provider {
    address: &'static str,
    /// Its own servers, to which its key may always go.
    hosts: &'static [&'static str],
    /// The first that is set is used.
    key_variables: &'static [&'static str],
}

const GOOGLE: Provider = Provider {
    address: "https://generativelanguage.googleapis.com/v1beta",
    hosts: &["generativelanguage.googleapis.com"],
    key_variables: &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
};
const COHERE: Provider = Provider {
    address: "https://api.cohere.com/v2",
    hosts: &["api.cohere.com", "api.cohere.ai"],
    key_variables: &["CO_API_KEY", "COHERE_API_KEY"],
};
/// By convention its variable also holds the key of any OpenAI-compatible server.
const OPENAI: Provider = Provider {
    address: "https://api.openai.com/v1",
    hosts: &["api.openai.com"],
    key_variables: &["OPENAI_API_KEY"],
};

/// Not `Debug`, because it holds a key.
pub struct Endpoint {
    pub(super) model: String,
    pub(super) protocol: Protocol,
    pub(super) url: Url,
    pub(super) key: Option<String>,
    /// The variable that the key came from or, without a key, the one to set.
    pub(super) key_variable: &'static str,
    provider: &'static Provider,
}

pub enum ModelChoice {
    Model(Endpoint),
    /// No model is set up. The text tells the user how to add one.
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
        let key_in = |names: &[&'static str]| {
            names.iter().find_map(|&name| {
                let key = variable(name)?.trim().to_owned();
                (!key.is_empty()).then_some((name, key))
            })
        };
        let model = match (model, &base) {
            (Some(model), _) => model,
            (None, Some(url)) if GOOGLE.owns(url) => DEFAULT_MODEL,
            (None, Some(_)) => UNNAMED_MODEL,
            // GOOGLE_API_KEY is often set for other Google services, so it turns no model on.
            (None, None) if key_in(&GOOGLE.key_variables[..1]).is_some() => DEFAULT_MODEL,
            (None, None) => {
                let advice = "Running without a language model. To add one, set GEMINI_API_KEY, or pass --model and --llm-url.";
                return Ok(Self::Offline(advice.to_owned()));
            }
        };
        let has_google_key = key_in(GOOGLE.key_variables).is_some();
        let provider = match &base {
            Some(url) => Provider::behind(url, model, has_google_key),
            None => Provider::of_model(model),
        };
        let (key_variable, key) = key_in(provider.key_variables).unzip();
        let key_variable = key_variable.unwrap_or(provider.key_variables[0]);
        let mut url = match base {
            Some(url) => url,
            None if key.is_some() => Url::parse(provider.address)?,
            None => {
                let advice = format!("To use {model}, set {key_variable}, or pass --llm-url.");
                return Ok(Self::Offline(advice));
            }
        };
        let protocol = provider.protocol_at(&url);
        url.set_path(&protocol.path(path_of(&url), model));
        Ok(Self::Model(Endpoint {
            model: model.to_owned(),
            protocol,
            url,
            key,
            key_variable,
            provider,
        }))
    }
}

impl Endpoint {
    /// Such as `http://localhost:11434`.
    pub fn server(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// The variable whose key the server receives, if it receives one.
    pub fn key_in_use(&self) -> Option<&'static str> {
        self.key.as_ref().map(|_| self.key_variable)
    }

    /// Whether Google's or Cohere's key goes to someone else's server.
    pub fn redirects_key(&self) -> bool {
        self.key.is_some() && *self.provider != OPENAI && !self.provider.owns(&self.url)
    }
}

impl Provider {
    fn of_model(model: &str) -> &'static Self {
        if model.starts_with("gemini-") {
            &GOOGLE
        } else if model.starts_with("command-") {
            &COHERE
        } else {
            &OPENAI
        }
    }

    /// Whose key and protocol to use at an address that the user gave.
    ///
    /// A third party's server gets Google's or Cohere's key only as a proxy for that API: the user
    /// named one of the company's models, and the path has the form that the company uses. The
    /// name alone is not enough, because gateways and Ollama offer models of the same names.
    fn behind(url: &Url, model: &str, has_google_key: bool) -> &'static Self {
        let mut providers = [&GOOGLE, &COHERE, &OPENAI].into_iter();
        if let Some(owner) = providers.find(|provider| provider.owns(url)) {
            return owner;
        }
        let ends_in = |ending| path_of(url).ends_with(ending);
        let is_chat = ends_in("/v1") || ends_in("/chat/completions");
        match Self::of_model(model) {
            named if *named == GOOGLE && has_google_key && !is_chat => named,
            named if *named == COHERE && ends_in("/v2") => named,
            _ => &OPENAI,
        }
    }

    fn owns(&self, url: &Url) -> bool {
        url.scheme() == "https" && url.domain().is_some_and(|host| self.hosts.contains(&host))
    }

    fn protocol_at(&self, url: &Url) -> Protocol {
        let ends_in = |ending| path_of(url).ends_with(ending);
        if *self == GOOGLE && !ends_in("/openai") && !ends_in("/chat/completions") {
            Protocol::Gemini {
                limits_thinking: true,
            }
        } else if *self == COHERE && ends_in("/v2") {
            Protocol::Cohere
        } else {
            Protocol::ChatCompletions {
                limits_output: *self == OPENAI && !self.owns(url),
            }
        }
    }
}

fn path_of(url: &Url) -> &str {
    url.path().trim_end_matches('/')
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

    const ALL_KEYS: [&str; 3] = ["GEMINI_API_KEY", "COHERE_API_KEY", "OPENAI_API_KEY"];

    /// Each variable that is `set` holds its own name.
    fn choose(model: Option<&str>, address: Option<&str>, set: &[&str]) -> ModelChoice {
        let variable = |name: &str| set.contains(&name).then(|| name.to_owned());
        ModelChoice::make(model, address, variable).unwrap()
    }

    fn endpoint(model: Option<&str>, address: Option<&str>, set: &[&str]) -> Endpoint {
        match choose(model, address, set) {
            ModelChoice::Model(endpoint) => endpoint,
            ModelChoice::Offline(advice) => panic!("{advice}"),
        }
    }

    #[test]
    fn each_provider_gets_its_own_key_and_no_other() {
        let gemini = "https://generativelanguage.googleapis.com/v1beta";
        let compatible = format!("{gemini}/openai/");
        let cases = [
            (
                None,
                None,
                format!("{gemini}/models/gemini-3.8-flash:generateContent GEMINI_API_KEY"),
            ),
            (
                None,
                Some(compatible.as_str()),
                format!("{gemini}/openai/chat/completions GEMINI_API_KEY"),
            ),
            (
                Some("gemma-3-27b-it"),
                Some(gemini),
                format!("{gemini}/models/gemma-3-27b-it:generateContent GEMINI_API_KEY"),
            ),
            (
                Some("command-a-03-2025"),
                None,
                "https://api.cohere.com/v2/chat COHERE_API_KEY".to_owned(),
            ),
            (
                Some("o3"),
                None,
                "https://api.openai.com/v1/chat/completions OPENAI_API_KEY".to_owned(),
            ),
        ];
        for (model, address, expected) in cases {
            let chosen = endpoint(model, address, &ALL_KEYS);
            assert!(!chosen.redirects_key());
            assert_eq!(format!("{} {}", chosen.url, chosen.key.unwrap()), expected);
        }
    }

    #[test]
    fn without_a_model_no_other_server_gets_the_gemini_key() {
        for address in [
            "http://localhost:11434",
            "http://localhost:8080/v1/",
            "https://host.test/v1/chat/completions",
            "https://host.test/v1beta",
            "https://host.test/v1beta/openai",
            "https://host.test/v2",
            "https://generativelanguage.googleapis.com.host.test/v1beta",
            "https://storage.googleapis.com/bucket",
            "http://generativelanguage.googleapis.com/v1beta",
        ] {
            let chosen = endpoint(None, Some(address), &ALL_KEYS[..2]);
            assert_eq!(chosen.key, None, "{address}");
            assert!(chosen.url.path().ends_with("/chat/completions"));
        }
    }

    #[test]
    fn a_gateway_with_a_providers_model_gets_only_the_compatible_key() {
        for (model, address) in [
            ("gemini-2.5-pro", "https://host.test/api/v1"),
            ("gemini-2.5-pro", "https://host.test/chat/completions"),
            ("command-r", "http://localhost:11434"),
            ("command-r", "http://localhost:11434/v1"),
        ] {
            let chosen = endpoint(Some(model), Some(address), &ALL_KEYS);
            assert_eq!(chosen.key.unwrap(), "OPENAI_API_KEY", "{address}");
        }
    }

    #[test]
    fn a_proxy_gets_the_key_of_a_named_model_and_the_user_is_told() {
        let address = Some("https://host.test/v1beta");
        let chosen = endpoint(Some("gemini-2.5-pro"), address, &ALL_KEYS);
        assert_eq!(chosen.key_in_use(), Some("GEMINI_API_KEY"));
        assert!(chosen.redirects_key());
    }

    #[test]
    fn only_a_third_partys_server_is_sent_an_output_limit() {
        for (address, limits_output) in [
            (None, false),
            (Some("https://api.openai.com/v1"), false),
            (Some("https://api.cohere.ai/compatibility/v1"), false),
            (Some("http://localhost:11434/v1"), true),
        ] {
            let protocol = endpoint(Some("any"), address, &ALL_KEYS).protocol;
            assert_eq!(protocol, Protocol::ChatCompletions { limits_output });
        }
    }

    #[test]
    fn only_a_gemini_key_turns_a_model_on_unasked() {
        let advice = |model, set| match choose(model, None, set) {
            ModelChoice::Offline(advice) => advice,
            ModelChoice::Model(endpoint) => panic!("{}", endpoint.url),
        };
        let others = ["GOOGLE_API_KEY", "CO_API_KEY", "OPENAI_API_KEY"];
        assert!(advice(None, &others).contains("set GEMINI_API_KEY"));
        assert!(advice(Some("command-r"), &[]).contains("set CO_API_KEY"));
    }
}
