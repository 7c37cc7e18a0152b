//! The observer's Python source, compiled into the binary.

use crate::python::Package;

/// Pairs each path under `observer/`, without `.py`, with the file's text.
macro_rules! modules {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("observer/", $path, ".py")))),*]
    };
}

#[rustfmt::skip]
const MODULES: &[(&str, &str)] = modules![
    "__init__", "membership", "reasons", "run", "support", "trace", "values",
    "faults/__init__", "faults/contracts", "faults/cpython_messages", "faults/exceptions",
    "faults/lookups", "faults/signatures",
    "monitor/__init__", "monitor/addresses", "monitor/events", "monitor/expressions",
    "monitor/instrument",
    "property_tests/__init__", "property_tests/examples", "property_tests/scripts",
    "property_tests/search",
    "report/__init__", "report/reveals", "report/successes", "report/witnesses",
    "slicing/__init__", "slicing/backward", "slicing/calls", "slicing/guards", "slicing/holes",
    "slicing/members", "slicing/names", "slicing/risks", "slicing/state",
    "static/__init__", "static/annotations", "static/classes", "static/source", "static/stdlib",
];

pub const OBSERVER: Package = Package {
    name: "_pytifex_observer",
    modules: MODULES,
    preload: &["run", "typing_extensions"],
    runs_programs: true,
};

/// The same source with Hypothesis, which is slow to load, so plain runs go without it.
pub const PROPERTY_TESTS: Package = Package {
    name: "_pytifex_property_tests",
    preload: &["property_tests.search"],
    ..OBSERVER
};

#[cfg(test)]
mod tests {
    use crate::model::withheld::RuntimeReason;

    #[test]
    fn python_and_rust_list_the_same_reasons() {
        let members = include_str!("observer/reasons.py").lines();
        let in_python: Vec<_> = members
            .filter_map(|line| line.trim().split_once(" = "))
            .collect();
        assert_eq!(in_python.len(), RuntimeReason::ALL.len());
        for ((name, value), reason) in in_python.into_iter().zip(RuntimeReason::ALL) {
            assert_eq!(value.trim_matches('"'), reason.id());
            assert_eq!(name, reason.id().to_uppercase().replace('-', "_"));
        }
    }
}
