//! The oracle's model of Python's type system, for one file at a time. Start at `SemanticModel`.
//!
//! | Folder | Job |
//! |---|---|
//! | `representation` | Types and signatures as plain data |
//! | `definitions` | What a name stands for: imports, aliases, type variables, functions |
//! | `annotations` | Reading a type expression |
//! | `classes` | Ancestors, members, fields and variance |
//! | `relations` | Assignability |
//! | `operations` | Attribute access and calls |
//!
//! `library.stub` is the part of the standard library that the model knows, and `budget` limits the
//! work that a file can cause.
//!
//! The answers are used as proof, so a question may be answered "unknown", and whatever is not
//! understood has the type `Unknown`. Where checkers may infer different types, the type is a range
//! (`Type::Between`), and "yes" or "no" holds for the whole range.

mod annotations;
mod budget;
mod classes;
mod definitions;
mod operations;
mod relations;
mod representation;
mod semantic_model;
#[cfg(test)]
mod tests;

pub use annotations::reader::{Annotation, Qualifier, Reader, items};
pub use annotations::special_forms::constant;
pub use classes::fields::Field;
pub use classes::members::{Member, MemberKind};
pub use classes::mro::ClassKind;
pub use classes::typed_dicts::TypedDictShape;
pub use classes::variance::Variance;
pub use definitions::conditions::Condition;
pub use definitions::functions::{
    Decorator, Definition, has_empty_body, is_private, takes_positional,
};
pub use definitions::symbols::Symbol;
pub use definitions::type_variables::flag;
pub use operations::arguments::{Argument, match_arguments};
pub use operations::operation_result::OperationResult;
pub use relations::nominal::element;
pub use representation::signature::{Parameter, Passing, Rest, Signature};
pub use representation::ternary::Ternary;
pub use representation::ty::{AliasId, ClassId, DeclarationId, Literal, Type, Var, VarKind};
pub use semantic_model::{Place, SemanticModel};
