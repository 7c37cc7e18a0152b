//! Links that open a program in its checker's playground.

use serde_json::{Map, json};

use crate::model::diagnostic::Tool;
use crate::model::finding::Finding;

/// `None` for mypy, ty and zuban, whose playgrounds, if any, keep the code on a server. Also `None`
/// where the playground cannot hold what the program imports.
pub fn link(finding: &Finding, program: &str) -> Option<String> {
    let environment = &finding.environment;
    if environment.interpreter.is_some() || !environment.import_paths.is_empty() {
        return None;
    }
    let embedded = || {
        finding
            .python
            .split('.')
            .take(2)
            .collect::<Vec<_>>()
            .join(".")
    };
    let version = environment
        .target_version
        .map_or_else(embedded, |it| it.to_string());
    // A bare `+` in a query would be read as a space.
    let packed = |text: &str| lz_str::compress_to_encoded_uri_component(text).replace('+', "%2B");
    match finding.checker {
        Tool::Pyright if finding.support.is_empty() => {
            let code = packed(program);
            Some(format!(
                "https://pyright-play.net/?pythonVersion={version}&code={code}"
            ))
        }
        Tool::Pyrefly => {
            let mut files: Map<_, _> = finding
                .support
                .files()
                .map(|(path, text)| (path.to_owned(), text.into()))
                .collect();
            files.insert("sandbox.py".to_owned(), program.into());
            // Without this file the sandbox adds its own, which targets Python 3.12.
            let settings = format!("python-version = \"{version}\"\n");
            files.insert("pyrefly.toml".to_owned(), settings.into());
            let project = json!({"files": files, "activeFile": "sandbox.py"});
            Some(format!(
                "https://pyrefly.org/sandbox/?project={}",
                packed(&project.to_string())
            ))
        }
        Tool::Pyright | Tool::Mypy | Tool::Ty | Tool::Zuban => None,
    }
}
