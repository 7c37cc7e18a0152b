//! Recheck the corpus, then hunt and reduce until the time is up.
//!
//! The work goes on in *lanes*: one thread for each of `--jobs`, which keeps one core busy. A free
//! lane asks the `roster` whether to hunt for a round or to reduce a batch.
//!
//! | Module | Decides |
//! |---|---|
//! | `roster` | Whether a lane hunts, reduces proved programs or reduces leads |
//! | `supply` | Which programs a round holds |
//! | `screen` | Which of them reach mypy, pyright and the judge |
//! | `feedback` | Each generator's share of a round, and which programs are mutated |
//!
//! With `--seed`, the programs must not depend on earlier runs or on timing. So the stored feedback
//! and findings do not affect which programs are written or skipped, only one lane hunts at a time,
//! and mining comes first.

mod cpu;
mod families;
mod feedback;
mod hunter;
mod logbook;
mod packages;
mod roster;
mod screen;
mod status;
mod supply;
mod tally;
mod turns;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::findings::Findings;
use super::hunt::Sources;
use super::pipeline::Pipeline;
use super::projects::packages::Packages;
use super::scaling::Scaling;
use super::shard::Shard;
use crate::checkers::CheckerSet;
use crate::generate::{Family, Generators};
use crate::model::campaign_report::CampaignReport;
use crate::model::finding::{Status, Tier};
use crate::model::program::Program;
use crate::process::{self, Stopped, parallel_map};
use crate::store::corpus::{Corpus, Entry};
use cpu::CpuAccount;
use families::FamilyQueue;
use hunter::Hunter;
use packages::PackageHunt;
use roster::{Job, Outlook, Roster};
use supply::Supply;
use tally::{Change, Tally};
use turns::StabilityTurns;

/// How often a lane with nothing to do looks for work.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Plan<'a> {
    pub workspace: &'a Path,
    pub time: Duration,
    pub end: Instant,
    pub shard: Shard,
    pub batch_size: Option<usize>,
    pub max_programs: usize,
    /// `--seed` was given, so the programs must not depend on earlier runs or on timing.
    pub is_repeatable: bool,
    /// Each finding is named as it is stored.
    pub is_verbose: bool,
    /// Some of the generated programs are also checked for answers that move.
    pub tests_stability: bool,
    /// These are worked through before any program is generated.
    pub packages: Packages,
}

pub struct Campaign<'a> {
    pipeline: &'a Pipeline,
    plan: &'a Plan<'a>,
    findings: Findings<'a>,
    leads: Findings<'a>,
    cpu: CpuAccount,
    /// Seeds that are being mined meanwhile.
    mined: Option<Receiver<Vec<Program>>>,
    report: &'a mut CampaignReport,
}

/// What the lanes share.
struct Lanes<'a> {
    hunter: Hunter<'a>,
    /// It keeps one core busy.
    for_reduction: Pipeline,
    roster: Mutex<Roster>,
    generators: &'a Generators,
    families: Mutex<FamilyQueue<'a>>,
    stability: Mutex<StabilityTurns>,
    started: Instant,
    /// One lane has met an error or a panic, so the others begin nothing new.
    has_failed: AtomicBool,
}

impl<'a> Campaign<'a> {
    pub fn open(
        pipeline: &'a Pipeline,
        plan: &'a Plan<'a>,
        report: &'a mut CampaignReport,
    ) -> Result<Self> {
        let mut cpu = CpuAccount::new();
        cpu.charge("set-up");
        Ok(Self {
            pipeline,
            plan,
            findings: Findings::open(pipeline, plan.workspace, Tier::Finding)?,
            leads: Findings::open(pipeline, plan.workspace, Tier::Lead)?,
            cpu,
            mined: None,
            report,
        })
    }

    /// Also checks the seeds that arrive here, and does not end before the sender is dropped.
    pub fn awaiting(mut self, mined: Receiver<Vec<Program>>) -> Self {
        self.mined = Some(mined);
        self
    }

