//! Ways to run a checker that must make no difference to what it reports.

/// The default is how every ordinary batch runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RunConditions {
    /// `PYTHONHASHSEED`, which decides the order of mypy's sets. A user's is random.
    pub hash_seed: u32,
    pub has_many_threads: bool,
    pub imported: ImportedFiles,
}

/// What becomes of the supporting files that the programs of a run import.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ImportedFiles {
    #[default]
    Followed,
    /// They are named on the command line too, which gives a second thread something to do.
    Checked,
    /// An earlier run checks them alone, and leaves them in the cache.
    Cached,
}

impl RunConditions {
    /// One thread is the default, since batches run side by side.
    pub fn threads(self) -> &'static str {
        if self.has_many_threads { "8" } else { "1" }
    }
}
