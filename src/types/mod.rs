//! The one model of type expressions and assignability.
//!
//! Every question has three answers, and whatever is not understood is `Unknown`. Where checkers
//! may infer differently, a type is a range (`Type::Between`), and an answer holds for all of it.

mod assign;
mod attributes;
mod calls;
mod classes;
mod conditions;
mod constructors;
mod dataclasses;
mod enums;
mod fields;
mod forms;
mod functions;
mod generated;
mod generics;
mod members;
mod model;
mod mro;
mod names;
mod nominal;
mod outcome;
mod program;
mod reader;
mod show;
mod signature;
mod solve;
mod stores;
mod structural;
mod variables;
mod variance;

pub use calls::Argument;
pub use conditions::Condition;
pub use fields::{Field, Shape};
pub use forms::constant;
pub use functions::{Decorator, Definition, has_empty_body, is_private};
pub use members::{Member, MemberKind};
pub use model::{AliasId, ClassId, DeclarationId, Literal, Ternary, Type, Var, VarKind};
pub use mro::ClassKind;
pub use names::Symbol;
pub use nominal::element;
pub use outcome::OperationResult;
pub use program::{Place, SemanticModel};
pub use reader::{Annotation, Qualifier, Reader, items};
pub use signature::{Parameter, Passing, Rest, Signature};
pub use variables::{flag, is_generator};
pub use variance::Variance;
