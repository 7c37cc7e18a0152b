//! The abstract interpreter's state, and the order in which it takes a program.
//!
//! It has two modes. While a module's fuel lasts, each call is interpreted again with its actual
//! arguments, and constants and objects are told apart. After that, and in functions that nothing
//! calls, it makes summaries: a function is interpreted once for each list of argument types.

use typed_arena::Arena;

use super::budget::Budget;
use crate::infer::annotations::FormCache;
use crate::infer::classes::{Classes, Known};
use crate::infer::control::{Epochs, Frame};
use crate::infer::functions::Closures;
use crate::infer::heap::Heap;
use crate::infer::log::Log;
use crate::infer::modules::{Files, Library};
use crate::infer::stubs::StubFunctions;
use crate::infer::values::Values;
use crate::infer::variables::Activations;
use crate::syntax::Module;

/// What the results are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The types, definitions and problems that `pytifex infer` shows.
    Index,
    /// `TypeEvalPy` facts, which also give the elements of containers at each assignment.
    Facts,
    /// Evidence for a verdict. A declared type then wins over an inferred one, as in a type
    /// checker, and the values on each line are recorded.
    Flow,
}

/// Each part's own fields are private to the folder that defines it.
pub struct Machine<'a> {
    pub values: &'a Values<'a>,
    pub library: &'a Library,
    /// Keeps the files and quoted annotations that are parsed along the way.
    pub trees: &'a Arena<Module>,
    pub purpose: Purpose,
    pub files: Files<'a>,
    pub classes: Classes<'a>,
    pub known: Known,
    pub objects: Heap<'a>,
    pub closures: Closures<'a>,
    pub stubs: StubFunctions<'a>,
    pub forms: FormCache<'a>,
    pub activations: Activations<'a>,
    pub frame: Frame<'a>,
    pub epochs: Epochs,
    pub budget: Budget,
    pub log: Log<'a>,
}

/// Lets any code read a part's items as `part[id]`. Changing one takes the part's private `all`.
macro_rules! read_by_id {
    ($part:ident, $item:ident) => {
        impl<'a> std::ops::Index<usize> for $part<'a> {
            type Output = $item<'a>;

            fn index(&self, id: usize) -> &Self::Output {
                &self.all[id]
            }
        }
    };
}
pub(super) use read_by_id;

impl<'a> Machine<'a> {
    pub fn new(
        values: &'a Values<'a>,
        trees: &'a Arena<Module>,
        library: &'a Library,
        purpose: Purpose,
    ) -> Self {
        let mut machine = Self {
            values,
            library,
            trees,
            purpose,
            files: Files::default(),
            classes: Classes::default(),
            known: Known::default(),
            objects: Heap::default(),
            closures: Closures::default(),
            stubs: StubFunctions::default(),
            forms: FormCache::default(),
            activations: Activations::default(),
            frame: Frame::outermost(),
            epochs: Epochs::default(),
            budget: Budget::default(),
            log: Log::default(),
        };
        machine.load_known_classes();
        machine
    }

    /// Runs each of the project's modules, and then the functions that they left uncalled.
    pub fn run(&mut self) {
        for file in 0..self.files.count() {
            if self.files[file].is_reported && !self.budget.is_spent() {
                self.run_module(file);
                self.report_unreachable(file);
            }
        }
        // Private and nested functions go last, since the public ones may yet call them with real
        // arguments.
        for takes_helpers in [false, true] {
            let mut closure = 0;
            while closure < self.closures.count() && !self.budget.is_spent() {
                let file = self.closures[closure].span.file;
                self.contain_panic(file, |machine| {
                    machine.run_if_uncalled(closure, takes_helpers);
                });
                self.frame = Frame::outermost();
                closure += 1;
            }
        }
    }
}
