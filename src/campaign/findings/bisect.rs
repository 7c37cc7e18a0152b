//! Runs a checker's releases on programs, to name those that introduced and fixed each one's fault.
//!
//! The searches go side by side, so that a release is installed and started once for all that need it.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail};
use pep440_rs::Version;
use serde::Serialize;

use crate::campaign::pipeline::Pipeline;
use crate::checkers::{CheckerSet, CheckerSetOptions};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::{FaultKind, Tier};
use crate::model::program::Program;
use crate::model::signature::Symptom;
use crate::model::verdict::Evidence;
use crate::process::{Stopped, parallel_map};
use crate::report::terminal::say;
use crate::toolchain::Toolchain;
use crate::triage::lifecycle::KnownFault;
use crate::triage::lifecycle::bisect::{Probe, edge};

#[derive(Debug, Clone, Default, Serialize)]
pub struct ReleaseRange {
    /// The first bad release after a good one.
    pub introduced_in: Option<String>,
    /// The good release before it.
    pub last_good: Option<String>,
    /// Set in place of `introduced_in` when the oldest release that runs is bad already.
    pub present_since: Option<String>,
    pub fixed_in: Option<String>,
    pub last_bad: String,
    /// The releases that were tried and did not install, run or answer.
    pub skipped: Vec<String>,
}

pub struct Bisector<'a> {
    /// Only its judge and workers are used.
    pub pipeline: &'a Pipeline,
    pub toolchain: &'a Toolchain,
    pub options: &'a CheckerSetOptions,
}

/// A program, and the fault that it is known to show.
#[derive(Clone)]
pub struct Reproducer {
    pub program: Program,
    pub fault: FaultKind,
    pub line: u32,
    /// Finds the site again if the file was edited.
    pub symptom: Option<Symptom>,
    pub tier: Tier,
    /// Its experiments are not repeated on each release.
    pub evidence: Vec<Evidence>,
    /// If not, a release is bad when it gives the same answer, whether that is wrong or right.
    pub needs_proof: bool,
}

/// The search for one program's releases.
pub struct Search {
    reproducer: Reproducer,
    /// The fault, and the result that shows it on the release where the search starts. Another
    /// release is good only if its answer differs from that.
    baseline: Option<(KnownFault, ProgramResult)>,
    /// The version on which the fault was proved; `None` if that is no version number.
    seen_in: Option<Version>,
    probed: BTreeMap<Version, Probe>,
}

/// Pauses a search, as an error, until this release has been run on its program.
#[derive(Debug)]
struct Unprobed(Version);

impl fmt::Display for Unprobed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "release {} has not run", self.0)
    }
}

impl std::error::Error for Unprobed {}

