//! pyright's sample: a Python file, and a test in TypeScript that counts its diagnostics.

use std::fmt::Write;

use super::{Said, Test, first_line, wrapped};
use crate::model::diagnostic::Severity;
use crate::report::terminal::count;

pub fn write(test: &Test<'_>) -> String {
    let finding = test.case.finding;
    let name = format!("finding{}", test.name.last().map_or("", String::as_str));
    let edited = with_expected_text(test);
    let program = test.annotated(
        edited.as_deref().unwrap_or(test.case.program),
        false,
        |said| match said {
            Said::Missed(reason) => {
                let comment = wrapped("", &format!("This should generate an error. {reason}"));
                comment.lines().map(str::to_owned).collect()
            }
            Said::Kept(_) if said.severity() == Severity::Error => {
                vec!["This should generate an error.".to_owned()]
            }
            Said::Kept(_) if said.severity() == Severity::Warning => {
                vec!["This should generate a warning.".to_owned()]
            }
            _ => Vec::new(),
        },
    );
    let mut sample = format!("{}\n{program}\n", test.comment("#", &[]));
    let place = format!(
        "Save this as packages/pyright-internal/src/tests/samples/{name}.py, and move the test \
         below to a typeEvaluator*.test.ts file."
    );
    sample += &wrapped("# ", &place);
    if !finding.support.is_empty() {
        let modules = count(finding.support.len(), "file");
        let advice = format!(
            "It imports {modules}, which `pytifex report {}` shows.",
            finding.id
        );
        sample += &wrapped("# ", &advice);
    }
    let total = |severity| {
        test.expectations
            .iter()
            .filter(|it| it.said.severity() == severity)
            .count()
    };
    let (errors, warnings) = (total(Severity::Error), total(Severity::Warning));
    let (major, minor) = test.python();
    let _ = write!(
        sample,
        "#\n\
         # test('{name}', () => {{\n\
         #     const configOptions = new ConfigOptions(Uri.empty());\n\
         #     configOptions.defaultPythonVersion = pythonVersion{major}_{minor};\n\
         #     const results = TestUtils.typeAnalyzeSampleFiles(['{name}.py'], configOptions);\n\
         #     TestUtils.validateResults(results, {errors}, {warnings});\n\
         # }});\n"
    );
    sample
}

/// The program, in which the site's `reveal_type` is an error unless it reveals the right type.
fn with_expected_text(test: &Test<'_>) -> Option<String> {
    let ty = test.expectations.iter().find_map(|it| match it.said {
        Said::Revealed(ty) => Some(first_line(ty)),
        _ => None,
    })?;
    let value = test.case.first_argument("reveal_type")?;
    let (before, after) = test.case.program.split_at(value.end().into());
    Some(format!("{before}, expected_text={ty:?}{after}"))
}
