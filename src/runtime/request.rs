//! What the observer is told of a program, and which programs it cannot run.

use std::path::Path;

use ruff_python_stdlib::sys::is_known_standard_library;
use serde::Serialize;

use crate::model::program::Program;
use crate::model::support::Support;
use crate::toolchain::python::{EXECUTABLE, minor_version};

#[derive(Serialize)]
pub struct Request<'a> {
    source: &'a str,
    support: &'a Support,
}

impl<'a> Request<'a> {
    /// The error is a sentence that says why a run would not be of the program that checkers see.
    pub fn new(program: &'a Program) -> Result<Self, String> {
        if let Some(cause) = mismatch(program) {
            return Err(format!("The program was not run: {cause}."));
        }
        Ok(Self {
            source: &program.text,
            support: &program.support,
        })
    }
}

fn mismatch(program: &Program) -> Option<String> {
    let (environment, embedded) = (&program.environment, minor_version());
    let target = environment.target_version;
    if let Some(target) = target.filter(|target| target.to_string() != embedded) {
        return Some(format!(
            "it targets Python {target}, and Pytifex embeds Python {embedded}"
        ));
    }
    let interpreter = environment.interpreter.as_deref();
    if let Some(interpreter) = interpreter.filter(|&path| path != Path::new(EXECUTABLE)) {
        return Some(format!(
            "it needs the packages of {}, and Pytifex runs programs only with its embedded Python",
            interpreter.display()
        ));
    }
    if let Some(folder) = environment.import_paths.first() {
        return Some(format!(
            "it imports from {}, which the sandbox cannot read",
            folder.display()
        ));
    }
    // The worker has imported many of these already, so the program would get the real one.
    let minor = embedded.rsplit('.').next()?.parse().ok()?;
    let is_preloaded = |&name: &&str| {
        is_known_standard_library(minor, name)
            || ["typing_extensions", "hypothesis"].contains(&name)
    };
    let shadowed = program.support.top_level_modules().find(is_preloaded)?;
    Some(format!(
        "a supporting file has the name of the library module `{shadowed}`"
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;
    use crate::model::program::Provenance;

    fn refusal(support: Value, environment: Value) -> Option<String> {
        let program = Program::new("pass\n".to_owned(), Provenance::default());
        let program = program.within(
            from_value(support).unwrap(),
            from_value(environment).unwrap(),
        );
        Request::new(&program).err()
    }

    #[test]
    fn a_program_runs_only_where_the_embedded_python_matches_its_environment() {
        let matching = json!({"target_version": minor_version(), "interpreter": EXECUTABLE});
        assert_eq!(refusal(json!({"shapes.py": ""}), matching), None);
        for (support, environment, cause) in [
            (json!({}), json!({"target_version": "3.9"}), "Python 3.9"),
            (
                json!({}),
                json!({"interpreter": "/venv/bin/python"}),
                "/venv",
            ),
            (json!({}), json!({"import_paths": ["/project"]}), "/project"),
            (json!({"enum.pyi": ""}), json!({}), "`enum`"),
        ] {
            assert!(refusal(support, environment).unwrap().contains(cause));
        }
    }
}
