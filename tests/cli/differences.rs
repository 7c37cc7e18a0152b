//! Divergence by site, and known differences.

use std::path::Path;

use serde_json::Value;

use crate::support::{FAST, Scratch, accusations, data, items, program};

const DEFAULTS: [(&str, &str); 21] = [
    ("loose-display", "n: None = [0, ''][1]\n"),
    (
        "annotated-pseudo-field",
        "from dataclasses import dataclass\nfrom typing import Annotated, ClassVar\n@dataclass\nclass A:\n    a: Annotated[ClassVar[int], 0] = 0\nA(1)\n",
    ),
    (
        "inferred-return",
        "def one():\n    return 1\nn = one()\nn.upper()\n",
    ),
    (
        "possibly-unbound",
        "def f(c: bool) -> int:\n    if c:\n        z = 1\n    return z\nf(False)\n",
    ),
    (
        "constrained-function",
        "def f[T: (int, str)](v: T) -> None:\n    x: int = 'a'\n",
    ),
    (
        "renamed-parameter",
        "class A:\n    def f(self, a: int) -> None: ...\nclass B(A):\n    def f(self, b: int) -> None: ...\n",
    ),
    (
        "method-assignment",
        "class A:\n    def f(self) -> None: ...\nA().f = lambda: None\n",
    ),
    ("unpacked-string", "a, b = str(12)\n"),
    ("format-string", "s = '%d %d' % (1,)\n"),
    (
        "exit-result",
        "class A:\n    def __exit__(self, *a: object) -> bool:\n        return False\n",
    ),
    (
        "inferred-assertion",
        "from typing import assert_type\nn = 1\nassert_type(n, int)\n",
    ),
    ("rebinding", "v = 1\nv = 'a'\n"),
    ("needs-annotation", "e = []\n"),
    (
        "dead-code",
        "def f() -> None:\n    return\n    a: int = 'a'\n",
    ),
    ("stub-body", "def f() -> int: ...\n"),
    (
        "deprecated",
        "from typing_extensions import deprecated\n@deprecated('x')\ndef f() -> None: ...\nf()\n",
    ),
    ("none-result", "def f() -> None: ...\nr = f()\n"),
    ("division-by-zero", "q = 1 / 0\n"),
    ("ignore-comment", "w: int = 'a'  # type: ignore[foo]\n"),
    (
        "redeclaration",
        "def f() -> None: ...\ndef f() -> None: ...\n",
    ),
    (
        "non-required-key",
        "from typing import TypedDict\nclass T(TypedDict, total=False):\n    a: int\ndef f(t: T) -> int:\n    return t['a']\nf({})\n",
    ),
];

#[test]
fn a_difference_of_defaults_is_allowed_and_is_no_divergence() {
    let scratch = Scratch::new();
    for (id, text) in DEFAULTS {
        scratch.write(&format!("{id}.py"), text);
    }
    let report = scratch.json(&["eval", "."]);
    for (id, _) in DEFAULTS {
        let entry = program(&report, &format!("{id}.py"));
        assert_eq!(entry["divergent"], false, "{entry:#}");
        let mut sites = items(&entry["sites"]).iter();
        let cites = |site: &&Value| {
            let mut known = site["known_differences"].as_array().into_iter().flatten();
            known.any(|it| it["id"] == id)
        };
        let site = sites.find(cites);
        let site = site.unwrap_or_else(|| panic!("{entry:#}"));
        assert_eq!(site["truth"], "either");
        let verdicts = site["verdicts"].as_object().unwrap();
        assert!(verdicts.values().all(|given| given["verdict"] == "allowed"));
    }
}