    /// Fills in the report however the run ends, so that finished work is reported.
    pub fn run(mut self, sources: Sources<'_>) -> Result<()> {
        let tally = Mutex::new(Tally::open(self.plan));
        let summary = || lock(&tally).summary();
        let ending = status::showing(self.plan, summary, || {
            process::until(self.plan.end, || {
                self.recheck(&tally)?;
                self.hunt_in_packages(&tally)?;
                self.hunt_and_reduce(sources, &tally)
            })
        });
        let mut tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let saved = tally.save_feedback();
        tally.fill_in(self.report);
        self.report.queued = self.findings.queued();
        self.report.cpu_seconds = self.cpu.close();
        ending.and(saved)
    }

    fn recheck(&mut self, tally: &Mutex<Tally>) -> Result<()> {
        let rechecked = self.findings.recheck()?;
        for entry in &rechecked.moved {
            let change = match entry.finding.status {
                Status::Fixed => Change::Fixed,
                _ => Change::Regressed,
            };
            lock(tally).note(change, entry);
        }
        for entry in self.findings.tell_causes_apart(&rechecked)? {
            lock(tally).note(Change::New, &entry);
        }
        self.findings.match_rechecked(&rechecked)?;
        self.leads.recheck()?;
        self.cpu.charge("recheck");
        Ok(())
    }

    fn hunt_in_packages(&mut self, tally: &Mutex<Tally>) -> Result<()> {
        if self.plan.packages.releases.is_empty() {
            return Ok(());
        }
        let tiers = [&self.findings, &self.leads];
        let ending = PackageHunt::open(self.pipeline, self.plan, tiers, tally).run();
        self.cpu.charge("packages");
        ending
    }

    fn hunt_and_reduce(&mut self, mut sources: Sources<'_>, tally: &Mutex<Tally>) -> Result<()> {
        let (plan, jobs) = (self.plan, self.pipeline.jobs);
        if let Some(sampler) = sources.sampler.as_mut().filter(|_| !plan.is_repeatable) {
            sampler.add_parents(self.corpus_programs()?);
        }
        // Each round learns from the one before, so a repeatable run has one round at a time. So
        // has a run that asks a model. That round may then use half of the cores.
        let (most_hunters, jobs_per_hunter) = if plan.is_repeatable || sources.model.is_some() {
            (1, jobs.div_ceil(2))
        } else {
            (jobs, 1)
        };
        let has_only_families =
            sources.seeds.is_empty() && sources.sampler.is_none() && sources.model.is_none();
        let checkers = self.pipeline.checker_set.builds();
        let families = FamilyQueue::open(plan, sources.families, checkers, has_only_families);
        let supply = Supply::new(plan, sources.seeds, self.mined.take(), sources.sampler);
        let for_search = self.pipeline.with_checkers(CheckerSet::for_search);
        let for_reduction = self.pipeline.with_jobs(1);
        let lanes = Lanes {
            hunter: Hunter {
                pipeline: for_search.with_jobs(jobs_per_hunter),
                plan,
                findings: &self.findings,
                leads: &self.leads,
                tally,
                cpu: &self.cpu,
                supply: Mutex::new(supply),
                model: Mutex::new(sources.model),
                screen: Mutex::default(),
                latest: Mutex::default(),
            },
            stability: Mutex::new(StabilityTurns::for_all_of(&for_reduction.checker_set)),
            for_reduction,
            roster: Mutex::new(Roster::new(jobs, most_hunters)),
            generators: sources.generators,
            families: Mutex::new(families),
            started: Instant::now(),
            has_failed: AtomicBool::new(false),
        };
        let mut endings = parallel_map(jobs, &vec![(); jobs], |()| {
            let _alarm = PanicAlarm(&lanes.has_failed);
            (lanes.work(jobs)).inspect_err(|_| lanes.has_failed.store(true, Ordering::Relaxed))
        });
        // One lane's error must not hide behind the deadline that another has met since.
        endings.sort_by_key(|it| it.as_ref().is_err_and(|it| Stopped::behind(it).is_some()));
        endings.into_iter().collect()
    }

