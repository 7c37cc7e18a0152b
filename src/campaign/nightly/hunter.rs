//! One round of hunting: generate, check, judge, and queue the faults for reduction.

use std::collections::{BTreeSet, HashSet};
use std::sync::Mutex;
use std::thread;

use anyhow::Result;

use super::cpu::CpuAccount;
use super::screen::{Fate, Kind, Screen};
use super::supply::Supply;
use super::tally::Tally;
use super::{POLL_INTERVAL, Plan, lock};
use crate::campaign::findings::Findings;
use crate::campaign::hunt::BatchResults;
use crate::campaign::llm_generator::LlmGenerator;
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::checkers::{Cost, Pace};
use crate::judge;
use crate::model::diagnostic::Outcome;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::Program;
use crate::report::terminal::say;
use crate::store::files::write_atomically;

/// All lanes share one, and several may be in a round at the same time.
pub struct Hunter<'a> {
    pub pipeline: Pipeline,
    pub plan: &'a Plan<'a>,
    pub findings: &'a Findings<'a>,
    pub leads: &'a Findings<'a>,
    pub tally: &'a Mutex<Tally>,
    pub cpu: &'a CpuAccount,
    pub supply: Mutex<Supply<'a>>,
    pub model: Mutex<Option<LlmGenerator<'a>>>,
    pub screen: Mutex<Screen>,
    /// The programs of the latest round that no checker failed on, for the tests of stability.
    pub latest: Mutex<Vec<Program>>,
}

/// A program's id, and the kinds under which the screen admitted it.
type Admitted = (String, Vec<Kind>);

impl Hunter<'_> {
    /// False once nothing is left to generate.
    pub fn round(&self) -> Result<bool> {
        let (programs, awaits_seeds, allows_more) = self.cpu.during("generate", || {
            let mut supply = lock(&self.supply);
            let allows_more = supply.allows_more();
            supply.follow(&lock(self.tally).feedback);
            Ok((supply.next_round()?, supply.awaits_seeds(), allows_more))
        })?;
        let has_programs = !programs.is_empty();
        if has_programs {
            self.examine(programs)?;
        }
        let has_asked = allows_more && self.ask_model()?;
        if has_programs || has_asked {
            (self.cpu).during("bookkeeping", || lock(self.tally).end_round())?;
        } else if awaits_seeds {
            thread::sleep(POLL_INTERVAL);
        }
        Ok(has_programs || has_asked || awaits_seeds && allows_more)
    }

    fn examine(&self, programs: Vec<Program>) -> Result<()> {
        let origins: Vec<_> = programs.iter().map(|it| it.provenance.clone()).collect();
        let programs = (self.cpu)
            .during("generate", || self.pipeline.admit(programs))?
            .programs;
        lock(self.tally).note_generated(&origins, &programs);
        let (checked, admitted) = self.cpu.during("check", || self.check(programs))?;
        lock(&self.supply).note_failures(&checked);
        let is_answered = |it: &&Checked| {
            it.outcomes
                .iter()
                .all(|it| matches!(it, Outcome::Diagnostics(_)))
        };
        *lock(&self.latest) = checked
            .iter()
            .filter(is_answered)
            .map(|it| it.program.clone())
            .collect();
        let (results, disputed) = self.cpu.during("judge", || {
            let disputed = self.pipeline.worth_judging(checked)?;
            let results = self.pipeline.judge_divergent(&disputed, Depth::Evaluate)?;
            let ids = disputed.into_iter().map(|it| it.program.id);
            Ok((results, ids.collect::<HashSet<String>>()))
        })?;
        let with_news = self.cpu.during("bookkeeping", || self.record(&results))?;
        let mut screen = lock(&self.screen);
        for (id, kinds) in &admitted {
            let fate = if with_news.contains(id) {
                Fate::New
            } else if disputed.contains(id) {
                Fate::NothingNew
            } else {
                Fate::Agreed
            };
            screen.note(kinds, fate);
        }
        Ok(())
    }

    /// Runs the quick checkers on all the programs, and the others on those that the screen admits.
    fn check(&self, programs: Vec<Program>) -> Result<(Vec<Checked>, Vec<Admitted>)> {
        let ids = self.pipeline.checker_set.ids();
        let (quick, slow): (Vec<usize>, Vec<usize>) =
            (0..ids.len()).partition(|&it| Cost::of(ids[it].tool).pace() == Pace::Quick);
        let quick_tools: BTreeSet<_> = quick.iter().map(|&it| ids[it].tool).collect();
        // It takes two to disagree.
        if quick_tools.len() < 2 {
            return Ok((self.pipeline.check(programs)?, Vec::new()));
        }
        let first = self.pipeline.with_checkers(|all| all.subset(&quick));
        let checked = first.check(programs)?;
        let compared = first.judge(&checked, Depth::Compare)?;
        let (mut kept, mut admitted) = (Vec::new(), Vec::new());
        for (checked, compared) in checked.into_iter().zip(&compared) {
            let kinds = Kind::all_of(compared);
            if checked.program.provenance.is_chosen() || lock(&self.screen).admits(&kinds) {
                admitted.push((checked.program.id.clone(), kinds));
                kept.push(checked);
            }
        }
        tracing::debug!(of = compared.len(), admitted = kept.len(), "screened");
        let programs: Vec<&Program> = kept.iter().map(|it| &it.program).collect();
        let later = (self.pipeline.checker_set.subset(&slow)).check(&programs, &|_| ())?;
        for (checked, outcomes) in kept.iter_mut().zip(later) {
            // `slow` ascends, so each outcome lands at its checker's place in the whole set.
            for (&checker, outcome) in slow.iter().zip(outcomes) {
                checked.outcomes.insert(checker, outcome);
            }
        }
        Ok((kept, admitted))
    }

    /// False if there is no model, or it has stopped answering.
    fn ask_model(&self) -> Result<bool> {
        let mut model = lock(&self.model);
        let Some(model) = model.as_mut().filter(|model| model.is_active()) else {
            return Ok(false);
        };
        let mut results = BatchResults::default();
        let ending = self.cpu.during("model", || {
            model.round(&self.pipeline, None, Depth::Evaluate, &mut results)
        });
        lock(&self.supply).count(results.generated);
        lock(self.tally).note_from_model(results.generated);
        self.record(&results.divergent).and(ending).map(|()| true)
    }

    /// Counts the divergent programs, learns from them, and queues their faults. Gives the ids of
    /// those that brought something new.
    fn record(&self, divergent: &[ProgramResult]) -> Result<HashSet<String>> {
        lock(self.tally).note_divergent(divergent);
        for result in divergent.iter().filter(|it| judge::has_conflict(it)) {
            self.keep_conflict(result)?;
        }
        let promising = self.findings.submit(divergent)?;
        self.leads.submit(divergent)?;
        if !self.plan.is_repeatable {
            return Ok(promising);
        }
        // What is new depends on earlier runs and on timing, so here any proof counts.
        let proved = divergent.iter().filter(|it| it.has_proof());
        Ok(proved.map(|it| it.id.clone()).collect())
    }

    /// Saves a program with proof on both sides of a site. That is a bug in Pytifex, and the user
    /// needs the program to report it.
    fn keep_conflict(&self, result: &ProgramResult) -> Result<()> {
        let name = format!("conflicts/{}.py", result.id);
        let path = self.plan.workspace.join(name);
        write_atomically(&path, result.text.as_bytes())?;
        say(format_args!("Saved that program as {}", path.display()));
        Ok(())
    }
}
