//! The findings in `corpus/` hold on the pinned releases, or are recorded as withdrawn.

use std::fs;
use std::path::Path;

use crate::support::{Scratch, items};

#[test]
fn every_shipped_finding_is_proved_again_or_recorded_as_withdrawn() {
    let scratch = Scratch::new();
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let merged = scratch.json(&["corpus", "merge", shipped.to_str().unwrap()]);
    assert_eq!(items(&merged["skipped"]).len(), 0, "{merged:#}");

    let moved = scratch.json(&["corpus", "recheck"]);
    for change in [
        "findings",
        "withdrawn",
        "restored",
        "separated",
        "unclear",
        "skipped",
    ] {
        assert_eq!(items(&moved[change]).len(), 0, "{change}: {moved:#}");
    }
    let listed = scratch.json(&["corpus", "list", "--all"]);
    let mut standing = 0;
    for finding in items(&listed["findings"]) {
        if finding["silenced_by"].is_null() && finding["unproved"].is_null() {
            // Only a fresh proof makes a `new` finding `known`.
            assert_eq!(finding["status"], "known", "{finding:#}");
            standing += usize::from(finding["repeats"].is_null());
        }
    }
    assert!(standing > 0);
    assert_eq!(
        items(&scratch.json(&["corpus", "list"])["findings"]).len(),
        standing
    );
}

/// mypy has always reported another line of this program, which was once taken for a fix.
#[test]
fn an_argument_or_a_comment_fixes_no_shipped_finding() {
    let (scratch, entry) = (Scratch::new(), "corpus/mypy/76b1d73ca58b");
    let shipped = |name| {
        fs::read_to_string(format!("{}/{entry}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    scratch.write(
        &format!("pytifex-out/{entry}/finding.json"),
        shipped("finding.json"),
    );
    for (comment, arguments) in [("", "mypy=--no-color-output"), ("# A note.\n", "mypy=")] {
        scratch.write(
            &format!("pytifex-out/{entry}/repro.py"),
            comment.to_owned() + &shipped("repro.py"),
        );
        let moved = scratch.json(&[
            "corpus",
            "recheck",
            "--checkers",
            "mypy",
            "--checker-args",
            arguments,
        ]);
        assert_eq!(items(&moved["findings"]).len(), 0, "{moved:#}");
        assert_eq!(items(&moved["withdrawn"]).len(), 0, "{moved:#}");
    }
}
