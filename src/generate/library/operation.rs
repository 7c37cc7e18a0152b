//! One way to write an expression: a call, a display or an operator, with typed slots to fill.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use ruff_python_ast::Expr;
use ruff_python_parser::parse_expression;

use super::ty::Ty;

/// `$(TYPE)` or `$(name: TYPE -> TYPE)`.
static SLOT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\((?:(\w+): ([^)]+?) -> )?([^)]+)\)").expect("the expression is valid")
});

#[derive(Debug, Clone)]
pub struct Operation {
    /// The code around the slots, so one more than there are slots.
    pub texts: Vec<String>,
    pub slots: Vec<Slot>,
    pub result: Ty,
    /// As the operand of another, it needs parentheses.
    pub is_loose: bool,
    /// How often it is chosen. The overloads of one function share a weight.
    pub weight: usize,
}

#[derive(Debug, Clone)]
pub struct Slot {
    pub ty: Ty,
    /// The variable of a comprehension, which the slot's expression may use.
    pub variable: Option<(String, Ty)>,
}

impl Operation {
    pub const WEIGHT: usize = 24;

    /// `template` is in the notation of `patterns/shared/library.toml`.
    pub fn parse(template: &str, result: Ty) -> Result<Self> {
        let slot = |found: regex::Captures<'_>| -> Result<Slot> {
            let variable = found.get(1).zip(found.get(2));
            let variable = variable.map(|(name, ty)| {
                anyhow::Ok((name.as_str().to_owned(), ty.as_str().to_owned().try_into()?))
            });
            Ok(Slot {
                ty: found[3].to_owned().try_into()?,
                variable: variable.transpose()?,
            })
        };
        let slots = SLOT
            .captures_iter(template)
            .map(slot)
            .collect::<Result<_>>()?;
        Self::new(
            SLOT.split(template).map(str::to_owned).collect(),
            slots,
            result,
        )
        .with_context(|| format!("`{template}` is not an expression"))
    }

    pub fn new(texts: Vec<String>, slots: Vec<Slot>, result: Ty) -> Option<Self> {
        let parsed = parse_expression(&texts.join("slot")).ok()?;
        let is_loose = matches!(
            parsed.expr(),
            Expr::BinOp(_)
                | Expr::BoolOp(_)
                | Expr::Compare(_)
                | Expr::If(_)
                | Expr::Lambda(_)
                | Expr::UnaryOp(_)
        );
        Some(Self {
            texts,
            slots,
            result,
            is_loose,
            weight: Self::WEIGHT,
        })
    }

    /// The result's type and those of the slots and their variables.
    pub fn types(&self) -> impl Iterator<Item = &Ty> {
        let variables = self
            .slots
            .iter()
            .filter_map(|it| Some(&it.variable.as_ref()?.1));
        (self.slots.iter().map(|it| &it.ty))
            .chain(variables)
            .chain([&self.result])
    }
}
