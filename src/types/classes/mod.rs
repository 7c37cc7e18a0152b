//! What is known of a class: its type parameters and their variance, its ancestors, and its members,
//! with the special cases of dataclasses, enums, named tuples and typed dicts.

pub mod class;
pub mod dataclasses;
pub mod enums;
pub mod fields;
pub mod instance_attributes;
pub mod members;
pub mod mro;
pub mod synthesized;
pub mod typed_dicts;
pub mod variance;
