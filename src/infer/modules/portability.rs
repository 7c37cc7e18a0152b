//! Code that is meant for another Python or platform, and so need not work on this one.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange};

use crate::infer::machine::Machine;
use crate::syntax::{
    BindingKind, Condition, Module, ScopeId, Scopes, Setting, Target, last_name, walk,
};
use crate::toolchain::python::minor_version;

impl Machine<'_> {
    /// The result of a comparison with `sys.version_info`, on the Python that Pytifex embeds.
    pub fn decide_version_test(&self, node: &ast::ExprCompare) -> Option<bool> {
        if !self.source(&*node.left).contains("version_info") {
            return None;
        }
        let names = &self.files[self.frame.file()].settings;
        let setting = |part: &Expr| names.setting(part).filter(|it| *it == Setting::VersionInfo);
        let target = Target::running(minor_version().parse().ok()?);
        match target.decide(&Expr::Compare(node.clone()), &setting) {
            Condition::Always => Some(true),
            Condition::Never => Some(false),
            Condition::Varies | Condition::Dynamic => None,
        }
    }
}

/// The `if` statements and expressions that ask what the environment offers, in a way that the
/// interpreter may not decide. Only one of their branches has to work here.
///
/// ```python
/// if six.PY2: ...
/// if hasattr(base64, "decodebytes"): ...
/// ```
pub fn environment_branches(module: &Module, scopes: &Scopes) -> Vec<TextRange> {
    let asks = |test: &Expr| asks_environment(test, scopes);
    let mut found = Vec::new();
    walk(module.tree(), |node| {
        let is_found = match node {
            AnyNodeRef::StmtIf(choice) => {
                let later = choice.elif_else_clauses.iter();
                asks(&choice.test) || later.filter_map(|clause| clause.test.as_ref()).any(asks)
            }
            AnyNodeRef::ExprIf(choice) => asks(&choice.test),
            AnyNodeRef::ExprBoolOp(chain) => chain.values.iter().any(asks),
            _ => false,
        };
        if is_found {
            found.push(node.range());
        }
        !is_found
    });
    found
}

fn asks_environment(test: &Expr, scopes: &Scopes) -> bool {
    let is_imported = |subject: &Expr| {
        let name = subject.as_name_expr().map(|name| name.id.as_str());
        let bindings = name.and_then(|name| scopes[ScopeId::MODULE].symbols.get(name));
        (bindings.into_iter().flatten()).any(|it| {
            matches!(
                it.kind,
                BindingKind::Import(_) | BindingKind::ImportFrom(..)
            )
        })
    };
    let mut asks = false;
    walk(test, |node| {
        asks |= match node {
            AnyNodeRef::ExprName(name) => names_environment(&name.id),
            AnyNodeRef::ExprAttribute(member) => {
                names_environment(&member.attr)
                    || (last_name(&member.value), member.attr.as_str()) == (Some("os"), "name")
            }
            AnyNodeRef::ExprCall(call) => {
                last_name(&call.func) == Some("hasattr")
                    && call.arguments.args.first().is_some_and(is_imported)
            }
            _ => false,
        };
        !asks
    });
    asks
}

/// True for `PY2`, `IS_PYTHON3`, `is_windows`, `numpy_version` and the like.
fn names_environment(name: &str) -> bool {
    const WORDS: [&str; 12] = [
        "platform",
        "hexversion",
        "version",
        "pypy",
        "jython",
        "windows",
        "win32",
        "posix",
        "linux",
        "darwin",
        "macos",
        "python",
    ];
    name.to_lowercase().split('_').any(|word| {
        let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        WORDS.contains(&word) || (stem != word && matches!(stem, "py" | "python"))
    })
}
