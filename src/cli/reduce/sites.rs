//! Chooses the differences that `reduce` and `bisect` shrink: the one at `--at`, or a project's own.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use super::targets::Prover;
use crate::campaign::pipeline::Depth;
use crate::campaign::projects::{self, disputed_errors};
use crate::campaign::shrink::Job;
use crate::checkers::{Cost, Pace};
use crate::cli::inputs::Sources;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::project::Project;
use crate::triage::complaint::main_error;
use crate::triage::difference::{Difference, site_at};
use crate::triage::excerpt::Excerpt;
use crate::triage::target::proofs;

/// How many disputed lines are suggested in place of one with nothing to reduce.
const SUGGESTED: usize = 8;

/// `FILE:LINE`.
#[derive(Debug, Clone)]
pub struct Place {
    pub file: PathBuf,
    line: u32,
}

/// A job, and where the user would look for its statement.
pub struct Chosen {
    pub job: Job,
    pub path: String,
    pub line: Option<u32>,
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let split = |text: &'_ str| -> Option<(String, u32)> {
            let (file, number) = text.rsplit_once(':')?;
            Some((file.to_owned(), number.parse().ok()?))
        };
        // Checkers print FILE:LINE:COLUMN, and people paste that.
        let place = split(text.trim_end_matches(':')).map(|it| split(&it.0).unwrap_or(it));
        let place = place.filter(|(file, line)| !file.is_empty() && *line > 0);
        let (file, line) = place.context("write it as FILE:LINE, such as src/shop/cart.py:42")?;
        let file = file.into();
        Ok(Self { file, line })
    }
}

pub fn chosen(
    prover: &Prover,
    sources: &Sources,
    place: Option<&Place>,
    leads: bool,
) -> Result<Vec<Chosen>> {
    if let Some(place) = place {
        return at(prover, sources, place);
    }
    let each = sources
        .projects
        .iter()
        .map(|project| in_project(prover, project, leads));
    Ok(each
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}

/// What the checkers that the user asked about say at `place`.
fn at(prover: &Prover, sources: &Sources, place: &Place) -> Result<Vec<Chosen>> {
    let pipeline = &prover.pipeline;
    let (result, home) = match locate(sources, &place.file)? {
        Located::Module(project, file) => {
            let focused = project.focused_on(file);
            let mut files =
                projects::examine(pipeline, &pipeline.checker_set, &focused, Depth::Compare)?.files;
            (files.remove(file), Some((project, file)))
        }
        Located::Program(index) => {
            let checked = pipeline.check(vec![sources.programs[index].clone()])?;
            (pipeline.judge(&checked, Depth::Compare)?.pop(), None)
        }
    };
    let result =
        result.with_context(|| format!("{} could not be checked", place.file.display()))?;
    let failed = result
        .failures
        .iter()
        .filter(|it| prover.is_asked(&it.checker));
    let mut differences: Vec<_> = failed
        .map(|it| (None, Difference::of_failure(it)))
        .collect();
    if let Some(site) = site_at(&result, Some(place.line)) {
        let line = Some(site.start_line);
        differences.extend(
            differences_at(prover, site)
                .into_iter()
                .map(|it| (line, it)),
        );
    }
    ensure!(
        !differences.is_empty(),
        nothing_at(prover, &result, place.line)
    );
    let chosen = differences.into_iter().map(|(line, difference)| Chosen {
        job: match home {
            Some((project, file)) => Job::in_project(project, file, line, difference),
            None => Job::new(
                difference,
                Excerpt::of_program(&result, line),
                result.provenance.clone(),
            ),
        },
        path: result.path.clone(),
        line,
    });
    Ok(chosen.collect())
}

/// A project's crashes, hangs and proved faults. With `leads`, one error of each disputed group too.
fn in_project(prover: &Prover, project: &Project, leads: bool) -> Result<Vec<Chosen>> {
    let pipeline = &prover.pipeline;
    let files = projects::examine(pipeline, &pipeline.checker_set, project, Depth::Evaluate)?.files;
    let mut differences = Vec::new();
    for (file, result) in &files {
        for proof in proofs(result)
            .into_iter()
            .filter(|it| prover.is_asked(it.checker))
        {
            let difference = match proof.site() {
                Some(site) => {
                    Difference::at(site, proof.checker).or_else(|| of_cheapest_flag(site, |_| true))
                }
                None => result
                    .failures
                    .iter()
                    .find(|it| it.checker == proof.checker)
                    .map(Difference::of_failure),
            };
            differences.extend(difference.map(|it| (file.as_str(), proof.draft().line, it)));
        }
    }
    let disputed = disputed_errors(&files).into_iter();
    for it in disputed.filter(|it| leads && prover.is_asked(it.checker)) {
        differences.push((
            it.file,
            Some(it.site.start_line),
            Difference::of_error(it.site, it.checker, it.error),
        ));
    }
    differences.sort_by_cached_key(|(file, line, it)| (*file, *line, it.reporter.clone()));
    differences.dedup_by_key(|(file, line, it)| (*file, *line, it.reporter.clone()));
    let chosen = differences
        .into_iter()
        .map(|(file, line, difference)| Chosen {
            job: Job::in_project(project, file, line, difference),
            path: files[file].path.clone(),
            line,
        });
    Ok(chosen.collect())
}

enum Located<'a> {
    /// With its path from the import root.
    Module(&'a Project, &'a str),
    /// With its index among the programs.
    Program(usize),
}

