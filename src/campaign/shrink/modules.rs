//! Shrinks a difference that no flattened file shows, by cutting down its modules where they are.

use std::collections::BTreeSet;

use anyhow::Result;

use super::tester::Rigour;
use super::{Job, Shrinker};
use crate::model::project::PLACEHOLDER;
use crate::triage::Draft;
use crate::triage::difference::Likeness;
use crate::triage::excerpt::Excerpt;

/// The supporting files are first tried in about this many parts.
const FIRST_PARTS: usize = 4;
/// Shrinking one module can make another needless, so all are gone through more than once.
const SWEEPS: usize = 2;

impl Shrinker<'_> {
    pub(super) fn shrink_modules(&self, job: &mut Job) -> Result<()> {
        if job.best.path.is_none() {
            return self.reduce_file(&mut [job], None);
        }
        self.take(job, job.best.without_unused_files(), Likeness::Same)?;
        job.goal.can_be_numbered = !job.goal.difference.is_failure();
        let twice = [(&job.goal, &job.best); 2];
        let held = self.tester.test(&twice, Rigour::Quick, Likeness::Same)?;
        job.goal.can_be_numbered &= held.iter().all(Option::is_some);
        self.blank_modules(job)?;
        for _ in 0..SWEEPS {
            let before = job.best.clone();
            let mut done = BTreeSet::new();
            let mut file: Option<String> = None;
            loop {
                self.reduce_file(&mut [&mut *job], file.as_deref())?;
                self.take(job, job.best.without_unused_files(), Likeness::Shrunk)?;
                let mut files = job.best.imported_files().into_iter();
                file = files
                    .find(|it| job.best.support.get(it) != Some("") && done.insert(it.clone()));
                if file.is_none() {
                    break;
                }
            }
            // What hid the difference from the flattened files may be gone by now.
            self.flatten_to(Likeness::Shrunk, &mut vec![&mut *job])?;
            if job.best.is_one_file() || job.best == before {
                break;
            }
        }
        if let Some(main) = job.best.as_main_file() {
            self.take(job, main, Likeness::Shrunk)?;
        }
        self.simplify_environments(&mut [job])
    }

    /// Replaces the modules that the difference does not need by ones that give `Any` for every
    /// name, in large parts first. What only those imported then goes.
    fn blank_modules(&self, job: &mut Job) -> Result<()> {
        let placeholder = Draft {
            text: PLACEHOLDER.to_owned(),
            line: None,
        };
        let mut needed: BTreeSet<String> = BTreeSet::new();
        let mut size = usize::MAX;
        loop {
            let mut files = job.best.imported_files();
            let has_code = |text: &str| !text.is_empty() && text != PLACEHOLDER;
            files.retain(|it| {
                !needed.contains(it) && job.best.support.get(it).is_some_and(has_code)
            });
            if files.is_empty() {
                return Ok(());
            }
            size = size.min(files.len().div_ceil(FIRST_PARTS));
            let blanked = |part: &[String]| {
                let excerpt = part.iter().fold(job.best.clone(), |it, file| {
                    it.edited(Some(file), &placeholder)
                });
                excerpt.without_unused_files()
            };
            let parts = files.chunks(size).take(FIRST_PARTS * 2);
            let candidates = [&files[..]]
                .into_iter()
                .chain(parts.clone())
                .map(blanked)
                .collect();
            if self.take_first(&mut [&mut *job], vec![candidates], Likeness::Same)? == [false] {
                if size == 1 {
                    needed.extend(parts.flatten().cloned());
                }
                size = size.div_ceil(2);
            }
        }
    }

    fn take(&self, job: &mut Job, candidate: Excerpt, likeness: Likeness) -> Result<()> {
        if candidate != job.best {
            self.take_first(&mut [job], vec![vec![candidate]], likeness)?;
        }
        Ok(())
    }
}