impl Bisector<'_> {
    /// Calls `ended` with each search's key and result, as soon as that search ends.
    pub fn bisect(
        &self,
        tool: Tool,
        mut searches: BTreeMap<usize, Search>,
        mut ended: impl FnMut(usize, Result<ReleaseRange>),
    ) -> Result<()> {
        let releases = self.toolchain.releases(tool.name())?;
        while !searches.is_empty() {
            let mut asked: BTreeMap<Version, Vec<usize>> = BTreeMap::new();
            searches.retain(|&key, search| {
                match search
                    .span(tool, &releases)
                    .map_err(anyhow::Error::downcast)
                {
                    Err(Ok(Unprobed(release))) => {
                        asked.entry(release).or_default().push(key);
                        return true;
                    }
                    Err(Err(error)) => ended(key, Err(error)),
                    Ok(span) => ended(key, Ok(span)),
                }
                false
            });
            let asked: Vec<_> = asked.into_iter().collect();
            let answers = parallel_map(self.pipeline.jobs, &asked, |(release, keys)| {
                let reproducers = keys.iter().map(|key| &searches[key].reproducer);
                self.run(tool, release, &reproducers.collect::<Vec<_>>())
            });
            for ((release, keys), results) in asked.iter().zip(answers) {
                let results = results?;
                let mut probes = Vec::new();
                for (index, key) in keys.iter().enumerate() {
                    let result = results.as_ref().map(|results| &results[index]);
                    probes.extend(
                        searches
                            .get_mut(key)
                            .map(|it| it.learn(tool, release, result)),
                    );
                }
                let summary = match results {
                    Some(_) => summary(&probes),
                    None => "skipped, since it does not install or run".to_owned(),
                };
                say(format_args!("{} {release}: {summary}", tool.name()));
            }
        }
        Ok(())
    }

    /// `None` if the release does not install or run.
    fn run(
        &self,
        tool: Tool,
        release: &Version,
        reproducers: &[&Reproducer],
    ) -> Result<Option<Vec<ProgramResult>>> {
        let programs: &[&Program] = &reproducers.iter().map(|it| &it.program).collect::<Vec<_>>();
        let run = || {
            let selection = format!("{}@{release}", tool.name()).parse()?;
            // Arguments for one release only would make it differ from the others.
            let mut options = self.options.clone();
            options.extra_args.retain(|name, _| name == tool.name());
            let checker_set = CheckerSet::open(self.toolchain, &selection, &options)?;
            // Every batch has canaries, so a release that does not work fails here.
            let outcomes = checker_set.check(programs, &|_| ())?;
            let checked: Vec<Checked> = (programs.iter().zip(outcomes))
                .map(|(&program, outcomes)| Checked {
                    program: program.clone(),
                    outcomes,
                })
                .collect();
            let judge = self.pipeline.judge.rechecking();
            let mut results =
                judge.evaluate(&self.pipeline.workers, &checker_set.ids(), &checked)?;
            for (result, reproducer) in results.iter_mut().zip(reproducers) {
                judge.recall_experiments(result, tool.name(), &reproducer.evidence);
            }
            Ok(results)
        };
        match run() {
            Err(error) if Stopped::behind(&error).is_none() => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}

impl Search {
    pub fn new(reproducer: Reproducer, seen_in: &str) -> Self {
        Self {
            reproducer,
            baseline: None,
            seen_in: seen_in.parse().ok(),
            probed: BTreeMap::new(),
        }
    }

    /// Records what `release` made of the program. The first to be asked is where the search starts.
    fn learn(&mut self, tool: Tool, release: &Version, result: Option<&ProgramResult>) -> Probe {
        if let (None, Some(result)) = (&self.baseline, result) {
            let fault = KnownFault {
                checker: tool.name().to_owned(),
                kind: self.reproducer.fault,
                line: self.reproducer.line,
                tier: self.reproducer.tier,
            };
            let moved = self
                .reproducer
                .symptom
                .as_ref()
                .map(|it| fault.relocated(result, it));
            self.baseline = Some((moved.unwrap_or(fault), result.clone()));
        }
        let probe = match self.baseline.as_ref().zip(result) {
            Some(((fault, _), result)) if shows(fault, result) => Probe::Bad,
            Some(((fault, baseline), result))
                if !self.reproducer.needs_proof
                    && fault.is_answered_as_accused(result)
                    && !fault.is_fixed(baseline, result) =>
            {
                Probe::Bad
            }
            Some(((fault, baseline), result)) if fault.is_fixed(baseline, result) => Probe::Good,
            _ => Probe::Skip,
        };
        self.probed.insert(release.clone(), probe);
        probe
    }

    /// Repeats the search from the start, with the probes so far. Fails with `Unprobed` at the
    /// first release that it still needs.
    fn span(&self, tool: Tool, releases: &[Version]) -> Result<ReleaseRange> {
        let seen_in = self.seen_in.as_ref();
        // Pre-releases count only before the first final release, or if the fault was seen in one.
        let first_final = releases.iter().find(|it| !it.any_prerelease());
        let counts = |release: &&Version| {
            let is_early = first_final.is_none_or(|first| *release < first);
            is_early || !release.any_prerelease() || Some(*release) == seen_in
        };
        let releases: Vec<&Version> = releases.iter().filter(counts).collect();
        let probe = |index: usize| -> Result<Probe> {
            let known = self.probed.get(releases[index]).copied();
            known.ok_or_else(|| Unprobed(releases[index].clone()).into())
        };
        // For a local build, the search starts at the newest release that is not newer than it.
        let start = (releases.iter()).rposition(|it| seen_in.is_none_or(|seen| *it <= seen));
        let name = tool.name();
        let Some(start) = start else {
            bail!("the package index has no release of {name} as old as the one with the fault");
        };
        if probe(start)? != Probe::Bad {
            bail!(
                "{name} {} is not proved to have the fault; --checker-args or an edit to the \
                 program may hide it, and a fault in your own build may be newer than that release",
                releases[start]
            );
        }
        let back = edge(start + 1, |distance| probe(start - distance))?;
        let newest = releases.len() - 1;
        let (last_bad, fixed) = if probe(newest)? == Probe::Bad {
            (newest, None)
        } else {
            let on = edge(releases.len() - start, |distance| probe(start + distance))?;
            (
                start + on.last_bad,
                on.first_good.map(|distance| start + distance),
            )
        };
        let named = |index: usize| releases[index].to_string();
        let first_bad = Some(named(start - back.last_bad));
        let skipped = (self.probed.iter()).filter(|(_, probe)| **probe == Probe::Skip);
        Ok(ReleaseRange {
            introduced_in: first_bad.clone().filter(|_| back.first_good.is_some()),
            last_good: back.first_good.map(|distance| named(start - distance)),
            present_since: first_bad.filter(|_| back.first_good.is_none()),
            fixed_in: fixed.map(named),
            last_bad: named(last_bad),
            skipped: skipped.map(|(release, _)| release.to_string()).collect(),
        })
    }
}

/// A known difference does not change when the behaviour began, so a silenced answer counts.
fn shows(fault: &KnownFault, result: &ProgramResult) -> bool {
    fault.is_proved_in(result)
        || fault.is_proved_downstream(result)
        || fault.silenced_by(result).is_some()
}

fn summary(probes: &[Probe]) -> String {
    let count = |wanted| probes.iter().filter(|it| **it == wanted).count();
    match probes {
        [Probe::Bad] => "bad".to_owned(),
        [Probe::Good] => "good".to_owned(),
        [Probe::Skip] => "skipped, since its answer shows nothing either way".to_owned(),
        _ => {
            let [bad, good, unclear] = [Probe::Bad, Probe::Good, Probe::Skip].map(count);
            format!("{bad} bad, {good} good, {unclear} unclear")
        }
    }
}
