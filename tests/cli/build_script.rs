//! What `build.rs` says when it has no Python to embed, and that a wheel needs none.

use std::path::Path;
use std::process::Command;

use crate::support::{Output, Scratch};

#[test]
fn each_unsuitable_python_is_named_with_its_cause_and_a_way_out() {
    let scratch = Scratch::new();
    let script = scratch.path("build");
    let mut rustc = Command::new("rustc");
    rustc.current_dir(env!("CARGO_MANIFEST_DIR"));
    Output::of(
        rustc
            .args(["--edition", "2024", "build.rs", "-o"])
            .arg(&script),
    )
    .succeeded();
    let refusal = |variable: &str, value: &Path| {
        let output = Output::of(Command::new(&script).env_clear().env(variable, value));
        assert_eq!(output.status, Some(1), "{}", output.stdout);
        assert!(
            output.stderr.contains("uv python install"),
            "{}",
            output.stderr
        );
        output.stderr
    };

    let mut for_wheel = Command::new(&script);
    let for_wheel = Output::of(for_wheel.env_clear().env("CARGO_FEATURE_WHEEL", "1")).succeeded();
    assert!(!for_wheel.stdout.contains("rustc-"), "{}", for_wheel.stdout);

    let pythons = [
        (
            "python3",
            r"cpython final 0\n3.11.2\n/p\n/lib",
            "it is Python 3.11.2",
        ),
        (
            "python3.12",
            r"cpython final 0\n3.12.3\n/p",
            "apt install libpython3.12",
        ),
        (
            "python3.13",
            r"pypy final 0\n3.13.0\n/p\n/lib",
            "not a final release of CPython",
        ),
        ("python3.14", "", "not a Python 3 interpreter"),
    ];
    for (name, answer, cause) in pythons {
        let python = scratch.script(&format!("bin/{name}"), &format!("printf '{answer}'"));
        let said = refusal("PYTIFEX_PYTHON", &python);
        assert!(said.contains(cause), "{said}");
    }
    // The search looks there whatever the environment says.
    if !Path::new("/opt/conda").exists() {
        let said = refusal("PATH", &scratch.path("bin"));
        assert!(said.starts_with("No suitable Python"), "{said}");
        assert!(
            pythons.iter().all(|(.., cause)| said.contains(cause)),
            "{said}"
        );
    }
}
