//! `fixed` means that the checker's answer changed. A proof that goes away withdraws a finding.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::corpus::{OLD_TY, with_finding};
use crate::support::{Scratch, data, items};

/// The old zuban has this false error, and the pinned one does not.
const OLD_ZUBAN: &str = "zuban@0.3.0";
const FALSE_ERROR: &str = "reported/protocol_override_object_method.py";

/// A workspace, and the one finding in it that a test is about.
struct Stored {
    scratch: Scratch,
    id: String,
    folder: PathBuf,
}

impl Stored {
    fn missed_error() -> Self {
        let (scratch, id) = with_finding(&["pytifex-out"]);
        let folder = scratch.path(&format!("pytifex-out/corpus/ty/{id}"));
        Self {
            scratch,
            id,
            folder,
        }
    }

    fn reduced(case: &str, checkers: &str) -> Self {
        let scratch = Scratch::new();
        let report = scratch.json(&["reduce", &data(case), "--checkers", checkers]);
        let own = items(&report["findings"])
            .iter()
            .find(|it| it["checker"] == "zuban");
        let id = own.unwrap()["id"].as_str().unwrap().to_owned();
        let folder = scratch.path(&format!("pytifex-out/corpus/zuban/{id}"));
        Self {
            scratch,
            id,
            folder,
        }
    }

    fn edit_program(&self, edit: impl FnOnce(String) -> String) {
        let path = self.folder.join("repro.py");
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    }

    fn edit_record(&self, edit: impl FnOnce(&mut Value)) {
        let path = self.folder.join("finding.json");
        let mut finding = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        edit(&mut finding);
        fs::write(path, finding.to_string()).unwrap();
    }

    /// Takes out the fields that early findings lack.
    fn make_early(&self) {
        self.edit_record(|finding| {
            finding
                .as_object_mut()
                .unwrap()
                .remove("program_id")
                .unwrap();
            for output in finding["outputs"].as_array_mut().unwrap() {
                output.as_object_mut().unwrap().remove("is_accused");
            }
        });
    }

    fn recheck(&self, options: &[&str]) -> Value {
        self.scratch
            .json(&[&["corpus", "recheck", "--checkers"], options].concat())
    }

    fn shown(&self) -> Value {
        self.scratch.json(&["corpus", "show", &self.id])
    }

    #[track_caller]
    fn assert_stays(&self, options: &[&str], doubt: &str) {
        let before = self.shown();
        let changes = self.recheck(options);
        assert_eq!(
            changes["unclear"],
            json!([{"id": self.id, "reason": doubt}]),
            "{changes:#}"
        );
        assert_eq!(self.shown(), before);
    }
}

#[test]
fn silencing_a_false_error_by_an_argument_or_a_comment_is_no_fix() {
    let stored = Stored::reduced(FALSE_ERROR, &format!("{OLD_ZUBAN},ty,pyrefly"));
    let finding = stored.shown();
    let own = items(&finding["outputs"])
        .iter()
        .find(|it| it["checker"] == "zuban");
    let rule = own.unwrap()["outcome"]["diagnostics"][0]["rule"]
        .as_str()
        .unwrap();
    let silencing = format!("zuban=--disable-error-code {rule}");
    let program = finding["program"].as_str().unwrap();
    for is_early in [false, true] {
        if is_early {
            stored.make_early();
        }
        // Even the release that has the fix cannot show it under these conditions.
        for release in [OLD_ZUBAN, "zuban"] {
            stored.assert_stays(&[release, "--checker-args", &silencing], "other-options");
            stored.edit_program(|text| text.replace('\n', "  # type: ignore\n"));
            stored.assert_stays(&[release], "edited");
            stored.edit_program(|_| program.to_owned());
        }
    }
    let bisect = ["bisect", &stored.id, "--checker-args", &silencing];
    stored.scratch.run(&bisect).refused("--checker-args");
    assert_eq!(stored.recheck(&["zuban"])["findings"][0]["status"], "fixed");
}

#[test]
fn a_site_is_followed_when_lines_are_added_above_it() {
    for (is_early, added) in [(false, "# A note.\n\n"), (true, "import os\nprint(os)\n")] {
        let stored = Stored::missed_error();
        if is_early {
            stored.make_early();
        }
        let line = stored.shown()["line"].as_u64().unwrap();
        stored.edit_program(|text| format!("\u{feff}{added}{text}").replace('\n', "\r\n"));
        stored.recheck(&[OLD_TY, "--eval-method", "consensus"]);
        let finding = stored.shown();
        assert_eq!(
            (&finding["status"], &finding["line"]),
            (&json!("known"), &json!(line + 2))
        );
        assert_eq!(stored.recheck(&["ty"])["findings"][0]["status"], "fixed");
    }
}

#[test]
fn a_fix_is_seen_under_other_arguments_once_the_bad_release_has_run_with_them_too() {
    let stored = Stored::missed_error();
    let arguments = "ty=--ignore unresolved-import";
    stored.assert_stays(&[OLD_TY, "--checker-args", arguments], "other-options");
    let changes = stored.recheck(&["ty", "--checker-args", arguments]);
    assert_eq!(changes["findings"][0]["status"], "fixed");
}

