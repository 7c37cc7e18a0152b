//! Derives a program from another by editing its text. A mutator may decline.

mod annotate;
mod change_type;
mod disturb;
mod move_code;
mod parameter_kind;
mod parent;
mod qualifier;
mod quote;
mod respell_union;
mod splice;
mod swap_branches;
mod wrap_type;

use super::rng::SeededRng;
use super::templates::vocabulary::Vocabulary;
use crate::model::program::{Program, Provenance};
use crate::process::{Panicked, catch_panic};
use crate::syntax::Module;
use crate::syntax::edit::{self, Edit, Replacement};
use parent::Parent;

/// Keeps mutants of mutants from growing without end.
const MOST_LINES: usize = 200;

pub struct Mutator {
    pub name: &'static str,
    /// The result means the same, so a checker must not change its answer.
    is_equivalent: bool,
    mutate: fn(&Parent<'_>, &mut SeededRng) -> Option<Edit>,
}

pub const ALL: [Mutator; 11] = [
    change_type::MUTATOR,
    wrap_type::MUTATOR,
    qualifier::MUTATOR,
    parameter_kind::MUTATOR,
    move_code::MUTATOR,
    splice::MUTATOR,
    disturb::MUTATOR,
    annotate::MUTATOR,
    quote::MUTATOR,
    respell_union::MUTATOR,
    swap_branches::MUTATOR,
];

impl Mutator {
    /// `Ok(None)` if the mutator declines.
    pub fn apply(
        &self,
        vocabulary: &Vocabulary,
        parent: &Program,
        other: &Program,
        random_seed: u64,
    ) -> Result<Option<Program>, Panicked> {
        catch_panic(|| self.mutant(vocabulary, parent, other, random_seed))
    }

    fn mutant(
        &self,
        vocabulary: &Vocabulary,
        parent: &Program,
        other: &Program,
        random_seed: u64,
    ) -> Option<Program> {
        let module = Module::parse(&parent.text).ok()?;
        let view = Parent {
            module: &module,
            other: &other.text,
        };
        let mut edit = (self.mutate)(&view, &mut SeededRng::new(self.name, random_seed))?;
        let added: Vec<&str> = edit
            .replacements()
            .iter()
            .flat_map(Replacement::new_texts)
            .collect();
        let imports = vocabulary.missing_imports(&added.join("\n"), &parent.text);
        if !imports.is_empty() {
            edit = edit::insert(view.start_of_imports(), format!("{imports}\n")).and(edit);
        }
        let edited = edit.apply(&parent.text)?;
        let parent_lines = edited.old_lines().into_iter().map(|line| line.unwrap_or(0));
        let (parent_lines, text): (Vec<u32>, _) = (parent_lines.collect(), edited.into_text());
        let most_lines = MOST_LINES.max(parent.text.lines().count() + 10);
        if text == parent.text || parent_lines.len() > most_lines || Module::parse(&text).is_err() {
            return None;
        }
        let provenance = Provenance {
            generator: self.name.to_owned(),
            family: parent.provenance.family.clone(),
            parent: Some(parent.id.clone()),
            seed_url: parent.provenance.seed_url.clone(),
            test: parent.provenance.test.clone(),
            random_seed: Some(random_seed),
            equivalent_lines: if self.is_equivalent {
                parent_lines
            } else {
                Vec::new()
            },
            ..Provenance::default()
        };
        Some(
            Program::new(text, provenance)
                .within(parent.support.clone(), parent.environment.clone()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::{Mutator, Program, Provenance};
    use crate::generate::Generators;

    #[test]
    fn a_panic_in_a_mutator_is_returned_as_an_error() {
        let faulty = Mutator {
            name: "mutator:faulty",
            is_equivalent: false,
            mutate: |_, _| panic!("a fault in a mutator"),
        };
        let vocabulary = Generators::load(&[]).unwrap().vocabulary;
        let parent = Program::new("x = 1\n".to_owned(), Provenance::default());
        let panicked = faulty.apply(&vocabulary, &parent, &parent, 0).unwrap_err();
        assert_eq!(panicked.message, "a fault in a mutator");
    }
}
