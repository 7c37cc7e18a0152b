//! The body of the fuzz target in `fuzz/`.

use super::{Link, dictionary_in, extract, inflate, links};
use crate::syntax::Module;

/// Treats `bytes` as an issue, as a compressed playground and as the source of its dictionary.
///
/// # Panics
///
/// If a program is extracted that does not parse.
pub fn fuzz_extractor(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let dictionary = dictionary_in(&text).unwrap_or_default();
    let _ = inflate(bytes, dictionary.as_bytes());
    let projects = links(&text).into_iter().filter_map(|link| match link {
        Link::Files(files) => Some(files),
        Link::Deflated(bytes) => inflate(&bytes, dictionary.as_bytes()).ok(),
        _ => None,
    });
    let posts: Vec<&str> = text.split("\n---\n").collect();
    for program in extract(&posts, projects.collect(), false).programs {
        assert!(Module::parse(&program).is_ok(), "{program}");
    }
}
