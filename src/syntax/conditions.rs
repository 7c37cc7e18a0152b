//! Static conditions: the tests that a checker decides without looking at types.
//!
//! ```python
//! if TYPE_CHECKING: ...
//! if sys.version_info >= (3, 12): ...
//! if sys.platform == "win32": ...
//! ```

use std::cmp::Ordering;
use std::collections::BTreeMap;

use ruff_python_ast::{self as ast, AnyNodeRef, CmpOp, Expr, UnaryOp};

use super::{Module, last_name, walk};
use crate::model::environment::PythonVersion;

/// The minor versions of Python 3 that [`Target::EVERY`] stands for.
const SUPPORTED_MINORS: [i64; 3] = [12, 13, 14];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Always,
    Never,
    /// It is static in whole or in part, but checkers or targets may differ on which branch is dead.
    Varies,
    /// It depends on the program's values, so both branches are checked.
    Dynamic,
}

/// Something that a checker takes from its settings and not from the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    TypeChecking,
    VersionInfo,
    Platform,
    /// One that only some checkers know, such as `os.name` or `MYPY`.
    Nonstandard,
}

/// Whom a condition is decided for.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    /// `None` stands for every supported version on every platform.
    system: Option<(PythonVersion, &'static str)>,
    is_type_checking: bool,
}

/// Tells the settings in one file by their spelling, following its imports' aliases.
/// The default knows the usual spellings, which is enough for a stub.
#[derive(Debug, Default)]
pub struct SettingNames<'a> {
    /// The module or module member that each imported name stands for.
    imported: BTreeMap<&'a str, (&'a str, Option<&'a str>)>,
}

impl Setting {
    /// The setting with this qualified name, such as `sys.platform`.
    pub fn at_path(path: &str) -> Option<Self> {
        let (module, name) = path.rsplit_once('.')?;
        Self::in_module(module, name)
    }

    fn in_module(module: &str, name: &str) -> Option<Self> {
        match (module, name) {
            ("typing" | "typing_extensions", "TYPE_CHECKING") => Some(Self::TypeChecking),
            ("sys", "version_info") => Some(Self::VersionInfo),
            ("sys", "platform") => Some(Self::Platform),
            ("sys", "implementation") | ("os", "name") => Some(Self::Nonstandard),
            _ => None,
        }
    }

    /// Whether some checker treats any variable of this name as a constant, whatever it is bound to.
    pub fn is_magic_name(name: &str) -> bool {
        matches!(name, "TYPE_CHECKING" | "MYPY" | "PY2" | "PY3")
    }
}

impl<'a> SettingNames<'a> {
    pub fn of(module: &'a Module) -> Self {
        let mut imported = BTreeMap::new();
        let bound = |alias: &'a ast::Alias| alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::StmtImport(import) => {
                    let aliases = import.names.iter();
                    imported.extend(aliases.map(|it| (bound(it), (it.name.as_str(), None))));
                }
                AnyNodeRef::StmtImportFrom(import) => {
                    let from = import.module.as_deref().unwrap_or_default();
                    let aliases = import.names.iter();
                    imported.extend(aliases.map(|it| (bound(it), (from, Some(it.name.as_str())))));
                }
                _ => {}
            }
            !node.is_expression()
        });
        Self { imported }
    }

    /// The setting that a name or an attribute stands for.
    pub fn setting(&self, expression: &Expr) -> Option<Setting> {
        let name = last_name(expression)?;
        let imported = |name| self.imported.get(name).copied();
        let known = match expression {
            _ if name == "TYPE_CHECKING" => Some(Setting::TypeChecking),
            Expr::Attribute(attribute) => {
                attribute
                    .value
                    .as_name_expr()
                    .and_then(|owner| match imported(owner.id.as_str()) {
                        Some((module, None)) => Setting::in_module(module, name),
                        _ => Setting::in_module(&owner.id, name),
                    })
            }
            _ => imported(name).and_then(|(module, member)| Setting::in_module(module, member?)),
        };
        known.or(Setting::is_magic_name(name).then_some(Setting::Nonstandard))
    }
}

impl Target {
    /// Every checker, on every supported version and platform. It decides only the forms that
    /// all checkers understand, so its `Always` and `Never` are safe to build a proof on.
    pub const EVERY: Self = Self {
        system: None,
        is_type_checking: true,
    };

    /// A checker that targets this machine's platform and the latest release of `version`.
    pub fn checking(version: PythonVersion) -> Self {
        let platform = match std::env::consts::OS {
            "macos" => "darwin",
            "windows" => "win32",
            other => other,
        };
        Self {
            system: Some((version, platform)),
            is_type_checking: true,
        }
    }

    /// CPython on this machine, for which `TYPE_CHECKING` is false.
    pub fn running(version: PythonVersion) -> Self {
        Self {
            is_type_checking: false,
            ..Self::checking(version)
        }
    }

