//! Working through a list of findings: reading, marking and leaving notes.

use serde_json::{Value, json};

use crate::support::{Scratch, items};

/// Three unrelated findings against mypy, and one against pyrefly.
const IDS: [&str; 4] = [
    "c832804aaba9",
    "f557f3ae9c54",
    "dc936426cc79",
    "a76958358e88",
];

/// Those findings of the shipped corpus, as they are after a recheck and before anyone reads them.
pub fn unread_findings() -> Scratch {
    let scratch = Scratch::new();
    for (id, checker) in IDS.into_iter().zip(["mypy", "mypy", "mypy", "pyrefly"]) {
        let folder = format!("corpus/{checker}/{id}");
        let read = |name| {
            std::fs::read(format!("{}/{folder}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        };
        let mut finding: Value = serde_json::from_slice(&read("finding.json")).unwrap();
        let fields = finding.as_object_mut().unwrap();
        for decided in ["upstream", "notes", "duplicate_of", "repeats", "url"] {
            fields.remove(decided);
        }
        finding["status"] = json!("known");
        finding["history"] =
            json!([{"at": "2026-01-01T00:00:00Z", "status": "known", "version": "1.0"}]);
        let stored = |name| format!("pytifex-out/{folder}/{name}");
        scratch.write(&stored("finding.json"), finding.to_string());
        scratch.write(&stored("repro.py"), read("repro.py"));
    }
    scratch
}

fn listed(scratch: &Scratch, options: &[&str]) -> Vec<String> {
    let listing = scratch.json(&[&["corpus", "list"], options].concat());
    let id = |row: &Value| row["id"].as_str().unwrap().to_owned();
    items(&listing["findings"]).iter().map(id).collect()
}

#[test]
fn marks_and_notes_empty_the_list_of_unread_findings() {
    let (scratch, [first, second, third, fourth]) = (unread_findings(), IDS);
    assert_eq!(listed(&scratch, &["--unread"]).len(), 4);
    let row = scratch.json(&["corpus", "list"])["findings"][0].take();
    let table = scratch.run(&["corpus", "list"]).succeeded().stdout;
    assert!(table.contains(row["title"].as_str().unwrap()), "{table}");
    assert!(table.contains("known, unread"), "{table}");

    let note = "Ask \u{1b}[31mthem";
    let marked = scratch.json(&[
        "corpus",
        "mark",
        first,
        "--note",
        note,
        &second[..5],
        "known",
    ]);
    assert_eq!(items(&marked["findings"]).len(), 2);
    scratch.json(&["corpus", "mark", third, "--note", "Later"]);
    assert_eq!(listed(&scratch, &["--unread"]), [fourth]);

    let shown = scratch.json(&["corpus", "show", third, second]);
    assert_eq!(shown["findings"][0]["notes"][0]["text"], "Later");
    assert_eq!(shown["findings"][1]["notes"][0]["text"], note);
    let text = scratch.run(&["corpus", "show", first, third]).succeeded();
    assert!(text.stdout.contains("Note: Later") && !text.stdout.contains('\u{1b}'));

    scratch.json(&[
        "corpus",
        "mark",
        first,
        "--known-at",
        "https://example.org/todo",
    ]);
    assert_eq!(listed(&scratch, &[]).last().unwrap(), first);
}

#[test]
fn duplicates_and_invalid_findings_leave_the_list_and_can_come_back() {
    let (scratch, [first, second, third, fourth]) = (unread_findings(), IDS);
    scratch.json(&[
        "corpus",
        "mark",
        second,
        third,
        "duplicate",
        "--of",
        &first[..4],
    ]);
    scratch.json(&["corpus", "mark", fourth, "invalid"]);
    assert_eq!(listed(&scratch, &[]), [first]);
    assert_eq!(scratch.json(&["report"])["findings"], 1);
    assert_eq!(listed(&scratch, &["--status", "invalid"]), [fourth]);
    assert_eq!(listed(&scratch, &["--status", "duplicate"]).len(), 2);
    assert_eq!(
        scratch.json(&["corpus", "show", third])["duplicate_of"],
        first
    );
    scratch
        .run(&["corpus", "mark", first, "duplicate", "--of", second])
        .refused("is itself a duplicate");

    scratch.json(&["corpus", "mark", third, fourth, "new"]);
    assert_eq!(listed(&scratch, &[]).len(), 3);
    // If its original is fixed and it is not, it may have been another bug after all.
    scratch.json(&["corpus", "mark", first, "fixed"]);
    assert!(listed(&scratch, &[]).contains(&second.to_owned()));
}

#[test]
fn a_mark_that_does_not_fit_every_finding_changes_none() {
    let (scratch, [first, second, _, in_pyrefly]) = (unread_findings(), IDS);
    for (words, cause) in [
        (
            &[first, "000000", "wontfix"][..],
            "no finding has the id `000000`",
        ),
        (&[first, "wontfx"], "is not a status"),
        (&[first, second], "say what to record"),
        (&["wontfix"], "name a finding"),
        (&[first, "--note", " "], "the note is empty"),
        (&[first, second, "reported"], "--url"),
        (&[first, "duplicate"], "--of ID"),
        (
            &[first, "known", "--of", second],
            "only with the status `duplicate`",
        ),
        (&[second, first, "duplicate", "--of", first], "of itself"),
        (
            &[first, in_pyrefly, "duplicate", "--of", second],
            "neither duplicates",
        ),
    ] {
        scratch
            .run(&[&["corpus", "mark"], words].concat())
            .refused(cause);
    }
    assert_eq!(listed(&scratch, &["--unread"]).len(), 4);
}
