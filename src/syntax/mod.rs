//! Reading Python source: decoding, parsing, sites and scopes.

mod binder;
mod brackets;
mod conditions;
mod decode;
mod directives;
pub mod edit;
mod module;
mod scopes;
mod sites;
mod walk;

pub use brackets::split_outside_brackets;
pub use conditions::{Condition, Setting, SettingNames, Target};
pub use decode::read_source;
pub use directives::{Directive, Directives};
pub use module::Module;
pub use scopes::{Binding, BindingKind, ScopeId, ScopeKind, Scopes};
pub use sites::{Site, Sites};
pub use walk::{last_name, operands, walk};
