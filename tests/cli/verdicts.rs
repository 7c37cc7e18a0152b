//! How evidence becomes verdicts. Scripts play the checkers, so that each can be wrong on cue.

use std::fmt::Write;

use serde_json::Value;

use crate::support::{FAST, Scratch, accusations, items, program};

/// Says what the comments of a program tell it to: `# ty! RULE MESSAGE` is an error of ty's,
/// and `# ty? TYPE` a revealed type. It also fails the canaries that it should. A line that ends in
/// `# only beside mypy` draws nothing once a slice has lost mypy's error, as with a real checker.
const ACTOR: &str = r#"
case "$*" in *--help*) exit 0;; *--version*) echo "NAME 1.0.0"; exit 0;; esac
awk '
function error(rule, message) { printf ERROR; count++ }
function reveal(type) { printf REVEAL }
/^count: int = "text"$|^print.undefined.$/ { error("assignment", "canary") }
/  # only beside mypy$/ && system("grep -q \" mypy[,!]\" " FILENAME) { next }
{
  parts = split($0, comments, "  # ")
  for (i = 2; i <= parts; i++) {
    split(comments[i], words, " ")
    rest = substr(comments[i], length(words[1]) + 2)
    if (words[1] ~ /(^|,)NAME(,.*)?!$/) error(words[2], substr(rest, length(words[2]) + 2))
    if (words[1] ~ /(^|,)NAME(,.*)?\?$/) reveal(rest)
  }
}
END { print "Found " count " errors"; exit 1 }' $(printf '%s\n' "$@" | grep '\.py$')
"#;

const MYPY_FORMATS: [&str; 2] = [
    r#""%s:%d:1: error: %s  [%s]\n", FILENAME, FNR, message, rule"#,
    r#""%s:%d:1: note: Revealed type is \"%s\"\n", FILENAME, FNR, type"#,
];
const TY_FORMATS: [&str; 2] = [
    r#""%s:%d:1: error[%s] %s\n", FILENAME, FNR, rule, message"#,
    r#""%s:%d:1: info[revealed-type] Revealed type: `%s`\n", FILENAME, FNR, type"#,
];

const RUNTIME: &[&str] = &["--eval-method", "runtime"];

fn stage(scratch: &Scratch) -> String {
    let cast = [
        ("mypy", MYPY_FORMATS),
        ("ty", TY_FORMATS),
        ("zuban", MYPY_FORMATS),
    ];
    let selected = cast.map(|(name, [error, reveal])| {
        let script = (ACTOR.replace("NAME(", &format!("{name}(")))
            .replace("NAME 1", &format!("{name} 1"))
            .replace("ERROR", error)
            .replace("REVEAL", reveal);
        format!(
            "{name}={}",
            scratch.script(&format!("bin/{name}"), &script).display()
        )
    });
    selected.join(",")
}

/// Each program of a data file starts with `## NAME: EXPECTED`, where `EXPECTED` lists its
/// accusations as `LINE CHECKER VERDICT`, with `lead` after those that are not proved.
fn judge(scratch: &Scratch, cases: &str, options: &[&str]) -> Value {
    let mut expected = String::new();
    let mut names = Vec::new();
    for case in cases.split("## ").skip(1) {
        let (heading, text) = case.split_once('\n').unwrap();
        let (name, _) = heading.split_once(':').unwrap();
        scratch.write(&format!("cases/{name}.py"), text);
        writeln!(expected, "{heading}").unwrap();
        names.push(name);
    }
    let checkers = stage(scratch);
    let report = scratch.json(&[&["eval", "cases", "--checkers", &checkers], options].concat());
    let mut actual = String::new();
    for name in names {
        let entry = program(&report, &format!("{name}.py"));
        let proved = accusations(entry, 0.85);
        let marked = accusations(entry, 0.0).into_iter().map(|given| {
            let strength = if proved.contains(&given) { "" } else { " lead" };
            format!(" {given}{strength}")
        });
        writeln!(actual, "{name}:{}", marked.collect::<Vec<_>>().join(",")).unwrap();
    }
    assert!(
        actual == expected,
        "expected:\n{expected}\nactual:\n{actual}"
    );
    report
}

