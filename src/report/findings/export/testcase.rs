//! pyrefly's `testcase!`, in which `# E:` expects a diagnostic whose message holds the text after it.

use std::fmt::Write;

use anyhow::Result;

use super::{Said, Test, first_line};

/// The version that a `TestEnv` targets unless it is told another.
const USUAL_PYTHON: (u8, u8) = (3, 13);

pub fn write(test: &Test<'_>) -> Result<String> {
    test.ensure_plain(|line| line.contains("# E:") || line.contains("# !E:"))?;
    let program = test.annotated(test.case.program, true, |said| {
        let part = match said {
            Said::Kept(said) => first_line(&said.message)
                .split('#')
                .next()
                .unwrap_or_default()
                .to_owned(),
            Said::Missed(_) => String::new(),
            Said::Revealed(ty) => format!("revealed type: {}", first_line(ty)),
        };
        vec![format!("E: {part}").trim_end().to_owned()]
    });
    Ok(format!(
        "{}testcase!(\n    test_{},\n{}    {},\n);\n",
        test.comment("//", &[]),
        test.name.join("_"),
        environment(test),
        raw_string(&program)
    ))
}

/// The argument that sets the version and adds the modules, if either is needed.
fn environment(test: &Test<'_>) -> String {
    let (support, (major, minor)) = (&test.case.finding.support, test.python());
    let start = if (major, minor) == USUAL_PYTHON {
        "TestEnv::new()".to_owned()
    } else {
        format!("TestEnv::new_with_version(PythonVersion::new({major}, {minor}, 0))")
    };
    if support.is_empty() {
        return if (major, minor) == USUAL_PYTHON {
            String::new()
        } else {
            format!("    {start},\n")
        };
    }
    let mut code = format!("    {{\n        let mut env = {start};\n");
    for (path, source) in support.files() {
        if let Some((stem, "py" | "pyi")) = path.rsplit_once('.') {
            let module = stem.trim_end_matches("/__init__").replace('/', ".");
            let source = raw_string(source);
            let _ = writeln!(
                code,
                "        env.add_with_path({module:?}, {path:?}, {source});"
            );
        }
    }
    code + "        env\n    },\n"
}

/// With enough `#` that nothing in `source` ends it.
fn raw_string(source: &str) -> String {
    let mut hashes = "#".to_owned();
    while source.contains(&format!("\"{hashes}")) {
        hashes.push('#');
    }
    format!("r{hashes}\"\n{source}\"{hashes}")
}
