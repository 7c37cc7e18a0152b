//! Writes one expression with its types spelled out, with none of them, or with some.

use super::synthesis::{Expression, Form};
use crate::generate::rng::SeededRng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Erasure {
    /// Each call is assigned to an annotated variable, and each lambda is an annotated function.
    Spelled,
    /// Each of those annotations is kept, dropped, or dropped with its variable.
    Partial,
    /// It is one expression.
    Full,
}

pub struct Writer<'a> {
    erasure: Erasure,
    rng: &'a mut SeededRng,
    /// The statements that must come first.
    pub steps: Vec<String>,
}

/// The code of an expression, and whether it needs parentheses as an operand.
pub type Code = (String, bool);

impl<'a> Writer<'a> {
    pub fn new(erasure: Erasure, rng: &'a mut SeededRng) -> Self {
        let steps = Vec::new();
        Self {
            erasure,
            rng,
            steps,
        }
    }

    /// `can_hoist` is false where a statement above could not see the variables in scope.
    pub fn write(&mut self, expression: &Expression, can_hoist: bool) -> Code {
        match &expression.form {
            Form::Variable(name) => (name.clone(), false),
            Form::Lambda(parameters, body) => {
                let names: Vec<&str> = parameters.iter().map(|it| it.0.as_str()).collect();
                let head = format!("lambda {}", names.join(", "));
                (
                    format!("{}: {}", head.trim_end(), self.write(body, false).0),
                    true,
                )
            }
            Form::Applied {
                texts,
                operands,
                is_loose,
            } => {
                let mut code = texts[0].clone();
                for ((operand, is_scoped), after) in operands.iter().zip(&texts[1..]) {
                    let operand = self.operand(operand, can_hoist && !is_scoped);
                    code = code.clone() + &fitted(&operand, &code, after) + after;
                }
                (code, *is_loose)
            }
        }
    }

    fn operand(&mut self, operand: &Expression, can_hoist: bool) -> Code {
        let is_trivial = match &operand.form {
            Form::Variable(_) => true,
            Form::Lambda(..) => false,
            Form::Applied { operands, .. } => operands.is_empty(),
        };
        let is_hoisted = match self.erasure {
            Erasure::Spelled => true,
            Erasure::Partial => self.rng.percent(55),
            Erasure::Full => false,
        };
        if is_trivial || !can_hoist || !is_hoisted {
            return self.write(operand, can_hoist);
        }
        let name = |writer: &Self| format!("step{}", writer.steps.len() + 1);
        let step = if let Form::Lambda(parameters, body) = &operand.form {
            let listed: Vec<String> = parameters
                .iter()
                .map(|(name, ty)| format!("{name}: {ty}"))
                .collect();
            let result = operand.ty.parts().pop().unwrap_or(&body.ty);
            let body = self.write(body, false).0;
            format!(
                "def {}({}) -> {result}:\n    return {body}",
                name(self),
                listed.join(", ")
            )
        } else {
            let code = self.write(operand, true).0;
            // Without its annotation a display may fairly get a narrower type, so only a call loses it.
            let is_call = code.starts_with(char::is_alphabetic)
                && code.ends_with(')')
                && !code.contains(['[', '{']);
            if self.erasure == Erasure::Partial && is_call && self.rng.percent(50) {
                format!("{} = {code}", name(self))
            } else {
                format!("{}: {} = {code}", name(self), operand.ty)
            }
        };
        let name = name(self);
        self.steps.push(step);
        (name, false)
    }
}

/// The code, in parentheses if it would otherwise bind to what stands `before` or `after` it.
pub fn fitted((code, is_loose): &Code, before: &str, after: &str) -> String {
    let opens = ["(", "[", "{", ", ", "=", "= ", ": ", "return ", "yield "]
        .iter()
        .any(|it| before.ends_with(it));
    let closes = after.is_empty()
        || [",", ")", "]", "}", "\n", " for "]
            .iter()
            .any(|it| after.starts_with(it));
    if *is_loose && !(opens && closes) {
        format!("({code})")
    } else {
        code.clone()
    }
}
