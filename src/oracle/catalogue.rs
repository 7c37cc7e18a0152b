//! The rules' entries in `oracle-rules/rules`, and the patterns that declarative rules match.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::store::rule_files::{self, Pattern};

const SPEC: &str = "https://typing.python.org/en/latest/spec/";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rule: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: String,
    pub pep: Option<u32>,
    /// A page of the spec, or a whole address.
    spec: String,
    pub reason: String,
    #[serde(default = "usual_confidence")]
    pub confidence: f64,
    /// Breaking it leaves an annotation or a definition without a meaning, so nothing is claimed
    /// of the code that uses that.
    #[serde(default)]
    pub invalid_definition: bool,
    pub pattern: Option<SitePattern>,
    /// Programs that the rule finds fault with on their last line, or on the one marked `# here`.
    #[serde(default)]
    failing: Vec<String>,
    #[serde(default)]
    passing: Vec<String>,
}

/// A use of a name that is always an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SitePattern {
    pub position: Position,
    /// Matches the full name that imports and aliases lead to.
    pub name: Pattern,
    /// Matches the text of the whole call, base or decorator.
    pub source: Option<Pattern>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    Call,
    Base,
    ClassDecorator,
    FunctionDecorator,
    Annotation,
}

pub struct Catalogue(pub Vec<Rule>);

fn usual_confidence() -> f64 {
    0.9
}

impl Catalogue {
    pub fn load(folders: &[PathBuf]) -> Result<Self> {
        let built_in: usize = rule_files::load::<File>("rules", &[])?
            .iter()
            .map(|file| file.rule.len())
            .sum();
        let files: Vec<File> = rule_files::load("rules", folders)?;
        let rules: Vec<Rule> = files.into_iter().flat_map(|file| file.rule).collect();
        for (index, rule) in rules.iter().enumerate() {
            let id = &rule.id;
            ensure!(
                rules[..index].iter().all(|other| other.id != *id),
                "two rules are called `{id}`; rename one"
            );
            ensure!(
                (0.85..=0.95).contains(&rule.confidence),
                "the rule `{id}` needs a confidence from 0.85 to 0.95"
            );
            ensure!(
                index < built_in || rule.pattern.is_some(),
                "the rule `{id}` matches nothing; give it a `pattern`"
            );
            ensure!(
                !rule.failing.is_empty() && !rule.passing.is_empty(),
                "the rule `{id}` needs `failing` and `passing` examples"
            );
        }
        Ok(Self(rules))
    }

    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.0.iter().find(|rule| rule.id == id)
    }
}

impl Rule {
    pub fn link(&self) -> String {
        if self.spec.contains("://") {
            self.spec.clone()
        } else {
            format!("{SPEC}{}", self.spec)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::Oracle;
    use crate::model::verdict::Truth;
    use crate::syntax::Module;

    /// What every example may take for granted.
    const PRELUDE: &str = "from typing import (Annotated, Any, Callable, ClassVar, Concatenate, \
        Final, Generic, Iterable, Iterator, Literal, LiteralString, NamedTuple, NewType, \
        NotRequired, Optional, ParamSpec, Protocol, ReadOnly, Required, Self, Sequence, Sized, \
        TypeAlias, TypedDict, TypeGuard, TypeIs, TypeVar, TypeVarTuple, Unpack, assert_type, \
        dataclass_transform, final, overload, override, runtime_checkable)\n\
        import abc, dataclasses, enum\n\
        T = TypeVar('T')\nP = ParamSpec('P')\nTs = TypeVarTuple('Ts')\n";

    fn parse(example: &str) -> Module {
        Module::parse(&format!("{PRELUDE}{}", example.trim())).expect(example)
    }

    fn marked_line(module: &Module) -> u32 {
        let lines = || module.text().lines();
        lines()
            .position(|line| line.ends_with("# here"))
            .map_or(lines().count(), |at| at + 1) as u32
    }

    #[test]
    fn every_example_of_every_rule_holds() {
        let oracle = Oracle::new(&[]).unwrap();
        let mut wrong = Vec::new();
        for rule in &oracle.catalogue.0 {
            let failing = rule.failing.iter().map(|example| (example, true));
            for (example, fails) in
                failing.chain(rule.passing.iter().map(|example| (example, false)))
            {
                let module = parse(example);
                let claims = oracle.examine(&module).unwrap().claims;
                let is_claimed = claims
                    .iter()
                    .any(|claim| claim.rule == rule.id && claim.line == marked_line(&module));
                let holds = match (rule.id.as_str(), fails) {
                    ("valid-site", _) => is_claimed != fails,
                    (_, true) => is_claimed,
                    (_, false) => claims.iter().all(|claim| claim.truth == Truth::Ok),
                };
                if !holds {
                    let errors = claims.iter().filter(|claim| claim.truth == Truth::Error);
                    wrong.push(format!(
                        "{}:\n{example}\n{:?}",
                        rule.id,
                        errors.map(|claim| &claim.message).collect::<Vec<_>>()
                    ));
                }
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    }

    const DEFINITIONS: [&str; 14] = [
        "class A(B): x: C",
        "class A[U: B](C[A]): ...",
        "type A = B | list[C]",
        "A = B[C]",
        "A: TypeAlias = 'tuple[B, C]'",
        "A = NewType('A', B)",
        "A = TypeVar('A', bound='B', default='C')",
        "class A(Protocol[T]):\n def f(self) -> 'B[C[T]]': ...",
        "class A(TypedDict):\n x: 'B'",
        "class A(metaclass=B):\n __call__: 'C'\n __get__: 'A'",
        "def A(x: B) -> C: return x()",
        "v: A = B(C())",
        "@B\nclass A(NamedTuple):\n x: 'C'",
        "@dataclasses.dataclass\nclass A(B):\n x: 'C' = C()",
    ];

    proptest! {
        #![proptest_config(crate::seeded_cases(150))]

        #[test]
        fn definitions_that_refer_to_each_other_come_to_an_end(
            picks in prop::collection::vec((0..DEFINITIONS.len(), 0..4_usize, 0..4_usize), 4..7)
        ) {
            static ORACLE: std::sync::LazyLock<Oracle> = std::sync::LazyLock::new(|| Oracle::new(&[]).unwrap());
            let names = regex::Regex::new(r"\b[ABC]\b").unwrap();
            let lines = picks.iter().enumerate().map(|(own, &(form, b, c))| {
                let number = |name: &str| match name { "A" => own, "B" => b, _ => c };
                names.replace_all(DEFINITIONS[form], |name: &regex::Captures<'_>| format!("N{}", number(&name[0]))).into_owned()
            });
            let module = parse(&lines.collect::<Vec<_>>().join("\n"));
            let claims = ORACLE.examine(&module).unwrap().claims;
            prop_assert!(claims.iter().all(|claim| !module.line(claim.line).is_empty()));
        }
    }
}
