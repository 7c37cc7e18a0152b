//! Type checkers as inference tools: each place is asked about with `reveal_type`.

use std::collections::BTreeMap;

use anyhow::Result;

use super::suite::Case;
use super::tools::ToolAnswer;
use super::translate::Translator;
use crate::checkers::CheckerSet;
use crate::model::diagnostic::Outcome;
use crate::model::environment::Environment;
use crate::model::fact::{Fact, Kind};
use crate::model::program::{Program, Provenance};
use crate::model::support::Support;
use crate::promote::tracing::Outline;
use crate::report::progress;

/// Snippets that can be checked in one batch: no two have different modules of the same name.
#[derive(Default)]
struct Group {
    cases: Vec<usize>,
    modules: BTreeMap<String, String>,
}

/// Answers by checker, then by case.
pub fn ask(
    checker_set: &CheckerSet,
    cases: &[Case],
    outlines: &[Outline],
) -> Result<Vec<Vec<ToolAnswer>>> {
    let checkers = checker_set.ids().len();
    let mut answers = vec![vec![Err("it does not parse".to_owned()); cases.len()]; checkers];
    let bar = progress::bar("Asking the checkers", cases.len() * checkers);
    for group in groups(cases, outlines) {
        let support = Support::try_from(group.modules)?;
        let program = |&index: &usize| {
            Program::new(outlines[index].revealing.clone(), Provenance::default())
                .within(support.clone(), Environment::default())
        };
        let programs: Vec<Program> = group.cases.iter().map(program).collect();
        let programs: Vec<&Program> = programs.iter().collect();
        let table = checker_set.check(&programs, &|done| bar.inc(done as u64))?;
        for (&index, outcomes) in group.cases.iter().zip(table) {
            let translator = Translator::new(&cases[index].snippet);
            for (checker, outcome) in outcomes.into_iter().enumerate() {
                answers[checker][index] = facts(outcome, &outlines[index], &translator);
            }
        }
    }
    Ok(answers)
}

fn groups(cases: &[Case], outlines: &[Outline]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        if outlines[index].revealing.is_empty() {
            continue;
        }
        let mut modules = case.snippet.modules.clone();
        // An `__init__.py` at the top would turn the whole batch into a package.
        modules.remove("__init__.py");
        let home = groups.iter().position(|group| group.can_take(&modules));
        let home = home.unwrap_or_else(|| {
            groups.push(Group::default());
            groups.len() - 1
        });
        groups[home].cases.push(index);
        groups[home].modules.extend(modules);
    }
    groups
}

impl Group {
    /// Snippets without modules are never grouped with those that have some, since another
    /// snippet's module could shadow one of the standard library.
    fn can_take(&self, modules: &BTreeMap<String, String>) -> bool {
        let top = |path: &str| path.split(['/', '.']).next().map(str::to_owned);
        let agrees = |(path, text): (&String, &String)| match self.modules.get(path) {
            Some(own) => own == text,
            None => self.modules.keys().all(|own| top(own) != top(path)),
        };
        self.modules.is_empty() == modules.is_empty() && modules.iter().all(agrees)
    }
}

fn facts(outcome: Outcome, outline: &Outline, translator: &Translator) -> ToolAnswer {
    let diagnostics = match outcome {
        Outcome::Diagnostics(diagnostics) => diagnostics,
        Outcome::Failure(failure) => return Err(failure.signature.to_string()),
    };
    if let Some(blocker) = diagnostics.iter().find(|it| it.is_blocker()) {
        return Err(format!("it gave up: {}", blocker.message));
    }
    let fact = |&(line, place): &(u32, usize)| {
        let place = outline.places.get(place)?;
        // A checker may reveal several types on one line: one for each pass through a loop, or for
        // each constraint of a type variable.
        let notes = diagnostics.iter().filter(|it| it.line == line);
        let mut types: Vec<String> = (notes.filter_map(|it| it.revealed.as_deref()))
            .flat_map(|revealed| match place.kind() {
                Kind::Return => translator.result_names(revealed),
                Kind::Parameter | Kind::Variable => translator.names(revealed),
            })
            .collect();
        types.sort();
        types.dedup();
        (!types.is_empty()).then(|| Fact::new(place.clone(), types))
    };
    Ok(outline.lines.iter().filter_map(fact).collect())
}
