//! The abstract interpreter's state, and the order in which it takes a program.
//!
//! While its fuel lasts it follows each call afresh, with constants and distinct objects. After
//! that, and in functions that nothing calls, it summarises: calls are cached by argument types.

use ruff_text_size::TextRange;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use super::Library;
use super::activation::{Activation, ActivationId, Layout};
use super::class::Class;
use super::form::{Form, Names};
use super::function::{Closure, Definition};
use super::heap::Object;
use super::known::Known;
use super::log::{Culprit, Failure, Log, Span};
use super::modules::{File, Files};
use super::path::Path;
use super::stub_call::StubCall;
use super::stubs::StubFunction;
use super::value::{Atom, ClassId, FileId, Ty, Values};
use crate::syntax::{Module, ScopeId};

/// Numbers a stretch of the run in which no undecided branch was entered. What was made in the
/// current epoch can be overwritten; anything else can only be added to.
pub type Epoch = u64;
/// Of objects that stand for several.
pub const NO_EPOCH: Epoch = 0;
/// Of code that runs whenever its module does.
pub const FIRST_EPOCH: Epoch = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Index,
    /// Also notes the elements of containers at each assignment.
    Facts,
    /// Takes annotations at their word, as a checker must, and notes the values on each line.
    Flow,
}

/// How the code at hand is being run. A call or an import puts it back afterwards.
#[derive(Clone, Copy)]
pub struct Mode {
    pub epoch: Epoch,
    pub is_summary: bool,
    /// In code that no path reaches, which is read for the index and changes nothing.
    pub is_ghost: bool,
    /// Failures here are caught or expected.
    pub is_guarded: bool,
}

/// One running function, class body or module.
pub struct Frame<'a> {
    pub file: FileId,
    pub activation: ActivationId,
    pub is_live: bool,
    /// The node being evaluated.
    pub at: TextRange,
    /// What tests and assignments have shown about `a.b`, `a[0]` and outer names, by their text.
    pub narrowed: Vec<(&'a str, Ty<'a>)>,
    pub returned: Ty<'a>,
    pub declared_return: Option<Form<'a>>,
    pub yielded: Vec<Ty<'a>>,
    pub at_return: Option<Path<'a>>,
    pub at_break: Option<Path<'a>>,
    pub at_continue: Option<Path<'a>>,
    /// Inside `try`: the states from which a handler may start.
    #[expect(
        clippy::option_option,
        reason = "the inner one is how any path is held"
    )]
    pub at_raise: Option<Option<Path<'a>>>,
    /// Counts `return`, `break` and `continue`.
    pub jumps: u32,
    /// How many loops around here are being iterated to a fixed point.
    pub loop_depth: u32,
    /// What each expression in such a loop made, so that a later round makes nothing new.
    pub made: FxHashMap<(TextRange, ClassId), Atom<'a>>,
}

impl Frame<'_> {
    pub fn new(file: FileId, activation: ActivationId) -> Self {
        Self {
            file,
            activation,
            is_live: true,
            at: TextRange::default(),
            narrowed: Vec::new(),
            returned: Ty::NEVER,
            declared_return: None,
            yielded: Vec::new(),
            at_return: None,
            at_break: None,
            at_continue: None,
            at_raise: None,
            jumps: 0,
            loop_depth: 0,
            made: FxHashMap::default(),
        }
    }
}

