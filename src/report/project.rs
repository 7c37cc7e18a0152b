//! A project's errors, in groups: those that matter to its author first.

use std::collections::BTreeMap;
use std::fmt::Write;

use console::style;

use super::terminal::{count, plain};
use crate::model::project::{ErrorGroup, ProjectSummary, Standing};

/// How many of a group's errors are listed, unless all are asked for.
const LISTED: usize = 3;
const MESSAGE_WIDTH: usize = 120;

pub fn summary(project: &ProjectSummary, lists_all: bool) -> String {
    let mut text = heading(project);
    let sections = [
        (
            Standing::Shared,
            "Reported by most of the checkers, so probably bugs in the project",
        ),
        (
            Standing::Disputed,
            "Accepted by at least half of the checkers, so possibly bugs in a checker",
        ),
        (
            Standing::Explained,
            "Explained by a checker's deliberate choice or by a dependency",
        ),
    ];
    for (standing, title) in sections {
        let groups: Vec<&ErrorGroup> = project
            .groups
            .iter()
            .filter(|it| it.standing == standing)
            .collect();
        if !groups.is_empty() {
            let errors = count(groups.iter().map(|it| it.sites.len()).sum(), "error");
            let _ = writeln!(text, "{}\n", style(format!("{title}: {errors}")).bold());
            if standing == Standing::Explained && !lists_all {
                text += &explanations(&groups);
            } else {
                text.extend(groups.iter().map(|it| group(it, lists_all)));
            }
        }
    }
    let disputed = project
        .groups
        .iter()
        .find(|it| it.standing == Standing::Disputed);
    if let Some((group, first)) = disputed.and_then(|it| Some((it, it.sites.first()?))) {
        let source = match &project.interpreter {
            _ if project.is_package => vec!["--package", &project.name],
            Some(interpreter) => vec!["--python", interpreter],
            None => Vec::new(),
        };
        let place = format!("{}:{}", first.path, first.line);
        let command =
            shell_words::join([&["pytifex", "reduce"], &source[..], &["--at", &place]].concat());
        text += &plain(&format!(
            "To shrink one of {}'s errors to a few lines: {command}\n\n",
            group.checker
        ));
    }
    text
}

/// What was checked, and under which conditions.
pub fn heading(project: &ProjectSummary) -> String {
    let files = count(project.files.len(), "file");
    let packages = match &project.interpreter {
        Some(interpreter) => format!("Imports resolve in the packages of {interpreter}."),
        None => "No environment is active; pass --python to resolve imports in one.".to_owned(),
    };
    let mut text = format!(
        "{files}, checked for Python {}. {packages}\nEach checker runs with its defaults: the project's own \
         settings are not read. The project's code is not run.\n",
        project.python
    );
    if !project.missing_modules.is_empty() {
        let modules: Vec<&str> = project.missing_modules.iter().map(String::as_str).collect();
        let _ = writeln!(
            text,
            "Not installed: {}. No checker is judged on a statement that uses them.",
            modules.join(", ")
        );
    }
    if project.groups.is_empty() {
        text += "No checker reports an error.\n";
    }
    format!("{}: {}\n", style(plain(&project.name)).bold(), plain(&text))
}

/// Each explanation once, with the rules that it accounts for.
fn explanations(groups: &[&ErrorGroup]) -> String {
    let mut by_id: BTreeMap<&str, (&str, Vec<String>)> = BTreeMap::new();
    for group in groups {
        if let Some(known) = &group.known_difference {
            let (_, titles) = by_id
                .entry(&known.id)
                .or_insert((&known.reason, Vec::new()));
            titles.push(title(group));
        }
    }
    let mut text = String::new();
    for (id, (reason, titles)) in by_id {
        let _ = writeln!(text, "  `{id}`: {reason}\n    {}\n", titles.join(", "));
    }
    plain(&text)
}

fn title(group: &ErrorGroup) -> String {
    let rule = group.rule.as_deref().unwrap_or("error");
    format!("{} {rule} ({})", group.checker, group.sites.len())
}

fn group(group: &ErrorGroup, lists_all: bool) -> String {
    let mut text = format!("  {}\n", title(group));
    let listed = if lists_all { usize::MAX } else { LISTED };
    for site in group.sites.iter().take(listed) {
        let message = site.message.lines().next().unwrap_or_default();
        let message = console::truncate_str(message, MESSAGE_WIDTH, "…");
        let also = match &site.also[..] {
            [] => String::new(),
            others => format!(" (also {})", others.join(", ")),
        };
        let _ = writeln!(text, "    {}:{}  {message}{also}", site.path, site.line);
    }
    if group.sites.len() > listed {
        let _ = writeln!(
            text,
            "    and {} more, which --verbose lists",
            group.sites.len() - listed
        );
    }
    if let Some(known) = &group.known_difference {
        let _ = writeln!(
            text,
            "    = `{}`: {}\n      {}",
            known.id, known.reason, known.source
        );
    }
    plain(&text) + "\n"
}
