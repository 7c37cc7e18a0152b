//! `pytifex.toml` in the current folder.
//!
//! The file may have come with someone else's checkout. It is obeyed all the same, but each setting
//! through which it could run code or take a key draws a warning.

use std::path::{self, Path};

use anyhow::{Context, Result};
use serde_json::Value;

use super::Options;
use crate::checkers::{Selection, Source};
use crate::llm::ModelChoice;
use crate::report::terminal::say;
use crate::store::files::read_text;

const NAME: &str = "pytifex.toml";

/// The options in `flags`, with those that it leaves out taken from the file.
pub fn apply_under(flags: Options) -> Result<Options> {
    let path = Path::new(NAME);
    if !path.exists() {
        return Ok(flags);
    }
    let file: Options = toml::from_str(&read_text(path)?).with_context(|| {
        format!("{NAME} is not valid (its keys are the long options in `pytifex --help`)")
    })?;
    let (mut from_file, from_flags) = (file.given()?, flags.given()?);
    from_file.retain(|name, _| !from_flags.contains_key(name));
    let merged = from_file.clone().into_iter().chain(from_flags).collect();
    let merged: Options = serde_json::from_value(Value::Object(merged))?;
    let from_file: Options = serde_json::from_value(Value::Object(from_file))?;
    for risk in risks(&from_file, &merged) {
        let path = path::absolute(path)?;
        say(format_args!(
            "warning: {} {risk}. Pass --isolated to ignore the file.",
            path.display()
        ));
    }
    Ok(merged)
}

/// `from_file` holds the settings that no flag overrides.
fn risks(from_file: &Options, merged: &Options) -> Vec<String> {
    let mut risks = Vec::new();
    if from_file.no_sandbox {
        risks.push("turns the sandbox off (no-sandbox)".to_owned());
    }
    let selection = (from_file.checkers.as_deref()).and_then(|list| list.parse::<Selection>().ok());
    for choice in selection.iter().flat_map(Selection::choices) {
        if let Source::Path(executable) = &choice.source {
            let (executable, tool) = (executable.display(), choice.tool.name());
            risks.push(format!(
                "names the executable {executable} as {tool} (checkers)"
            ));
        }
    }
    for given in from_file.checker_args.iter().filter(|it| names_a_file(it)) {
        risks.push(format!(
            "gives a checker a path, which may be an executable or load one (checker-args: {given})"
        ));
    }
    let python = from_file.python.as_deref().map(Path::display);
    risks.extend(python.map(|path| format!("names the interpreter {path}, which is run (python)")));
    risks.extend(model_risk(from_file, merged));
    risks
}

/// Whether `NAME=ARGS` holds a path or a command's name. mypy runs the program that
/// `--python-executable` names, and the plugins that a `--config-file` or an `@file` lists.
fn names_a_file(checker_args: &str) -> bool {
    let (_, arguments) = checker_args.split_once('=').unwrap_or_default();
    let words = shell_words::split(arguments).unwrap_or_default();
    let mut values = words.iter().filter_map(|word| match word.split_once('=') {
        Some((_, value)) => Some(value),
        None => (!word.starts_with('-')).then_some(word.trim_start_matches('@')),
    });
    words.iter().any(|word| word.contains('/'))
        || values.any(|value| Path::new(value).exists() || which::which(value).is_ok())
}

/// The file can name the server. If a flag names that, the file's `model` still chooses the key.
fn model_risk(from_file: &Options, merged: &Options) -> Option<String> {
    let (model, address) = (merged.model.as_deref(), merged.llm_url.as_deref());
    let choice = ModelChoice::make(model, Some(address?), |name| std::env::var(name).ok());
    let Ok(ModelChoice::Model(endpoint)) = choice else {
        return None;
    };
    let server = endpoint.server();
    match endpoint.key_in_use() {
        Some(key) if from_file.llm_url.is_some() => {
            Some(format!("sends prompts and {key} to {server} (llm-url)"))
        }
        None if from_file.llm_url.is_some() => Some(format!("sends prompts to {server} (llm-url)")),
        Some(key) if from_file.model.is_some() && endpoint.redirects_key() => {
            Some(format!("sends {key} to {server} (model)"))
        }
        _ => None,
    }
}
