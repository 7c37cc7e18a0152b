//! What the inferencer can say about one program, as evidence for a verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use bumpalo::Bump;
use typed_arena::Arena;

use crate::infer::log::ProblemKind;
use crate::infer::machine::{Machine, Purpose};
use crate::infer::modules::Library;
use crate::infer::values::{Atom, Ty, Values};
use crate::syntax::Module;

/// How far into containers the classes on a line are looked for.
const MAX_NESTING: usize = 6;

pub struct Flow {
    pub faults: Vec<Fault>,
    /// The classes of the values on each line that was reached; `None` if any is unknown.
    classes: BTreeMap<u32, Option<BTreeSet<String>>>,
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

    let faults = machine.problems(file).filter_map(|(span, problem, _)| {
        // Checkers report these two only on request.
        let is_optional = matches!(
            problem.failure.kind,
            ProblemKind::Unreachable | ProblemKind::NotExhaustive
        );
        (!is_optional).then(|| Fault {
            line: module.line_at(span.start),
            message: problem.failure.message.clone(),
        })
    });
    let mut classes = BTreeMap::new();
    for &(start, ty) in machine.log.seen().iter().filter(|seen| !seen.1.is_never()) {
        let line = classes
            .entry(module.line_at(start))
            .or_insert(Some(BTreeSet::new()));
        if line
            .as_mut()
            .is_some_and(|names| !machine.collect_classes(ty, names, 0))
        {
            *line = None;
        }
    }
    Flow {
        faults: faults.collect(),
        classes,
    }
}

impl Flow {
    /// Whether the lines were reached, every value on them is known, and none is, holds or may
    /// be a `class`, given by its bare name: `None`, `int`, `Node`.
    pub fn never_brings(&self, lines: RangeInclusive<u32>, class: &str) -> bool {
        let mut reached = self.classes.range(lines).map(|(_, names)| names).peekable();
        reached.peek().is_some()
            && reached.all(|names| names.as_ref().is_some_and(|names| !names.contains(class)))
    }
}

impl<'a> Machine<'a> {
    /// False if something in `ty` is unknown.
    fn collect_classes(&self, ty: Ty<'a>, names: &mut BTreeSet<String>, depth: usize) -> bool {
        if ty.is_incomplete() || depth > MAX_NESTING {
            return false;
        }
        ty.iter().all(|atom| {
            let own = match atom {
                Atom::Class(class) => Some(class),
                _ => self.class_of(atom),
            };
            let related = own.iter().flat_map(|&class| {
                self.classes[class]
                    .mro
                    .iter()
                    .chain(&self.classes[class].subclasses)
            });
            let bare = related.filter_map(|&class| self.classes[class].name.rsplit('.').next());
            names.extend(bare.map(|name| name.replace("NoneType", "None")));
            // What is declared `float` may be an `int`.
            if own == Some(self.known.float) {
                names.insert("int".to_owned());
            }
            let mut inside = |part| self.collect_classes(part, names, depth + 1);
            match atom {
                Atom::Instance(_, parts) | Atom::Tuple(parts) => parts.iter().copied().all(inside),
                Atom::Object(_, object) => <[Ty; 2]>::from(self.contents(object))
                    .into_iter()
                    .all(inside),
                Atom::Callable(result) => inside(result),
                _ => true,
            }
        })
    }
}
