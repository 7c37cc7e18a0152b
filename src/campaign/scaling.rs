//! Looks for a checker whose cost explodes with the size of a program, while the others' stays flat.
//!
//! Only CPU time counts, so a busy machine accuses nobody.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use super::findings::{Filed, Findings};
use super::pipeline::{Depth, Pipeline};
use crate::generate::{Family, Generators};
use crate::model::diagnostic::Outcome;
use crate::model::growth::Growth;
use crate::model::program::{Program, Provenance};
use crate::model::signature::FailureSignature;

/// With fewer tools that cope, the program may simply be hard.
const FEWEST_FLAT: usize = 2;
/// A checker's start varies by about this share of itself.
const START_NOISE: f64 = 0.5;

pub struct Scaling<'a> {
    pipeline: &'a Pipeline,
    generators: &'a Generators,
    /// By checker, the seconds of CPU for an empty program.
    starts: Vec<f64>,
}

impl<'a> Scaling<'a> {
    pub fn open(pipeline: &'a Pipeline, generators: &'a Generators) -> Result<Self> {
        let checker_set = &pipeline.checker_set;
        let empty = Program::new(String::new(), Provenance::default());
        let start = |checker| {
            Ok(checker_set
                .cpu_time(checker, &empty, Duration::from_mins(1))?
                .unwrap_or_default()
                .as_secs_f64())
        };
        Ok(Self {
            pipeline,
            generators,
            starts: (0..checker_set.ids().len())
                .map(start)
                .collect::<Result<_>>()?,
        })
    }

    /// Stores a finding for each checker that explodes on `family`.
    pub fn examine(
        &self,
        family: &Family,
        findings: &Findings<'_>,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let ids = self.pipeline.checker_set.ids();
        let Some(largest) = self.program(family, family.largest)? else {
            return Ok(());
        };
        let mut flat = BTreeMap::new();
        for checker in 0..ids.len() {
            flat.extend(
                self.cost(checker, &largest)?
                    .map(|seconds| (checker, seconds)),
            );
        }
        for (checker, id) in ids
            .iter()
            .enumerate()
            .filter(|(it, id)| !flat.contains_key(it) && !id.is_reference)
        {
            let witnesses: Vec<usize> = flat
                .keys()
                .copied()
                .filter(|&it| ids[it].tool != id.tool)
                .collect();
            if witnesses.len() < FEWEST_FLAT {
                continue;
            }
            let mut growth = self.measure(checker, family)?;
            growth.others = witnesses
                .iter()
                .map(|&it| (ids[it].name.clone(), flat[&it]))
                .collect();
            // Another checker that explodes too would cost a time limit each time that this is confirmed.
            let chosen = [&[checker], &witnesses[..]].concat();
            let pipeline = self
                .pipeline
                .with_checkers(|it| it.subset(&chosen).on_command_line());
            filed.extend(self.confirm(family, &pipeline, growth, findings)?);
        }
        Ok(())
    }

    /// Runs the first of `pipeline`'s checkers at a size at which it should pass the full time limit.
    fn confirm(
        &self,
        family: &Family,
        pipeline: &Pipeline,
        growth: Growth,
        findings: &Findings<'_>,
    ) -> Result<Option<Filed>> {
        let limit = pipeline.checker_set.options().time_limit.as_secs_f64();
        let predicted = growth.size_for(2.0 * limit).unwrap_or(growth.smallest_size);
        let mut findings = findings.share(pipeline);
        for size in BTreeSet::from([predicted.min(family.largest), family.largest]) {
            let checked = pipeline.check(self.program(family, size)?.into_iter().collect())?;
            let Some((program, Outcome::Failure(failure))) =
                checked.first().map(|it| (it, &it.outcomes[0]))
            else {
                continue;
            };
            if [FailureSignature::Timeout, FailureSignature::OutOfMemory]
                .contains(&failure.signature)
            {
                let accused = &pipeline.checker_set.ids()[0].name;
                return findings.file_explosion(program, accused, Growth { size, ..growth });
            }
            // An ordinary crash is reduced like any other.
            findings.submit(&pipeline.judge(&checked, Depth::Compare)?)?;
            break;
        }
        Ok(None)
    }

    /// Finds by halving the smallest size that passes the threshold. The largest is known to.
    fn measure(&self, checker: usize, family: &Family) -> Result<Growth> {
        let (mut seconds, mut fine, mut slow) = (BTreeMap::new(), 0, family.largest);
        while slow - fine > 1 {
            let size = usize::midpoint(fine, slow);
            match self
                .program(family, size)?
                .map(|it| self.cost(checker, &it))
                .transpose()?
                .flatten()
            {
                Some(cost) => {
                    seconds.insert(size, cost);
                    fine = size;
                }
                None => slow = size,
            }
        }
        Ok(Growth {
            seconds,
            smallest_size: slow,
            size: slow,
            others: BTreeMap::new(),
        })
    }

    /// `None` if the checker passes the threshold, or fails.
    fn cost(&self, checker: usize, program: &Program) -> Result<Option<f64>> {
        let start = self.starts[checker];
        let limit = Duration::from_secs_f64(start * (1.0 + START_NOISE) + Growth::THRESHOLD);
        let used = self
            .pipeline
            .checker_set
            .cpu_time(checker, program, limit)?;
        Ok(used.map(|it| (it.as_secs_f64() - start).max(0.0)))
    }

    /// `None` if the target version of Python lacks its syntax.
    fn program(&self, family: &Family, size: usize) -> Result<Option<Program>> {
        Ok(self
            .pipeline
            .admit(vec![self.generators.at_size(family, size)])?
            .programs
            .pop())
    }
}
