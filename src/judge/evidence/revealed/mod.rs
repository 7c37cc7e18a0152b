//! Compares the types that checkers reveal, with one another and with the real value.

mod classes;
pub mod precision;
mod shape;

use std::collections::BTreeMap;

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Corroboration};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::withheld::{JudgeReason, Withheld};
use crate::model::witness::{Reveal, caveat};
use classes::Classes;
use shape::Shape;

/// The most serious way in which the types revealed at a site differ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Agreement {
    /// At most in how they are written: `int | None` and `Optional[builtins.int]`.
    #[default]
    Spelling,
    /// One is a more precise view of the other: `Literal[1]` and `int`.
    Precision,
    /// They cannot both be right: `int` and `str`.
    Meaning,
}

/// How the checkers' revealed types fare against one real value.
struct Comparison {
    site: usize,
    /// The checkers whose type excludes the value.
    wrong: Vec<usize>,
    /// The checkers that revealed nothing.
    silent: Vec<usize>,
    /// Whether some checker revealed a definite type that admits the value.
    corroboration: Corroboration,
}

pub fn agreement(case: &Case<'_>, site: usize) -> Agreement {
    let classes = Classes(&case.context);
    let shapes: Vec<Shape> = (shapes(case, site).into_iter())
        .filter_map(|(_, shape)| shape)
        .collect();
    let pairs = || (shapes.iter()).flat_map(|left| shapes.iter().map(move |right| (left, right)));
    let lacks = |(left, right): (&Shape, &Shape)| {
        (left.members().iter()).any(|member| !right.members().contains(member))
    };
    if pairs().any(|(left, right)| !classes.are_compatible(left, right)) {
        Agreement::Meaning
    } else if pairs().any(lacks) {
        Agreement::Precision
    } else {
        Agreement::Spelling
    }
}

/// For each real value, a claim against the checkers whose revealed type excludes it.
pub fn claims(case: &Case<'_>, reveals: &[Reveal]) -> Vec<Claim> {
    let mut claims = Vec::new();
    // A line that runs many times gives a further claim only if that is stronger.
    let mut strongest: BTreeMap<(usize, Vec<usize>), Strength> = BTreeMap::new();
    let usable = reveals.iter().filter(|it| it.strength != Strength::None);
    for claim in usable.flat_map(|reveal| claims_from(case, reveal)) {
        let best = strongest.entry((claim.site, claim.against.clone()));
        let best = best.or_insert(Strength::None);
        if claim.evidence.strength > *best {
            *best = claim.evidence.strength;
            claims.push(claim);
        }
    }
    claims
}

/// The sites at which a value broke a revealed type without giving a claim, and why it gave none.
pub fn withheld(case: &Case<'_>, reveals: &[Reveal]) -> Vec<(usize, Withheld)> {
    let unusable = reveals.iter().filter(|it| it.strength == Strength::None);
    let reasons = unusable.filter_map(|reveal| {
        let comparison = compare(case, reveal).filter(|it| !it.wrong.is_empty())?;
        Some((comparison.site, reveal.withheld.clone()?))
    });
    reasons.collect()
}

/// The plain classes among the members of a type in a checker's spelling.
pub fn classes_in(spelling: &str) -> Vec<String> {
    let shape = Shape::read(spelling);
    let names = shape.members().iter().filter_map(classes::class_of);
    names.map(|name| name.replace("NoneType", "None")).collect()
}

/// Whether the claim shows some checkers' revealed types to be wrong, and another's to be right.
pub fn divides(claim: &Claim) -> bool {
    !claim.against.is_empty() && claim.corroboration == Corroboration::Enough
}

fn compare(case: &Case<'_>, reveal: &Reveal) -> Option<Comparison> {
    let classes = Classes(&case.context);
    let mut found = Comparison {
        site: case.context.sites.index_at(reveal.line)?,
        wrong: Vec::new(),
        silent: Vec::new(),
        corroboration: Corroboration::None,
    };
    for (checker, shape) in shapes(case, found.site) {
        match shape {
            None => found.silent.push(checker),
            Some(shape) if classes.excludes(&shape, &reveal.value) => found.wrong.push(checker),
            Some(shape) if classes.is_definite(&shape) => {
                found.corroboration = Corroboration::Enough;
            }
            Some(_) => {}
        }
    }
    Some(found)
}

fn claims_from(case: &Case<'_>, reveal: &Reveal) -> Vec<Claim> {
    let Some(Comparison {
        site,
        wrong,
        silent,
        corroboration,
    }) = compare(case, reveal)
    else {
        return Vec::new();
    };
    let claim = |against: Vec<usize>, strength: Strength, key: &str, fault: &str| {
        let names: Vec<&str> = against.iter().map(|&c| &*case.checkers[c].name).collect();
        let (shown, names) = (&reveal.shown, names.join(", "));
        let risk = caveat(reveal.withheld.as_ref());
        let message = format!("The value here was {shown}, {fault} {names}.{risk}");
        let evidence = Evidence::new(Phase::Runtime, Truth::Error, strength, key, message);
        Claim {
            causes: case.context.sites_at(&reveal.causes),
            against,
            corroboration,
            withheld: reveal.withheld.clone(),
            ..Claim::new(site, evidence)
        }
    };
    let mut claims = Vec::new();
    if !wrong.is_empty() {
        let fault = "which does not fit the type revealed by";
        claims.push(claim(wrong, reveal.strength, "revealed-type", fault));
    }
    if !silent.is_empty() && corroboration == Corroboration::Enough {
        let fault = "on a line that seems to be taken for unreachable by";
        claims.push(Claim {
            withheld: Some(case.context.withheld(JudgeReason::NothingRevealed, site)),
            ..claim(silent, Strength::WEAKENED, "skipped-reveal", fault)
        });
    }
    claims
}

/// What each checker that answered revealed at a site that holds just one `reveal_type`.
fn shapes(case: &Case<'_>, site: usize) -> Vec<(usize, Option<Shape>)> {
    let dispute = &case.disputes[site];
    let count = |name| case.context.calls_of(site, name).len();
    if count("reveal_type") != 1 || count("assert_type") > 0 {
        return Vec::new();
    }
    let checkers = (0..case.checkers.len()).filter(|&checker| dispute.answers[checker].is_some());
    let shape = |checker| {
        // A checker reveals once for each constraint of a type variable, or each pass of a loop.
        let spellings = dispute.revealed_by(checker);
        (!spellings.is_empty()).then(|| Shape::union(spellings.into_iter().map(Shape::read)))
    };
    checkers.map(|checker| (checker, shape(checker))).collect()
}
