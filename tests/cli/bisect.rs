//! Naming the releases that introduced and fixed a fault.

use crate::corpus::with_finding;
use crate::support::{Scratch, accusations, data};

#[test]
fn the_fixing_release_is_the_first_that_eval_acquits() {
    let (scratch, id) = with_finding(&["pytifex-out"]);
    let result = scratch.json(&["bisect", &id])["results"][0].take();
    assert_eq!(result["checker"], "ty");
    assert!(
        result["introduced_in"].is_null() && result["present_since"].is_string(),
        "{result:#}"
    );
    let [bad, good] =
        ["last_bad", "fixed_in"].map(|key| format!("ty@{}", result[key].as_str().unwrap()));
    let repro = format!("pytifex-out/corpus/ty/{id}/repro.py");
    let report = scratch.json(&["eval", &repro, "--checkers", &format!("{bad},{good},zuban")]);
    let accused = accusations(&report["programs"][0], 0.85);
    assert!(
        accused.len() == 1 && accused[0].contains(&format!(" {bad} ")),
        "{accused:?}"
    );

    let finding = scratch.json(&["corpus", "show", &id]);
    assert_eq!(finding["fixed_in"], result["fixed_in"]);
    assert_eq!(finding["status"], "fixed");
}

#[test]
fn a_program_without_a_fault_is_refused() {
    for command in ["bisect", "reduce"] {
        let arguments = [
            command,
            &data("innocent/clean.py"),
            "--checkers",
            crate::support::FAST,
        ];
        Scratch::new().run(&arguments).refused("no proved bug");
    }
}
