//! The kinds of site that a known difference can name with its `construct` key.

mod classes;
mod inferred;
mod narrowing;
mod regions;
mod signatures;
mod variables;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use regex::Regex;
use ruff_python_ast::AnyNodeRef;
use serde::Deserialize;

use crate::judge::source::Context;
use crate::judge::source::graph::Labels;
use crate::syntax::Directive;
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
    /// In the body of a function.
    InFunction,
    /// The header or body of a function whose declared result admits `None`.
    OptionalResult,
    /// A function that ends in an `if` without `else`, which tests more than a plain name.
    IndirectFinalTest,
    /// Depends on a function with a parameter that has a default value and no annotation.
    ParameterTypedByDefault,
    /// An override that differs from its base only in the names of positional parameters.
    RenamedParameter,
    /// Depends on a protocol, and on a method that differs from one of its own in the same way.
    RenamedProtocolParameter,
    /// Overloads of which one names a positional parameter otherwise than the implementation.
    RenamedOverloadParameter,
    /// A method of a protocol that overrides only one of `object`.
    ProtocolOverridesObject,
    /// An incompatible override of `__call__`, with no `@override` and no protocol above it.
    PlainCallOverride,
    /// A binary operation that depends on a subclass's reflected method, such as `__radd__`.
    ReflectedOperator,
    /// Overloads whose implementation has no annotation at all.
    UnannotatedImplementation,
    /// Overloads whose implementation declares a narrower result than one of them does.
    NarrowerImplementation,
    /// Assigns to an attribute of a class that has empty `__slots__` and is not final.
    EmptySlots,
    /// Declares a `ClassVar` with a type variable in it.
    GenericClassVariable,
    /// Depends on a class with a metaclass, whose ancestor was given `kw_only`.
    InheritedKwOnly,
    /// Depends on a class whose decorator returns another type than it takes.
    ReplacedClass,
    /// In a class body, reads an undefined name that is an attribute of a base class.
    InheritedName,
    /// Passes, assigns or returns the class object of a protocol.
    ProtocolAsValue,
    /// Passes, assigns or returns an abstract class that is no protocol.
    AbstractClassAsValue,
    /// Has a type comment, or depends on a variable that has one.
    TypeComment,
    /// Depends on a `:=` in a comprehension at another site.
    ComprehensionWalrus,
    /// Uses a variable after a test of a name that holds a condition about it.
    AliasedCondition,
    /// Depends on an item of a typed dictionary whose key is a plain `str`.
    ComputedKey,
    /// Reads a literal key of a dictionary display whose declared values are a union or `object`.
    NarrowedKey,
    /// Depends on an enum in which two members are written with the same value.
    EqualEnumValues,
    /// Stands under `callable(x)`, where `x` is declared as a union.
    CallableTestOfUnion,
    /// Reads an attribute that was compared with plain literals, and depends on no `Literal` type.
    AttributeComparedWithLiteral,
    /// In a `case` that comes after `case [*items]:`.
    AfterStarPattern,
}

/// What has been worked out for all of a program's sites at once, so that asking about each site
/// takes linear time in all.
#[derive(Default)]
pub struct Constructs {
    regions: OnceCell<Regions>,
    inferred: InferredTypes,
    /// For each site, which sites of a kind it depends on.
    dependencies: RefCell<BTreeMap<SiteKind, Labels>>,
}

/// A kind of site that others may depend on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum SiteKind {
    AfterAliasedCondition,
    ComprehensionWalrus,
    ComputedKey,
    EmptySlotsClass,
    EqualEnumValues,
    InheritedKwOnlyClass,
    LiteralType,
    ParameterTypedByDefault,
    Protocol,
    ReflectedMethod,
    RenamedProtocolMethod,
    ReplacedClass,
    TypeCommented,
    TypedDict,
    /// Its lines match this regular expression.
    Matching(String),
}

