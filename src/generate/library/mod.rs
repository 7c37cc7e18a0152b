//! Writes chains of generic, overloaded and higher-order calls of the standard library.
//!
//! It picks a signature from typeshed, instantiates its type variables, and builds each argument the
//! same way, down to real values. So the program is well typed and runs, and a checker must infer
//! what the generator chose. Thalia (Sotiropoulos and others, POPL 2024) tests compilers like this.
//!
//! `api` holds what may be called, `synthesis` builds an expression, and `erasure` writes it down.

mod api;
mod calls;
mod erasure;
mod operation;
mod synthesis;
mod ty;
mod typeshed;

use super::rng::SeededRng;
pub use api::Api;
use api::Placement;
use erasure::{Erasure, Writer, fitted};
use synthesis::{Expression, Synthesiser};
use ty::Ty;

const PROBES: usize = 2;
const TRIES: usize = 30;
/// In characters. People break up a longer expression.
const LONGEST: usize = 130;
/// An iterator may be empty, or an index out of range. Neither is a type error.
const CAUGHT: &str = "with suppress(LookupError, StopIteration, ValueError):";

/// A program without its imports. Each probe is one expression, written three times.
pub fn write(api: &Api, rng: &mut SeededRng) -> Option<String> {
    let (mut functions, mut calls) = (Vec::new(), String::new());
    for probe in 1..=PROBES {
        let expression = (0..TRIES).find_map(|_| {
            let depth = 1 + rng.below(2);
            let expression = Synthesiser { api, rng }.call(depth)?;
            let length = Writer::new(Erasure::Full, rng)
                .write(&expression, true)
                .0
                .len();
            (length <= LONGEST).then_some(expression)
        })?;
        let placement = rng.pick(&api.table.contexts)?;
        let mut wider = api.public_supertypes(&expression.ty).split_off(1);
        wider.truncate(wider.len().saturating_sub(1));
        wider.push(Ty::union([expression.ty.clone(), Ty::named("None")]));
        let wider = rng.pick(&wider)?;
        let mut written: Vec<String> = Vec::new();
        for (label, erasure) in [
            ("spelled", Erasure::Spelled),
            ("partly", Erasure::Partial),
            ("erased", Erasure::Full),
        ] {
            let function = function(placement, &expression, wider, Writer::new(erasure, rng));
            if !written.contains(&function) {
                let (name, call) = (
                    format!("{label}{probe}"),
                    placement.call.as_deref().unwrap_or("NAME()"),
                );
                functions.push(function.replace("NAME", &name));
                calls = format!("{calls}{CAUGHT}\n    {}\n", call.replace("NAME", &name));
                written.push(function);
            }
        }
    }
    Some(format!("{}\n\n{calls}", functions.join("\n\n")))
}

fn function(
    placement: &Placement,
    expression: &Expression,
    wider: &Ty,
    mut writer: Writer<'_>,
) -> String {
    let value = writer.write(expression, true);
    let lines = writer.steps.iter().flat_map(|step| step.lines());
    let steps: String = lines.flat_map(|line| ["    ", line, "\n"]).collect();
    let optional = Ty::union([expression.ty.clone(), Ty::named("None")]);
    let code = (placement.code.replace("TYPE | None", &optional.to_string()))
        .replace("TYPE", &expression.ty.to_string())
        .replace("WIDER", &wider.to_string());
    let (before, after) = code.split_once("VALUE").unwrap_or((&code, ""));
    format!(
        "{}{}{after}",
        before.replace("    STEPS\n", &steps),
        fitted(&value, before, after)
    )
}
