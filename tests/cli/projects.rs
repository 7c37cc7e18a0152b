//! `check` and `eval` on modules that import one another, in an environment and for a version.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::checkers::{error_lines, failures, ty_that};
use crate::support::{FAST, Output, Scratch, accusations, items, program};

/// A `src` layout with a namespace package, a stub and a test folder. Only `cart.py` has a fault.
pub fn write_shop(scratch: &Scratch) {
    for (path, text) in [
        ("pyproject.toml", "[tool.ty.rules]\nall = 'ignore'\n"),
        (
            "src/shop/__init__.py",
            "from .money import Price as Price\n",
        ),
        ("src/shop/money.py", "class Price:\n    cents: int = 0\n"),
        ("src/shop/rates.pyi", "def rate() -> float: ...\n"),
        (
            "src/plugins/tax/vat.py",
            "from shop.rates import rate\nVAT: float = rate()\n",
        ),
        (
            "src/shop/cart.py",
            "from plugins.tax.vat import VAT\nfrom . import Price\nlabel: str = Price().cents\n\
             open('was-run', 'w').write(str(VAT))\n",
        ),
        (
            "tests/test_cart.py",
            "from shop.cart import label\nlabel.upper()\n",
        ),
    ] {
        scratch.write(&format!("shop/{path}"), text);
    }
}

/// An environment that holds the typed package `units` and the untyped `legacy`.
pub fn write_environment(scratch: &Scratch) -> PathBuf {
    let python = env!("EMBEDDED_PYTHON_EXECUTABLE");
    let mut create = Command::new(python);
    Output::of(
        create
            .args(["-m", "venv", "--without-pip"])
            .arg(scratch.path("env")),
    )
    .succeeded();
    let version = scratch.path("env/lib").read_dir().unwrap().next().unwrap();
    let packages = version.unwrap().path().join("site-packages");
    for (path, text) in [
        ("units/__init__.py", "def metres() -> int:\n    return 1\n"),
        ("units/py.typed", ""),
        ("legacy.py", "def feet() -> int:\n    return 1\n"),
    ] {
        scratch.write(packages.join(path).to_str().unwrap(), text);
    }
    scratch.path("env")
}

/// Each error that is not explained, as `STANDING FILE:LINE`.
fn unexplained(report: &Value) -> Vec<String> {
    let groups = items(&report["projects"])
        .iter()
        .flat_map(|it| items(&it["groups"]));
    let mut errors = Vec::new();
    for group in groups.filter(|it| it["standing"] != "explained") {
        for site in items(&group["sites"]) {
            let file = site["path"].as_str().unwrap().rsplit('/').next().unwrap();
            errors.push(format!(
                "{} {file}:{}",
                group["standing"].as_str().unwrap(),
                site["line"]
            ));
        }
    }
    errors
}

#[test]
fn a_source_tree_is_checked_as_a_whole_without_its_settings_or_our_workspace_and_is_never_run() {
    let scratch = Scratch::new();
    write_shop(&scratch);
    scratch.write("shop/out/reduced/1/repro.py", "size: int = ''\n");
    let report = scratch.json(&["eval", "shop", "--workspace", "shop/out"]);
    assert_eq!(items(&report["programs"]).len(), 6);
    assert!(items(&report["skipped"]).is_empty());
    assert_eq!(unexplained(&report), ["shared cart.py:3"]);
    let cart = program(&report, "cart.py");
    assert_eq!(error_lines(cart, "ty"), [3]);
    assert!(cart["run"].is_null() && accusations(cart, 0.0).is_empty());

    let text = scratch
        .run(&["check", "shop", "--checkers", FAST])
        .succeeded()
        .stdout;
    assert!(
        text.contains("settings are not read") && text.contains("(also ty, zuban)"),
        "{text}"
    );
}

#[test]
fn one_file_or_one_folder_of_a_package_is_checked_within_it() {
    let scratch = Scratch::new();
    write_shop(&scratch);
    for (path, files) in [("shop/src/shop/cart.py", 1), ("shop/src/shop", 4)] {
        let report = scratch.json(&["check", path, "--checkers", FAST]);
        assert_eq!(items(&report["programs"]).len(), files);
        assert_eq!(unexplained(&report), ["shared cart.py:3"]);
    }
    let report = scratch.json(&["check", "shop/src/shop/rates.pyi", "--checkers", FAST]);
    assert!(items(&program(&report, "rates.pyi")["sites"]).is_empty());
}

