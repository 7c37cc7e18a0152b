//! Chooses the `CPython` to embed and links it.
//!
//! `pyo3` is built against the stable ABI and links nothing itself, so the
//! machine's `python3` may be older than the interpreter chosen here. A wheel links
//! no interpreter: it uses the one that loads it.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const OLDEST: [u32; 3] = [3, 12, 0];
const OVERRIDES: [&str; 2] = ["PYTIFEX_PYTHON", "PYO3_PYTHON"];

/// Prints one fact a line. A virtual environment answers for its base interpreter.
const PROBE: &str = "\
import os, sys, sysconfig
get = lambda name: sysconfig.get_config_var(name) or ''
print(sys.implementation.name, sys.version_info[3], get('Py_GIL_DISABLED') or 0)
print(*sys.version_info[:3], sep='.')
print(os.path.realpath(getattr(sys, '_base_executable', sys.executable)))
short = '%d.%d' % sys.version_info[:2]
for folder in get('LIBDIR'), os.path.join(sys.base_prefix, 'lib'):
    for name in get('INSTSONAME'), 'libpython%s.so.1.0' % short, 'libpython%s.dylib' % short:
        path = os.path.join(folder, name)
        if not name.endswith('.a') and os.path.isfile(path):
            print(path)
";

struct Interpreter {
    version: Vec<u32>,
    executable: String,
    library: PathBuf,
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    // `include_dir!` does not tell Cargo about the folders that it reads.
    for folder in ["benchmark", "oracle-rules", "patterns", "seeds"] {
        if Path::new(folder).exists() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    if env::var_os("CARGO_FEATURE_WHEEL").is_some() {
        return ExitCode::SUCCESS;
    }
    for name in OVERRIDES {
        println!("cargo::rerun-if-env-changed={name}");
    }
    match choose() {
        Ok(interpreter) => {
            link(&interpreter);
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!(
                "{cause}\n\nPytifex embeds CPython 3.12 or later and needs its shared library. \
                 Get one with\n    uv python install 3.13    (or: pyenv install 3.13)\n\
                 and build again, or set PYTIFEX_PYTHON to such an interpreter. \
                 `pip install .` needs no shared library."
            );
            ExitCode::FAILURE
        }
    }
}

fn choose() -> Result<Interpreter, String> {
    for name in OVERRIDES {
        if let Some(path) = env::var_os(name).filter(|path| !path.is_empty()) {
            let path = Path::new(&path);
            return probe(path).map_err(|why| format!("{name}={}: {why}.", path.display()));
        }
    }
    let mut suitable = Vec::new();
    let mut causes = vec!["No suitable Python is on PATH or under uv, pyenv or conda.".to_owned()];
    for path in candidates() {
        match probe(&path) {
            Ok(interpreter) => suitable.push(interpreter),
            Err(why) => causes.push(format!("    {}: {why}", path.display())),
        }
    }
    (suitable.into_iter())
        .max_by(|left, right| left.version.cmp(&right.version))
        .ok_or_else(|| causes.join("\n"))
}

fn candidates() -> BTreeSet<PathBuf> {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from);
    let home = variable("HOME").unwrap_or_default();
    let data = variable("XDG_DATA_HOME").unwrap_or_else(|| home.join(".local/share"));

    let mut prefixes: Vec<PathBuf> = [
        "miniconda3",
        "anaconda3",
        "miniforge3",
        "micromamba",
        ".conda",
    ]
    .iter()
    .map(|name| home.join(name))
    .chain(variable("CONDA_PREFIX"))
    .chain(variable("MAMBA_ROOT_PREFIX"))
    .chain([PathBuf::from("/opt/conda")])
    .collect();
    let mut shelves: Vec<PathBuf> = prefixes.iter().map(|root| root.join("envs")).collect();
    let pyenv = variable("PYENV_ROOT").unwrap_or_else(|| home.join(".pyenv"));
    shelves.push(pyenv.join("versions"));
    shelves.push(variable("UV_PYTHON_INSTALL_DIR").unwrap_or_else(|| data.join("uv/python")));
    prefixes.extend(shelves.iter().flat_map(|shelf| entries(shelf)));

    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(prefixes.iter().map(|prefix| prefix.join("bin")))
        .flat_map(|folder| entries(&folder))
        .filter(|path| is_named_like_python(path))
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = folder.read_dir().into_iter().flatten().flatten();
    listing.map(|entry| entry.path()).collect()
}

fn is_named_like_python(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let minor = name.strip_prefix("python3.").and_then(|n| n.parse().ok());
    name == "python3" || minor.is_some_and(|minor: u32| minor >= OLDEST[1])
}

fn probe(path: &Path) -> Result<Interpreter, String> {
    let output = Command::new(path)
        .args(["-I", "-c", PROBE])
        .output()
        .map_err(|error| format!("cannot run it ({error})"))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let lines: Vec<&str> = text.lines().collect();
    let [build, version, executable, libraries @ ..] = lines.as_slice() else {
        return Err("it is not a Python 3 interpreter".to_owned());
    };
    if *build != "cpython final 0" {
        return Err("it is not a final release of CPython with the GIL".to_owned());
    }
    let numbers: Vec<u32> = version.split('.').filter_map(|n| n.parse().ok()).collect();
    if numbers.as_slice() < OLDEST.as_slice() {
        return Err(format!("it is Python {version}"));
    }
    let library = libraries.first().ok_or_else(|| {
        let (minor, _) = version.rsplit_once('.').unwrap_or_default();
        format!("it has no shared library (on Debian and Ubuntu: apt install libpython{minor})")
    })?;
    Ok(Interpreter {
        version: numbers,
        executable: (*executable).to_owned(),
        library: PathBuf::from(library),
    })
}

fn link(interpreter: &Interpreter) {
    let library = &interpreter.library;
    let folder = library.parent().unwrap_or(library).display();
    let version: Vec<String> = interpreter.version.iter().map(u32::to_string).collect();
    println!("cargo::rerun-if-changed={}", library.display());
    println!("cargo::rustc-link-arg={}", library.display());
    println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    for (name, value) in [
        ("EXECUTABLE", &interpreter.executable),
        ("VERSION", &version.join(".")),
    ] {
        println!("cargo::rustc-env=EMBEDDED_PYTHON_{name}={value}");
    }
}
