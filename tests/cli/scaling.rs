//! Scaling families, with a build of ty that never finishes once calls are nested five deep.

use crate::checkers::TY;
use crate::support::{Scratch, items};

#[test]
fn a_cost_that_explodes_is_a_hang_with_its_smallest_size_and_is_measured_once_a_build() {
    let scratch = Scratch::new();
    let body = format!(
        "for file; do case $file in *.py) grep -qE '(max\\([0-9]+, ){{5}}' \"$file\" && while :; do :; done;; esac; done\n\
         exec '{}' \"$@\"",
        TY.display()
    );
    let checkers = format!("ty={}", scratch.script("build/ty", &body).display());
    let night = || {
        let family = "scaling:nested-overloaded-calls";
        scratch.json(&[
            "nightly",
            "--no-github",
            "--generators",
            family,
            "--checkers",
            &checkers,
            "--checker-timeout",
            "1",
        ])
    };
    let report = night();
    let [finding] = items(&report["new"]) else {
        panic!("{report:#}");
    };
    assert_eq!(
        (&finding["checker"], &finding["class"]),
        (&"ty".into(), &"hang".into())
    );
    assert_eq!(finding["growth"]["smallest_size"], 5);
    assert!(finding["growth"]["others"].as_object().unwrap().len() >= 2);
    assert!(night()["cpu_seconds"]["scaling"].is_null());
    // That night's recheck ran no experiments on it, each of which would take a time limit.
    let shown = scratch.json(&["corpus", "show", finding["id"].as_str().unwrap()]);
    assert_eq!(
        (&shown["status"], &shown["cause"]),
        (&"known".into(), &().into())
    );

    // A new build has the same version.
    scratch.script("build/ty", &format!("exec '{}' \"$@\"", TY.display()));
    let report = night();
    assert!(report["cpu_seconds"]["scaling"].is_number(), "{report:#}");
}
