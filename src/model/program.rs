//! A Python program and where it came from.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::environment::Environment;
use super::project::Origin;
use super::seed::TestName;
use super::support::Support;
use super::verdict::Truth;

/// A main file, the supporting files that it may import, and an environment.
/// Every site lies in the main file.
#[derive(Debug, Clone)]
pub struct Program {
    /// The hash of `text`, `support` and `environment`, or of `text` alone for one file in the
    /// default environment.
    pub id: String,
    /// What reports call it: the user's path, or a name made for a generated program.
    pub path: String,
    /// The main file: decoded, with `\n` line ends and a final one.
    pub text: String,
    pub support: Support,
    pub environment: Environment,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// What wrote the program, such as `pattern:protocol-defaults`. Empty for a user's file.
    pub generator: String,
    /// The feature family that it exercises, such as `narrowing`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// The id of the program that it was derived from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_url: Option<String>,
    /// The checker's test that it is, or that it was derived from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<TestName>,
    /// The statement of a real project that it was cut from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// The features that meet in it, sorted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<String>,
    /// What its lines were built to be. A line without one is unknown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expectations: Vec<Expectation>,
    /// Only for a rewrite that means the same as its parent: the parent's line
    /// for each of its own in order, or 0 for a new one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub equivalent_lines: Vec<u32>,
}

/// A generator's claim about the site that holds `line`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub line: u32,
    /// `Error` or `Ok`.
    pub truth: Truth,
    pub reason: String,
}

impl Provenance {
    /// Its generator writes code that need only compile, and that people would not write.
    pub fn is_contrived(&self) -> bool {
        let starts = ["crash:", "mutator:disturb", "mutator:splice"];
        starts.iter().any(|start| self.generator.starts_with(start))
    }
}

impl Program {
    /// One file in the default environment. Until it is given a path, it is named after its id.
    pub fn new(text: String, provenance: Provenance) -> Self {
        let id = short_hash(&text);
        Self {
            path: format!("{id}.py"),
            id,
            text,
            support: Support::default(),
            environment: Environment::default(),
            provenance,
        }
    }

    /// The same main file with these supporting files and this environment, under a new id.
    pub fn within(mut self, support: Support, environment: Environment) -> Self {
        let is_named_after_id = self.path == format!("{}.py", self.id);
        self.id = if support.is_empty() && environment.is_default() {
            short_hash(&self.text)
        } else {
            // No source text holds a null character, so this is the id of no one-file program.
            let parts = serde_json::to_string(&(&support, &environment));
            let parts = parts.unwrap_or_else(|_| format!("{support:?}{environment:?}"));
            short_hash(&format!("{}\0{parts}", self.text))
        };
        if is_named_after_id {
            self.path = format!("{}.py", self.id);
        }
        Self {
            support,
            environment,
            ..self
        }
    }

    /// Whether a top-level module that the embedded Python lacks may come with this program.
    pub fn may_provide(&self, module: &str) -> bool {
        let environment = &self.environment;
        self.support.top_level_modules().any(|own| own == module)
            || environment.interpreter.is_some()
            || !environment.import_paths.is_empty()
    }

    pub fn at(self, path: impl Into<String>) -> Self {
        let path = path.into();
        Self { path, ..self }
    }
}

/// Sixteen hex digits that are the same on every machine and in every release.
pub fn short_hash(text: &str) -> String {
    let digest = Sha256::digest(text.as_bytes());
    digest[..8].iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn the_id_covers_every_part_and_stays_the_hash_of_a_lone_file() {
        let id = |support, environment| {
            let program = Program::new("import a\n".to_owned(), Provenance::default());
            let (support, environment) = (from_value(support), from_value(environment));
            program.within(support.unwrap(), environment.unwrap()).id
        };
        let ids = [
            id(json!({}), json!({})),
            id(json!({"a.py": ""}), json!({})),
            id(json!({"a.pyi": ""}), json!({})),
            id(json!({"a.py": "x = 1"}), json!({})),
            id(json!({}), json!({"target_version": "3.10"})),
            id(json!({}), json!({"interpreter": "/a"})),
            id(json!({}), json!({"import_paths": ["/a"]})),
        ];
        assert_eq!(ids[0], short_hash("import a\n"));
        assert_eq!(
            std::collections::BTreeSet::from(ids.clone()).len(),
            ids.len()
        );
    }
}