#[test]
fn a_build_that_cannot_be_installed_is_compared_by_its_stored_answer_only_on_the_stored_program() {
    let stored = Stored::missed_error();
    stored.edit_record(|finding| finding["version"] = "0.0.1a32+own".into());
    let program = stored.shown()["program"].as_str().unwrap().to_owned();
    stored.edit_program(|text| text + "# A note.\n");
    stored.assert_stays(&["ty"], "no-baseline");
    stored.edit_program(|_| program);
    assert_eq!(stored.recheck(&["ty"])["findings"][0]["status"], "fixed");
}

#[test]
fn a_finding_whose_proof_is_gone_keeps_its_record_and_accuses_nobody() {
    let stored = Stored::missed_error();
    let (scratch, id) = (&stored.scratch, stored.id.as_str());
    scratch.json(&[
        "corpus",
        "mark",
        id,
        "reported",
        "--url",
        "https://example.org/1",
    ]);
    scratch.json(&["report"]);
    let (before, sheet) = (
        stored.shown(),
        scratch.path(&format!("pytifex-out/report/findings/ty-{id}.md")),
    );
    assert!(sheet.exists());

    // A stand-in for a proof that an earlier release got wrong: the program has no fault.
    stored.make_early();
    stored.edit_program(|text| text.lines().map(|_| "print()\n").collect());
    let changes = stored.recheck(&["ty"]);
    assert_eq!(
        (&changes["findings"], &changes["withdrawn"][0]["id"]),
        (&json!([]), &json!(id))
    );
    let after = stored.shown();
    for kept in ["id", "status", "url", "history", "fixed_in"] {
        assert_eq!(after[kept], before[kept], "{kept}");
    }
    assert_eq!(scratch.json(&["corpus", "list"])["findings"], json!([]));
    assert!(
        scratch
            .run(&["corpus", "list", "--all"])
            .stdout
            .contains("unproved")
    );
    assert_eq!(scratch.json(&["report"])["findings"], 0);
    assert!(!sheet.exists());
    for command in [&["corpus", "show", id][..], &["report", id]] {
        let text = scratch.run(command).succeeded().stdout;
        assert!(
            text.contains("no longer proved") && !text.contains("wrongly"),
            "{text}"
        );
    }
    assert_eq!(items(&scratch.json(&["promote", id])["refused"]).len(), 1);

    // A proved program with its signature is not lost behind it.
    let case = data("reported/abstract_instantiation.py");
    let again = scratch.json(&[
        "reduce",
        &case,
        "--checkers",
        &format!("{OLD_TY},pyrefly,zuban"),
    ]);
    assert_eq!(again["findings"][0]["arrival"], "new", "{again:#}");

    stored.edit_program(|_| before["program"].as_str().unwrap().to_owned());
    assert_eq!(stored.recheck(&[OLD_TY])["restored"][0]["id"], id);
}

#[test]
fn a_proof_is_weighed_against_the_stored_answers_of_the_other_checkers() {
    let stored = Stored::missed_error();
    stored.edit_record(|finding| {
        for output in finding["outputs"].as_array_mut().unwrap() {
            output["outcome"] = json!({"diagnostics": []});
        }
    });
    let changes = stored.recheck(&[OLD_TY]);
    assert_eq!(
        changes["withdrawn"][0]["unproved"]["withheld"]["reason"], "type-system-hole",
        "{changes:#}"
    );
}

#[test]
fn a_crash_that_does_not_repeat_on_its_own_release_is_withdrawn_and_not_fixed() {
    let stored = Stored::reduced("reported/crash_typeddict_class_getitem.py", OLD_ZUBAN);
    // A stand-in for a crash that a full disk caused: it is put down to a release that answers.
    let other = Stored::missed_error().shown();
    let pinned = items(&other["outputs"])
        .iter()
        .find(|it| it["checker"] == "zuban");
    stored.edit_record(|finding| {
        for field in ["version", "command"] {
            finding[field] = pinned.unwrap()[field].clone();
        }
    });
    let changes = stored.recheck(&["zuban"]);
    assert_eq!(changes["withdrawn"][0]["status"], "new", "{changes:#}");
}

#[test]
fn a_program_that_cannot_be_checked_is_named_and_stops_nothing() {
    let stored = Stored::missed_error();
    let shipped = PathBuf::from(data("stored/format-1/corpus/pyrefly/a76958358e88"));
    let broken = "pytifex-out/corpus/pyrefly/a76958358e88";
    stored.scratch.write(
        &format!("{broken}/finding.json"),
        fs::read(shipped.join("finding.json")).unwrap(),
    );
    let mut queued: Value = serde_json::from_slice(
        &fs::read(data("stored/format-1/queue/b9050a6e1d8ee2c2.json")).unwrap(),
    )
    .unwrap();
    queued["text"] = "class (\n".into();
    stored.scratch.write(
        "pytifex-out/queue/b9050a6e1d8ee2c2.json",
        queued.to_string(),
    );
    let checkers = format!("{OLD_TY},pyrefly,zuban");
    let nightly = [
        "nightly",
        "--no-github",
        "--max-programs",
        "0",
        "--checkers",
        &checkers,
    ];
    for content in [
        &b"def (\n"[..],
        b"break\n",
        b"import no_such_module\n",
        b"x = '\xff'\n",
    ] {
        stored.scratch.write(&format!("{broken}/repro.py"), content);
        for command in [
            &["corpus", "recheck", "--checkers", &checkers][..],
            &nightly,
        ] {
            let stderr = stored.scratch.run(command).succeeded().stderr;
            assert!(stderr.contains(&format!("{broken}/repro.py")), "{stderr}");
        }
    }
    assert_eq!(stored.shown()["status"], "known");
}
