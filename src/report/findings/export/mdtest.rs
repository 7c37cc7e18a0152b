//! ty's mdtest: a section of Markdown, whose comments state the diagnostics.

use std::fmt::Write;

use anyhow::Result;

use super::{Said, Test, first_line};
use crate::report::markdown::{code, inline};

pub fn write(test: &Test<'_>) -> Result<String> {
    let markers = ["```", "# error:", "# revealed:", "# snapshot"];
    test.ensure_plain(|line| markers.iter().any(|it| line.contains(it)))?;
    let finding = test.case.finding;
    let mut written = format!("## {}\n\n", inline(&test.title));
    for note in test.notes.iter().filter(|it| !it.is_empty()) {
        let _ = write!(written, "{}\n\n", inline(note));
    }
    let (major, minor) = test.python();
    let _ = write!(
        written,
        "```toml\n[environment]\npython-version = \"{major}.{minor}\"\n```\n\n"
    );
    for (path, source) in finding.support.files() {
        let language = match path.rsplit_once('.') {
            Some((_, ending @ ("py" | "pyi"))) => ending,
            _ => "text",
        };
        let _ = write!(
            written,
            "{}:\n\n```{language}\n{}\n```\n\n",
            code(path),
            source.trim_end()
        );
    }
    let program = test.annotated(test.case.program, true, |said| {
        vec![match said {
            Said::Kept(said) => match (&said.revealed, &said.rule) {
                (Some(ty), _) => format!("revealed: {}", first_line(ty)),
                (None, Some(rule)) => format!("error: [{}]", first_line(rule)),
                (None, None) => ANY_ERROR.to_owned(),
            },
            Said::Missed(_) => ANY_ERROR.to_owned(),
            Said::Revealed(ty) => format!("revealed: {}", first_line(ty)),
        }]
    });
    Ok(format!("{written}```py\n{program}```\n"))
}

/// An assertion needs a rule or a part of the message, and every message has the empty part.
const ANY_ERROR: &str = "error: \"\"";
