//! Fits each command's `--help` to it: its own examples, and no options that it ignores.

use std::fmt::Write;

use clap::{Arg, Command, ValueEnum};

use super::{Format, usage};

/// For `pytifex --help`.
const OVERVIEW: &str = "\
# Find and prove a few bugs in the five checkers
pytifex --no-github
# Review a pull request: what does its build change?
pytifex diff --base ty@latest --new ty=./ty
# Hunt every night, and list what is new
pytifex nightly --time 30m
# Shrink an error in a real project to a few lines
pytifex reduce --at src/shop/cart.py:42
# Settle a dispute: which checker is right about this file?
pytifex eval example.py
# Compare type-inference tools
pytifex bench inference";

/// Pairs of a comment and a command line. A command's help shows those that start with its name.
const EXAMPLES: &str = "\
# Find and prove bugs, without asking GitHub for seeds
pytifex full --no-github
# See what your own pattern writes, and who is right about it
pytifex full --keep-all --patterns mine --generators pattern:first-item
# Keep 20 programs on which the checkers disagree, the same ones every time
pytifex generate --num-examples 20 --seed 1
# Look for programs on which your build differs from the release
pytifex generate --checkers ty@latest,ty=./ty
# See what each checker says about a file
pytifex check example.py
# See what changed between two releases
pytifex check tests --checkers mypy@1.19.0,mypy
# Check a project against its environment, and group the errors
pytifex check src --python .venv
# Check a release from the package index
pytifex check --package click==8.1.7
# See what your own build changes, and fail if something regressed
pytifex diff --base ty@latest --new ty=./ty
# The same on real code too, as a comment for a pull request
pytifex diff --base ty=./old --new ty=./ty --package rich==15.0.0 --time 2m --format markdown
# Ask which checker is right about a file
pytifex eval example.py
# Judge the latest run, for a script
pytifex eval --format json
# Take every seed of one tracker, and index its open issues
pytifex mine --repo ty --all --open
# Read exported issues; contacts nothing
pytifex mine --from issues.json --all
# Take seeds from the tests that ty has gained since a release
pytifex mine --tests ruff --since 0.14.0
# Learn which failures the conformance results already list
pytifex mine --conformance typing
# Take seeds from the disputed statements of a package
pytifex mine --package rich==15.0.0
# List what the spec requires to be an error
pytifex oracle example.py
# Test your own rules against their examples
pytifex oracle --examples --rules mine
# Shrink each proved bug in a file, and store it as a finding
pytifex reduce example.py
# Only those of one checker
pytifex reduce example.py --checkers zuban
# Shrink what ty says at one statement of a project, proved or not
pytifex reduce src --at src/shop/cart.py:42 --checkers ty --python .venv
# See whether your own build answers the same on every run, and across modules
pytifex stability examples --checkers ty=./ty
# Find the release that introduced an error in a package
pytifex bisect --package anyio==4.16.0 --at streams/tls.py:272 --checkers ty
# Find the release that introduced a stored finding, given the start of its id
pytifex bisect 3f9a
# Start from a release that has the bug
pytifex bisect example.py --checkers ty@0.0.1a32
# Search the latest releases for half an hour
pytifex nightly --time 30m
# Hunt in your own build alone; other checkers run only for comparison
pytifex nightly --checkers ty=./ty --time 10m
# Work through real packages first, from where the last run stopped
pytifex nightly --packages --time 1h
# Do one part of four, and fail if a finding is new or has regressed
pytifex nightly --time 2h --shard 1/4 --fail-on-new
# List what needs a look
pytifex corpus list --unread
# Read a finding, by the start of its id
pytifex corpus show 3f9a
# See what your own build fixes or brings back
pytifex corpus recheck --checkers ty=./ty
# Record that a finding is deliberate
pytifex corpus mark 3f9a wontfix
# Record that two findings have the cause of a third
pytifex corpus mark 71c2 e08d duplicate --of 3f9a
# Join the corpora of two shards
pytifex corpus merge shard-1 shard-2
# Write the page, the summary and the fact sheets
pytifex report --out site
# Print one fact sheet
pytifex report 3f9a
# Print it as a regression test for its checker
pytifex report 3f9a --format test
# Add every accepted finding, or else the latest run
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
    without_unused_options(root, "")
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

/// `path` is that of `command`, and empty for the root, whose help lists every shared option.
fn without_unused_options(command: Command, path: &str) -> Command {
    command.mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        let path = path.trim_start();
        let fit = |option: Arg| match option.get_long().map(str::to_owned) {
            Some(name) if option.is_global_set() && !usage::uses(path, &name) => option.hide(true),
            Some(name) if name == "format" => with_formats(option, usage::formats(path)),
            Some(name) if name == "checkers" && ["corpus list", "report"].contains(&path) => {
                option.help("Only the findings in these checkers, such as mypy,ty")
            }
            Some(name) if name == "checkers" && path == "diff" => option.help(
                "The other checkers to consult on which build is right [default: the other four]",
            ),
            _ => option,
        };
        without_unused_options(inner.mut_args(fit), path)
    })
}

fn with_formats(option: Arg, formats: &[Format]) -> Arg {
    let values = formats.iter().filter_map(Format::to_possible_value);
    let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
    let help = format!("How to print results: {} [default: text]", names.join(", "));
    option.help(help).hide_possible_values(true)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    fn paths(command: &Command) -> Vec<String> {
        let nested = |inner: &Command| {
            let name = inner.get_name();
            let below = paths(inner)
                .into_iter()
                .map(|path| format!("{name} {path}"));
            below.chain([name.to_owned()]).collect::<Vec<_>>()
        };
        command.get_subcommands().flat_map(nested).collect()
    }

    #[test]
    fn the_table_of_options_has_every_command_and_only_real_options() {
        let root = Cli::command();
        let mut shared: Vec<&str> = root.get_arguments().filter_map(Arg::get_long).collect();
        let mut used = Vec::new();
        for path in paths(&root) {
            let groups = usage::option_groups(&path).expect(&path).iter();
            used.extend(groups.flat_map(|group| group.split(' ')));
        }
        shared.sort_unstable();
        used.sort_unstable();
        used.dedup();
        assert_eq!(used, shared);
    }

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