/// Each example is named after a known difference. A line that ends in `# allowed: CHECKERS` shows
/// their deliberate choice, and one that ends in `# near miss` a similar error that still counts.
#[test]
fn a_deliberate_choice_is_allowed_and_its_near_miss_is_still_reported() {
    let report = Scratch::new().json(&["eval", &data("differences")]);
    for entry in items(&report["programs"]) {
        let path = Path::new(entry["path"].as_str().unwrap());
        let id = path.file_stem().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        assert!(
            text.contains("# allowed: ") && text.contains("# near miss"),
            "{id}"
        );
        for (line, code) in (1..)
            .zip(text.lines())
            .filter(|(_, code)| code.contains("  # "))
        {
            let mut sites = items(&entry["sites"]).iter();
            let site = sites.find(|site| site["end_line"].as_u64().unwrap() >= line);
            let site = site.unwrap_or_else(|| panic!("{id}:{line}: {entry:#}"));
            let mut cited = site["known_differences"].as_array().into_iter().flatten();
            let is_cited = cited.any(|known| known["id"] == id);
            if let Some((_, checkers)) = code.split_once("# allowed: ") {
                assert!(is_cited, "{id}:{line}: {site:#}");
                for checker in checkers.split(' ') {
                    assert_eq!(
                        site["verdicts"][checker]["verdict"], "allowed",
                        "{id}:{line}: {site:#}"
                    );
                }
            } else if code.ends_with("# near miss") {
                let mut answers = site["answers"].as_object().unwrap().values();
                assert!(
                    !is_cited && answers.any(|it| it["flags"] == true),
                    "{id}:{line}: {site:#}"
                );
            }
        }
    }
}

#[test]
fn an_optional_check_is_no_flag() {
    let scratch = Scratch::new();
    let text = "from typing import Any\nclass A:\n    def f(self, x, y: list, z: Any):\n        return z\n\
                class B(A):\n    def f(self, x, y: list, z: Any) -> int:\n        return A().f(x, y, z)\n";
    scratch.write("a.py", text);
    let report = scratch.json(&[
        "eval",
        "a.py",
        "--checkers",
        "mypy,ty,zuban",
        "--checker-args",
        "mypy=--strict --disallow-any-explicit --enable-error-code explicit-override",
        "--checker-args",
        "ty=--error all",
    ]);
    let entry = &report["programs"][0];
    assert!(items(&entry["sites"]).len() >= 3, "{entry:#}");
    assert_eq!(report["scores"]["mypy"]["flags"], 0, "{entry:#}");
    assert_eq!(entry["divergent"], false, "{entry:#}");
    let metrics = serde_json::json!({
        "loc": 7, "num_functions": 2, "type_imports": 1, "type_density": 0.714, "internal_calls": 1
    });
    assert_eq!(entry["metrics"], metrics);
}

#[test]
fn one_error_on_different_lines_of_a_statement_is_no_divergence() {
    let scratch = Scratch::new();
    scratch.write(
        "a.py",
        "def f(a: int) -> None: ...\nf(\n    1,\n    2,\n)\n",
    );
    let report = scratch.json(&["check", "a.py", "--checkers", FAST]);
    let site = &report["programs"][0]["sites"][0];
    assert_eq!(
        (&site["start_line"], &site["end_line"]),
        (&2.into(), &5.into())
    );
    assert_eq!(site["answers"]["zuban"]["diagnostics"][0]["line"], 2);
    assert_eq!(site["answers"]["ty"]["diagnostics"][0]["line"], 4);
    assert_eq!(site["divergent"], false);
}

#[test]
fn a_users_known_difference_overrides_a_proof() {
    let scratch = Scratch::new();
    let case = data("reported/two_unbounded_unpacks.py");
    let arguments = ["eval", &case, "--checkers", FAST];
    let before = scratch.json(&arguments);
    assert!(!accusations(&before["programs"][0], 0.85).is_empty());

    scratch.write(
        "mine/known-differences/unpack.toml",
        "[[difference]]\nid = 'unpacks'\nreason = 'Not checked yet.'\nsource = 'notes'\n\
         site = '\\*tuple.*\\*tuple'\nsilent = ['ty', 'pyrefly']\n",
    );
    scratch.write("pytifex.toml", "rules = ['mine']\n");
    let after = scratch.json(&arguments);
    assert_eq!(accusations(&after["programs"][0], 0.0), [""; 0]);
    assert_eq!(after["programs"][0]["divergent"], false);

    scratch.write(
        "mine/known-differences/unpack.toml",
        "[[difference]]\nid = 1\n",
    );
    scratch.run(&arguments).refused("unpack.toml");
}
