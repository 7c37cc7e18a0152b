//! Compares the types that checkers reveal, with one another and with the real value.

mod classes;
mod shape;

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Corroboration};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::witness::{Reveal, caveat};
use classes::Classes;
use shape::Shape;

/// The widest way in which the types revealed at a site differ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Agreement {
    #[default]
    Spelling,
    Precision,
    Meaning,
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
    let mut claims: Vec<Claim> = Vec::new();
    for reveal in reveals
        .iter()
        .filter(|reveal| reveal.strength != Strength::None)
    {
        for claim in refutations(case, reveal) {
            let says_as_much = |other: &Claim| {
                (other.site, &other.against) == (claim.site, &claim.against)
                    && other.evidence.strength >= claim.evidence.strength
            };
            if !claims.iter().any(says_as_much) {
                claims.push(claim);
            }
        }
    }
    claims
}

/// The plain classes among the members of a type in a checker's spelling.
pub fn classes_in(spelling: &str) -> Vec<String> {
    let shape = Shape::read(spelling);
    let names = shape.members().iter().filter_map(classes::class_of);
    names.map(|name| name.replace("NoneType", "None")).collect()
}

/// Whether the claim sets some checkers' revealed types against others'.
pub fn divides(claim: &Claim) -> bool {
    !claim.against.is_empty() && claim.corroboration == Corroboration::Enough
}

fn refutations(case: &Case<'_>, reveal: &Reveal) -> Vec<Claim> {
    let Some(site) = case.context.sites.index_at(reveal.line) else {
        return Vec::new();
    };
    let classes = Classes(&case.context);
    let (mut wrong, mut silent, mut corroboration) = (Vec::new(), Vec::new(), Corroboration::None);
    for (checker, shape) in shapes(case, site) {
        match shape {
            None => silent.push(checker),
            Some(shape) if classes.excludes(&shape, &reveal.value) => wrong.push(checker),
            Some(shape) if classes.is_definite(&shape) => corroboration = Corroboration::Enough,
            Some(_) => {}
        }
    }
    let risk = caveat(reveal.withheld.as_ref());
    let claim = |against: Vec<usize>, strength: Strength, key: &str, fault: &str| {
        let names: Vec<&str> = against.iter().map(|&c| &*case.checkers[c].name).collect();
        let (shown, names) = (&reveal.shown, names.join(", "));
        let message = format!("The value here was {shown}, {fault} {names}.{risk}");
        let evidence = Evidence::new(Phase::Runtime, Truth::Error, strength, key, message);
        (!against.is_empty()).then(|| Claim {
            causes: case.context.sites_at(&reveal.causes),
            against,
            corroboration,
            ..Claim::new(site, evidence)
        })
    };
    let excluded = "which does not fit the type revealed by";
    let skipped = "on a line that seems to be taken for unreachable by";
    let mut claims = Vec::from_iter(claim(wrong, reveal.strength, "revealed-type", excluded));
    // Silence has other causes too, so it gives only a lead.
    if corroboration == Corroboration::Enough {
        claims.extend(claim(silent, Strength::WEAKENED, "skipped-reveal", skipped));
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
