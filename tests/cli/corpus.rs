//! Looking after findings: statuses, merging, damage and rival runs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::support::{Scratch, data, items, signal_after};

/// The old ty lets an abstract class be instantiated; the pinned one does not.
pub const OLD_TY: &str = "ty@0.0.1a32";
const DIFFERENCE: &str = r#"
[[difference]]
id = "abstract-is-fine"
reason = "We allow it."
source = "https://example.org/policy"
silent = ["ty"]
site = '\(\)'
"#;

/// The files of a corpus with that one finding, made once.
static CORPUS: LazyLock<BTreeMap<PathBuf, Vec<u8>>> = LazyLock::new(|| {
    let scratch = Scratch::new();
    let case = data("reported/abstract_instantiation.py");
    scratch.json(&[
        "reduce",
        &case,
        "--checkers",
        &format!("{OLD_TY},pyrefly,zuban"),
    ]);
    files(&scratch.path("pytifex-out"))
});

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = WalkDir::new(folder)
        .into_iter()
        .map(|it| it.unwrap().into_path());
    let read = |path: PathBuf| {
        (
            path.strip_prefix(folder).unwrap().to_owned(),
            fs::read(path).unwrap(),
        )
    };
    paths.filter(|path| path.is_file()).map(read).collect()
}

pub fn with_finding(workspaces: &[&str]) -> (Scratch, String) {
    let scratch = Scratch::new();
    for workspace in workspaces {
        for (path, content) in &*CORPUS {
            scratch.write(&format!("{workspace}/{}", path.display()), content);
        }
    }
    let listed = scratch.json(&["corpus", "list", "--workspace", workspaces[0]]);
    let id = listed["findings"][0]["id"].as_str().unwrap().to_owned();
    (scratch, id)
}

fn status_after(scratch: &Scratch, id: &str, checkers: &str) -> Value {
    scratch.json(&["corpus", "recheck", "--checkers", checkers]);
    scratch.json(&["corpus", "show", id])["status"].take()
}

#[test]
fn a_finding_is_known_then_fixed_then_regressed() {
    let (scratch, id) = with_finding(&["pytifex-out"]);
    assert_eq!(status_after(&scratch, &id, "zuban"), "new");
    assert_eq!(status_after(&scratch, &id, OLD_TY), "known");
    scratch
        .run(&["corpus", "mark", &id, "reported"])
        .refused("--url");
    scratch.json(&[
        "corpus",
        "mark",
        &id[..6],
        "reported",
        "--url",
        "https://example.org/1",
    ]);
    assert_eq!(status_after(&scratch, &id, OLD_TY), "reported");
    assert_eq!(status_after(&scratch, &id, "ty"), "fixed");
    // A release from before the fix is no regression.
    assert_eq!(status_after(&scratch, &id, OLD_TY), "fixed");

    // A stand-in for a later build: the old release under a new number.
    let path = scratch.path(&format!("pytifex-out/corpus/ty/{id}/finding.json"));
    let mut finding: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    finding["fixed_in"] = json!("0.0.1a31");
    fs::write(path, finding.to_string()).unwrap();
    let moved = scratch.json(&["corpus", "recheck", "--checkers", OLD_TY]);
    assert_eq!(moved["findings"][0]["status"], "regressed");
    assert_eq!(moved["findings"][0]["url"], "https://example.org/1");
}

#[test]
fn wontfix_stays_and_a_known_difference_silences_without_fixing() {
    let (scratch, id) = with_finding(&["pytifex-out"]);
    scratch.write("rules/known-differences/own.toml", DIFFERENCE);
    scratch.json(&[
        "corpus",
        "recheck",
        "--checkers",
        OLD_TY,
        "--rules",
        "rules",
    ]);
    assert_eq!(scratch.json(&["corpus", "list"])["findings"], json!([]));
    let silenced = scratch.json(&["corpus", "list", "--all"]);
    assert_eq!(silenced["findings"][0]["silenced_by"], "abstract-is-fine");
    assert_eq!(silenced["findings"][0]["status"], "new");

    scratch.json(&["corpus", "mark", &id, "wontfix"]);
    assert_eq!(status_after(&scratch, &id, "ty"), "wontfix");
}

#[test]
fn merging_holds_each_finding_once_and_keeps_decisions() {
    let (scratch, id) = with_finding(&["one", "two"]);
    scratch.json(&["corpus", "mark", &id, "wontfix", "--workspace", "two"]);
    scratch.json(&[
        "corpus",
        "recheck",
        "--checkers",
        OLD_TY,
        "--workspace",
        "one",
    ]);
    let merged = scratch.json(&["corpus", "merge", "one", "two/corpus"]);
    assert_eq!(
        (&merged["added"], &merged["joined"]),
        (&json!(1), &json!(1))
    );
    let listed = scratch.json(&["corpus", "list"]);
    let [finding] = items(&listed["findings"]) else {
        panic!("{listed:#}");
    };
    assert_eq!(
        (&finding["status"], &finding["variants"]),
        (&json!("wontfix"), &json!(1))
    );

    let before = files(&scratch.path("pytifex-out"));
    scratch.json(&["corpus", "merge", "two", "one", "pytifex-out"]);
    assert_eq!(files(&scratch.path("pytifex-out")), before);
}