fn site<'a>(report: &'a Value, name: &str, line: u32) -> &'a Value {
    let sites = items(&program(report, &format!("{name}.py"))["sites"]);
    let found = sites.iter().find(|site| site["start_line"] == line);
    found.unwrap_or_else(|| panic!("{name} has no site on line {line}: {sites:#?}"))
}

#[test]
fn a_revealed_type_is_a_fault_only_if_it_excludes_the_value() {
    let report = judge(
        &Scratch::new(),
        include_str!("../data/verdicts/revealed.txt"),
        RUNTIME,
    );
    let diverges = |name| program(&report, &format!("{name}.py"))["divergent"] == true;
    for name in [
        "spelling",
        "precision",
        "structural",
        "promotion",
        "inferred_assertion",
    ] {
        assert!(!diverges(name), "{name}");
    }
    assert!(diverges("meaning") && diverges("too_narrow"));
    let wrong = &site(&report, "too_narrow", 3)["verdicts"];
    assert_eq!(wrong["ty"]["class"], "unsound");
    assert_eq!(wrong["mypy"]["verdict"], "correct");
}

#[test]
fn a_run_refutes_only_what_a_message_says_of_the_exact_class() {
    judge(
        &Scratch::new(),
        include_str!("../data/verdicts/refuted.txt"),
        RUNTIME,
    );
}

#[test]
fn blame_spares_a_checker_that_has_an_excuse() {
    let report = judge(
        &Scratch::new(),
        include_str!("../data/verdicts/blame.txt"),
        RUNTIME,
    );
    let explored = &site(&report, "never_called", 2)["evidence"][0];
    assert_eq!(explored["phase"], "property");
    assert!(explored["script"].as_str().unwrap().contains("shout("));
}

#[test]
fn a_rule_proves_only_what_a_checker_was_in_a_position_to_see() {
    let report = judge(
        &Scratch::new(),
        include_str!("../data/verdicts/rules.txt"),
        &[],
    );
    let missed = site(&report, "missed", 2);
    let ruling = &missed["verdicts"]["ty"];
    assert_eq!(ruling["class"], "spec");
    let deciding = &missed["evidence"][ruling["decided_by"].as_u64().unwrap() as usize];
    assert!(deciding["spec"].as_str().unwrap().starts_with("https://"));
    let mut alone = items(&site(&report, "message_alone", 2)["evidence"]).iter();
    assert!(alone.all(|given| given["phase"] == "consensus"));
}

#[test]
fn flow_gives_a_lead_only_where_it_knows_every_path() {
    let report = judge(
        &Scratch::new(),
        include_str!("../data/verdicts/flow.txt"),
        &[],
    );
    let flow = |name, line| {
        let mut evidence = items(&site(&report, name, line)["evidence"]).iter();
        evidence.find(|given| given["phase"] == "flow")
    };
    for (name, line, claim, message) in [
        ("failing_path", 4, "error", "`str` has no attribute `push`"),
        ("absent_class", 5, "ok", "No path brings `None` here."),
    ] {
        let given = flow(name, line).expect(name);
        assert_eq!(given["claim"], claim);
        assert_eq!(given["message"], message);
        assert_eq!(given["confidence"], 0.8);
    }
    for name in [
        "present_class",
        "unknown_value",
        "another_complaint",
        "not_exhaustive",
        "all_agree",
    ] {
        assert_eq!(flow(name, 4), None, "{name}");
    }
}

