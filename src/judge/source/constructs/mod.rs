//! The kinds of site that a known difference can name with its `construct` key.

mod inferred;
mod regions;

use std::cell::OnceCell;

use serde::Deserialize;

use crate::judge::source::Context;
use inferred::InferredTypes;
use regions::Regions;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Construct {
    /// Under an ignore comment or `@no_type_check`.
    Ignored,
    /// After a `return` or the like, or in a branch that a static condition may rule out.
    DeadCode,
    /// A function whose body is only `...`, `pass` or a docstring, or that body.
    StubBody,
    /// Depends on the result of a function that has no return annotation.
    InferredReturn,
    /// In the body of a function that has no annotation at all.
    UnannotatedFunction,
    /// In the body of a function that is generic in a type variable with constraints.
    ConstrainedFunction,
    /// Assigns to a name or attribute that has no annotation.
    UndeclaredTarget,
    /// An `assert_type` of something whose type comes from inference or narrowing.
    InferredAssertion,
    /// Depends on a list, set or dict that is empty or mixed, and that nothing gives a type.
    LooseDisplay,
}

/// What has been worked out for all of a program's sites at once, so that asking about each site
/// takes linear time in all.
#[derive(Default)]
pub struct Constructs {
    regions: OnceCell<Regions>,
    inferred: InferredTypes,
}

impl Context<'_> {
    pub fn has(&self, construct: Construct, site: usize) -> bool {
        match construct {
            Construct::Ignored => self.regions().is_ignored(&self.sites[site]),
            Construct::DeadCode => self.regions().dead.holds(&self.sites[site]),
            Construct::StubBody => self.regions().stub_bodies.holds(&self.sites[site]),
            Construct::InferredReturn => self.uses_inferred_return(site),
            Construct::UnannotatedFunction => self.is_in_unannotated_function(site),
            Construct::ConstrainedFunction => self.is_in_constrained_function(site),
            Construct::UndeclaredTarget => self.has_undeclared_target(site),
            Construct::InferredAssertion => self.asserts_inferred_type(site),
            Construct::LooseDisplay => self.uses_loose_display(site),
        }
    }

    /// Whether the program declares a function of this name not to return.
    pub fn never_returns(&self, name: &str) -> bool {
        self.regions().never_returning.contains(name)
    }

    fn regions(&self) -> &Regions {
        (self.constructs.regions).get_or_init(|| Regions::of(self.module))
    }
}

#[cfg(test)]
mod tests {
    use super::{Construct, Context};
    use crate::syntax::Module;

    /// Checks that the sites with the construct are those whose line ends in `# <-`.
    #[track_caller]
    fn check(construct: Construct, text: &str) {
        let module = Module::parse(text).unwrap();
        let context = Context::new(&module);
        for site in 0..context.sites.len() {
            let lines = context.lines_of(site);
            assert_eq!(
                context.has(construct, site),
                lines.ends_with("# <-"),
                "{lines}"
            );
        }
    }

    #[test]
    fn code_is_dead_where_some_checker_may_skip_it() {
        let text = "\
import sys
if False:
    a = 1  # <-
else:
    a = 2
if sys.version_info >= (3, 8):
    a = 3
else:
    a = 4  # <-
if sys.platform == 'win32':
    a = 5  # <-
else:
    a = 6  # <-
def f(ready):
    if ready:
        return
        a = 7  # <-
    a = 8
";
        check(Construct::DeadCode, text);
    }

    #[test]
    fn an_inferred_return_reaches_the_sites_that_use_it() {
        let text = "\
class Box:
    def __init__(self): ...
    def size(self) -> int: ...
def make(): ...
first = make()  # <-
second = first  # <-
Box().size()
class Bag:  # <-
    def __len__(self):
        count = 1
len(Bag())  # <-
";
        check(Construct::InferredReturn, text);
    }

    #[test]
    fn a_loose_display_counts_where_its_items_may_be_used() {
        let text = "\
mixed = [1, 'a']
mixed[0]  # <-
copy = [mixed, 1]  # <-
typed: list[object] = [1, 'a']
typed[0]
print([1, 'a'])
[1, 2][0]
[][0]  # <-
";
        check(Construct::LooseDisplay, text);
    }

    #[test]
    fn a_target_is_declared_by_an_annotation_that_it_depends_on() {
        let text = "\
class Box:
    size: int
class Bag:
    def fill(self, count: int) -> None:
        self.size = 1  # <-
        count = 2
Box().size = 3
other = 4  # <-
";
        check(Construct::UndeclaredTarget, text);
    }
}
