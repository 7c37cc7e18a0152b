//! What a build changes, for the terminal and for a pull request's comment.

use std::fmt::Write;

use super::markdown::{code, escaped, fenced};
use super::terminal::{count, plain};
use crate::model::diff::{BuildDiff, Change, Direction, Effect};

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;
const OUTWEIGHED: &str = "This error is proved false. It does not count as a regression, because \
                          the rule is new, and its errors are proved right at least as often as wrong.";

pub fn as_text(diff: &BuildDiff) -> String {
    let mut text = String::new();
    for (title, changes) in sections(diff) {
        for change in changes {
            let _ = writeln!(
                text,
                "{title}: {}\n{}\n",
                headline(change, str::to_owned),
                place(change)
            );
            for (path, source) in files(change) {
                text.extend(path.map(|path| format!("    # {path}\n")));
                text.extend(source.lines().map(|line| format!("    {line}\n")));
                text.push('\n');
            }
            let _ = writeln!(text, "{}", grounds(change));
        }
    }
    plain(&format!(
        "{text}{}\n{}\n",
        totals(diff),
        builds(diff, str::to_owned)
    ))
}

pub fn as_markdown(diff: &BuildDiff) -> String {
    let mut text = format!("## {}\n\n{}\n", totals(diff), builds(diff, code));
    let mut left_out = 0;
    for (title, changes) in sections(diff) {
        let mut heading = Some(format!("\n### {title} ({})\n", changes.len()));
        for change in changes {
            let block = markdown_block(change);
            if text.len() + block.len() > LONGEST_COMMENT {
                left_out += 1;
            } else {
                text.extend(heading.take());
                text += &block;
            }
        }
    }
    if left_out > 0 {
        let left_out = count(left_out, "more change");
        let _ = writeln!(
            text,
            "\n{left_out} would not fit here. `--format json` gives all of them."
        );
    }
    text
}

/// Only a regression is unfolded. The blank lines let Markdown resume inside the HTML.
fn markdown_block(change: &Change) -> String {
    let mut body = String::new();
    for (path, source) in files(change) {
        body.extend(path.map(|path| format!("{}:\n\n", code(path))));
        body += &(fenced("python", source) + "\n");
    }
    body += &fenced("text", &grounds(change));
    if change.direction != Direction::Regressed {
        body = format!("<details><summary>Program and answers</summary>\n\n{body}\n</details>\n");
    }
    format!(
        "\n**{}**\n\n{}\n\n{body}",
        headline(change, code),
        escaped(&place(change))
    )
}

fn sections(diff: &BuildDiff) -> [(&'static str, Vec<&Change>); 4] {
    [
        (
            "Regressed",
            diff.with_direction(Direction::Regressed).collect(),
        ),
        (
            "Undecided",
            diff.with_direction(Direction::Undecided).collect(),
        ),
        ("Fixed", diff.with_direction(Direction::Fixed).collect()),
        ("Flaky", diff.flaky.iter().collect()),
    ]
}

fn totals(diff: &BuildDiff) -> String {
    let sizes = sections(diff)
        .into_iter()
        .filter(|(_, changes)| !changes.is_empty());
    let sizes: Vec<String> = sizes
        .map(|(title, it)| format!("{} {}", it.len(), title.to_lowercase()))
        .collect();
    let sizes = if sizes.is_empty() {
        "nothing".to_owned()
    } else {
        sizes.join(", ")
    };
    format!(
        "What the new build of {} changes: {sizes}",
        diff.checker.name()
    )
}

/// `quoted` marks text that comes from the user or a checker.
fn builds(diff: &BuildDiff, quoted: fn(&str) -> String) -> String {
    let (base, new, checked) = (
        quoted(&diff.base),
        quoted(&diff.new),
        count(diff.checked, "file"),
    );
    let mut text = format!(
        "Compared {new} (new) with {base} (base) on {checked}, with --seed {}.",
        diff.seed
    );
    if diff.with_direction(Direction::Undecided).next().is_some() {
        text += " An undecided change is not proved to be a regression or a fix.";
    }
    if !diff.flaky.is_empty() {
        text += " A flaky change did not show on every run.";
    }
    if !diff.skipped.is_empty() {
        let _ = write!(
            text,
            " {} could not be checked.",
            count(diff.skipped.len(), "input")
        );
    }
    text
}

fn headline(change: &Change, quoted: fn(&str) -> String) -> String {
    let rule = change.rule.as_deref().map_or("an error".to_owned(), quoted);
    match change.effect {
        Effect::FailureAdded => "the new build crashes or hangs".to_owned(),
        Effect::FailureRemoved => "the new build no longer crashes or hangs".to_owned(),
        Effect::ErrorAdded => format!("the new build now reports {rule}"),
        Effect::ErrorRemoved => format!("the new build no longer reports {rule}"),
        Effect::TypeChanged => "the new build reveals a different type".to_owned(),
    }
}

fn place(change: &Change) -> String {
    let place = match change.line {
        _ if change.generated => format!("a generated program ({})", change.path),
        Some(line) => format!("{}:{line}", change.path),
        None => change.path.clone(),
    };
    let verb = if change.reduced {
        "Reduced from"
    } else {
        "Not reduced. From"
    };
    match change.count {
        1 => format!("{verb} {place}."),
        all => format!("{verb} {place}. {all} changes look like this one."),
    }
}

/// The program, and then each supporting file with its path.
fn files(change: &Change) -> impl Iterator<Item = (Option<&str>, &str)> {
    let support = change
        .support
        .files()
        .map(|(path, text)| (Some(path), text));
    let program = Some((None, change.program.as_str())).filter(|it| !it.1.is_empty());
    program.into_iter().chain(support)
}

/// What each checker says, the two builds first, and then the proof.
fn grounds(change: &Change) -> String {
    let mut text = match (&change.file, change.program_line) {
        (Some(file), Some(line)) => format!("At {file}:{line}:\n"),
        (None, Some(line)) => format!("At line {line}:\n"),
        (_, None) => String::new(),
    };
    let mut answers: Vec<_> = change.answers.iter().collect();
    answers.sort_by_key(|(name, _)| !["base", "new"].contains(&name.as_str()));
    for (name, said) in answers {
        let first_lines: Vec<&str> = said.iter().filter_map(|it| it.lines().next()).collect();
        let said = if first_lines.is_empty() {
            "accepts".to_owned()
        } else {
            first_lines.join("\n           ")
        };
        let _ = writeln!(text, "  {name:8} {said}");
    }
    text.extend(
        change
            .evidence
            .as_ref()
            .map(|it| format!("Proof by {}\n", it.replace('\n', "\n    "))),
    );
    text.extend(change.outweighed.then(|| format!("{OUTWEIGHED}\n")));
    text
}