    /// `setting` says which setting a name or an attribute stands for; see [`SettingNames`].
    pub fn decide(self, test: &Expr, setting: &dyn Fn(&Expr) -> Option<Setting>) -> Condition {
        match self.evaluate(test, setting) {
            Some(true) => Condition::Always,
            Some(false) => Condition::Never,
            None if is_constant(test) || mentions_setting(test, setting) => Condition::Varies,
            None => Condition::Dynamic,
        }
    }

    fn evaluate(self, test: &Expr, setting: &dyn Fn(&Expr) -> Option<Setting>) -> Option<bool> {
        match test {
            Expr::BooleanLiteral(boolean) => Some(boolean.value),
            Expr::UnaryOp(not) if not.op == UnaryOp::Not => {
                self.evaluate(&not.operand, setting).map(|holds| !holds)
            }
            // Checkers differ on how far they follow `and` and `or`.
            Expr::BoolOp(chain) if self.system.is_some() => {
                let decisive = chain.op.is_or();
                let parts = chain.values.iter().map(|it| self.evaluate(it, setting));
                let parts: Vec<Option<bool>> = parts.collect();
                if parts.contains(&Some(decisive)) {
                    return Some(decisive);
                }
                (!parts.contains(&None)).then_some(!decisive)
            }
            Expr::Compare(comparison) => {
                let ([operator], [right]) = (&*comparison.ops, &*comparison.comparators) else {
                    return None;
                };
                self.compare(&comparison.left, *operator, right, setting)
            }
            Expr::Call(call) => {
                let (method, (_, platform)) = (call.func.as_attribute_expr()?, self.system?);
                let prefixes = strings(call.arguments.args.first()?)?;
                (method.attr.as_str() == "startswith"
                    && setting(&method.value)? == Setting::Platform)
                    .then(|| prefixes.iter().any(|prefix| platform.starts_with(prefix)))
            }
            _ => (setting(test)? == Setting::TypeChecking).then_some(self.is_type_checking),
        }
    }

    fn compare(
        self,
        left: &Expr,
        operator: CmpOp,
        right: &Expr,
        setting: &dyn Fn(&Expr) -> Option<Setting>,
    ) -> Option<bool> {
        let Some((version, platform)) = self.system else {
            let bound = numbers(right).filter(|bound| bound.len() == 2)?;
            let is_portable = matches!(operator, CmpOp::GtE | CmpOp::Lt)
                && setting(left)? == Setting::VersionInfo;
            let answers = SUPPORTED_MINORS.map(|minor| holds(operator, [3, minor][..].cmp(&bound)));
            return answers[0]
                .filter(|_| is_portable && answers.iter().all(|it| *it == answers[0]));
        };
        if setting(left) == Some(Setting::Platform) {
            let is_listed = strings(right)?.contains(&platform);
            return match (operator, right.is_string_literal_expr()) {
                (CmpOp::Eq, true) | (CmpOp::In, false) => Some(is_listed),
                (CmpOp::NotEq, true) | (CmpOp::NotIn, false) => Some(!is_listed),
                _ => None,
            };
        }
        let release = [version.major.into(), version.minor.into(), i64::MAX];
        let is_version = |value: &Expr| setting(value) == Some(Setting::VersionInfo);
        let order = match left {
            Expr::Attribute(field) if is_version(&field.value) => {
                let index = ["major", "minor"]
                    .iter()
                    .position(|it| *it == &*field.attr)?;
                release[index].cmp(&number(right)?)
            }
            Expr::Subscript(item) if is_version(&item.value) => match &*item.slice {
                Expr::Slice(slice) if slice.step.is_none() => {
                    let start = slice.lower.as_deref().map_or(Some(0), index)?;
                    let end = index(slice.upper.as_deref()?)?;
                    release.get(start..end)?.cmp(&numbers(right)?)
                }
                position => release.get(index(position)?)?.cmp(&number(right)?),
            },
            _ if is_version(left) => release[..].cmp(&numbers(right)?),
            _ => return None,
        };
        holds(operator, order)
    }
}

fn holds(operator: CmpOp, order: Ordering) -> Option<bool> {
    match operator {
        CmpOp::Eq => Some(order.is_eq()),
        CmpOp::NotEq => Some(order.is_ne()),
        CmpOp::Lt => Some(order.is_lt()),
        CmpOp::LtE => Some(order.is_le()),
        CmpOp::Gt => Some(order.is_gt()),
        CmpOp::GtE => Some(order.is_ge()),
        _ => None,
    }
}

/// A literal such as `0` or `""`, perhaps under `not`. Only some checkers take its truth into account.
fn is_constant(test: &Expr) -> bool {
    match test {
        Expr::UnaryOp(not) if not.op == UnaryOp::Not => is_constant(&not.operand),
        _ => test.is_literal_expr(),
    }
}

fn mentions_setting(expression: &Expr, setting: &dyn Fn(&Expr) -> Option<Setting>) -> bool {
    let is_name = last_name(expression).is_some();
    (is_name && setting(expression).is_some())
        || (super::operands(expression).into_iter()).any(|part| mentions_setting(part, setting))
}