    fn corpus_programs(&self) -> Result<Vec<Program>> {
        let mut entries = Corpus::open(self.plan.workspace).list()?.entries;
        entries.retain(|entry| entry.finding.failure.is_none());
        let program = |entry: Entry| entry.finding.program(&entry.text);
        Ok(entries.into_iter().map(program).collect())
    }
}

impl Lanes<'_> {
    /// One lane's life.
    fn work(&self, lanes: usize) -> Result<()> {
        let mut findings = self.hunter.findings.share(&self.for_reduction);
        let mut leads = self.hunter.leads.share(&self.for_reduction);
        let mut scaling = None;
        while !self.has_failed.load(Ordering::Relaxed) {
            process::check_stop()?;
            let family = lock(&self.families).next(self.started.elapsed(), lanes);
            if let Some(family) = family {
                self.measure(family, &mut scaling, &findings)?;
                continue;
            }
            self.test_stability([&findings, &leads], lanes)?;
            match self.next_job(&findings, &leads) {
                Job::Hunt => {
                    let has_more = self.hunter.round()?;
                    lock(&self.roster).end_hunt(has_more);
                }
                Job::Reduce {
                    limit,
                    another_follows,
                } => self.reduce(&mut findings, limit, another_follows)?,
                Job::ReduceLeads { limit } => {
                    let ending = self.reduce(&mut leads, limit, false);
                    findings.submit(&leads.take_proved()).and(ending)?;
                }
                Job::Wait => thread::sleep(POLL_INTERVAL),
                Job::Leave => break,
            }
        }
        Ok(())
    }

    /// `scaling` is this lane's, and is opened for its first family.
    fn measure<'s>(
        &'s self,
        family: &Family,
        scaling: &mut Option<Scaling<'s>>,
        findings: &Findings<'_>,
    ) -> Result<()> {
        let (started, mut filed) = (Instant::now(), Vec::new());
        let ending = self.hunter.cpu.during("scaling", || {
            let scaling = match scaling {
                Some(open) => open,
                None => scaling.insert(Scaling::open(&self.for_reduction, self.generators)?),
            };
            scaling.examine(family, findings, &mut filed)
        });
        lock(self.hunter.tally).note_filed(&filed);
        ending?;
        lock(&self.families).finish(family, started.elapsed())
    }

    /// Does nothing unless a checker's turn has come, and there are programs that none has had.
    fn test_stability(&self, tiers: [&Findings<'_>; 2], lanes: usize) -> Result<()> {
        if !self.hunter.plan.tests_stability || lock(&self.hunter.latest).is_empty() {
            return Ok(());
        }
        let Some(mut turn) = lock(&self.stability).next(self.started.elapsed(), lanes) else {
            return Ok(());
        };
        let programs = std::mem::take(&mut *lock(&self.hunter.latest));
        let (started, mut filed) = (Instant::now(), Vec::new());
        let ending = self.hunter.cpu.during("stability", || {
            (turn.stability).examine(&programs.iter().collect::<Vec<_>>(), tiers, &mut filed)
        });
        lock(self.hunter.tally).note_filed(&filed);
        lock(&self.stability).finish(turn, started.elapsed());
        ending
    }

    fn next_job(&self, findings: &Findings<'_>, leads: &Findings<'_>) -> Job {
        // The queues are counted under this lock, so that no hunt can end unnoticed in between.
        let mut roster = lock(&self.roster);
        roster.next(&Outlook {
            proved: findings.unclaimed(),
            leads: leads.unclaimed(),
            has_unfinished: findings.has_unfinished(),
            elapsed: self.started.elapsed(),
            left: (self.hunter.plan.end).saturating_duration_since(Instant::now()),
        })
    }

    fn reduce(&self, queue: &mut Findings<'_>, limit: usize, another_follows: bool) -> Result<()> {
        let mut filed = Vec::new();
        let ending = (self.hunter.cpu).during("reduce", || {
            queue.reduce_queued(limit, another_follows, &mut filed)
        });
        lock(self.hunter.tally).note_filed(&filed);
        process::release_freed_memory();
        ending
    }
}

/// Sets its flag if the thread panics.
struct PanicAlarm<'a>(&'a AtomicBool);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Ordering::Relaxed);
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
