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
mod lineage;
mod members;
mod model;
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
pub use lineage::ClassKind;
pub use members::{Member, MemberKind};
pub use model::{AliasId, Answer, ClassId, DeclarationId, Literal, Type, Var, VarKind};
pub use names::Symbol;
pub use nominal::element;
pub use outcome::Outcome;
pub use program::{Place, Program};
pub use reader::{Annotation, Qualifier, Reader, items};
pub use signature::{Parameter, Passing, Rest, Signature};
pub use variables::{flag, is_generator};
pub use variance::Variance;