#[test]
fn damaged_and_newer_entries_are_named_and_never_overwritten() {
    let (scratch, id) = with_finding(&["pytifex-out", "sound"]);
    let record = format!("pytifex-out/corpus/ty/{id}/finding.json");
    for (content, cause) in [
        ("{\"format\": 1, \"id", "is damaged"),
        ("{\"format\": 99}", "newer Pytifex"),
    ] {
        let path = scratch.write(&record, content);
        for command in [&["corpus", "list"][..], &["corpus", "merge", "sound"]] {
            let stderr = scratch.run(command).succeeded().stderr;
            assert!(
                stderr.contains(&record) && stderr.contains(cause),
                "{stderr}"
            );
        }
        scratch
            .run(&["corpus", "mark", &id, "known"])
            .refused(cause);
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

#[test]
fn rival_runs_keep_each_others_changes() {
    const RIVALS: usize = 8;
    let (scratch, id) = with_finding(&["pytifex-out"]);
    let start = |_| {
        scratch
            .command(&["corpus", "mark", &id, "known"])
            .stdout(Stdio::null())
            .spawn()
    };
    for rival in (0..RIVALS).map(start).collect::<Vec<_>>() {
        assert!(rival.unwrap().wait().unwrap().success());
    }
    assert_eq!(
        items(&scratch.json(&["corpus", "show", &id])["history"]).len(),
        1 + RIVALS
    );
}

#[test]
fn what_a_killed_run_left_is_neither_listed_nor_in_the_way() {
    let (scratch, _) = with_finding(&["other"]);
    scratch.write("pytifex-out/corpus/.draft/witness.py", "half");
    assert_eq!(scratch.run(&["corpus", "list"]).succeeded().stderr, "");
    scratch.json(&["corpus", "merge", "other"]);
    assert_eq!(files(&scratch.path("pytifex-out")), *CORPUS);
}

#[test]
fn a_finding_is_shown_with_the_headline_of_its_fact_sheet() {
    let (scratch, id) = with_finding(&["pytifex-out"]);
    let shown = scratch.run(&["corpus", "show", &id]).succeeded().stdout;
    let title = format!("{id}: ty 0.0.1a32 accepts ");
    assert!(shown.starts_with(&title), "{shown}");
    for fact in [
        "\n> ",
        ": error[bad-instantiation]: ",
        "Status: new",
        "Signature: ",
    ] {
        assert!(shown.contains(fact), "{fact}: {shown}");
    }
}

#[test]
fn rechecking_an_empty_corpus_is_no_clean_bill() {
    let output = Scratch::new().run(&["corpus", "recheck", "--checkers", "ty"]);
    assert!(output.succeeded().stdout.starts_with("The corpus is empty"));
}

#[test]
fn a_finding_signed_by_an_earlier_release_is_not_found_anew() {
    let (scratch, id) = with_finding(&["pytifex-out"]);
    let folder = |id: &str| scratch.path(&format!("pytifex-out/corpus/ty/{id}"));
    let signature = "misses abstract-instantiation [a feature of the past]";
    let digest = Sha256::digest(format!("ty {signature}"));
    let old_id = digest[..6]
        .iter()
        .fold(String::new(), |hex, byte| hex + &format!("{byte:02x}"));
    fs::rename(folder(&id), folder(&old_id)).unwrap();
    let path = folder(&old_id).join("finding.json");
    let stored = fs::read_to_string(&path).unwrap().replace(&id, &old_id);
    let mut finding: Value = serde_json::from_str(&stored).unwrap();
    finding["signature"] = json!(signature);
    fs::write(path, finding.to_string()).unwrap();

    let case = data("reported/abstract_instantiation.py");
    let checkers = format!("{OLD_TY},pyrefly,zuban");
    let again = scratch.json(&["reduce", &case, "--checkers", &checkers]);
    assert_eq!(again["findings"][0]["arrival"], "duplicate", "{again:#}");
    assert_eq!(again["findings"][0]["id"], old_id);
}

#[test]
fn the_checkers_option_filters_lists_and_reports() {
    let (scratch, id) = with_finding(&["pytifex-out"]);
    for (checkers, expected) in [("pyrefly", 0), ("pyrefly,ty", 1), ("ty@0.0.5", 1)] {
        let listed = scratch.json(&["corpus", "list", "--checkers", checkers]);
        assert_eq!(items(&listed["findings"]).len(), expected, "{checkers}");
        assert_eq!(
            scratch.json(&["report", "--checkers", checkers])["findings"],
            expected
        );
        let summary = scratch.run(&["report", "--checkers", checkers, "--format", "markdown"]);
        assert_eq!(summary.succeeded().stdout.matches(&id).count(), expected);
    }
    scratch
        .run(&["corpus", "list", "--checkers", "tie"])
        .refused("--checkers");
}

#[test]
fn one_signal_ends_a_merge_and_the_next_merge_completes_it() {
    for signal in ["-INT", "-TERM"] {
        let (scratch, _) = with_finding(&["other"]);
        for folder in ["empty", "pytifex-out/corpus"] {
            fs::create_dir_all(scratch.path(folder)).unwrap();
        }
        // While the test holds the corpus's lock, the merge cannot end by finishing.
        let lock = fs::File::open(scratch.path("pytifex-out/corpus")).unwrap();
        lock.lock().unwrap();
        let merge = ["corpus", "merge", "empty", "other"];
        let ended = signal_after(&mut scratch.command(&merge), signal, "holds no finding", 1);
        assert_eq!(ended.status, Some(130), "{}", ended.stderr);
        drop(lock);
        scratch.json(&merge);
        assert_eq!(files(&scratch.path("pytifex-out")), *CORPUS);
    }
}
