//! What the observer is told of a program, and which programs it cannot run.

use std::path::Path;

use ruff_python_ast::Expr;
use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_stdlib::sys::is_known_standard_library;
use ruff_text_size::{Ranged, TextSize};
use serde::Serialize;

use crate::model::program::Program;
use crate::model::support::Support;
use crate::syntax::{Directives, Module, SettingNames};
use crate::toolchain::python::{executable, minor_version};

#[derive(Serialize)]
pub struct Request<'a> {
    source: &'a str,
    support: &'a Support,
    /// The lines on which a comment may suppress a checker's errors or declare a type.
    directive_lines: Vec<u32>,
    /// Where `TYPE_CHECKING`, `sys.platform` and the like end, as a line and a column in bytes.
    settings: Vec<(u32, usize)>,
}

impl<'a> Request<'a> {
    /// The error is a sentence that says why a run would not be of the program that checkers see.
    pub fn new(program: &'a Program) -> Result<Self, String> {
        if let Some(cause) = mismatch(program) {
            return Err(format!("The program was not run: {cause}."));
        }
        let module = Module::parse(&program.text)
            .map_err(|error| format!("The program was not run: {error:#}."))?;
        let directives = Directives::of(&module);
        let lines = 1..=program.text.lines().count() as u32;
        Ok(Self {
            source: &program.text,
            support: &program.support,
            directive_lines: (lines.filter(|&line| directives.on(line..=line).next().is_some()))
                .collect(),
            settings: setting_ends(&module),
        })
    }
}

fn setting_ends(module: &Module) -> Vec<(u32, usize)> {
    struct Finder<'a>(SettingNames<'a>, Vec<TextSize>);
    impl<'a> Visitor<'a> for Finder<'a> {
        fn visit_expr(&mut self, expression: &'a Expr) {
            if self.0.setting(expression).is_some() {
                self.1.push(expression.end());
            }
            walk_expr(self, expression);
        }
    }
    let mut finder = Finder(SettingNames::of(module), Vec::new());
    finder.visit_body(module.body());
    let position = |end: TextSize| {
        let on_its_line = module.text()[..end.to_usize()].rsplit('\n').next();
        (module.line_at(end), on_its_line.unwrap_or_default().len())
    };
    finder.1.into_iter().map(position).collect()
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
    if let Some(interpreter) = interpreter.filter(|&path| path != Path::new(executable())) {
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
    fn settings_are_placed_as_cpython_places_them() {
        let text =
            "import sys as system\nif 'é' and system.platform:  # type: ignore\n    platform\n";
        let program = Program::new(text.to_owned(), Provenance::default());
        let request = Request::new(&program).unwrap();
        assert_eq!(request.settings, [(2, 27)]);
        assert_eq!(request.directive_lines, [2]);
    }

    #[test]
    fn a_program_runs_only_where_the_embedded_python_matches_its_environment() {
        let matching = json!({"target_version": minor_version(), "interpreter": executable()});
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
