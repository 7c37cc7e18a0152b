//! Tests the oracle on programs whose comments say what it must make of each line.
//!
//! `# error: RULE`, `# valid` and `# withheld: REASON` ask for just that. `# no error` and
//! `# not valid` rule one claim out. A line without such a comment must draw no error.

use std::sync::LazyLock;

use super::{Examination, Oracle};
use crate::model::verdict::Truth;
use crate::syntax::{Module, Sites};

mod choices;
mod dependencies;
mod limits;
mod reasons;

static ORACLE: LazyLock<Oracle> = LazyLock::new(|| Oracle::new(&[]).unwrap());

const PRELUDE: &str = "from typing import *\n";

/// What the oracle says of the site that starts on `line`, in the words of the comments.
fn outcomes(found: &Examination, line: u32) -> Vec<String> {
    let claims = found.claims.iter().filter(|claim| claim.line == line);
    let claims = claims.map(|claim| match claim.truth {
        Truth::Error => format!("error: {}", claim.rule),
        _ => "valid".to_owned(),
    });
    let withheld = found.withheld.get(&line);
    let withheld = withheld.map(|it| format!("withheld: {}", it.reason.id()));
    claims.chain(withheld).collect()
}

#[track_caller]
fn check(program: &str) {
    let module = Module::parse(&format!("{PRELUDE}{}", program.trim_start())).unwrap();
    let found = ORACLE.examine(&module).unwrap();
    let mut wrong = Vec::new();
    for (line, text) in (1..).zip(module.text().lines()) {
        let said = outcomes(&found, line);
        let holds = match text.rsplit_once("  # ").map(|(_, comment)| comment) {
            None | Some("no error") => said.iter().all(|it| !it.starts_with("error")),
            Some("not valid") => said.iter().all(|it| it != "valid"),
            Some(expected) => said.iter().any(|it| it == expected),
        };
        if !holds {
            wrong.push(format!("{text}\n    the oracle says {said:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    for site in Sites::of(&module).iter() {
        let lines = site.start_line..=site.end_line;
        let has_claim = found.claims.iter().any(|it| lines.contains(&it.line));
        let has_reason = found.withheld.contains_key(&site.start_line);
        assert_ne!(has_claim, has_reason, "line {}", site.start_line);
    }
}
