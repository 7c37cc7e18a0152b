//! A Python environment, and the modules that are installed in it.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::syntax::imports::{is_stub, module_files};
use crate::syntax::read_source;

/// The folders of installed packages, in the order in which Python searches them.
#[derive(Debug, Clone, Default)]
pub struct Installed(pub Vec<PathBuf>);

impl Installed {
    /// The path from the import root and the text of a module, as checkers would read it.
    pub fn read(&self, module: &str) -> Option<(String, String)> {
        let mut places = self.places(module);
        let (path, file) = places.find(|(_, file)| file.is_file())?;
        Some((path, read_source(&file).ok()?))
    }

    /// A compiled module without a stub does not count, since a checker learns nothing from it.
    pub fn has(&self, module: &str) -> bool {
        let folder = module.replace('.', "/");
        self.places(module).any(|(_, file)| file.is_file())
            || self.0.iter().any(|root| root.join(&folder).is_dir())
    }

    /// Whether the module has stubs, or lies in a package that `py.typed` marks as having types.
    pub fn is_typed(&self, module: &str) -> bool {
        let mut found = self.places(module).filter(|(_, file)| file.is_file());
        found.next().is_none_or(|(path, file)| {
            let mut packages = file.ancestors().skip(1).take(path.matches('/').count());
            is_stub(&path) || packages.any(|folder| folder.join("py.typed").is_file())
        })
    }

    /// A package of stubs comes before the package itself.
    fn places(&self, module: &str) -> impl Iterator<Item = (String, PathBuf)> {
        let files = module_files(module);
        let stubs = (files.clone()).map(|path| (path.replacen('/', "-stubs/", 1), path));
        let own = files.map(|path| (path.clone(), path));
        let stubs = stubs.into_iter().filter(|(inside, path)| inside != path);
        stubs.chain(own).flat_map(|(inside, path)| {
            (self.0.iter()).map(move |root| (path.clone(), root.join(&inside)))
        })
    }
}

/// The interpreter that `--python` means: an executable, a command, or an environment's folder.
pub fn interpreter_at(given: &Path) -> Result<PathBuf> {
    let candidates = [
        given.join("bin/python"),
        given.join("bin/python3"),
        given.to_owned(),
    ];
    let found = candidates.into_iter().find(|it| it.is_file());
    let found = found.or_else(|| which::which(given).ok()).with_context(|| {
        format!(
            "found no Python at {}; give --python an interpreter, or the folder of an environment",
            given.display()
        )
    })?;
    // An environment's interpreter is a link, and its own place is what selects the environment.
    let found = path::absolute(found)?;
    match (found.parent(), found.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Ok(found),
    }
}

/// The interpreter of the virtual or conda environment that the user's shell has activated.
pub fn active_interpreter() -> Option<PathBuf> {
    let folders = ["VIRTUAL_ENV", "CONDA_PREFIX"]
        .into_iter()
        .filter_map(env::var_os);
    let mut folders = folders.filter(|folder| !folder.is_empty());
    folders.find_map(|folder| interpreter_at(Path::new(&folder)).ok())
}
