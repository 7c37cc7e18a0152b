//! Keeps what a statement of a project was reduced to, finished or not, in `<workspace>/reduced`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Job, Shrinker};
use crate::model::program::short_hash;
use crate::report::terminal::name_damaged;
use crate::store::files::{read_json, write_atomically, write_json};
use crate::store::workspace::keep_out_of_git;
use crate::triage::excerpt::Excerpt;

/// The place of one job's result.
pub struct Saved {
    /// It holds `repro.py` and the supporting files. A JSON file beside it holds the same for `resume`.
    pub folder: PathBuf,
    /// What the job started from, which is not worth saving.
    start: Excerpt,
}

impl Saved {
    /// `job` must not have started. Any change to its project gives another place.
    pub fn of(workspace: &Path, job: &Job) -> Result<Self> {
        let difference = &job.goal.difference;
        let (reporter, cause) = (&difference.reporter, difference.likely_cause());
        let key = short_hash(&format!(
            "{reporter} {cause} {}",
            serde_json::to_string(&job.best)?
        ));
        Ok(Self {
            folder: workspace.join("reduced").join(&key[..12]),
            start: job.best.clone(),
        })
    }

    /// Goes on from an earlier result, if that still shows the difference.
    pub fn resume(&self, shrinker: &Shrinker<'_>, job: &mut Job) -> Result<()> {
        let state = self.folder.with_extension("json");
        let read = state
            .exists()
            .then(|| read_json::<Excerpt>(&state).inspect_err(name_damaged).ok());
        let is_trusted = |it: &Excerpt| {
            let checker_set = &shrinker.tester.pipeline.checker_set;
            checker_set.ensure_usable(&it.environment).is_ok()
                && (it.path.is_none() || it.path == self.start.path)
        };
        if let Some(earlier) = read.flatten().filter(is_trusted) {
            job.best = earlier;
            if shrinker.holds(&[job], true)? != [true] {
                job.best = self.start.clone();
            }
        }
        Ok(())
    }

    /// False if the job has made no progress.
    pub fn save(&self, job: &Job) -> Result<bool> {
        if job.best == self.start && !job.best.is_one_file() {
            return Ok(false);
        }
        keep_out_of_git(self.folder.parent().unwrap_or(&self.folder))?;
        write_json(&self.folder.with_extension("json"), &job.best)?;
        // A file that an earlier result needed would otherwise stay behind.
        let _ = fs::remove_dir_all(&self.folder);
        let program = job.program();
        for (path, text) in program
            .support
            .files()
            .chain([("repro.py", program.text.as_str())])
        {
            write_atomically(&self.folder.join(path), text.as_bytes())?;
        }
        Ok(true)
    }
}
