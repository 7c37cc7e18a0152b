//! Which of the shared options each command uses.
//!
//! Every command accepts all of them, so that one set of flags or one `pytifex.toml` serves a whole
//! script. Its help lists only those named here.

use clap::ArgMatches;

use super::Format;

/// Every command that prints a result uses these.
const COMMON: &str = "format isolated";
const CHECKERS: &str = "checkers checker-args checker-timeout checker-memory";
const PYTHON: &str = "python python-version";
const JUDGING: &str = "jobs eval-method rules no-sandbox";
const MODEL: &str = "model llm-url max-requests";
const GENERATING: &str = "seed batch-size max-refinements seeds generators patterns";
const ROUNDS: &str = "num-examples keep-all max-attempts";

/// `command` is a path such as `corpus list`, and `option` a long name without its dashes.
pub fn uses(command: &str, option: &str) -> bool {
    let groups = option_groups(command).unwrap_or_default().iter();
    (groups.flat_map(|group| group.split(' '))).any(|name| name == option)
}

/// `None` for a command that is not known here.
pub(super) fn option_groups(command: &str) -> Option<&'static [&'static str]> {
    Some(match command {
        "full" => &[
            COMMON,
            CHECKERS,
            PYTHON,
            JUDGING,
            MODEL,
            GENERATING,
            ROUNDS,
            "workspace verbose no-github",
        ],
        "generate" => &[
            COMMON,
            CHECKERS,
            PYTHON,
            MODEL,
            GENERATING,
            ROUNDS,
            "workspace verbose jobs rules no-sandbox",
        ],
        "nightly" => &[
            COMMON,
            CHECKERS,
            PYTHON,
            JUDGING,
            MODEL,
            GENERATING,
            "workspace verbose no-github",
        ],
        "check" => &[
            COMMON,
            CHECKERS,
            PYTHON,
            "workspace verbose jobs rules no-sandbox",
        ],
        "eval" => &[
            COMMON,
            CHECKERS,
            PYTHON,
            JUDGING,
            MODEL,
            "workspace verbose",
        ],
        "diff" => &[
            COMMON,
            CHECKERS,
            PYTHON,
            JUDGING,
            "workspace seed batch-size seeds generators patterns",
        ],
        "mine" => &[COMMON, CHECKERS, PYTHON, "workspace jobs no-github"],
        "oracle" => &[COMMON, "verbose jobs rules"],
        "reduce" | "bisect" => &[COMMON, CHECKERS, PYTHON, JUDGING, "workspace"],
        "stability" => &[COMMON, CHECKERS, PYTHON, "workspace jobs no-sandbox"],
        "corpus recheck" => &[COMMON, CHECKERS, JUDGING, "workspace"],
        "corpus list" | "report" => &[COMMON, "workspace checkers"],
        "corpus" | "corpus show" | "corpus mark" | "corpus merge" => &[COMMON, "workspace"],
        "promote" => &[COMMON, "workspace jobs no-sandbox"],
        "infer" => &[COMMON, "workspace verbose"],
        "bench" => &[COMMON],
        "bench inference" => &[COMMON, CHECKERS, "workspace verbose jobs no-sandbox"],
        "bench timing" => &[COMMON, "workspace checkers checker-args checker-memory"],
        "bench oracle" => &[COMMON, CHECKERS, JUDGING, "verbose"],
        "doctor" => &[COMMON, CHECKERS, "workspace jobs rules no-sandbox patterns"],
        "completions" => &[],
        _ => return None,
    })
}

pub fn formats(command: &str) -> &'static [Format] {
    use Format::{Csv, Html, Json, Markdown, Test, Text, Typeevalpy};
    match command {
        "infer" => &[Text, Json, Typeevalpy, Html],
        "bench inference" | "bench timing" => &[Text, Json, Csv, Html],
        "diff" => &[Text, Json, Markdown],
        "report" => &[Text, Json, Html, Markdown, Test],
        _ => &[Text, Json],
    }
}

/// The command on a command line, such as `corpus list`. Empty if none was named.
pub fn command_path(matches: &ArgMatches) -> String {
    let nested = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    nested.map(|(name, _)| name).collect::<Vec<_>>().join(" ")
}
