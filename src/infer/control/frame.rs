//! The frame of the function, class body or module that is being interpreted.

use ruff_text_size::TextRange;
use rustc_hash::FxHashMap;

use super::epochs::{Epoch, FIRST_EPOCH};
use super::narrowed::Narrowed;
use super::paths::PathState;
use crate::infer::annotations::Form;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, FileId, Ty};
use crate::infer::variables::ActivationId;

/// How the current code is being interpreted. Each frame has its own.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Mode {
    pub epoch: Epoch,
    pub is_summary: bool,
    /// The code is unreachable. It is interpreted only for the index, and changes nothing.
    pub is_unreachable: bool,
    /// A failure here is not reported, as under `except AttributeError`.
    pub is_failure_expected: bool,
    /// The operation in progress is on one guess at a value, so a failure within it is not certain.
    pub is_guessing: bool,
    /// See `review.rs`.
    pub is_confirming: bool,
}

/// One running function, class body or module.
pub struct Frame<'a> {
    pub(super) file: FileId,
    pub(super) activation: ActivationId,
    pub(super) mode: Mode,
    /// False after `return`, `raise` or the like, until another path is resumed.
    pub(super) is_live: bool,
    /// The node being evaluated.
    pub at: TextRange,
    /// What tests and assignments have shown about `a.b`, `a[0]` and variables of outer scopes.
    pub narrowed: Narrowed<'a>,
    /// The attributes that the test being evaluated has read, if their types are unions.
    pub(super) tested_unions: Option<Vec<(&'a str, Ty<'a>)>>,
    pub(super) returned: Ty<'a>,
    pub(super) declared_return: Option<Form<'a>>,
    pub(super) yielded: Vec<Ty<'a>>,
    pub(super) at_return: Option<PathState<'a>>,
    pub(super) at_break: Option<PathState<'a>>,
    pub(super) at_continue: Option<PathState<'a>>,
    /// `Some` inside `try` or `with`: the merged states from which a handler may start.
    #[expect(
        clippy::option_option,
        reason = "the inner one is how any path is held"
    )]
    pub(super) at_raise: Option<Option<PathState<'a>>>,
    /// Counts `return`, `break` and `continue`.
    pub(super) jumps: u32,
    /// How many loops around here are being iterated to a fixed point.
    pub(super) loop_depth: u32,
    /// The object that each expression in such a loop created. Later iterations reuse it; otherwise
    /// the types would never stop changing.
    pub(super) made: FxHashMap<(TextRange, ClassId), Atom<'a>>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(file: FileId, activation: ActivationId, mode: Mode) -> Self {
        Self {
            file,
            activation,
            mode,
            is_live: true,
            at: TextRange::default(),
            narrowed: Narrowed::default(),
            tested_unions: None,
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

    /// The frame that stands in before any module runs.
    pub fn outermost() -> Self {
        Self::new(0, 0, Mode::TOP_LEVEL)
    }

    pub fn file(&self) -> FileId {
        self.file
    }

    pub fn activation(&self) -> ActivationId {
        self.activation
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// The instance of `class` that the code at `site` made in an earlier iteration of this loop.
    pub fn made_earlier(&self, site: TextRange, class: ClassId) -> Option<Atom<'a>> {
        let earlier = self.made.get(&(site, class)).copied();
        earlier.filter(|_| self.loop_depth > 0)
    }

    pub fn note_made(&mut self, site: TextRange, class: ClassId, made: Atom<'a>) {
        if self.loop_depth > 0 {
            self.made.insert((site, class), made);
        }
    }
}

impl Mode {
    pub const TOP_LEVEL: Self = Self {
        epoch: FIRST_EPOCH,
        is_summary: false,
        is_unreachable: false,
        is_failure_expected: false,
        is_guessing: false,
        is_confirming: false,
    };
}

impl<'a> Machine<'a> {
    pub fn mode(&self) -> Mode {
        self.frame.mode
    }

    pub fn expecting_failure<R>(
        &mut self,
        is_failure_expected: bool,
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let before = self.frame.mode.is_failure_expected;
        self.frame.mode.is_failure_expected |= is_failure_expected;
        let result = run(self);
        self.frame.mode.is_failure_expected = before;
        result
    }

    pub fn guessing<R>(&mut self, is_guess: bool, run: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.frame.mode.is_guessing;
        self.frame.mode.is_guessing |= is_guess;
        let result = run(self);
        self.frame.mode.is_guessing = before;
        result
    }

    /// Runs `body` in a frame of its own, and returns that frame as `body` left it.
    pub fn in_frame(
        &mut self,
        activation: ActivationId,
        mode: Mode,
        body: impl FnOnce(&mut Self),
    ) -> Frame<'a> {
        if self.budget.depth() > 0 {
            self.activations
                .set_epoch(self.frame.activation, self.frame.mode.epoch);
        }
        let frame = Frame::new(self.activations[activation].file, activation, mode);
        let caller = std::mem::replace(&mut self.frame, frame);
        self.one_frame_deeper(body);
        self.activations.set_epoch(activation, mode.epoch);
        std::mem::replace(&mut self.frame, caller)
    }

    /// Runs `body` in this frame, but with names looked up from `activation`.
    pub fn in_scope<R>(
        &mut self,
        activation: ActivationId,
        body: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = std::mem::replace(&mut self.frame.activation, activation);
        let result = body(self);
        self.frame.activation = outer;
        result
    }

    /// Runs `body`, whose code is in `file`, with this frame's variables. That is what `exec` does.
    pub fn in_file<R>(&mut self, file: FileId, body: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.frame.file, file);
        let result = body(self);
        self.frame.file = outer;
        result
    }
}