fn number(expression: &Expr) -> Option<i64> {
    let literal = expression.as_number_literal_expr()?;
    literal.value.as_int()?.as_i64()
}

fn index(expression: &Expr) -> Option<usize> {
    number(expression)?.try_into().ok()
}

fn numbers(expression: &Expr) -> Option<Vec<i64>> {
    expression.as_tuple_expr()?.iter().map(number).collect()
}

/// The text of a string, or of each string in a tuple, list or set.
fn strings(expression: &Expr) -> Option<Vec<&str>> {
    let items = match expression {
        Expr::Tuple(ast::ExprTuple { elts, .. })
        | Expr::List(ast::ExprList { elts, .. })
        | Expr::Set(ast::ExprSet { elts, .. }) => &elts[..],
        single => std::slice::from_ref(single),
    };
    let literals = items.iter().map(Expr::as_string_literal_expr);
    literals.map(|it| Some(it?.value.to_str())).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Condition::{Always, Dynamic, Never, Varies};
    use super::{Condition, Module, PythonVersion, SettingNames, Target};

    fn linux(minor: u8) -> Target {
        Target {
            system: Some((PythonVersion { major: 3, minor }, "linux")),
            is_type_checking: true,
        }
    }

    /// Decides the expression on the last line.
    fn decide(target: Target, text: &str) -> Condition {
        let module = Module::parse(text).unwrap();
        let last = module.body().last().unwrap().as_expr_stmt().unwrap();
        let names = SettingNames::of(&module);
        target.decide(&last.value, &|part| names.setting(part))
    }

    #[test]
    fn one_target_decides_more_than_all_of_them_do() {
        for (test, for_every, for_one) in [
            ("True", Always, Always),
            ("not typing.TYPE_CHECKING", Never, Never),
            ("sys.version_info >= (3, 8)", Always, Always),
            ("sys.version_info < (3, 12)", Never, Never),
            ("sys.version_info >= (3, 14)", Varies, Never),
            ("sys.version_info >= (3, 13, 4)", Varies, Always),
            ("sys.version_info > (3, 13)", Varies, Always),
            ("sys.version_info[:2] == (3, 13)", Varies, Always),
            ("sys.version_info[0] == 2", Varies, Never),
            ("sys.version_info.minor <= 12", Varies, Never),
            ("sys.version_info >= needed", Varies, Varies),
            ("sys.platform != 'win32'", Varies, Always),
            ("sys.platform in ('win32', 'cygwin')", Varies, Never),
            ("sys.platform.startswith('lin')", Varies, Always),
            ("TYPE_CHECKING or ready", Varies, Always),
            ("TYPE_CHECKING and ready", Varies, Varies),
            ("os.name == 'nt'", Varies, Varies),
            ("MYPY", Varies, Varies),
            ("not 0", Varies, Varies),
            ("ready", Dynamic, Dynamic),
            ("platform == 'win32'", Dynamic, Dynamic),
            ("user.name == 'sys.platform'", Dynamic, Dynamic),
        ] {
            assert_eq!(decide(Target::EVERY, test), for_every, "{test}");
            assert_eq!(decide(linux(13), test), for_one, "{test}");
        }
    }

    #[test]
    fn an_import_may_rename_a_setting() {
        for text in [
            "import sys as system\nsystem.platform == 'linux'",
            "from sys import platform\nplatform == 'linux'",
            "from typing import TYPE_CHECKING as STATIC\nSTATIC",
        ] {
            assert_eq!(decide(linux(13), text), Always, "{text}");
        }
    }

    #[test]
    fn a_running_program_is_not_being_type_checked() {
        let running = Target::running("3.13".parse().unwrap());
        assert_eq!(decide(running, "TYPE_CHECKING"), Never);
    }

    fn tests() -> impl Strategy<Value = String> {
        let leaf =
            r"True|False|ready|TYPE_CHECKING|sys\.version_info (<|<=|>|>=|==|!=) \(3, 1[0-6]\)";
        let leaf = prop::string::string_regex(leaf).unwrap();
        leaf.prop_recursive(3, 8, 2, |inner| {
            prop_oneof![
                inner.clone().prop_map(|test| format!("not ({test})")),
                (inner.clone(), "and|or", inner).prop_map(|(a, op, b)| format!("({a}) {op} ({b})")),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn what_is_decided_for_every_target_holds_for_each(test in tests(), minor in 12_u8..=14) {
            let for_every = decide(Target::EVERY, &test);
            if matches!(for_every, Always | Never) {
                prop_assert_eq!(decide(linux(minor), &test), for_every);
            }
        }

        #[test]
        fn negating_a_test_swaps_its_branches(test in tests()) {
            let swapped = match decide(linux(13), &test) {
                Always => Never,
                Never => Always,
                undecided => undecided,
            };
            prop_assert_eq!(decide(linux(13), &format!("not ({test})")), swapped);
        }
    }
}
