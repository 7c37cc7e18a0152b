//! What a release stored opens, whole, in this build. The workspaces in `tests/data/stored` never change.

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Scratch, data, items};

/// The releases that wrote the workspace.
pub const CHECKERS: &str = "pyrefly@1.5.3,ty@1.5.0,zuban@0.11.1";

pub fn restored(name: &str) -> Scratch {
    let (scratch, root) = (Scratch::new(), data(&format!("stored/{name}")));
    for file in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if file.file_type().is_file() {
            let inside = file.path().strip_prefix(&root).unwrap().display();
            scratch.write(
                &format!("pytifex-out/{inside}"),
                fs::read(file.path()).unwrap(),
            );
        }
    }
    scratch
}

#[test]
fn a_workspace_of_format_1_opens_whole() {
    let scratch = restored("format-1");
    let run = |line: &str| -> Value {
        let line = format!("{line} --format json");
        let output = scratch.run(&line.split(' ').collect::<Vec<_>>());
        assert!(!output.stderr.contains("Skipped"), "{}", output.stderr);
        output.json()
    };

    let evaluated = run("eval");
    assert_eq!(evaluated["checkers"]["ty"], "1.5.0");
    assert_eq!(evaluated["programs"][0]["id"], "9e33b7e11ecd4af3");

    let finding = run("corpus show a76958358e88");
    assert_eq!(finding["evidence"][0]["phase"], "runtime");

    let seeded = run(&format!(
        "generate --no-github --generators seed:mined --checkers {CHECKERS}"
    ));
    let origin = &seeded["programs"][0]["provenance"];
    assert_eq!(
        origin["seed_url"],
        "https://github.com/example/checker/issues/7"
    );

    let scores = run("bench inference pytifex-out/benchmark --tools infer");
    assert_eq!(scores["tools"]["infer"]["snippets"], 1);

    // It reads the feedback, and reduces the one queued program.
    let night = run(&format!(
        "nightly --no-github --max-programs 0 --checkers {CHECKERS}"
    ));
    assert_eq!(items(&night["new"]).len(), 1, "{night:#}");
    assert_eq!(night["new"][0]["checker"], "ty");
}
