//! Separates the code that a checker gets wrong from the *driver*, which only runs it.

use super::Draft;
use super::cleanup::Baseline;
use crate::syntax::Module;
use crate::syntax::view::View;

/// `draft` up to the end of the top-level statement that holds the site. `None` if nothing follows
/// that statement, or it needs what follows.
pub fn without_driver(draft: &Draft) -> Option<Draft> {
    let module = Module::parse(&draft.text).ok()?;
    let view = View::new(&module, draft.line);
    let body = module.body();
    let accused = body.iter().rposition(|it| view.overlaps_site(it))?;
    let edit = view.drop_from(body, |index| index > accused);
    if edit.is_empty() {
        return None;
    }
    Baseline::of(&view).candidate(&view, &edit)
}
