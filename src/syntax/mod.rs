//! Reading Python source: decoding, parsing, sites and scopes.

mod binder;
mod conditions;
mod decode;
mod directives;
pub mod edit;
pub mod imports;
mod module;
mod scopes;
mod sites;
mod spelling;
mod versions;
pub mod view;
mod walk;

pub use conditions::{Condition, Setting, SettingNames, Target};
pub use decode::{is_notebook, read_source};
pub use directives::{Directive, Directives};
pub use module::Module;
pub use scopes::{Binding, BindingKind, ScopeId, ScopeKind, Scopes};
pub use sites::{Site, Sites};
pub use spelling::{LiteralSpelling, Spelling};
pub use walk::{has_decorator, holds, last_name, operands, walk};
