//! Fits each command's `--help` to it: its own examples, and no options that it ignores.

use std::fmt::Write;

use clap::{Arg, Command};

use super::options::GENERATION;

/// For `pytifex --help`.
const OVERVIEW: &str = "\
# Find and prove bugs in the five checkers
pytifex --no-github
# Ask which checker is right about a file
pytifex eval example.py
# Hunt, reduce, and list what is new
pytifex nightly --time 30m
# Compare your own build with the release
pytifex check tests --checkers ty@latest,ty=./ty";

/// A comment and a command line, by turns. A command shows those that start with its name.
const EXAMPLES: &str = "\
# Find and prove bugs, without asking GitHub for seeds
pytifex full --no-github
# See what your own pattern writes, and who is right about it
pytifex full --keep-all --patterns mine --generators pattern:first-item
# Keep 20 divergent programs, the same ones every time
pytifex generate --num-examples 20 --seed 1
# Look for programs on which your build differs from the release
pytifex generate --checkers ty@latest,ty=./ty
# See what each checker says about a file
pytifex check example.py
# See what changed between two releases
pytifex check tests --checkers mypy@1.19.0,mypy
# Ask which checker is right about a file
pytifex eval example.py
# Judge the latest run, for a script
pytifex eval --format json
# Take every seed of one tracker, and index its open issues
pytifex mine --repo ty --all --open
# Read exported issues; contacts nothing
pytifex mine --from issues.json --all
# List what the spec requires to be an error
pytifex oracle example.py
# Test your own rules against their examples
pytifex oracle --examples --rules mine
# Shrink each proved fault in a file, and store it as a finding
pytifex reduce example.py
# Only those of one checker
pytifex reduce example.py --checkers zuban
# Date a stored finding, by the start of its id
pytifex bisect 3f9a
# Start from a release that has the fault
pytifex bisect example.py --checkers ty@0.0.1a32
# Hunt in the latest releases for half an hour
pytifex nightly --time 30m
# Do one part of four, and fail if there is news
pytifex nightly --time 2h --shard 1/4 --fail-on-new
# List what needs a look
pytifex corpus list --status new,regressed
# Read a finding, by the start of its id
pytifex corpus show 3f9a
# See what your own build fixes or brings back
pytifex corpus recheck --checkers ty=./ty
# Record that a finding is deliberate
pytifex corpus mark 3f9a wontfix
# Join the corpora of two shards
pytifex corpus merge shard-1 shard-2
# Write the page, the summary and the fact sheets
pytifex report --out site
# Print one fact sheet
pytifex report 3f9a
# Add every accepted finding
pytifex promote
# Add a program of your own
pytifex promote example.py --category mro
# List what may fail in a project
pytifex infer src --problems
# Write a code browser
pytifex infer src --format html --out browser
# Score three tools on two categories
pytifex bench inference --tools infer,jedi,ty --categories lists,dicts
# Time your own build against the release
pytifex bench timing --package click==8.1.7 --checkers ty,ty=./ty
# Score the verdicts on the typing conformance suite
pytifex bench oracle typing/conformance/tests
# Install the checkers and test every part
pytifex doctor
# Test your own build and rules
pytifex doctor --checkers ty=./ty --rules mine
# Complete commands in this shell
pytifex completions bash > pytifex.bash && source pytifex.bash";

pub fn fitted(root: Command) -> Command {
    let mut root = with_examples(root, "pytifex").after_help(section(pairs(OVERVIEW)));
    // This hands the shared options down to the commands.
    root.build();
    without_ignored_options(root)
}

fn with_examples(command: Command, path: &str) -> Command {
    command.mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        let own = pairs(EXAMPLES).filter(|(_, line)| line.starts_with(&path));
        let warning = inner.get_after_help().map(|text| format!("{text}\n\n"));
        let inner = inner.after_help(warning.unwrap_or_default() + &section(own));
        with_examples(inner, &path)
    })
}

fn pairs(examples: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = || examples.lines();
    lines().step_by(2).zip(lines().skip(1).step_by(2))
}

fn section<'a>(examples: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    examples.fold("Examples:".to_owned(), |mut text, (comment, line)| {
        let _ = write!(text, "\n  {comment}\n  {line}\n");
        text
    })
}

/// They are still accepted, so that one set of flags serves a whole script.
fn without_ignored_options(command: Command) -> Command {
    command.mut_subcommands(|inner| {
        let name = inner.get_name().to_owned();
        let hide = |option: Arg| {
            let is_ignored = option.get_help_heading() == Some(GENERATION)
                && !reads(&name, option.get_id().as_str());
            option.hide(is_ignored)
        };
        without_ignored_options(inner.mut_args(hide))
    })
}

/// For the options of generation.
fn reads(command: &str, option: &str) -> bool {
    match command {
        "full" | "generate" => true,
        "nightly" => !["num_examples", "keep_all", "max_attempts"].contains(&option),
        "eval" => ["model", "llm_url", "max_requests"].contains(&option),
        "mine" => option == "no_github",
        "doctor" => option == "patterns",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::super::Cli;
    use super::*;

    #[test]
    fn every_example_is_a_valid_command_line() {
        for (comment, line) in pairs(OVERVIEW).chain(pairs(EXAMPLES)) {
            assert!(comment.starts_with("# "), "{comment}");
            let words = line.split(' ').take_while(|word| *word != ">");
            let parsed = fitted(Cli::command()).try_get_matches_from(words);
            assert!(parsed.is_ok(), "{line}: {parsed:?}");
        }
    }
}
