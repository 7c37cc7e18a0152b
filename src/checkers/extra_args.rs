//! Tells the extra arguments that only add checks from those that may change a checker's answers.

/// The starts of the flags that add checks or output, in any of the checkers. Flags that silence
/// are too many to list, and a missed one would mean a false accusation.
const ADDITIVE: [&str; 8] = [
    "--disallow-",
    "--enable-",
    "--error",
    "--extra-checks",
    "--strict",
    "--verbose",
    "--warn",
    "-v",
];

/// The first argument that may switch a check off, or change what counts as valid.
pub fn first_altering(arguments: &[String]) -> Option<&str> {
    let alters = |word: &&str| {
        // mypy reads more arguments from `@FILE`, and pyrefly's switches take `=false`.
        let is_flag = word.starts_with(['-', '@']);
        word.ends_with("false") || (is_flag && !ADDITIVE.iter().any(|it| word.starts_with(it)))
    };
    arguments.iter().map(String::as_str).find(alters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_flags_that_add_checks_leave_a_checker_answerable() {
        for (line, expected) in [
            ("", None),
            ("--strict --enable-error-code deprecated", None),
            ("--error all -vv", None),
            (
                "--strict --disable-error-code=misc",
                Some("--disable-error-code=misc"),
            ),
            ("--no-strict-optional", Some("--no-strict-optional")),
            ("--python-version 3.9", Some("--python-version")),
            (
                "--strict-callable-subtyping=false",
                Some("--strict-callable-subtyping=false"),
            ),
            ("@flags.txt", Some("@flags.txt")),
        ] {
            assert_eq!(first_altering(&shell_words::split(line).unwrap()), expected);
        }
    }
}
