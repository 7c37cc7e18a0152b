//! `oracle --examples`: holds each rule to its own `failing` and `passing` examples.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::cli::session::Session;
use crate::model::verdict::Truth;
use crate::oracle::Oracle;
use crate::report::terminal::{count, plain};
use crate::store::rule_files;
use crate::syntax::{Module, Sites};

/// What every example may take for granted.
const PRELUDE: &str = "from typing import (Annotated, Any, Callable, ClassVar, Concatenate, \
    Final, Generic, Iterable, Iterator, Literal, LiteralString, NamedTuple, NewType, \
    NotRequired, Optional, ParamSpec, Protocol, ReadOnly, Required, Self, Sequence, Sized, \
    TypeAlias, TypedDict, TypeGuard, TypeIs, TypeVar, TypeVarTuple, Union, Unpack, assert_type, \
    cast, dataclass_transform, final, overload, override, runtime_checkable)\n\
    import abc, dataclasses, enum\n\
    T = TypeVar('T')\nP = ParamSpec('P')\nTs = TypeVarTuple('Ts')\n";

/// The one rule that vouches for a site, and so must match its `passing` examples.
const VALID_SITE: &str = "valid-site";

#[derive(Deserialize)]
struct File {
    rule: Vec<Rule>,
}

#[derive(Deserialize)]
struct Rule {
    id: String,
    failing: Vec<String>,
    passing: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Trial {
    rules: usize,
    pub examples: usize,
    pub wrong: Vec<Wrong>,
}

#[derive(Serialize)]
pub struct Wrong {
    rule: String,
    example: String,
    reason: String,
}

pub fn run(session: &Session) -> Result<()> {
    let trial = Trial::of(&session.options.rules)?;
    session.show(&trial, Trial::text)?;
    ensure!(
        trial.wrong.is_empty(),
        "{} did not hold; mend the rule's `pattern` or the example",
        count(trial.wrong.len(), "example")
    );
    Ok(())
}

impl Trial {
    /// The built-in examples run too: a user's rule must not reject the valid ones.
    pub fn of(rule_folders: &[PathBuf]) -> Result<Self> {
        let oracle = Oracle::new(rule_folders)?;
        let files: Vec<File> = rule_files::load("rules", rule_folders)?;
        let mut trial = Self::default();
        for rule in files.iter().flat_map(|file| &file.rule) {
            trial.rules += 1;
            let failing = rule.failing.iter().map(|example| (example, true));
            for (example, fails) in failing.chain(rule.passing.iter().map(|it| (it, false))) {
                trial.examples += 1;
                let example = example.trim();
                let objection = objection(&oracle, &rule.id, example, fails);
                trial.wrong.extend(objection.map(|reason| Wrong {
                    rule: rule.id.clone(),
                    example: example.to_owned(),
                    reason,
                }));
            }
        }
        Ok(trial)
    }

    fn text(&self) -> String {
        let entry = |wrong: &Wrong| {
            let example = wrong.example.replace('\n', "\n    ");
            format!("{}: {}\n    {example}\n", wrong.rule, wrong.reason)
        };
        let entries: String = self.wrong.iter().map(entry).collect();
        let (examples, rules) = (count(self.examples, "example"), count(self.rules, "rule"));
        let wrong = self.wrong.len();
        plain(&format!("{entries}{examples} of {rules}, {wrong} wrong\n"))
    }
}

fn objection(oracle: &Oracle, rule: &str, example: &str, fails: bool) -> Option<String> {
    // Alone first, so that a syntax error has the example's own line number.
    let parsed = Module::parse(example).and_then(|_| Module::parse(&format!("{PRELUDE}{example}")));
    let module = match parsed {
        Ok(module) => module,
        Err(error) => return Some(format!("this example {error:#}")),
    };
    let claims = match oracle.examine(&module) {
        Ok(examination) => examination.claims,
        Err(stopped) => return Some(stopped.to_string()),
    };
    let lines = || module.text().lines();
    let marked = lines().position(|line| line.ends_with("# here"));
    let line = marked.map_or(lines().count(), |at| at + 1) as u32;
    let sites = Sites::of(&module);
    let mut own = claims.iter().filter(|it| it.rule == rule);
    let is_matched = own.any(|it| sites.index_at(it.line) == sites.index_at(line));
    if rule == VALID_SITE {
        return (is_matched == fails).then(|| "it misjudges this example".to_owned());
    }
    if fails {
        let advice = "it finds no fault on the last line of this failing example; import what the \
                      example uses, or end the faulty line with `# here`";
        return (!is_matched).then(|| advice.to_owned());
    }
    let error = claims.iter().find(|claim| claim.truth == Truth::Error)?;
    let (other, message) = (&error.rule, &error.message);
    Some(format!("`{other}` rejects this passing example: {message}"))
}
