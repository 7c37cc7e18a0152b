//! Derives a program from another by editing its text. A mutator may decline.

mod annotate;
mod change_type;
mod disturb;
mod edit;
mod move_code;
mod parameter_kind;
mod qualifier;
mod quote;
mod respell_union;
mod splice;
mod subject;
mod swap_branches;
mod wrap_type;

use super::rng::SeededRng;
use super::vocabulary::Vocabulary;
use crate::model::program::{Program, Provenance};
use crate::syntax::Module;
use edit::Edit;
use subject::Subject;

/// Keeps mutants of mutants from growing without end.
const MOST_LINES: usize = 200;

pub struct Mutator {
    pub name: &'static str,
    /// The result means the same, so a checker must not change its answer.
    is_equivalent: bool,
    edits: fn(&Subject<'_>, &mut SeededRng) -> Option<Vec<Edit>>,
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
    pub fn apply(
        &self,
        vocabulary: &Vocabulary,
        parent: &Program,
        other: &Program,
        random_seed: u64,
    ) -> Option<Program> {
        let module = Module::parse(&parent.text).ok()?;
        let subject = Subject {
            module: &module,
            other: &other.text,
        };
        let mut edits = (self.edits)(&subject, &mut SeededRng::new(self.name, random_seed))?;
        let added: Vec<&str> = edits.iter().flat_map(Edit::new_texts).collect();
        let imports = vocabulary.missing_imports(&added.join("\n"), &parent.text);
        if !imports.is_empty() {
            edits.insert(
                0,
                Edit::insert(subject.start_of_imports(), format!("{imports}\n")),
            );
        }
        let (text, parent_lines) = edit::apply(&module, edits)?;
        let most_lines = MOST_LINES.max(parent.text.lines().count() + 10);
        if text == parent.text || parent_lines.len() > most_lines || Module::parse(&text).is_err() {
            return None;
        }
        let provenance = Provenance {
            generator: self.name.to_owned(),
            family: parent.provenance.family.clone(),
            parent: Some(parent.id.clone()),
            seed_url: parent.provenance.seed_url.clone(),
            random_seed: Some(random_seed),
            equivalent_lines: if self.is_equivalent {
                parent_lines
            } else {
                Vec::new()
            },
            ..Provenance::default()
        };
        Some(Program::new(text, provenance))
    }
}
