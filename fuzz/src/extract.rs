//! Feeds arbitrary issue text to the extractor and the link decoders.
//!
//! Pytifex has no library, so the modules are compiled in by path.

#![no_main]
#![expect(
    dead_code,
    unused_imports,
    reason = "the target uses part of each module"
)]

#[path = "../../src/mine/extract/mod.rs"]
mod extract;
#[path = "../../src/syntax"]
mod syntax {
    mod binder;
    mod module;
    mod scopes;
    mod walk;
    pub use module::Module;
    pub use scopes::{Binding, BindingKind, Scopes};
    pub use walk::walk;
}

use extract::Link;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let dictionary = extract::dictionary_in(&text).unwrap_or_default();
    let _ = extract::inflate(bytes, dictionary.as_bytes());
    let projects = extract::links(&text)
        .into_iter()
        .filter_map(|link| match link {
            Link::Files(files) => Some(files),
            Link::Deflated(bytes) => extract::inflate(&bytes, dictionary.as_bytes()).ok(),
            _ => None,
        });
    let posts: Vec<&str> = text.split("\n---\n").collect();
    for program in extract::extract(&posts, projects.collect(), false).programs {
        assert!(syntax::Module::parse(&program).is_ok(), "{program}");
    }
});
