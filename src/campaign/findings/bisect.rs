//! Runs a checker's releases on programs, to name those that brought and mended each one's fault.
//!
//! The searches go side by side, so that a release is installed and started once for all that ask.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail};
use pep440_rs::Version;
use serde::Serialize;

pub use super::recheck::Reproducer;
use super::recheck::standings;
use crate::campaign::pipeline::Pipeline;
use crate::checkers::{CheckerSet, CheckerSetOptions};
use crate::model::diagnostic::Tool;
use crate::process::{Stopped, parallel_map};
use crate::report::terminal::say;
use crate::toolchain::Toolchain;
use crate::triage::lifecycle::Standing;
use crate::triage::lifecycle::bisect::{Probe, edge};

#[derive(Debug, Clone, Default, Serialize)]
pub struct Span {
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

/// The search for one program's releases.
pub struct Search {
    case: Reproducer,
    /// The version on which the fault was proved; `None` for someone's own build.
    seen_in: Option<Version>,
    probed: BTreeMap<Version, Probe>,
}

/// Ends a search for now: it goes on once this release has run.
#[derive(Debug)]
struct Unprobed(Version);

impl fmt::Display for Unprobed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "release {} has not run", self.0)
    }
}

impl std::error::Error for Unprobed {}

impl Bisector<'_> {
    /// Tells `ended` of each search as it ends, by its key.
    pub fn bisect(
        &self,
        tool: Tool,
        mut searches: BTreeMap<usize, Search>,
        mut ended: impl FnMut(usize, Result<Span>),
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
                let cases: Vec<Reproducer> =
                    keys.iter().map(|key| searches[key].case.clone()).collect();
                self.probe(tool, release, &cases)
            });
            for ((release, keys), probes) in asked.iter().zip(answers) {
                for (key, probe) in keys.iter().zip(probes?) {
                    if let Some(search) = searches.get_mut(key) {
                        search.probed.insert(release.clone(), probe);
                    }
                }
            }
        }
        Ok(())
    }

    fn probe(&self, tool: Tool, release: &Version, cases: &[Reproducer]) -> Result<Vec<Probe>> {
        let name = tool.name();
        let run = || {
            let selection = format!("{name}@{release}").parse()?;
            let checker_set = CheckerSet::open(self.toolchain, &selection, self.options)?;
            // Every batch has canaries, so a release that does not work fails here.
            standings(self.pipeline, &checker_set, cases)
        };
        let probes: Vec<Probe> = match run() {
            Ok(standings) => standings.iter().map(probe_of).collect(),
            Err(error) => {
                if let Some(stopped) = Stopped::behind(&error) {
                    return Err(stopped.into());
                }
                say(format_args!(
                    "{name} {release}: skipped, since it does not install or run"
                ));
                return Ok(vec![Probe::Skip; cases.len()]);
            }
        };
        say(format_args!("{name} {release}: {}", summary(&probes)));
        Ok(probes)
    }
}

impl Search {
    pub fn new(case: Reproducer, seen_in: &str) -> Self {
        Self {
            case,
            seen_in: seen_in.parse().ok(),
            probed: BTreeMap::new(),
        }
    }

    /// Replays the search on the answers so far.
    fn span(&self, tool: Tool, releases: &[Version]) -> Result<Span> {
        let seen_in = self.seen_in.as_ref();
        // Previews count only where they were all there was.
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
        // Someone's own build is placed at the release that it follows.
        let start = (releases.iter()).rposition(|it| seen_in.is_none_or(|seen| *it <= seen));
        let name = tool.name();
        let Some(start) = start else {
            bail!("the package index has no release of {name} as old as the one with the fault");
        };
        if probe(start)? != Probe::Bad {
            bail!(
                "{name} {} does not show the fault; if your own build does, it came after that release",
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
        Ok(Span {
            introduced_in: first_bad.clone().filter(|_| back.first_good.is_some()),
            last_good: back.first_good.map(|distance| named(start - distance)),
            present_since: first_bad.filter(|_| back.first_good.is_none()),
            fixed_in: fixed.map(named),
            last_bad: named(last_bad),
            skipped: skipped.map(|(release, _)| release.to_string()).collect(),
        })
    }
}

fn probe_of(standing: &Standing) -> Probe {
    match standing {
        Standing::Holds | Standing::Silenced(_) => Probe::Bad,
        Standing::Gone => Probe::Good,
        Standing::Unclear => Probe::Skip,
    }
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
