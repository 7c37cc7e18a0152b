//! What running a program showed, before any checker's answer is looked at.

use serde::{Deserialize, Serialize};

use super::strength::Strength;
use super::withheld::{RuntimeReason, Withheld};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// Why the program was not run, or not to its end, as a sentence. `None` for a clean run.
    pub stopped: Option<String>,
    pub witnesses: Vec<Witness>,
    pub withheld: Vec<WithheldWitness>,
    /// Some of the faults in `withheld` again, in full.
    pub conditional: Vec<ConditionalWitness>,
    pub reveals: Vec<Reveal>,
    /// The lines that ran and never raised, in order.
    pub ran: Vec<u32>,
    pub successes: Vec<Success>,
}

impl Observation {
    /// Why each fault that the run showed is no proof, in the order of the obstacles' lines.
    pub fn reasons(&self) -> Vec<Withheld> {
        let hidden = (self.withheld.iter()).map(|it| Withheld::new(it.reason, it.line));
        let leads = self.witnesses.iter().filter_map(|it| it.withheld.clone());
        let mut reasons: Vec<Withheld> = hidden.chain(leads).collect();
        reasons.sort_by_key(|it| (it.line, it.reason.clone()));
        reasons.dedup();
        reasons
    }
}

/// A fault about types that CPython showed and that a checker was in a position to know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    pub kind: WitnessKind,
    /// A proof, unless `withheld` is set.
    #[serde(rename = "confidence")]
    pub strength: Strength,
    /// The risk that checkers take on purpose, where that makes this a lead.
    #[serde(default)]
    pub withheld: Option<Withheld>,
    /// A sentence that a maintainer can check.
    pub message: String,
    /// The lines that could be blamed, best first. The first that some checker flags is blamed.
    pub blame: Vec<u32>,
    /// Other lines that led here. A checker that flags one has reported the same cause.
    pub causes: Vec<u32>,
    /// The fault without names, values or lines, such as `TypeError` or `return`.
    pub key: String,
    /// For a fault that a generated call found: a program that shows it when run.
    #[serde(default)]
    pub script: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WitnessKind {
    /// An exception, whether or not the program caught it.
    Raised,
    /// A value broke the annotation that it crossed.
    Contract,
    /// `assert_never` ran.
    Impossible,
}

/// A fault about types that CPython showed, but that does not convict a checker which misses it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WithheldWitness {
    pub reason: RuntimeReason,
    /// Where the obstacle is, such as the annotation that says `Any`.
    pub line: u32,
    pub kind: WitnessKind,
    /// The lines that could have been blamed, as for a witness. The first is where it showed.
    pub blame: Vec<u32>,
}

/// A fault that convicts a checker only if it knows the types of the values that led to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConditionalWitness {
    pub witness: Witness,
    /// The expressions, from the last in the program to the first.
    pub values: Vec<Span>,
}

/// Each end is a line from 1 and a column in bytes from 0, as CPython counts them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: (u32, u32),
    pub end: (u32, u32),
}

/// One real value that reached a `reveal_type` or an `assert_type`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reveal {
    /// The first line of the call.
    pub line: u32,
    /// The value, spelled for a message.
    pub shown: String,
    pub value: Value,
    /// Of the claim against a revealed type that excludes the value. `None` if the value came
    /// through `Any` or the like, or past an earlier fault.
    #[serde(rename = "confidence")]
    pub strength: Strength,
    /// Why the value proves nothing, or gives only a lead.
    #[serde(default)]
    pub withheld: Option<Withheld>,
    /// The lines that led here, as for a witness.
    pub causes: Vec<u32>,
}

/// What to append to a message whose claim is only a lead: a space and a sentence, or nothing.
pub fn caveat(risk: Option<&Withheld>) -> String {
    risk.map_or(String::new(), |risk| {
        format!(" {}", sentence(&risk.to_string()))
    })
}

/// The clause with a capital letter and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().unwrap_or_default().to_ascii_uppercase();
    format!("{first}{}.", letters.as_str())
}

/// A bounded description of a real value.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Value {
    /// The bare names of its class, of the bases, and of the standard library's containers and
    /// `Supports` protocols that it may satisfy. No numeric promotion, no program's protocol.
    pub classes: Vec<String>,
    /// The class was made at run time or derives from `Any`, so no type excludes the value.
    pub opaque: bool,
    /// Also `None` for a very long string or a very large number.
    pub literal: Option<Literal>,
    /// Where the value is itself a class, the names as in `classes` for an instance of it.
    pub class_object: Vec<String>,
    /// The first elements, or a dictionary's keys. Empty where they are not to be trusted.
    pub elements: Vec<Value>,
    /// A dictionary's values, in the order of its keys.
    pub values: Vec<Value>,
    /// Whether `elements` holds all of a collection.
    pub complete: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Literal {
    Bool(bool),
    Int(i64),
    Str(String),
    Bytes(Vec<u8>),
    /// An enum member, by its first name. It may have aliases.
    Member(String),
}

/// An operation that worked, in a statement that never raised, and that the text says must work.
///
/// A class is the operand's exact class, by a bare name that no other class in the program has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Success {
    /// The first line of the expression.
    pub line: u32,
    #[serde(flatten)]
    pub operation: Operation,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Operation {
    /// The number and names of the arguments suit the program's own function, method or class.
    /// It has one signature, which the call names directly. Their types are another matter.
    Call {
        callee: String,
        positional: u32,
        keywords: Vec<String>,
    },
    /// The class declares the attribute, which was read from an instance or from the class.
    Attribute {
        class: String,
        name: String,
        on_class: bool,
    },
    /// An arithmetic, bitwise or ordering operator took operands of these one or two classes.
    Operator {
        symbol: String,
        classes: Vec<String>,
    },
    /// The class has `__getitem__`. The index's type is another matter.
    Subscript {
        class: String,
    },
    Iterate {
        class: String,
    },
    /// Instances of the class can be called.
    Callable {
        class: String,
    },
    /// An `ABC` subclass has no abstract member left.
    Instantiate {
        class: String,
    },
    /// An instance went where `base`, a class without type parameters that it inherits, is declared.
    Subclass {
        class: String,
        base: String,
    },
}
