//! Cuts the work into runs, so that cores are busy and few starts are wasted.

use crate::checkers::Cost;

/// For one run. It keeps pyright near 600 MB, and command lines short.
const MAX_PROGRAMS: usize = 1000;
/// The share of all CPU time that may go on extra starts in order to finish sooner.
const MAX_START_OVERHEAD: f64 = 0.12;

/// One run of one checker.
#[derive(Debug)]
pub struct Job {
    pub checker: usize,
    pub programs: Vec<usize>,
    /// The expected CPU time.
    pub seconds: f64,
}

/// One checker's expected seconds for a start and for all the programs, and its number of runs.
struct Load {
    start: f64,
    work: f64,
    runs: usize,
}

impl Load {
    fn per_run(&self) -> f64 {
        self.start + self.work / self.runs as f64
    }
}

/// Every pair of checker and program is in one job. The longest come first.
pub fn plan(costs: &[Cost], texts: &[&str], cores: usize) -> Vec<Job> {
    let load = |cost: &Cost| Load {
        start: cost.start,
        work: texts.iter().map(|text| cost.of_text(text)).sum(),
        runs: texts.len().div_ceil(MAX_PROGRAMS).max(1),
    };
    let mut loads: Vec<Load> = costs.iter().map(load).collect();
    let total: f64 = loads.iter().map(|it| it.per_run() * it.runs as f64).sum();
    let mut spare = MAX_START_OVERHEAD * total;
    while let Some(longest) = (loads.iter_mut()).max_by(|a, b| a.per_run().total_cmp(&b.per_run()))
        && longest.per_run() > total / cores.max(1) as f64
        && longest.start <= spare
        && longest.runs < cores.min(texts.len())
    {
        spare -= longest.start;
        longest.runs += 1;
    }

    let mut order: Vec<(usize, &Load)> = loads.iter().enumerate().collect();
    order.sort_by(|(_, a), (_, b)| b.per_run().total_cmp(&a.per_run()));
    // Dealing programs out in turn evens the runs, since neighbours tend to be alike.
    let jobs = order.into_iter().flat_map(|(checker, load)| {
        (0..load.runs.min(texts.len())).map(move |first| Job {
            checker,
            programs: (first..texts.len()).step_by(load.runs).collect(),
            seconds: load.per_run(),
        })
    });
    jobs.collect()
}
