//! Why a checker that is wrong at a site may not be to blame for it.

use std::collections::BTreeSet;

use ruff_python_ast::AnyNodeRef;

use crate::judge::answers::Case;
use crate::judge::evidence::Claim;
use crate::judge::source::constructs::Construct;
use crate::model::verdict::Truth;

/// For a checker that contradicts `truth`. `claims` are all that there are about the program.
pub fn excuse(
    case: &Case<'_>,
    checker: usize,
    site: usize,
    truth: Truth,
    claims: &[Claim],
) -> Option<String> {
    if let Some(argument) = &case.checkers[checker].altered_by {
        return Some(format!(
            "this may follow from `{argument}` in --checker-args"
        ));
    }
    let context = &case.context;
    let is_flagged = |other: &usize| case.disputes[*other].is_flagged_by(checker);
    let line = |other: usize| context.sites[other].start_line;
    let agreeing = claims
        .iter()
        .filter(|claim| claim.site == site && claim.evidence.claim == truth);
    let mut causes: BTreeSet<usize> = agreeing.flat_map(|claim| claim.causes.clone()).collect();
    let is_missed = truth == Truth::Error;
    causes.extend(own_body(case, site));
    causes.remove(&site);
    let mut involved = context.dependencies().behind(surroundings(case, site));
    involved.extend(&causes);
    let above = involved
        .iter()
        .flat_map(|&it| context.outline().ancestors(it));
    let steers = |&header: &usize| {
        let node = context.sites[header].nodes[0];
        !node.is_stmt_function_def() && !node.is_stmt_class_def()
    };
    involved.extend(above.filter(steers).collect::<Vec<_>>());

    let is_ignored = |other: &&usize| context.has(Construct::Ignored, **other);
    if let Some(&ignored) = involved.iter().find(is_ignored) {
        return Some(format!("it was told to ignore line {}", line(ignored)));
    }
    involved.remove(&site);
    if let Some(cause) = causes
        .iter()
        .copied()
        .find(is_flagged)
        .filter(|_| is_missed)
    {
        return Some(format!("it reports the cause on line {}", line(cause)));
    }
    // Of two flagged sites that depend on each other, the first answers for both.
    let is_cause = |other: &usize| {
        is_missed || *other < site || !context.dependencies().behind([*other]).contains(&site)
    };
    if let Some(other) = involved.iter().copied().filter(is_flagged).find(is_cause) {
        return Some(match context.sites[other].nodes[0] {
            AnyNodeRef::StmtImport(_) | AnyNodeRef::StmtImportFrom(_) => {
                format!("it could not resolve the import on line {}", line(other))
            }
            _ => format!(
                "this may follow from what it reports on line {}",
                line(other)
            ),
        });
    }
    let is_faulty = |claim: &&Claim| claim.proves(Truth::Error) && involved.contains(&claim.site);
    if is_missed {
        return None;
    }
    if let Some(faulty) = claims.iter().find(is_faulty) {
        return Some(format!(
            "this depends on line {}, which is itself an error",
            line(faulty.site)
        ));
    }
    // Its flag may be the one that it owes a faulty site, put on what that site builds on.
    let is_owed = |claim: &&Claim| {
        let behind = || context.dependencies().behind([claim.site]);
        claim.proves(Truth::Error)
            && !is_flagged(&claim.site)
            && (claim.causes.contains(&site) || behind().contains(&site))
    };
    if let Some(owed) = claims.iter().find(is_owed) {
        return Some(format!("it may mean the error on line {}", line(owed.site)));
    }
    let is_cleared = |other: usize| {
        claims
            .iter()
            .any(|it| it.site == other && it.proves(Truth::Ok))
    };
    let is_disputed = |other: &usize| case.disputes[*other].is_flagged() && !is_cleared(*other);
    let disputed = involved.iter().copied().find(is_disputed)?;
    Some(format!(
        "this depends on line {}, which another checker rejects",
        line(disputed)
    ))
}

/// The site, the headers that it stands under, and the earlier clauses of those.
fn surroundings(case: &Case<'_>, site: usize) -> Vec<usize> {
    let (context, outline) = (&case.context, case.context.outline());
    let is_clause = |&earlier: &usize| {
        matches!(
            context.sites[earlier].nodes[0],
            AnyNodeRef::ElifElseClause(_) | AnyNodeRef::MatchCase(_)
        )
    };
    let clauses = outline.predecessors(site).filter(is_clause);
    clauses
        .chain(outline.ancestors(site))
        .chain([site])
        .collect()
}

/// Checkers report a fault of a whole function on its header or on a `return` or `yield`.
fn own_body(case: &Case<'_>, site: usize) -> Vec<usize> {
    let context = &case.context;
    if context.function_at(site).is_none() {
        return Vec::new();
    }
    let gives_result = |&inner: &usize| {
        let mut found = false;
        context.sites[inner].walk(|node| {
            found |= matches!(node, AnyNodeRef::StmtReturn(_) | AnyNodeRef::ExprYield(_));
        });
        found
    };
    let body = context.outline().descendants(site);
    body.filter(gives_result).collect()
}

/// Whether a silent checker may have skipped the site as unreachable.
///
/// It has not if it says anything from there to the end of the block.
pub fn may_have_skipped(case: &Case<'_>, checker: usize, site: usize) -> bool {
    let context = &case.context;
    let column = |index: usize| context.module.column_at(context.sites[index].range.start());
    let parent = context.outline().parent(site);
    let is_in_block = |&later: &usize| {
        let mut around = context.outline().ancestors(later);
        column(later) >= column(site) && parent.is_none_or(|p| around.any(|outer| outer == p))
    };
    let mut rest = (site..case.disputes.len()).take_while(is_in_block);
    context.is_guarded(site) && !rest.any(|later| case.disputes[later].is_visited_by(checker))
}
