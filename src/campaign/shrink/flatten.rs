//! Tries single files that hold what the statement needs, from the sparsest to the fullest.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Job, Shrinker};
use crate::control::slice::{Criterion, slice};
use crate::model::environment::Environment;
use crate::model::support::Support;
use crate::process::{catch_panic, parallel_map};
use crate::project::Installed;
use crate::syntax::Module;
use crate::syntax::imports::module_files;
use crate::toolchain::python::embedded_version;
use crate::triage::difference::Likeness;
use crate::triage::excerpt::Excerpt;
use crate::triage::flatten::{Detail, Plan, Start, flatten};

const ANY_DEPTH: usize = usize::MAX;

/// The files that are tried together.
struct Attempt {
    details: &'static [Detail],
    depths: &'static [usize],
    /// Otherwise installed packages stay imports, and the file needs their environment.
    copies_dependencies: bool,
}

const ATTEMPTS: [Attempt; 4] = [
    Attempt {
        details: &[Detail::Mentioned],
        depths: &[0, 1, ANY_DEPTH],
        copies_dependencies: true,
    },
    Attempt {
        details: &[Detail::Signatures],
        depths: &[0, 1, 2],
        copies_dependencies: true,
    },
    Attempt {
        details: &[Detail::Whole],
        depths: &[0, 1, ANY_DEPTH],
        copies_dependencies: true,
    },
    Attempt {
        details: &[Detail::Mentioned, Detail::Whole],
        depths: &[ANY_DEPTH],
        copies_dependencies: false,
    },
];

impl Shrinker<'_> {
    /// Turns each job into one file, if one of these gives the very same error.
    pub fn flatten(&self, jobs: &mut [Job]) -> Result<()> {
        self.flatten_to(Likeness::Same, &mut jobs.iter_mut().collect())
    }

    /// Leaves in `jobs` those that are still not one file.
    pub(super) fn flatten_to(&self, likeness: Likeness, jobs: &mut Vec<&mut Job>) -> Result<()> {
        for attempt in &ATTEMPTS {
            jobs.retain(|job| !job.best.is_one_file());
            let excerpts: Vec<&Excerpt> = jobs.iter().map(|job| &job.best).collect();
            let candidates = parallel_map(self.tester.pipeline.jobs, &excerpts, |excerpt| {
                // The modules are then shrunk in place, which needs no flattening.
                catch_panic(|| self.flattened(excerpt, attempt)).unwrap_or(Ok(Vec::new()))
            });
            self.take_first(
                jobs,
                candidates.into_iter().collect::<Result<_>>()?,
                likeness,
            )?;
        }
        jobs.retain(|job| !job.best.is_one_file());
        Ok(())
    }

    /// The shortest first.
    fn flattened(&self, excerpt: &Excerpt, attempt: &Attempt) -> Result<Vec<Excerpt>> {
        let checker_set = &self.tester.pipeline.checker_set;
        let (version, folders) = checker_set.describe(&excerpt.environment)?;
        let (installed, environment) = match &excerpt.environment.interpreter {
            Some(_) if !attempt.copies_dependencies => {
                (Installed::default(), excerpt.environment.clone())
            }
            None if !attempt.copies_dependencies => return Ok(Vec::new()),
            _ => {
                let environment = Environment {
                    target_version: Some(version).filter(|it| *it != embedded_version()),
                    ..Environment::default()
                };
                (Installed(folders), environment)
            }
        };
        let read = |module: &str| {
            let mut paths = module_files(module).into_iter();
            let own = paths.find_map(|path| Some((excerpt.support.get(&path)?.to_owned(), path)));
            own.map(|(text, path)| (path, text))
                .or_else(|| installed.read(module))
        };
        let at_depths = |&detail| {
            attempt
                .depths
                .iter()
                .map(move |&depth| Plan { detail, depth })
        };
        let plans: Vec<Plan> = attempt.details.iter().flat_map(at_depths).collect();
        let sliced = sliced(excerpt).filter(|_| attempt.details == [Detail::Mentioned]);
        let mut drafts = Vec::new();
        for text in sliced.iter().chain([&excerpt.draft.text]) {
            let start = Start {
                path: excerpt.path.as_deref().unwrap_or("__main__.py"),
                text,
                line: excerpt.draft.line,
                version,
            };
            drafts.extend(flatten(&start, &read, &plans));
        }
        drafts.sort_by(|one, other| {
            (one.text.len(), &one.text).cmp(&(other.text.len(), &other.text))
        });
        drafts.dedup();
        let one_file = |draft| Excerpt {
            draft,
            path: None,
            support: Support::default(),
            environment: environment.clone(),
        };
        Ok(drafts.into_iter().map(one_file).collect())
    }
}

/// The site's file without the statements that the site does not depend on.
fn sliced(excerpt: &Excerpt) -> Option<String> {
    let criterion = Criterion {
        line: excerpt.draft.line?,
        flagged: &BTreeSet::new(),
        keeps_callers: false,
    };
    slice(&Module::parse(&excerpt.draft.text).ok()?, &criterion)
}
