//! What the user's extra arguments mean for a checker's verdicts and for its confinement.

use std::path::{Path, PathBuf};

use super::drivers::driver;
use crate::model::diagnostic::Tool;

/// The first argument that may switch a check off, or change what counts as valid. Such flags are
/// too many to list, and a missed one would mean a false accusation, so each driver lists the rest.
pub fn first_altering(tool: Tool, arguments: &[String]) -> Option<&str> {
    let is_additive = |word: &str| {
        let flag = word.split_once('=').map_or(word, |(flag, _value)| flag);
        (driver(tool).additive_flags().iter()).any(|listed| match listed.strip_suffix('*') {
            Some(start) => flag.starts_with(start),
            None => flag == *listed,
        })
    };
    // mypy reads more arguments from `@FILE`, and pyrefly's switches take `=false`.
    let alters = |word: &&str| {
        word.ends_with("false") || (word.starts_with(['-', '@']) && !is_additive(word))
    };
    arguments.iter().map(String::as_str).find(alters)
}

/// The absolute paths in `/a`, `--flag=/a` and `@/a`, which a confined checker may then read.
pub fn named_paths(arguments: &[String]) -> impl Iterator<Item = PathBuf> {
    (arguments.iter())
        .flat_map(|word| {
            [
                Some(word.as_str()),
                word.split_once(['=', '@']).map(|it| it.1),
            ]
        })
        .flatten()
        .filter(|path| Path::new(path).is_absolute())
        .map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_flags_that_add_checks_in_that_checker_leave_it_open_to_accusation() {
        let additive = [
            (Tool::Mypy, ""),
            (Tool::Mypy, "--strict --enable-error-code deprecated -v"),
            (
                Tool::Zuban,
                "--enable-error-code=deprecated --warn-unreachable",
            ),
            (Tool::Ty, "--error all -vv"),
            (Tool::Pyrefly, "--strict-callable-subtyping=true --warn x"),
            (Tool::Pyright, "--warnings"),
        ];
        for (tool, line) in additive {
            let mut words = shell_words::split(line).unwrap();
            assert_eq!(first_altering(tool, &words), None, "{line}");
            words.push("--python-version".to_owned());
            assert_eq!(first_altering(tool, &words), Some("--python-version"));
        }
        for (tool, word) in [
            (Tool::Mypy, "--disable-error-code=misc"),
            (Tool::Mypy, "--no-strict-optional"),
            (Tool::Mypy, "--enable-incomplete-feature=InlineTypedDict"),
            (Tool::Mypy, "@flags.txt"),
            (Tool::Pyright, "-v"),
            (Tool::Pyright, "--verbose"),
            (Tool::Pyrefly, "--strict-callable-subtyping=false"),
            (Tool::Pyrefly, "--enable-fallback-search-path"),
        ] {
            assert_eq!(first_altering(tool, &[word.to_owned()]), Some(word));
        }
    }

    #[test]
    fn paths_are_found_however_they_are_attached() {
        let words = shell_words::split("--typeshed /a --stubs=/b @/c here/d -v").unwrap();
        assert!(named_paths(&words).eq(["/a", "/b", "/c"].map(PathBuf::from)));
    }
}
