//! The offline generators, as a user meets them.

use std::collections::BTreeSet;

use crate::support::{FAST, Scratch, accusations, items};

fn options<'a>(command: &'a str, generators: &'a str, batch_size: &'a str) -> Vec<&'a str> {
    vec![
        command,
        "--no-github",
        "--checkers",
        FAST,
        "--seed",
        "1",
        "--max-attempts",
        "1",
        "--generators",
        generators,
        "--batch-size",
        batch_size,
        "--num-examples",
        batch_size,
    ]
}

#[test]
fn narrowing_proves_a_current_checker_wrong() {
    let report = Scratch::new().json(&options("full", "narrowing", "80"));
    let proved = items(&report["programs"]).iter();
    let proved = proved.filter(|program| !accusations(program, 0.85).is_empty());
    assert!(proved.count() >= 2);
}

#[test]
fn the_patterns_give_divergent_programs_that_run_to_their_end() {
    let report = Scratch::new().json(&options("full", "pattern", "200"));
    let mut diverging = BTreeSet::new();
    for program in items(&report["programs"]) {
        assert!(program["run"]["stopped"].is_null(), "{program:#}");
        diverging.insert(program["provenance"]["generator"].as_str().unwrap());
    }
    assert!(diverging.len() >= 8, "{diverging:?}");
}

#[test]
fn a_users_pattern_is_drawn_from_and_a_broken_one_is_named() {
    let scratch = Scratch::new();
    let pattern = r#"
description = "A TypedDict is a dict when the program runs"
family = "mine"
templates = ['''
def probe(record: ${record}) -> None:
    if type(record) is dict:
        assert_never(record)
''']
"#;
    let mut arguments = options("generate", "pattern:own", "5");
    arguments.extend(["--patterns", "mine"]);
    scratch
        .run(&arguments)
        .refused("cannot read the pattern folder mine");

    scratch.write("mine/own.toml", pattern);
    scratch
        .run(&arguments)
        .refused("own.toml")
        .refused("`record` has no choices");

    scratch.write(
        "mine/own.toml",
        format!("{pattern}holes.record = ['Movie', 'Book']"),
    );
    let report = scratch.json(&arguments);
    let provenance = &report["programs"][0]["provenance"];
    assert_eq!(provenance["generator"], "pattern:own");
    assert_eq!(provenance["family"], "mine");
}

#[test]
fn the_other_generators_prove_faults_of_many_families() {
    let report = Scratch::new().json(&options("full", "typed,probe", "300"));
    let families: BTreeSet<_> = (items(&report["programs"]).iter())
        .filter(|program| !accusations(program, 0.85).is_empty())
        .map(|program| program["provenance"]["family"].as_str().unwrap())
        .collect();
    assert!(families.len() >= 5, "{families:?}");
}

#[test]
fn library_calls_and_valid_programs_run_to_their_end_and_are_seldom_rejected_by_all() {
    for generator in ["library", "valid"] {
        let report =
            Scratch::new().json(&[&options("full", generator, "60")[..], &["--keep-all"]].concat());
        let programs = items(&report["programs"]);
        let is_rejected = |program: &&serde_json::Value| {
            let all_flag = |site: &serde_json::Value| {
                site["answers"]
                    .as_object()
                    .unwrap()
                    .values()
                    .all(|it| it["flags"] == true)
            };
            items(&program["sites"]).iter().any(all_flag)
        };
        assert!(
            programs.len() >= 50 && programs.iter().any(|it| it["divergent"] == true),
            "{generator}"
        );
        assert!(
            programs.iter().filter(is_rejected).count() <= programs.len() / 4,
            "{generator}"
        );
        for program in programs {
            assert!(program["run"]["stopped"].is_null(), "{program:#}");
        }
    }
}
