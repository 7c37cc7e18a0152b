//! Why the judge does not hold the evidence at a site against a checker.
//!
//! The reasons in `EXCUSES`, and `RunRaises`, leave the checker `uncertain`. `TypeSystemHole` makes
//! it `allowed`. The others weaken a proof to a lead; `OtherEnvironment`, `RevealsAny` and
//! `ControlNotUnderstood` may also leave it `uncertain`.

reasons! {
    pub enum JudgeReason {
        /// `--checker-args 'mypy=--no-strict-optional'` makes mypy accept this:
        ///
        /// ```python
        /// count: int = None
        /// ```
        CheckerArguments = "checker-arguments":
            "its answer may follow from an argument in --checker-args",
        /// With `--checkers ty`, the other checkers run only to be compared with ty.
        ///
        /// ```python
        /// count: int = "three"  # ty alone is judged here
        /// ```
        Reference = "reference": "it is not in --checkers, and runs only for comparison",
        /// ```python
        /// count: int = "three"  # type: ignore
        /// count + 1  # fails, but the checker was told to believe the line above
        /// ```
        IgnoreComment = "ignore-comment": "line {line} has a comment that suppresses errors",
        /// The checker found the error, and reports it on another line than the others do.
        ///
        /// ```python
        /// count: int = "three"  # flagged
        /// count + 1  # fails, and is not flagged again
        /// ```
        CauseReported = "cause-reported": "it reports the cause of this error on line {line}",
        /// ```python
        /// from typing import TypeForm  # flagged: this release does not know the name
        /// form: TypeForm[int] = str
        /// ```
        UnresolvedImport = "unresolved-import": "it could not resolve the import on line {line}",
        /// The checker flags a definition or a block's header that the site depends on. After an
        /// error, it may give what was defined there any type.
        ///
        /// ```python
        /// class Box(Missing): ...  # flagged
        /// Box().size  # may now be accepted or rejected
        /// ```
        FollowsFromOwnError = "follows-from-own-error":
            "its answer may follow from the error that it reports on line {line}",
        /// The spec does not say what an invalid annotation or definition means. Of two sites that
        /// depend on each other, as two members of a class do, the first can still be proved.
        ///
        /// ```python
        /// Pair = tuple[int, ..., str]  # an error that this checker misses
        /// pair: Pair = (1, "a")  # may be accepted or rejected
        /// ```
        DependsOnError = "depends-on-error":
            "this line depends on line {line}, which is itself an error",
        /// The checker may be reporting a later error here, at the definition that it uses.
        ///
        /// ```python
        /// Alias = list[int]  # flagged, though valid by itself
        /// items: Alias[str]  # the error, which it does not flag
        /// ```
        ReportsLaterError = "reports-later-error":
            "it may be reporting the error on line {line} here, at a definition which that line uses",
        /// One checker that rejects the other line is enough to stop the proof of a false positive.
        /// It takes two against a missed rule, and a majority against a fault that CPython showed.
        /// An outvoted flag stays a lead if only one tool, or mypy and zuban, reject that line.
        ///
        /// ```python
        /// class Child(Base[T], Generic[U]): ...  # another checker rejects this
        /// Child[int]()  # flagged
        /// ```
        DependsOnDisputedLine = "depends-on-disputed-line":
            "this line depends on line {line}, which another checker rejects",
        /// All the tools accept the failing site, or the proofs conflict. But some checker flags a
        /// line that led to the failure, so the fault was within its reach.
        ///
        /// ```python
        /// names: list[str] = [1]  # flagged by one checker
        /// names[0].upper()  # fails, and no checker flags it
        /// ```
        CauseElsewhere = "cause-elsewhere":
            "the cause may be on line {line}, where a checker reports an error",
        /// The oracle knows the embedded Python and its standard library, and no other.
        ///
        /// ```python
        /// from typing import TypeIs  # an error only if the checkers target Python 3.12
        /// ```
        OtherEnvironment = "other-environment":
            "the program has its own Python environment, or its own copy of a standard module",
        /// There is proof on both sides of the site. Pytifex says so on standard error.
        ConflictingProofs = "conflicting-proofs":
            "the proofs contradict each other, which is a bug in Pytifex",
        /// Three or more tools all contradict evidence other than a run's. Our own analysis is more
        /// likely to be wrong than they are.
        AllCheckersDisagree = "all-checkers-disagree":
            "every checker disagrees with the evidence, so the evidence may be wrong",
        /// Three or more tools all accept what CPython shows to fail.
        ///
        /// ```python
        /// def first(items: Sequence[int]) -> None: ...
        /// first(b"bytes")  # every checker accepts this, whatever `first` does with it
        /// ```
        TypeSystemHole = "type-system-hole":
            "every checker misses this, so it is taken for a hole in the type system",
        /// The same, with only one or two tools selected.
        TooFewCheckers = "too-few-checkers":
            "no selected checker gets this right; select three or more to rule out a hole in the type system",
        /// A flag that lands on the failing line by chance does not show that the fault could be known.
        ///
        /// ```python
        /// print(total / count, file=log)  # fails in `/`; one checker complains about `file`
        /// ```
        UnrelatedMessage = "unrelated-message":
            "only one checker reports an error here, and it seems to be about something else",
        /// A proof of validity is only as good as our list of what could be wrong.
        MostCheckersReject = "most-checkers-reject":
            "most checkers reject this, perhaps for a reason that Pytifex overlooks",
        /// Our reading of the spec is one more type checker, and is as likely to be wrong as any.
        ///
        /// ```python
        /// class Child(Base):
        ///     def close(self, force: bool) -> None: ...  # one checker flags it; nothing calls it
        /// ```
        MostCheckersAccept = "most-checkers-accept":
            "most checkers accept this, and running the program does not show the error",
        /// The error convicts no silent checker, but it clears those that flag the line.
        ///
        /// ```python
        /// shape: type[Shape] = Shape
        /// shape()  # valid by the declared types, but `Shape` is abstract
        /// ```
        RunRaises = "run-raises": "CPython raises a type error on this line",
        /// The fault may lie in another line, in the type system, or in one of our own phases.
        ///
        /// ```python
        /// sizes: list[int] = load()  # really holds strings
        /// sizes[0] + 1  # raises `TypeError`, though the declared types fit
        /// ```
        OracleDisagrees = "oracle-disagrees":
            "this line fails when it runs, but is valid by its declared types",
        /// A rule's error stands behind a condition, no run reached it, and the checker is silent
        /// to the end of the block. Checkers report nothing in code that they have narrowed away.
        ///
        /// ```python
        /// def show(count: int) -> None:
        ///     if isinstance(count, str):
        ///         label: int = "text"
        /// ```
        MaybeUnreachable = "maybe-unreachable":
            "it may consider this code unreachable, and running the program did not reach it",
        /// The spec leaves narrowing open, so a silent checker may know more than the rule does.
        /// This does not apply if a run shows the error.
        ///
        /// ```python
        /// if value in ("a", "b"):
        ///     takes_literal(value)
        /// ```
        MaybeNarrowed = "maybe-narrowed": "an earlier test may narrow a variable on this line",
        /// ```python
        /// box.open(1)  # the run refutes "no attribute `open`", but not another checker's complaint about `1`
        /// ```
        OtherComplaintStands = "other-complaint-stands":
            "the run refutes one checker's message here, but not another's",
        /// ```python
        /// match = re.match("a", text)
        /// match.group(1) + 1  # fails, but the checker reveals `str | Any` for the call
        /// ```
        RevealsAny = "reveals-any": "it infers `Any` for a value on line {line}, so it could not have seen the error",
        /// A checker that has lost track of a type accepts anything, which shows nothing.
        ///
        /// ```python
        /// value = make()  # the control; it reveals `Unknown` for `value`
        /// use(value)
        /// ```
        ControlNotUnderstood = "control-not-understood":
            "it answers differently on a rewrite of this code, but perhaps only because it infers `Any` there or skips the code",
        /// ```python
        /// if check(value):
        ///     reveal_type(value)  # ran, and the checker printed nothing
        /// ```
        NothingRevealed = "nothing-revealed":
            "it reveals no type on a line that ran, but that need not mean that it considers the line unreachable",
    }
}

impl JudgeReason {
    /// The reasons for which a checker is not judged at all.
    pub const EXCUSES: [Self; 12] = [
        Self::CheckerArguments,
        Self::Reference,
        Self::IgnoreComment,
        Self::CauseReported,
        Self::UnresolvedImport,
        Self::FollowsFromOwnError,
        Self::DependsOnError,
        Self::ReportsLaterError,
        Self::DependsOnDisputedLine,
        Self::CauseElsewhere,
        Self::ConflictingProofs,
        Self::AllCheckersDisagree,
    ];
}
