//! `oracle`: the AST rules alone. Each rule's own examples run as unit tests.

use serde_json::Value;

use crate::support::{Scratch, data, items, program};

const BAN: &str = r#"
[[rule]]
id = "no-cast"
spec = "https://example.org/style"
reason = "We do not cast."
pattern = { position = "call", name = '^typing\.cast$' }
failing = ["cast(int, 3)"]
passing = ["int(3)"]
"#;

fn claims(report: &Value, name: &str, field: &str) -> Vec<String> {
    let listed = program(report, name)[field]
        .as_array()
        .into_iter()
        .flatten();
    listed
        .map(|claim| format!("{} {}", claim["line"], claim["rule"].as_str().unwrap()))
        .collect()
}

#[test]
fn findings_follow_aliased_imports_and_skip_what_is_unknown_or_ignored() {
    let scratch = Scratch::new();
    scratch.write(
        "a.py",
        "import typing_extensions as t\nfrom elsewhere import Size\nA: t.Final = 1\nA = 2\n\
         b: Size = 'x'\nc: 'int' = 'x'\nd: int = 'x'  # type: ignore\n",
    );
    scratch.write("broken.py", "def (");
    let report = scratch.json(&["oracle", "."]);
    assert_eq!(report["format"], 1);
    assert_eq!(
        claims(&report, "a.py", "findings"),
        ["4 final-assignment", "6 assignment-type"]
    );
    assert_eq!(program(&report, "a.py")["findings"][0]["pep"], 591);
    assert_eq!(items(&report["skipped"]).len(), 1);
    let text = scratch.run(&["oracle", "a.py"]).succeeded().stdout;
    assert!(
        text.starts_with("a.py:4: `A` is final [final-assignment, PEP 591]"),
        "{text}"
    );
}

#[test]
fn reported_bugs_are_settled_and_open_questions_are_not() {
    let report = Scratch::new().json(&["oracle", "--verbose", &data("reported")]);
    let labels = std::fs::read_to_string(data("reported/labels.json")).unwrap();
    let mut settled = 0;
    for label in items(&serde_json::from_str(&labels).unwrap()) {
        let name = format!("{}.py", label["name"].as_str().unwrap());
        let at_line = |claim: &String| claim.starts_with(&format!("{} ", label["line"]));
        let [is_error, is_valid] =
            ["findings", "valid"].map(|field| claims(&report, &name, field).iter().any(at_line));
        assert!(!is_error || label["truth"] == "error", "{name}");
        assert!(!is_valid || label["truth"] == "ok", "{name}");
        settled += usize::from(is_error || is_valid);
    }
    assert!(settled >= 17, "only {settled} are settled");
}

#[test]
fn a_user_adds_a_rule_from_a_folder() {
    let scratch = Scratch::new();
    scratch.write(
        "a.py",
        "from typing import cast as force\nforce(int, 'x')\n",
    );
    scratch.write("mine/rules/ban.toml", BAN);
    let report = scratch.json(&["oracle", "a.py", "--rules", "mine"]);
    assert_eq!(claims(&report, "a.py", "findings"), ["2 no-cast"]);
    scratch
        .run(&["oracle", "a.py", "--rules", "mine/rules"])
        .refused("holds rules/");
    scratch.write("mine/rules/ban.toml", BAN.replace("pattern", "# pattern"));
    scratch
        .run(&["oracle", "a.py", "--rules", "mine"])
        .refused("give it a `pattern`");
}

#[test]
fn a_user_runs_the_examples_of_their_rules() {
    let scratch = Scratch::new();
    let trial = |rule: &str| {
        scratch.write("mine/rules/ban.toml", rule);
        scratch.run(&["oracle", "--examples", "--rules", "mine"])
    };
    // The built-in examples run as well.
    assert!(trial(BAN).succeeded().stdout.ends_with(", 0 wrong\n"));
    for (right, wrong, reason) in [
        ("cast$", "kast$", "no-cast: it finds no fault"),
        (
            "\"int(3)",
            "\"cast(str, 3)",
            "`no-cast` rejects this passing example",
        ),
        (
            "\"int(3)",
            "\"int(",
            "no-cast: this example does not compile: line 1",
        ),
    ] {
        let output = trial(&BAN.replace(right, wrong)).refused("1 example did not hold");
        assert!(output.stdout.contains(reason), "{}", output.stdout);
    }
}

#[test]
fn the_rule_in_the_manual_agrees_with_its_examples() {
    let manual = include_str!("../../docs/oracle.md");
    let rule = manual.split("```toml").nth(1).unwrap();
    let scratch = Scratch::new();
    scratch.write("mine/rules/final.toml", rule.split("```").next().unwrap());
    let trial = scratch.run(&["oracle", "--examples", "--rules", "mine"]);
    assert!(trial.succeeded().stdout.ends_with(", 0 wrong\n"));
}

#[test]
fn the_session_in_the_manual_is_what_the_command_prints() {
    let manual = include_str!("../../docs/oracle.md");
    let session = manual.split("$ cat a.py\n").nth(1).unwrap();
    let (text, rest) = session
        .split_once("$ pytifex oracle --verbose a.py\n")
        .unwrap();
    let scratch = Scratch::new();
    scratch.write("a.py", text);
    let printed = scratch
        .run(&["oracle", "--verbose", "a.py"])
        .succeeded()
        .stdout;
    assert_eq!(printed, rest.split("```").next().unwrap());

    let report = scratch.json(&["oracle", "--verbose", "a.py"]);
    let withheld = &program(&report, "a.py")["withheld"][1];
    assert_eq!(
        (&withheld["site"], &withheld["reason"]),
        (&2.into(), &"qualifier".into())
    );
    let brief = scratch.json(&["oracle", "a.py"]);
    assert!(program(&brief, "a.py").get("withheld").is_none());
}
