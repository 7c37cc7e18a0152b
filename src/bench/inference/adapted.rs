//! Python tools that Pytifex installs, and drives through the scripts in `adapters/`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::suite::write;
use crate::process::{self, Finished, Limits, scratch_folder};
use crate::toolchain::{Toolchain, find_python};

const SCRIPTS: [(&str, &str); 4] = [
    ("common", include_str!("adapters/common.py")),
    ("offline", include_str!("adapters/offline.py")),
    ("run_jedi", include_str!("adapters/run_jedi.py")),
    ("run_others", include_str!("adapters/run_others.py")),
];

#[derive(Debug)]
pub struct Adapted {
    pub name: &'static str,
    /// The tool itself comes first, pinned.
    requirements: &'static [&'static str],
    /// The Python version that it needs, such as `3.10`. `None` if the embedded Python will do.
    python: Option<&'static str>,
    script: &'static str,
    mode: &'static str,
}

pub const ADAPTED: [Adapted; 5] = [
    Adapted {
        name: "jedi",
        // The release series that the `TypeEvalPy` paper measured.
        requirements: &["jedi==0.19.2"],
        python: None,
        script: "run_jedi",
        mode: "published",
    },
    Adapted {
        name: "jedi-direct",
        requirements: &["jedi==0.20.2"],
        python: None,
        script: "run_jedi",
        mode: "direct",
    },
    Adapted {
        name: "headergen",
        requirements: &["headergen==1.3.0", "setuptools<80"],
        python: Some("3.10"),
        script: "run_others",
        mode: "headergen",
    },
    Adapted {
        name: "scalpel",
        requirements: &["python-scalpel==1.0b0", "setuptools<80"],
        python: Some("3.10"),
        script: "run_others",
        mode: "scalpel",
    },
    Adapted {
        name: "hityper",
        requirements: &["hityper==1.0.3", "pycg==0.0.6", "setuptools<80"],
        python: Some("3.10"),
        script: "run_others",
        mode: "hityper",
    },
];

impl Adapted {
    pub fn version(&self) -> Option<String> {
        let (_, version) = self.requirements.first()?.split_once("==")?;
        Some(version.to_owned())
    }

    /// Installs the tool and returns its environment's interpreter. `python` is used only for a
    /// tool that needs a particular version.
    pub fn install(&self, toolchain: &Toolchain, python: Option<&Path>) -> Result<PathBuf> {
        let Some(minor) = self.python else {
            return Ok(toolchain.environment(self.requirements)?.python);
        };
        let python = match python {
            Some(given) => which::which(given)
                .with_context(|| format!("--python {} is not an executable", given.display()))?,
            None => find_python(minor).with_context(|| {
                format!("it needs Python {minor}; run `uv python install {minor}` or pass --python")
            })?,
        };
        toolchain.environment_under(&python, self.requirements)
    }

    pub fn launch(&self, python: &Path, stage: &Path, limits: &Limits) -> Result<Finished> {
        let home = scratch_folder()?;
        for (name, text) in SCRIPTS {
            write(&home.path().join(format!("adapters/{name}.py")), text)?;
        }
        let Self { script, mode, .. } = self;
        let start = format!("from adapters.{script} import main; main('{mode}')");
        let mut command = process::bare_command(python);
        command.arg("-c").arg(start).arg(stage);
        command
            .current_dir(home.path())
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .envs(["TMPDIR", "PYTHONPATH"].map(|name| (name, home.path())))
            // `HOME` is the tool's environment, so that its caches and downloads are kept between
            // runs.
            .envs(
                python
                    .parent()
                    .and_then(Path::parent)
                    .map(|it| ("HOME", it)),
            )
            .envs([
                ("PYTHONHASHSEED", "0"),
                ("PYTHONUTF8", "1"),
                ("PYTHONSAFEPATH", "1"),
            ]);
        process::run(&mut command, limits)
    }
}
