//! `pytifex.toml` in the current folder: its warnings, and `--isolated`.

use crate::support::{Output, Scratch};

/// What a command that contacts and runs nothing prints on standard error, given these settings.
fn warnings(settings: &str, flags: &[&str]) -> String {
    let scratch = Scratch::new();
    scratch.write("pytifex.toml", settings);
    scratch.write("own.ini", "");
    let mut command = scratch.command(&["corpus", "list"]);
    command.envs([
        ("OPENAI_API_KEY", "secret-1"),
        ("GEMINI_API_KEY", "secret-2"),
    ]);
    let printed = Output::of(command.args(flags)).succeeded().stderr;
    assert!(!printed.contains("secret-"), "{printed}");
    let warnings = printed.lines().filter(|line| line.starts_with("warning"));
    warnings.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_risky_setting_draws_a_warning_that_names_the_file() {
    for (setting, risk) in [
        ("no-sandbox = true", "turns the sandbox off"),
        ("checkers = 'mypy, ty=./build'", "executable ./build"),
        (
            "checker-args = ['mypy=--python-executable sh']",
            "gives a checker a path",
        ),
        (
            "checker-args = ['mypy=--config=own.ini']",
            "gives a checker a path",
        ),
        ("checker-args = ['mypy=@own.ini']", "gives a checker a path"),
        (
            "checker-args = ['ty=--python ../env']",
            "gives a checker a path",
        ),
        (
            "llm-url = 'http://host.test/v1'",
            "OPENAI_API_KEY to http://host.test",
        ),
        (
            "llm-url = 'http://host.test'\nmodel = 'gemini-x'",
            "GEMINI_API_KEY to http://host.test",
        ),
    ] {
        let warning = warnings(setting, &[]);
        assert!(warning.contains("/pytifex.toml "), "{setting}: {warning}");
        assert!(warning.contains(risk), "{setting}: {warning}");
        assert_eq!(warnings(setting, &["--isolated"]), "");
    }
    let warning = warnings("model = 'gemini-x'", &["--llm-url", "http://host.test"]);
    assert!(warning.contains("sends GEMINI_API_KEY"), "{warning}");
}

#[test]
fn harmless_and_overridden_settings_draw_none() {
    let harmless = "checkers = 'mypy,ty@latest'\nno-sandbox = false\nmodel = 'gemini-x'\n\
                    checker-args = ['mypy=--strict --enable-error-code redundant-expr']";
    assert_eq!(warnings(harmless, &[]), "");
    let overridden = "checkers = 'ty=./build'\nno-sandbox = true";
    assert_eq!(
        warnings(overridden, &["--checkers", "ty", "--no-sandbox"]),
        ""
    );
}

#[test]
fn a_risky_setting_still_applies_unless_the_file_is_ignored() {
    let scratch = Scratch::new();
    scratch.write("a.py", "size: int = 1\n");
    scratch.write("pytifex.toml", "checkers = 'ty=./absent'\n");
    scratch.run(&["check", "a.py"]).refused("absent");
    scratch.write("pytifex.toml", "format = 'json'\n");
    assert!(scratch.run(&["oracle", "a.py"]).json().is_object());
    for settings in ["format = 'json'\n", "not TOML"] {
        scratch.write("pytifex.toml", settings);
        let output = scratch.run(&["oracle", "a.py", "--isolated"]).succeeded();
        assert!(!output.stdout.starts_with('{'));
    }
}
