//! Measures the size of a program and how heavily it is typed.

use std::collections::BTreeSet;

use ruff_python_ast::AnyNodeRef;

use crate::model::evaluation::Metrics;
use crate::syntax::{Module, last_name, walk};

const TYPING_MODULES: [&str; 2] = ["typing", "typing_extensions"];

pub fn of(module: &Module) -> Metrics {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let loc = module.text().lines().map(str::trim).filter(is_code).count();
    let (mut functions, mut callees) = (Vec::new(), Vec::new());
    let (mut imported, mut annotations) = (BTreeSet::new(), 0);
    walk(module.tree(), |node| {
        match node {
            AnyNodeRef::StmtFunctionDef(function) => {
                functions.push(function.name.as_str());
                annotations += usize::from(function.returns.is_some());
            }
            AnyNodeRef::Parameter(parameter) => {
                annotations += usize::from(parameter.annotation.is_some());
            }
            AnyNodeRef::StmtAnnAssign(_) => annotations += 1,
            AnyNodeRef::StmtImportFrom(import)
                if (import.module.as_deref()).is_some_and(|m| TYPING_MODULES.contains(&m)) =>
            {
                imported.extend(import.names.iter().map(|alias| alias.name.as_str()));
            }
            AnyNodeRef::ExprCall(call) => callees.extend(last_name(&call.func)),
            _ => {}
        }
        true
    });
    let defined: BTreeSet<_> = functions.iter().collect();
    Metrics {
        loc,
        num_functions: functions.len(),
        type_imports: imported.len(),
        type_density: (annotations as f64 / loc.max(1) as f64 * 1000.0).round() / 1000.0,
        internal_calls: callees.iter().filter(|name| defined.contains(name)).count(),
    }
}
