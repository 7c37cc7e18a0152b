//! Compares the checkers site by site, gathers evidence and weighs it.
//!
//! | Part | Job |
//! |---|---|
//! | `source` | Facts about the program's text: nesting, dependencies between sites, guards |
//! | `answers` | What each checker said at each site, after known differences |
//! | `evidence` | Each phase's findings, as claims about sites |
//! | `verdict` | The site's truth, and who is accused or why not |
//! | `experiments` | Runs the checkers again, on slices, controls and probes |
//! | `rounds`, `gather` | Which phases run on which programs, and in what order |

mod answers;
mod evidence;
mod experiments;
mod gather;
mod method;
mod panics;
mod rounds;
mod source;
#[cfg(test)]
mod tests;
mod verdict;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::Result;

use crate::infer::Library;
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::verdict::Phase;
use crate::oracle::Oracle;
use crate::process::{check_stop, parallel_map};
use crate::report::terminal::say;
use crate::syntax::Module;
use answers::Case;
use answers::differences::Differences;
use answers::messages::Messages;
use evidence::flow;
pub use experiments::{Expected, Lab, Purpose};
pub use method::Method;
pub use rounds::has_conflict;
pub use verdict::opinion::{ProposedControl, consult};

#[derive(Clone)]
pub struct Judge {
    differences: Arc<Differences>,
    messages: Arc<Messages>,
    oracle: Arc<Oracle>,
    library: Option<Arc<flow::Stubs>>,
    method: Method,
    /// When set, no other phase gives evidence.
    only: Option<Phase>,
    /// When set, only these phases give evidence, and no program is run.
    static_phases: Option<&'static [Phase]>,
    is_recheck: bool,
    /// In a recheck, generated calls aim at every line and not only at the disputed ones.
    explores_every_line: bool,
    jobs: usize,
    /// Where a program that makes Pytifex panic is saved.
    workspace: Option<PathBuf>,
}

impl Judge {
    /// `rule_folders` hold a user's own rules, laid out as `oracle-rules/` is.
    pub fn new(rule_folders: &[PathBuf], method: Method, jobs: usize) -> Result<Self> {
        Ok(Self {
            differences: Arc::new(Differences::load(rule_folders)?),
            messages: Arc::new(Messages::load(rule_folders)?),
            oracle: Arc::new(Oracle::new(rule_folders)?),
            library: None,
            method,
            only: None,
            static_phases: None,
            is_recheck: false,
            explores_every_line: true,
            jobs,
            workspace: None,
        })
    }

    /// Gives the `flow` phase the standard library's stubs, without which it is silent.
    ///
    /// They may have to be installed, so they are opened only when a site diverges.
    pub fn with_library(self, open: fn() -> Result<Library>) -> Self {
        let open = move || {
            open()
                .inspect_err(|error| {
                    say(format_args!(
                        "Going without evidence from type inference: {error:#}"
                    ));
                })
                .ok()
        };
        let library = Some(Arc::new(LazyLock::new(Box::new(open) as _)));
        Self { library, ..self }
    }

    pub fn saving_panics_in(self, workspace: &Path) -> Self {
        let workspace = Some(workspace.to_owned());
        Self { workspace, ..self }
    }

    /// The judge that `eval` uses by default, whatever `--eval-method` says.
    pub fn comprehensive(&self) -> Self {
        Self {
            method: Method::Comprehensive,
            ..self.clone()
        }
    }

    /// A judge for a fault that was proved before, which needs only the accused checker.
    ///
    /// It leaves out the rules that ask what the other checkers say, so it must never be used to
    /// find new faults.
    pub fn rechecking(&self) -> Self {
        Self {
            method: Method::Comprehensive,
            is_recheck: true,
            ..self.clone()
        }
    }

    /// For a recheck with enough checkers to show which sites are disputed.
    pub fn exploring_disputes_only(mut self) -> Self {
        self.explores_every_line = false;
        self
    }

    pub fn with_jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Gathers evidence from one phase, which is cheaper where a proof needs no other.
    pub fn only(self, phase: Phase) -> Self {
        let only = Some(phase);
        Self { only, ..self }
    }

    /// A judge for a file of a project, whose code must not run. A stub has rules of its own, which
    /// the oracle does not know, so only the checkers' vote speaks of it.
    pub fn for_project(&self, is_stub: bool) -> Self {
        let static_phases: Option<&[Phase]> = Some(if is_stub {
            &[Phase::Consensus]
        } else {
            &[Phase::Oracle, Phase::Compliance, Phase::Consensus]
        });
        Self {
            static_phases,
            ..self.clone()
        }
    }

    pub fn uses(&self, phase: Phase) -> bool {
        let serves = |only| match (only, phase) {
            // A fault that needed a generated call may, once reduced, show in a plain run.
            (Phase::Property, Phase::Runtime)
            // A control and a vote count only where no run or rule says otherwise.
            | (Phase::Metamorphic | Phase::Consensus, Phase::Runtime | Phase::Oracle) => true,
            _ => only == phase,
        };
        self.method.uses(phase)
            && self.only.is_none_or(serves)
            && self.static_phases.is_none_or(|it| it.contains(&phase))
    }

    /// Sets the answers side by side. Runs nothing and gives no verdict.
    pub fn compare(&self, checkers: &[CheckerId], batch: &[Checked]) -> Result<Vec<ProgramResult>> {
        let results = parallel_map(self.jobs, batch, |checked| {
            check_stop()?;
            self.survive_panic(checkers, checked, || self.compare_one(checkers, checked))
        });
        results.into_iter().collect()
    }

    fn compare_one(&self, checkers: &[CheckerId], checked: &Checked) -> Result<ProgramResult> {
        let module = Module::parse(&checked.program.text)?;
        Ok(Case::new(&module, checkers, checked, &self.differences).result(|_| None))
    }
}