/// `file` is a path on disk, or the end of one module's path, as in `streams/tls.py`.
fn locate<'a>(sources: &'a Sources, file: &Path) -> Result<Located<'a>> {
    let on_disk = file.canonicalize().ok();
    let is_same =
        |shown: &str| on_disk.is_some() && Path::new(shown).canonicalize().ok() == on_disk;
    if let Some(index) = sources.programs.iter().position(|it| is_same(&it.path)) {
        return Ok(Located::Program(index));
    }
    let modules = || {
        let projects = sources.projects.iter();
        projects.flat_map(|project| {
            project
                .checked
                .iter()
                .map(move |(path, shown)| (project, path, shown))
        })
    };
    let exact = modules().find(|(_, path, shown)| is_same(shown) || Path::new(path) == file);
    let ending_so: Vec<_> = modules()
        .filter(|(.., shown)| Path::new(shown).ends_with(file))
        .collect();
    match (exact, &ending_so[..]) {
        (Some((project, path, _)), _) | (None, &[(project, path, _)]) => {
            Ok(Located::Module(project, path))
        }
        (None, []) => bail!(
            "{} is not among the files that can be checked; name its project or its package too",
            file.display()
        ),
        (None, [one, other, ..]) => bail!(
            "{} may be {} or {}; give more of its path",
            file.display(),
            one.2,
            other.2
        ),
    }
}

fn differences_at(prover: &Prover, site: &SiteResult) -> Vec<Difference> {
    if let [one, other] = &prover.asked[..]
        && Tool::name_in(one) == Tool::name_in(other)
    {
        return Difference::between(site, [one, other])
            .into_iter()
            .collect();
    }
    let flagging = site.answers.iter().filter(|(_, answer)| answer.flags);
    let flagging: Vec<&str> = flagging.map(|(name, _)| name.as_str()).collect();
    if 2 * flagging.len() > site.answers.len() {
        // One program then serves all: it keeps the others' errors, and the silence of the rest.
        let shared = of_cheapest_flag(site, |name| prover.is_asked(name));
        return shared
            .or_else(|| of_cheapest_flag(site, |_| true))
            .into_iter()
            .collect();
    }
    let asked = flagging.into_iter().filter(|name| prover.is_asked(name));
    asked
        .filter_map(|name| Difference::at(site, name))
        .collect()
}

/// The error of one of the `wanted` checkers that flag the site, and of a quick one if there is one.
fn of_cheapest_flag(site: &SiteResult, wanted: impl Fn(&str) -> bool) -> Option<Difference> {
    let flagging = site
        .answers
        .iter()
        .filter(|(name, it)| it.flags && wanted(name));
    let is_slow = |name: &str| {
        Tool::named(Tool::name_in(name)).is_some_and(|it| Cost::of(it).pace() != Pace::Quick)
    };
    Difference::at(site, flagging.min_by_key(|(name, _)| is_slow(name))?.0)
}

fn nothing_at(prover: &Prover, result: &ProgramResult, line: u32) -> String {
    let path = &result.path;
    let mut text = format!(
        "there is nothing to reduce at {path}:{line} for {}",
        prover.asked.join(", ")
    );
    let can_reduce = |site: &&SiteResult| !differences_at(prover, site).is_empty();
    let mut nearby: Vec<&SiteResult> = result.sites.iter().filter(can_reduce).collect();
    let is_disputed = nearby.iter().any(|site| site.divergent);
    nearby.retain(|site| site.divergent == is_disputed);
    nearby.sort_by_key(|site| site.start_line.abs_diff(line));
    nearby.truncate(SUGGESTED);
    nearby.sort_by_key(|site| site.start_line);
    text += if nearby.is_empty() {
        ", and no line of that file has an error; `pytifex check` lists the errors of a project"
    } else if is_disputed {
        ". The nearest disputed lines are:"
    } else {
        ". The nearest errors are:"
    };
    for site in nearby {
        let flagging = site.answers.iter().filter(|(_, answer)| answer.flags);
        let rule = |answer| {
            main_error(answer)
                .and_then(|it| it.rule.as_deref())
                .unwrap_or("error")
        };
        let said: Vec<String> = flagging
            .map(|(name, answer)| format!("{name} {}", rule(answer)))
            .collect();
        let _ = write!(text, "\n  {path}:{}  {}", site.start_line, said.join(", "));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::Place;

    #[test]
    fn a_place_may_be_pasted_from_a_checkers_message() {
        for text in ["a:b.py:42", "a:b.py:42:7", "a:b.py:42:"] {
            let Place { file, line } = text.parse().unwrap();
            assert_eq!((file.to_str(), line), (Some("a:b.py"), 42));
        }
        for text in ["a.py", "a.py:0", ":4", "a.py:x"] {
            assert!(text.parse::<Place>().is_err(), "{text}");
        }
    }
}
