//! The types that the generator reasons with: enough of Python's to read most of a stub's signatures.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Error, Result};
use ruff_python_ast::{Expr, Operator};
use ruff_python_parser::parse_expression;
use serde::Deserialize;

use crate::syntax::last_name;

/// The name of `tuple[T, ...]`, which has `T` as its one argument.
const VARIADIC_TUPLE: &str = "tuple...";
/// The name of `Literal[0]` and its like. Such a result is taken for an `int`, and such a parameter
/// has no values.
pub const INT_LITERAL: &str = "int literal";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum Ty {
    /// `None` and `Any` are such names too.
    Class(String, Vec<Ty>),
    Variable(String),
    Callable(Vec<Ty>, Box<Ty>),
    Union(Vec<Ty>),
}

/// What each type variable stands for.
pub type Solution = BTreeMap<String, Ty>;

impl Ty {
    pub fn named(name: &str) -> Self {
        Self::Class(name.to_owned(), Vec::new())
    }

    /// `None` for what the generator has no use for, such as `Callable[..., T]`.
    /// `variable` gives the unique name of a type variable.
    pub fn read(annotation: &Expr, variable: &dyn Fn(&str) -> Option<String>) -> Option<Self> {
        let all = |items: &[Expr]| -> Option<Vec<Self>> {
            items.iter().map(|it| Self::read(it, variable)).collect()
        };
        match annotation {
            Expr::NoneLiteral(_) => Some(Self::named("None")),
            Expr::BinOp(union) if union.op == Operator::BitOr => {
                let (left, right) = (
                    Self::read(&union.left, variable)?,
                    Self::read(&union.right, variable)?,
                );
                Some(Self::union([left, right]))
            }
            Expr::Subscript(generic) => {
                let arguments = generic.slice.as_tuple_expr();
                let arguments =
                    arguments.map_or(std::slice::from_ref(&*generic.slice), |it| &it.elts);
                Some(match (last_name(&generic.value)?, arguments) {
                    ("Callable", [Expr::List(parameters), result]) => Self::Callable(
                        all(&parameters.elts)?,
                        Box::new(Self::read(result, variable)?),
                    ),
                    ("tuple", [_, Expr::EllipsisLiteral(_)]) => {
                        Self::Class(VARIADIC_TUPLE.to_owned(), all(&arguments[..1])?)
                    }
                    ("Literal", [Expr::NumberLiteral(_)]) => Self::named(INT_LITERAL),
                    (name, _) => Self::Class(name.to_owned(), all(arguments)?),
                })
            }
            _ => {
                let name = last_name(annotation)?;
                Some(variable(name).map_or_else(|| Self::named(name), Self::Variable))
            }
        }
    }

    /// An instance of a stub's class. The one type parameter of `tuple` stands for all its items.
    pub fn instance(class: &str, arguments: Vec<Self>) -> Self {
        let name = if class == "tuple" {
            VARIADIC_TUPLE
        } else {
            class
        };
        Self::Class(name.to_owned(), arguments)
    }

    /// The name of its class in a stub, with the type arguments. A tuple of fixed length has none.
    pub fn class(&self) -> Option<(&str, &[Self])> {
        match self {
            Self::Class(name, arguments) if name == VARIADIC_TUPLE => Some(("tuple", arguments)),
            Self::Class(name, arguments) if name != "tuple" => Some((name, arguments)),
            _ => None,
        }
    }

    pub fn union(members: impl IntoIterator<Item = Self>) -> Self {
        let mut distinct: Vec<Self> = Vec::new();
        for member in members.into_iter().flat_map(|it| it.members().to_vec()) {
            if !distinct.contains(&member) {
                distinct.push(member);
            }
        }
        match <[Self; 1]>::try_from(distinct) {
            Ok([only]) => only,
            Err(several) => Self::Union(several),
        }
    }

    pub fn members(&self) -> &[Self] {
        match self {
            Self::Union(members) => members,
            _ => std::slice::from_ref(self),
        }
    }

