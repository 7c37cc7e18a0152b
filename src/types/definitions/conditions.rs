//! Tests that checkers decide without types: versions, platforms and constants.

use ruff_python_ast::{self as ast, CmpOp, Expr, UnaryOp};

use crate::syntax::{last_name, walk};
use crate::types::{Literal, Place, SemanticModel, Type, constant};

/// The versions of Python that a program may be checked for.
const MINORS: [i64; 3] = [12, 13, 14];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Always,
    Never,
    /// Some checker or target may take either branch for dead.
    Varies,
    /// It depends on values.
    Dynamic,
}

impl SemanticModel<'_> {
    pub fn condition(&self, place: Place, test: &Expr) -> Condition {
        let decided = |holds| {
            if holds {
                Condition::Always
            } else {
                Condition::Never
            }
        };
        match test {
            Expr::BooleanLiteral(boolean) => return decided(boolean.value),
            Expr::UnaryOp(not) if not.op == UnaryOp::Not => {
                return match self.condition(place, &not.operand) {
                    Condition::Always => Condition::Never,
                    Condition::Never => Condition::Always,
                    other => other,
                };
            }
            Expr::Compare(comparison) => {
                if let Some(holds) = self.version_check(place, comparison) {
                    return decided(holds);
                }
            }
            _ if test.is_literal_expr() => return Condition::Varies,
            _ if self.symbol(place, test).special() == "TYPE_CHECKING" => return Condition::Always,
            _ => {}
        }
        let mut varies = matches!(
            last_name(test),
            Some("TYPE_CHECKING" | "MYPY" | "PY2" | "PY3")
        );
        walk(test, |node| {
            let path = match node {
                ast::AnyNodeRef::ExprName(name) => self.lookup(place, &name.id),
                ast::AnyNodeRef::ExprAttribute(part) => {
                    match self.symbol(place, &part.value).path() {
                        "" => return true,
                        module => self.external(module, &part.attr),
                    }
                }
                _ => return true,
            };
            varies |= matches!(
                path.path(),
                "sys.version_info"
                    | "sys.platform"
                    | "sys.implementation"
                    | "os.name"
                    | "typing.TYPE_CHECKING"
            );
            true
        });
        if varies {
            Condition::Varies
        } else {
            Condition::Dynamic
        }
    }

    fn version_check(&self, place: Place, comparison: &ast::ExprCompare) -> Option<bool> {
        let ([operator], [Expr::Tuple(version)]) = (&*comparison.ops, &*comparison.comparators)
        else {
            return None;
        };
        let number = |part| match constant(part)? {
            Type::Literal(Literal::Int(number)) => Some(number),
            _ => None,
        };
        let [major, minor] = version.iter().map(number).collect::<Option<Vec<_>>>()?[..] else {
            return None;
        };
        let reached = MINORS.map(|target| (3, target) >= (major, minor));
        if self.symbol(place, &comparison.left).path() != "sys.version_info"
            || reached.contains(&!reached[0])
        {
            return None;
        }
        match operator {
            CmpOp::GtE => Some(reached[0]),
            CmpOp::Lt => Some(!reached[0]),
            _ => None,
        }
    }
}