#[test]
fn the_benchmark_hides_the_markers_and_scores_by_them() {
    let scratch = Scratch::new();
    scratch.write(
        "suite/marked.py",
        "def f() -> None:\n    \
             a: int = 'a'  # mypy,zuban! assignment No  # E: required\n    \
             b: int = 'b'  # mypy,zuban! assignment No  # E?\n    \
             c: int = 'c'  # mypy,zuban,ty! assignment No  # E[pair]\n    \
             print(c)  # E[pair]\n    \
             print('# E')  # E  # ty! assignment Would be read if the marker stayed\n    \
             d: int = 'd'  # mypy,zuban,ty! assignment No\n",
    );
    scratch.write(
        "suite/needs_helper.py",
        "import _helper\nx: int = 'a'  # E\n",
    );
    scratch.write("suite/broken.py", "def (  # E\n");
    let scores = scratch.json(&["bench", "oracle", "suite", "--checkers", &stage(&scratch)]);
    let share = |part: &str, name: &str| {
        ["right", "total"].map(|key| scores[part][name][key].as_u64().unwrap())
    };
    assert_eq!(share("oracle", "findings"), [4, 5]);
    assert_eq!(share("oracle", "required"), [3, 4]);
    // It calls a marked line valid, and flags an unmarked one.
    let mistakes = items(&scores["oracle"]["mistakes"]).iter();
    assert_eq!(mistakes.map(|it| &it["line"]).collect::<Vec<_>>(), [6, 7]);
    assert_eq!(share("evaluation", "proved"), [1, 2]);
    assert_eq!(scores["evaluation"]["mistakes"][0]["line"], 3);
    assert_eq!(items(&scores["evaluation"]["skipped"]).len(), 1);
    assert_eq!(items(&scores["unread"]).len(), 1);
}

#[test]
fn each_method_uses_its_own_phases_and_the_scores_add_up() {
    let text = "def shout(text: str | None) -> str:\n    \
                return text.upper()  # mypy,zuban! union-attr None has no upper\n\
                shout(None)\n";
    let run = |method, expected| {
        let cases = format!("## a:{expected}\n{text}");
        judge(&Scratch::new(), &cases, &["--eval-method", method])
    };
    let voted = run("consensus", "");
    assert_eq!(voted["programs"][0]["run"], Value::Null);
    for method in ["runtime", "multi_step", "all"] {
        let report = run(method, " 2 ty false-negative");
        let evidence = items(&site(&report, "a", 2)["evidence"]);
        let has = |phase| evidence.iter().any(|given| given["phase"] == phase);
        assert_eq!(has("compliance"), method != "runtime");
        assert_eq!(has("property"), method == "all");
        let (right, wrong) = (&report["scores"]["mypy"], &report["scores"]["ty"]);
        assert_eq!((&right["correct"], &right["f1"]), (&1.into(), &1.0.into()));
        assert_eq!(
            (&wrong["proved"], &wrong["recall"]),
            (&1.into(), &0.0.into())
        );
        assert_eq!(wrong["precision"], Value::Null);
    }
}

#[test]
fn a_check_that_the_user_switched_off_is_not_held_against_the_checker() {
    let scratch = Scratch::new();
    scratch.write("a.py", "count: int = 'text'\n");
    let muted = "zuban=--disable-error-code assignment";
    let report = scratch.json(&["eval", "a.py", "--checkers", FAST, "--checker-args", muted]);
    let site = &program(&report, "a.py")["sites"][0];
    assert_eq!(site["truth"], "error");
    assert_eq!(site["verdicts"]["ty"]["verdict"], "correct");
    assert_eq!(site["verdicts"]["zuban"]["verdict"], "uncertain");
    let note = site["verdicts"]["zuban"]["note"].as_str().unwrap();
    assert!(note.contains("--disable-error-code"), "{note}");
}

#[test]
fn a_fault_whose_cause_some_checker_flags_is_no_hole_in_the_type_system() {
    let case = "## mixin:
class Base:
    def put(self, item: object) -> None: ...
class Mixin:
    def put(self, item: int) -> None: ...
class Child(Mixin, Base): ...  # mypy! misc The bases are incompatible
def use(box: Base) -> None:
    box.put('a')
use(Child())
";
    let report = judge(&Scratch::new(), case, RUNTIME);
    let verdict = &site(&report, "mixin", 7)["verdicts"]["ty"];
    assert_eq!(verdict["verdict"], "uncertain", "{verdict}");
}