pub struct Machine<'a> {
    pub values: &'a Values<'a>,
    pub library: &'a Library,
    pub trees: &'a Arena<Module>,
    pub purpose: Purpose,
    pub files: Vec<File<'a>>,
    pub located: Files<'a>,
    pub classes: Vec<Class<'a>>,
    pub known: Known,
    pub objects: Vec<Object<'a>>,
    pub closures: Vec<Closure<'a>>,
    pub definitions: FxHashMap<Span, Definition<'a>>,
    pub stubs: Vec<StubFunction<'a>>,
    pub stub_calls: FxHashMap<StubCall<'a>, Ty<'a>>,
    pub forms: FxHashMap<(Names, TextRange), Form<'a>>,
    pub activations: Vec<Activation<'a>>,
    pub layouts: Vec<Layout<'a>>,
    pub layout_of: FxHashMap<(FileId, ScopeId), usize>,
    /// Attributes that some code sets or probes from outside a class, so any object may have them.
    pub loose_attributes: FxHashSet<&'a str>,
    pub frame: Frame<'a>,
    pub mode: Mode,
    /// The last epoch given out; it also counts the undecided branches so far.
    pub epochs: Epoch,
    pub ghost_epochs: Epoch,
    /// Counts the times that an object or an outer variable gained a type.
    pub changes: u64,
    pub fuel: usize,
    /// Of calls and imports.
    pub depth: usize,
    /// Of protocols being matched against one another, or aliases being expanded.
    pub type_depth: usize,
    pub log: Log<'a>,
}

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
            files: Vec::new(),
            located: Files::default(),
            classes: Vec::new(),
            known: Known::default(),
            objects: Vec::new(),
            closures: Vec::new(),
            definitions: FxHashMap::default(),
            stubs: Vec::new(),
            stub_calls: FxHashMap::default(),
            forms: FxHashMap::default(),
            activations: Vec::new(),
            layouts: Vec::new(),
            layout_of: FxHashMap::default(),
            loose_attributes: FxHashSet::default(),
            frame: Frame::new(0, 0),
            mode: Mode::TOP_LEVEL,
            epochs: FIRST_EPOCH,
            ghost_epochs: Epoch::MAX / 2,
            changes: 0,
            fuel: 0,
            depth: 0,
            type_depth: 0,
            log: Log::default(),
        };
        machine.load_known_classes();
        machine
    }

    /// Runs each of the project's modules, and then the functions that they left uncalled.
    pub fn run(&mut self) {
        for file in 0..self.files.len() {
            if self.files[file].is_reported {
                self.run_module(file);
                self.report_unreachable(file);
            }
        }
        // Helpers wait, since the rest may yet call them with real arguments.
        for takes_helpers in [false, true] {
            let mut closure = 0;
            while closure < self.closures.len() {
                self.sweep(closure, takes_helpers);
                closure += 1;
            }
        }
    }

    pub fn new_epoch(&mut self) -> Epoch {
        self.epochs += 1;
        self.epochs
    }

    /// Runs code that may or may not run, if `is_undecided`.
    pub fn maybe<R>(&mut self, is_undecided: bool, run: impl FnOnce(&mut Self) -> R) -> R {
        if !is_undecided {
            return run(self);
        }
        let (epoch, jumps) = (self.mode.epoch, self.frame.jumps);
        self.mode.epoch = self.new_epoch();
        let result = run(self);
        // After a jump that may have been taken, the rest of the function is in doubt too.
        self.mode.epoch = if jumps == self.frame.jumps {
            epoch
        } else {
            self.new_epoch()
        };
        result
    }

    pub fn guarded<R>(&mut self, is_guarded: bool, run: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.mode.is_guarded;
        self.mode.is_guarded |= is_guarded;
        let result = run(self);
        self.mode.is_guarded = before;
        result
    }

    /// Runs `body` in a frame of its own, and gives that frame back.
    pub fn in_frame(
        &mut self,
        activation: ActivationId,
        mode: Mode,
        body: impl FnOnce(&mut Self),
    ) -> Frame<'a> {
        if self.depth > 0 {
            self.activations[self.frame.activation].epoch = self.mode.epoch;
        }
        let frame = Frame::new(self.activations[activation].file, activation);
        let caller = std::mem::replace(&mut self.frame, frame);
        let outer = std::mem::replace(&mut self.mode, mode);
        let type_depth = std::mem::take(&mut self.type_depth);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.type_depth = type_depth;
        self.activations[activation].epoch = mode.epoch;
        self.mode = outer;
        std::mem::replace(&mut self.frame, caller)
    }

    /// Applies an operation to each member of a union, and reports the members that refuse it.
    pub fn each(
        &mut self,
        subject: Ty<'a>,
        mut operation: impl FnMut(&mut Self, Atom<'a>) -> Result<Ty<'a>, Failure>,
    ) -> Ty<'a> {
        let (mut result, mut failure, mut has_passed) = (Ty::NEVER, None, false);
        self.maybe(subject.known().nth(1).is_some(), |machine| {
            for atom in subject.iter() {
                let outcome = match atom {
                    Atom::Unknown => Ok(Ty::UNKNOWN),
                    Atom::Open => Ok(Ty::OPEN),
                    _ => operation(machine, atom),
                };
                match outcome {
                    Ok(ty) => {
                        has_passed |= atom != Atom::Open;
                        result = machine.values.join(result, ty);
                    }
                    Err(error) => failure = Some((error, atom)),
                }
            }
        });
        if has_passed {
            self.note_success();
        }
        let Some((failure, culprit)) = failure else {
            return result;
        };
        // Where more may arrive, `None` is most often a placeholder for it, and a class its base.
        if !subject.is_vague() || !(has_passed || matches!(culprit, Atom::None | Atom::Class(_))) {
            self.blame(failure, Culprit::of(culprit, has_passed));
        }
        result.or(Ty::UNKNOWN)
    }

    /// The type of something that other code may have changed since it was last seen.
    pub fn unsettled(&self, ty: Ty<'a>) -> Ty<'a> {
        let is_fixed = |atom| {
            matches!(
                atom,
                Atom::Function(_)
                    | Atom::Class(_)
                    | Atom::Module(_)
                    | Atom::Stub(_)
                    | Atom::Form(_)
                    | Atom::EnumMember(..)
            )
        };
        if !ty.is_never() && ty.iter().all(is_fixed) {
            return ty;
        }
        self.values.open(ty)
    }
}

impl Mode {
    pub const TOP_LEVEL: Self = Self {
        epoch: FIRST_EPOCH,
        is_summary: false,
        is_ghost: false,
        is_guarded: false,
    };
}
