//! The log that `PYTIFEX_LOG` turns on.

use crate::support::*;

fn check_at(level: &str) -> Output {
    let scratch = Scratch::new();
    scratch.write("bad.py", "count: int = 'text'\n");
    let mut command = scratch.command(&["check", "bad.py", "--checkers", "ty", "--format", "json"]);
    Output::of(command.env("PYTIFEX_LOG", level))
}

#[test]
fn info_gives_timings_and_debug_adds_command_lines_all_on_standard_error() {
    for (level, has_timings, has_commands) in [
        ("", false, false),
        ("info", true, false),
        ("debug", true, true),
    ] {
        let output = check_at(level);
        let log = &output.stderr;
        assert_eq!(
            log.contains("checker=ty programs=1 cpu="),
            has_timings,
            "{log}"
        );
        assert_eq!(
            log.contains("ty check --python-version"),
            has_commands,
            "{log}"
        );
        assert_eq!(items(&output.json()["programs"]).len(), 1);
    }
}

#[test]
fn an_unknown_level_is_refused_with_the_known_ones() {
    check_at("loud").refused("use off, error, warn, info, debug or trace");
}
