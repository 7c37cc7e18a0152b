//! Repeats the experiment that proved a known fault, for a reduction or a recheck.

use anyhow::Result;
use ruff_python_ast::comparable::ComparableModModule;

use super::lab::Lab;
use crate::control;
use crate::judge::Judge;
use crate::model::control::{Control, Experiment};
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::verdict::Evidence;
use crate::syntax::Module;

/// The fault that one program is expected to show.
pub struct Expected<'a> {
    pub checker: &'a str,
    /// A line of its site.
    pub line: u32,
    pub experiment: &'a Experiment,
}

impl Judge {
    /// Runs on each result only the experiment that `expected` names for it.
    pub fn repeat_experiments(
        &self,
        mut lab: Lab,
        results: &mut [ProgramResult],
        expected: &[Option<Expected<'_>>],
    ) -> Result<()> {
        let experiment_at = |program: usize, site: &SiteResult, checker: &str| {
            let expected = expected.get(program)?.as_ref()?;
            let is_here = (site.start_line..=site.end_line).contains(&expected.line);
            (is_here && expected.checker == checker).then_some(expected.experiment)
        };
        self.ask_about_faults(&mut lab, results, |program, site, checker| {
            experiment_at(program, site, checker) == Some(&Experiment::Ask)
        })?;
        self.try_controls(&mut lab, results, |suspect, rewrite| {
            let wanted = experiment_at(suspect.program, suspect.site, suspect.checker);
            !suspect.is_proved
                && matches!(wanted, Some(Experiment::Control(id)) if id == rewrite.id)
        })
    }

    /// Applies a finding's stored experiments to another release's answer, without running them.
    ///
    /// What one release showed about the program stays true of the program. It counts as long as
    /// the other conditions of the proof hold, and today's rewrite still gives the stored control.
    pub fn recall_experiments(
        &self,
        result: &mut ProgramResult,
        checker: &str,
        stored: &[Evidence],
    ) {
        for evidence in stored.iter().filter(|it| it.checker.is_some()) {
            for site in &mut result.sites {
                let class = if let Some(control) = &evidence.control {
                    let ruling = site
                        .judgement
                        .as_ref()
                        .and_then(|it| it.verdicts.get(checker));
                    let class = ruling.and_then(|it| self.suspicion(site, checker, it));
                    let class = class.filter(|it| it.claim() == evidence.claim);
                    class.filter(|_| is_control_of(control, &result.text, site.start_line))
                } else {
                    let conditional = site.run.if_types_known.as_ref();
                    let ruling = conditional.and_then(|it| it.judgement.verdicts.get(checker));
                    ruling.filter(|it| it.is_proof()).and_then(|it| it.class)
                };
                if let Some((class, judged)) = class.zip(site.judgement.as_mut()) {
                    let checker_named = Some(checker.to_owned());
                    let evidence = Evidence {
                        checker: checker_named,
                        ..evidence.clone()
                    };
                    judged.accuse(checker, class, evidence, &site.answers);
                }
            }
        }
    }
}

/// Comments and layout may differ.
fn is_control_of(control: &Control, text: &str, line: u32) -> bool {
    let (Ok(module), Ok(stored)) = (Module::parse(text), Module::parse(&control.program)) else {
        return false;
    };
    let is_stored = |case: &control::Rewritten| {
        let made = Module::parse(&case.text);
        made.is_ok_and(|it| {
            ComparableModModule::from(it.tree()) == ComparableModModule::from(stored.tree())
        })
    };
    let proposals = control::propose(&module, line, |it| it.id == control.rewrite);
    proposals
        .iter()
        .filter_map(|it| it.cases.first())
        .any(is_stored)
}
