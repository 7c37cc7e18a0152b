//! The modules and stubs that a program brings with it.

use std::collections::BTreeMap;

use anyhow::{Error, Result, ensure};
use serde::{Deserialize, Serialize};

/// The text of each supporting file, by its path from the main file's folder.
///
/// Every path stays inside that folder and names a `.py`, `.pyi` or `py.typed` file, so the files
/// can be written out without reaching anything else or configuring a checker.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Support(BTreeMap<String, String>);

impl Support {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each path, such as `shapes/__init__.py`, with the file's text.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.0.iter()).map(|(path, text)| (path.as_str(), text.as_str()))
    }

    pub fn get(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(String::as_str)
    }

    /// Changes the text of a file that is there already.
    pub fn replace(&mut self, path: &str, text: &str) {
        if let Some(old) = self.0.get_mut(path) {
            text.clone_into(old);
        }
    }

    /// Adds a module. `path` must be that of a file in some `Support`, or be made from one.
    pub fn insert(&mut self, path: &str, text: &str) {
        self.0.insert(path.to_owned(), text.to_owned());
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.0.retain(|path, _| keeps(path));
    }

    /// The top-level module or package of each file: `shapes` for `shapes/grid.py`.
    pub fn top_level_modules(&self) -> impl Iterator<Item = &str> {
        (self.0.keys()).filter_map(|path| path.split(['/', '.']).next())
    }
}

impl TryFrom<BTreeMap<String, String>> for Support {
    type Error = Error;

    fn try_from(files: BTreeMap<String, String>) -> Result<Self> {
        for path in files.keys() {
            ensure!(
                path.split('/').all(|part| !["", ".", ".."].contains(&part)),
                "the supporting file `{path}` must have a path inside the main file's folder"
            );
            let name = path.rsplit('/').next().unwrap_or(path);
            ensure!(
                matches!(
                    name.rsplit_once('.'),
                    Some((_, "py" | "pyi") | ("py", "typed"))
                ),
                "the supporting file `{path}` must be a `.py`, `.pyi` or `py.typed` file"
            );
        }
        Ok(Self(files))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_python_files_inside_the_folder_are_taken() {
        let read = |path: &str| serde_json::from_value::<Support>(serde_json::json!({path: ""}));
        for path in ["a.py", "a/__init__.pyi", "a/py.typed"] {
            assert_eq!(read(path).unwrap().top_level_modules().next(), Some("a"));
        }
        for path in ["../a.py", "/a.py", "a/../../b.py", "mypy.ini", "a.py/", ""] {
            assert!(read(path).is_err(), "{path}");
        }
    }
}