impl<'a> Context<'a> {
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
            Construct::InFunction => {
                (self.outline().ancestors(site)).any(|outer| self.function_at(outer).is_some())
            }
            Construct::OptionalResult => self.is_in_optional_function(site),
            Construct::IndirectFinalTest => self
                .function_at(site)
                .is_some_and(signatures::ends_in_indirect_test),
            Construct::ParameterTypedByDefault => self.uses_parameter_typed_by_default(site),
            Construct::RenamedParameter => self.renames_inherited_parameter(site),
            Construct::RenamedProtocolParameter => self.uses_renamed_protocol_method(site),
            Construct::RenamedOverloadParameter => self.renames_overload_parameter(site),
            Construct::ProtocolOverridesObject => self.overrides_object_in_protocol(site),
            Construct::PlainCallOverride => self.overrides_plain_call(site),
            Construct::ReflectedOperator => self.uses_reflected_operator(site),
            Construct::UnannotatedImplementation => self.has_unannotated_implementation(site),
            Construct::NarrowerImplementation => self.has_narrower_implementation(site),
            Construct::EmptySlots => self.stores_on_empty_slots(site),
            Construct::GenericClassVariable => self.declares_generic_class_variable(site),
            Construct::InheritedKwOnly => self.uses_inherited_kw_only(site),
            Construct::ReplacedClass => self.uses_replaced_class(site),
            Construct::InheritedName => self.reads_inherited_name(site),
            Construct::ProtocolAsValue => self.passes_protocol_class(site),
            Construct::AbstractClassAsValue => self.passes_abstract_class(site),
            Construct::TypeComment => self.uses_type_comment(site),
            Construct::ComprehensionWalrus => self.uses_comprehension_walrus(site),
            Construct::AliasedCondition => self.follows_aliased_condition(site),
            Construct::ComputedKey => self.uses_computed_key(site),
            Construct::NarrowedKey => self.reads_narrowed_key(site),
            Construct::EqualEnumValues => self.uses_equal_enum_values(site),
            Construct::CallableTestOfUnion => self.follows_callable_test_of_union(site),
            Construct::AttributeComparedWithLiteral => self.reads_compared_attribute(site),
            Construct::AfterStarPattern => self.regions().after_star.holds(&self.sites[site]),
        }
    }

    /// Whether the program declares a function of this name not to return.
    pub fn never_returns(&self, name: &str) -> bool {
        self.regions().never_returning.contains(name)
    }

    /// Whether `pattern` matches the lines of the site, or those of a site that it depends on.
    pub fn depends_on_text(&self, pattern: &Regex, site: usize) -> bool {
        let kind = SiteKind::Matching(pattern.as_str().to_owned());
        self.depends_on(kind, site, || {
            self.sites_where(|it| pattern.is_match(&self.lines_of(it)))
        })
    }

    /// The comments to checkers that apply to the site, including those for the whole file.
    pub fn directives_at(&self, site: usize) -> impl Iterator<Item = Directive> {
        let site = &self.sites[site];
        self.regions()
            .directives
            .on(site.start_line..=site.end_line)
    }

    /// Whether the site is of this kind, or depends on one that is.
    fn depends_on(
        &self,
        kind: SiteKind,
        site: usize,
        all_of_kind: impl FnOnce() -> Vec<usize>,
    ) -> bool {
        self.dependencies_among(kind, site, all_of_kind)
            .next()
            .is_some()
    }

    /// The first two such sites. `all_of_kind` lists them in order, and runs once for a program.
    fn dependencies_among(
        &self,
        kind: SiteKind,
        site: usize,
        all_of_kind: impl FnOnce() -> Vec<usize>,
    ) -> std::vec::IntoIter<usize> {
        let cache = &self.constructs.dependencies;
        let known = cache.borrow().get(&kind).map(|labels| labels.of(site));
        let found = known.unwrap_or_else(|| {
            let labels = self.dependencies().marked_behind(all_of_kind().into_iter());
            cache.borrow_mut().entry(kind).or_insert(labels).of(site)
        });
        found.collect::<Vec<_>>().into_iter()
    }

    fn sites_where(&self, mut holds: impl FnMut(usize) -> bool) -> Vec<usize> {
        (0..self.sites.len()).filter(|&site| holds(site)).collect()
    }

    fn holds_node(&self, site: usize, is_wanted: impl Fn(AnyNodeRef<'a>) -> bool) -> bool {
        let mut found = false;
        self.sites[site].walk(|node| found = found || is_wanted(node));
        found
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
    fn only_a_star_alone_and_without_a_guard_takes_every_sequence() {
        let text = "\
match x:
    case [first, *rest]:
        a = 1
    case [*items] if items:
        a = 2
    case [*items]:
        a = 3
    case str():  # <-
        a = 4  # <-
    case _:  # <-
        a = 5  # <-
a = 6
";
        check(Construct::AfterStarPattern, text);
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
