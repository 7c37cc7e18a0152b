//! The one model of type expressions and assignability.
//!
//! Every question has three answers, and whatever is not understood is `Unknown`. Where checkers
//! may infer differently, a type is a range (`Type::Between`), and an answer holds for all of it.

mod annotations;
mod classes;
mod definitions;
mod operations;
mod relations;
mod representation;
mod semantic_model;

pub use annotations::reader::{Annotation, Qualifier, Reader, items};
pub use annotations::special_forms::constant;
pub use classes::fields::{Field, Shape};
pub use classes::members::{Member, MemberKind};
pub use classes::mro::ClassKind;
pub use classes::variance::Variance;
pub use definitions::conditions::Condition;
pub use definitions::functions::{Decorator, Definition, has_empty_body, is_private};
pub use definitions::symbols::Symbol;
pub use definitions::type_variables::{flag, is_generator};
pub use operations::calls::Argument;
pub use operations::operation_result::OperationResult;
pub use relations::nominal::element;
pub use representation::signature::{Parameter, Passing, Rest, Signature};
pub use representation::ty::{
    AliasId, ClassId, DeclarationId, Literal, Ternary, Type, Var, VarKind,
};
pub use semantic_model::{Place, SemanticModel};
