//! The findings in `corpus/` hold on the pinned releases.

use std::path::Path;

use crate::support::{Scratch, items};

#[test]
fn every_shipped_finding_is_dated_and_is_proved_again() {
    let scratch = Scratch::new();
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let merged = scratch.json(&["corpus", "merge", shipped.to_str().unwrap()]);
    assert_eq!(items(&merged["skipped"]).len(), 0, "{merged:#}");

    let moved = scratch.json(&["corpus", "recheck"]);
    assert_eq!(items(&moved["findings"]).len(), 0, "{moved:#}");
    let listed = scratch.json(&["corpus", "list", "--all"]);
    assert!(!items(&listed["findings"]).is_empty());
    for finding in items(&listed["findings"]) {
        // They are shipped as `new`, and only a fresh proof makes one `known`.
        assert_eq!(finding["status"], "known", "{finding:#}");
        assert!(finding["silenced_by"].is_null(), "{finding:#}");
        assert!(finding["introduced_in"].is_string(), "{finding:#}");
    }
}
