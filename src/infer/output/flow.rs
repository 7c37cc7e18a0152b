//! What the inferencer can say about one program, as evidence for a verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use typed_arena::Arena;

use crate::infer::machine::{Machine, Purpose};
use crate::infer::modules::Library;
use crate::infer::values::{Atom, ClassId, Ty, Values};
use crate::process::check_stop;
use crate::syntax::Module;

/// How far into containers the classes on a line are looked for.
const MAX_NESTING: usize = 6;

/// A value that holds more classes than this counts as unknown.
const MAX_CLASSES: usize = 64;

#[derive(Default)]
pub struct Flow {
    /// In the order of their lines.
    pub faults: Vec<Fault>,
    /// For each line that was reached.
    classes: BTreeMap<u32, Found>,
    /// See `related_names`.
    related: BTreeMap<ClassId, BTreeSet<String>>,
}

/// On some path an operation raises, or a value reaches an annotation that does not admit it.
pub struct Fault {
    pub line: u32,
    pub message: String,
}

/// Analyses one program as a type checker would see it: declared types win over inferred ones, and
/// each function may be called with anything that its annotations admit.
pub fn flow(module: &Module, library: &Library) -> Flow {
    let (arena, trees) = (Bump::new(), Arena::new());
    let values = Values::new(&arena);
    let mut machine = Machine::new(&values, &trees, library, Purpose::Flow);
    let file = machine.add_program(module);
    machine.run();
    // Part of an analysis shows nothing about every path.
    if machine.log.is_cut_short(file) || check_stop().is_err() {
        return Flow::default();
    }

    let faults = (machine.problems(file))
        .filter(|(_, problem, _)| !problem.failure.kind.is_harmless())
        .map(|(span, problem, _)| Fault {
            line: module.line_at(span.start),
            message: problem.failure.message.clone(),
        });
    let mut flow = Flow {
        faults: faults.collect(),
        ..Flow::default()
    };
    let mut memo = FxHashMap::default();
    for &(start, ty) in machine.log.seen().iter().filter(|seen| !seen.1.is_never()) {
        let found = machine.classes_within(ty, 0, &mut memo);
        for &class in found.iter().flatten() {
            flow.related
                .entry(class)
                .or_insert_with(|| machine.related_names(class));
        }
        let line = flow
            .classes
            .entry(module.line_at(start))
            .or_insert(Some(BTreeSet::new()));
        match (line.as_mut(), found) {
            (Some(classes), Some(found)) => classes.extend(found),
            _ => *line = None,
        }
    }
    flow
}

impl Flow {
    /// Whether the lines were reached, every value on them is known, and none is, holds or may
    /// be a `class`, given by its bare name: `None`, `int`, `Node`.
    pub fn never_brings(&self, lines: RangeInclusive<u32>, class: &str) -> bool {
        let lacks_it =
            |found: &BTreeSet<ClassId>| found.iter().all(|own| !self.related[own].contains(class));
        let mut reached = self.classes.range(lines).map(|(_, found)| found).peekable();
        reached.peek().is_some() && reached.all(|found| found.as_ref().is_some_and(lacks_it))
    }
}

/// The classes of some values and of all that they hold. `None` if any is unknown.
type Found = Option<BTreeSet<ClassId>>;

impl<'a> Machine<'a> {
    fn classes_within(
        &self,
        ty: Ty<'a>,
        depth: usize,
        memo: &mut FxHashMap<(Ty<'a>, usize), Found>,
    ) -> Found {
        if ty.is_incomplete() || depth > MAX_NESTING {
            return None;
        }
        if let Some(known) = memo.get(&(ty, depth)) {
            return known.clone();
        }
        let found = ty.iter().try_fold(BTreeSet::new(), |mut found, atom| {
            found.extend(match atom {
                Atom::Class(class) => Some(class),
                _ => self.class_of(atom),
            });
            let parts = match atom {
                Atom::Instance(_, parts) | Atom::Tuple(parts) => parts.to_vec(),
                Atom::Object(_, object) => <[Ty; 2]>::from(self.contents(object)).to_vec(),
                Atom::Callable(result) => vec![result],
                _ => Vec::new(),
            };
            for part in parts {
                found.extend(self.classes_within(part, depth + 1, memo)?);
            }
            (found.len() <= MAX_CLASSES).then_some(found)
        });
        memo.insert((ty, depth), found.clone());
        found
    }

    /// The bare names of the classes that an instance of `class` is or may be an instance of.
    fn related_names(&self, class: ClassId) -> BTreeSet<String> {
        let entry = &self.classes[class];
        let related = entry.mro.iter().chain(&entry.subclasses);
        let bare = related.filter_map(|&class| self.classes[class].name.rsplit('.').next());
        // What is declared `float` may be an `int`.
        let promoted = (class == self.known.float).then_some("int");
        bare.chain(promoted)
            .map(|name| name.replace("NoneType", "None"))
            .collect()
    }
}