#[test]
fn what_cannot_be_checked_is_named_and_no_checker_is_judged_on_it() {
    let scratch = Scratch::new();
    scratch.write("app/__init__.py", "");
    scratch.write("app/broken.py", "def f(:\n");
    scratch.write("app/fast.cpython-313-x86_64-linux-gnu.so", "");
    scratch.write(
        "app/main.py",
        "import absent_package\nfrom .broken import f\nfrom .fast import g\nf(g(absent_package))\nx: int = ''\n",
    );
    std::os::unix::fs::symlink("..", scratch.path("app/loop")).unwrap();
    let output = scratch.run(&["eval", "app", "--checkers", FAST, "--format", "json"]);
    for named in [
        "broken.py: it does not compile",
        "loop: it is a symbolic link",
    ] {
        assert!(output.stderr.contains(named), "{}", output.stderr);
    }
    let report = output.json();
    assert_eq!(
        report["projects"][0]["missing_modules"][0],
        "absent_package"
    );
    assert_eq!(unexplained(&report), ["shared main.py:5"]);
    let import = &program(&report, "main.py")["sites"][0];
    assert_eq!(import["verdicts"]["ty"]["verdict"], "allowed");
    assert_eq!(report["scores"]["ty"]["correct"], 1);
}

#[test]
fn imports_resolve_in_the_given_or_the_active_environment() {
    let scratch = Scratch::new();
    let environment = write_environment(&scratch);
    scratch.write(
        "use.py",
        "import legacy\nfrom units import metres\na: str = metres()\nb: str = legacy.feet()\n",
    );
    scratch
        .run(&["check", "use.py", "--checkers", FAST])
        .refused("pass --python");
    let given = scratch.json(&["check", "use.py", "--python", "env"]);
    assert_eq!(unexplained(&given), ["shared use.py:3"]);
    let mut command = scratch.command(&["check", "use.py", "--checkers", FAST, "--format", "json"]);
    let active = Output::of(command.env("VIRTUAL_ENV", environment)).json();
    assert_eq!(unexplained(&active), ["shared use.py:3"]);
    scratch
        .run(&["check", "use.py", "--python", "nowhere"])
        .refused("found no Python at nowhere");
}

#[test]
fn a_file_that_crashes_a_checker_is_named_and_the_rest_is_still_checked() {
    let scratch = Scratch::new();
    write_shop(&scratch);
    scratch.write("shop/src/shop/odd.py", "trigger = 1\n");
    let ty = ty_that(&scratch, "kill -SEGV $$");
    let report = scratch.json(&["check", "shop", "--checkers", &ty]);
    assert_eq!(failures(program(&report, "odd.py")).len(), 1);
    assert_eq!(error_lines(program(&report, "cart.py"), "ty"), [3]);
}

#[test]
fn checkers_target_the_given_version_and_newer_syntax_is_named() {
    let scratch = Scratch::new();
    scratch.write("in/toml.py", "import tomllib\n");
    scratch.write("in/alias.py", "type Size = int\n");
    scratch.write("template.py", "size: int = t'{1}'\n");
    let under = |command, path, version| {
        scratch.run(&[
            command,
            path,
            "--python-version",
            version,
            "--checkers",
            FAST,
            "--format",
            "json",
        ])
    };
    let output = under("eval", "in", "3.10");
    assert!(
        output.stderr.contains("too new for Python 3.10: line 1"),
        "{}",
        output.stderr
    );
    let report = output.json();
    assert_eq!(report["python"], "3.10");
    let toml = program(&report, "toml.py");
    assert_eq!(error_lines(toml, "ty"), [1]);
    assert!(
        toml["run"]["stopped"]
            .as_str()
            .unwrap()
            .contains("targets Python 3.10")
    );

    let newest = under("check", "template.py", "3.14").json();
    assert_eq!(error_lines(program(&newest, "template.py"), "ty"), [1]);
    under("check", "in", "2.7").refused("from 3.7 to 3.14");
}

#[test]
fn a_checker_that_cannot_target_the_version_is_left_out() {
    let scratch = Scratch::new();
    scratch.write("a.py", "size: int = ''\n");
    let output = scratch.run(&[
        "check",
        "a.py",
        "--python-version",
        "3.8",
        "--checkers",
        "mypy,ty",
    ]);
    assert!(output.succeeded().stderr.contains("Going without mypy"));
}