    /// The types directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Class(_, parts) | Self::Union(parts) => parts.iter().collect(),
            Self::Callable(parameters, result) => parameters.iter().chain([&**result]).collect(),
            Self::Variable(_) => Vec::new(),
        }
    }

    /// Itself, and the types inside it at any depth.
    pub fn walk(&self) -> Vec<&Self> {
        let inner = self.parts().into_iter().flat_map(Self::walk);
        [self].into_iter().chain(inner).collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.walk().into_iter().filter_map(|it| match it {
            Self::Variable(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// With each type for which `replacement` gives one replaced.
    pub fn rewritten(&self, replacement: &dyn Fn(&Self) -> Option<Self>) -> Self {
        let all = |items: &[Self]| {
            items
                .iter()
                .map(|it| it.rewritten(replacement))
                .collect::<Vec<_>>()
        };
        replacement(self).unwrap_or_else(|| match self {
            Self::Class(name, arguments) => Self::Class(name.clone(), all(arguments)),
            Self::Callable(parameters, result) => {
                Self::Callable(all(parameters), Box::new(result.rewritten(replacement)))
            }
            Self::Union(members) => Self::union(all(members)),
            Self::Variable(_) => self.clone(),
        })
    }

    pub fn solved(&self, solution: &Solution) -> Self {
        self.rewritten(&|ty| match ty {
            Self::Variable(name) => solution.get(name).cloned(),
            _ => None,
        })
    }

    /// The solution under which this is exactly `ground`, which has no variables.
    pub fn matched(&self, ground: &Self, mut solution: Solution) -> Option<Solution> {
        let is_alike = match (self, ground) {
            (Self::Variable(name), _) => {
                let is_same = solution
                    .entry(name.clone())
                    .or_insert_with(|| ground.clone())
                    == ground;
                return is_same.then_some(solution);
            }
            (Self::Class(own, _), Self::Class(other, _)) => own == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(ground),
        };
        let (own, other) = (self.parts(), ground.parts());
        let mut pairs = own.iter().zip(&other);
        (is_alike && own.len() == other.len()).then_some(())?;
        pairs.try_fold(solution, |solution, (own, other)| {
            own.matched(other, solution)
        })
    }
}

/// As `patterns/shared/library.toml` writes it.
impl TryFrom<String> for Ty {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let parsed = parse_expression(&text)?;
        let variable = |name: &str| (name.len() == 1).then(|| name.to_owned());
        Self::read(parsed.expr(), &variable).with_context(|| format!("`{text}` is not a type"))
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |items: &[Self], separator| {
            items
                .iter()
                .map(Self::to_string)
                .collect::<Vec<_>>()
                .join(separator)
        };
        match self {
            Self::Class(name, item) if name == VARIADIC_TUPLE => {
                write!(formatter, "tuple[{}, ...]", joined(item, ""))
            }
            Self::Class(name, arguments) if arguments.is_empty() => formatter.write_str(name),
            Self::Class(name, arguments) => {
                write!(formatter, "{name}[{}]", joined(arguments, ", "))
            }
            Self::Variable(name) => formatter.write_str(name),
            Self::Callable(parameters, result) => write!(
                formatter,
                "Callable[[{}], {result}]",
                joined(parameters, ", ")
            ),
            Self::Union(members) => formatter.write_str(&joined(members, " | ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Solution, Ty};

    fn ty(text: &str) -> Ty {
        text.to_owned().try_into().unwrap()
    }

    #[test]
    fn a_match_solves_each_variable_once() {
        let pattern = ty("Callable[[K, tuple[V, ...]], dict[K, V | None]]");
        let ground = "Callable[[str, tuple[int, ...]], dict[str, int | None]]";
        let solution = pattern.matched(&ty(ground), Solution::new()).unwrap();
        assert_eq!(pattern.solved(&solution).to_string(), ground);
        for other in [
            ground.replace("dict[str", "dict[int"),
            ground.replace(", ...", ""),
        ] {
            assert_eq!(pattern.matched(&ty(&other), Solution::new()), None);
        }
    }
}