#[test]
fn a_finding_that_another_checker_placed_is_rechecked_without_that_checker() {
    let scratch = Scratch::new();
    let checkers = stage(&scratch);
    let text = "class Base:
    def size(self) -> None: ...
class Child(Base):
    @classmethod
    def size(cls, extra: int) -> None: ...  # mypy,zuban! override Signature incompatible
def use(item: Base) -> None:
    item.size()
use(Child())
";
    scratch.write("case.py", text);
    let reduced = scratch.json(&["reduce", "case.py", "--checkers", &checkers]);
    assert_eq!(reduced["findings"][0]["line"], 4, "{reduced:#}");
    scratch.json(&["corpus", "recheck", "--checkers", &checkers]);
    let listed = scratch.json(&["corpus", "list"]);
    assert_eq!(listed["findings"][0]["status"], "known", "{listed:#}");
}

#[test]
fn a_valid_site_that_fails_through_a_flagged_line_is_no_conflict() {
    let scratch = Scratch::new();
    scratch.write(
        "case.py",
        "from typing import overload
@overload
def same() -> None: ...
@overload
def same[T](item: T) -> T: ...
def same(item: str = '') -> object:  # mypy! misc The implementation takes too little
    return item
size: int = same(1)  # zuban! assignment Not an int
",
    );
    let output = scratch.run(&[
        "eval",
        "case.py",
        "--checkers",
        &stage(&scratch),
        "--format",
        "json",
    ]);
    assert!(!output.stderr.contains("conflict"), "{}", output.stderr);
    let report = output.json();
    let site = site(&report, "case", 8);
    assert_eq!(
        site["verdicts"]["zuban"]["withheld"]["reason"], "depends-on-disputed-line",
        "{site:#}"
    );
    assert_eq!(site["verdicts"]["ty"]["verdict"], "correct", "{site:#}");
}

#[test]
fn a_checker_that_crashed_might_have_broken_a_tie() {
    // pyrefly and pyright reject the assignment, and ty and zuban accept it.
    let disputed = "from typing import Literal\n\
                    def pick(row: tuple[int, str, int], end: Literal[0, -1]) -> None:\n    \
                    size: int = row[end]\n";
    let crashes_mypy = "def f[*Ts, T](*args: *tuple[*Ts, T]) -> None: ...\n\
                        def g(x: tuple[int, str] | tuple[int, int]) -> None:\n    f(*x)\n";
    let scratch = Scratch::new();
    scratch.write("tie.py", format!("{disputed}{crashes_mypy}"));
    let report = scratch.json(&["eval", "tie.py"]);
    let result = program(&report, "tie.py");
    assert_eq!(result["failures"][0]["checker"], "mypy");
    assert_eq!(accusations(result, 0.85), [""; 0]);
}

/// In each program more checkers reject the call, wrongly, than report the line that fails.
#[test]
fn a_valid_call_is_not_blamed_for_a_fault_in_the_function() {
    let scratch = Scratch::new();
    let bound = "\
type Nested = int | list[Nested]
def probe[T: Nested | range](value: T) -> None:
    match value:
        case [int() | str()]:
            span: range = value
probe([1])
";
    let constraints = "\
type Row = dict[str, object]
def probe[T: (Row, int)](value: T) -> None:
    match value:
        case {**rest}:
            size: int = rest
probe({'title': 'a'})
";
    scratch.write("bound.py", bound);
    scratch.write("constraints.py", constraints);
    let report = scratch.json(&["eval", "."]);
    for name in ["bound.py", "constraints.py"] {
        let proved = accusations(program(&report, name), 0.85);
        let has = |accusation: &str| proved.iter().any(|it| it == accusation);
        assert!(has("5 pyrefly false-negative"), "{name}: {proved:?}");
        assert!(!has("6 pyrefly false-negative"), "{name}: {proved:?}");
    }
}
