//! The arguments of a call, and their assignment to parameters.

use ruff_python_ast::{self as ast, Expr};

use crate::infer::heap::Items;
use crate::infer::log::Limit;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Ty};

/// The arguments of a call that has more than this are taken as unknown.
const MAX_ARGUMENTS: usize = 500;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Arguments<'a> {
    pub positional: Vec<Ty<'a>>,
    pub keywords: Vec<(&'a str, Ty<'a>)>,
    /// The elements of a `*` argument of unknown length.
    pub more_positional: Option<Ty<'a>>,
    /// The values of a `**` argument with unknown keys.
    pub more_keywords: Option<Ty<'a>>,
}

/// The arguments in the order of the parameters.
pub struct Matched<'a> {
    /// For each parameter but the starred ones; `None` where the default applies.
    pub named: Vec<Option<Ty<'a>>>,
    pub extra_positional: Vec<Ty<'a>>,
    pub extra_keywords: Vec<(&'a str, Ty<'a>)>,
}

/// Why arguments do not match the parameters. Most overloads that are tried do not match, so the
/// message is built only when needed.
pub enum Mismatch<'a> {
    TooMany(usize),
    Missing(&'a str),
    Unexpected(&'a str),
    Repeated(&'a str),
}

impl Mismatch<'_> {
    pub fn describe(&self, function: &str) -> String {
        match self {
            Self::TooMany(1) => format!("`{function}` is given 1 positional argument too many"),
            Self::TooMany(n) => format!("`{function}` is given {n} positional arguments too many"),
            Self::Missing(name) => format!("`{function}` is not given its argument `{name}`"),
            Self::Unexpected(name) => format!("`{function}` takes no keyword argument `{name}`"),
            Self::Repeated(name) => format!("`{function}` is given its argument `{name}` twice"),
        }
    }
}

impl<'a> Arguments<'a> {
    pub fn of(positional: &[Ty<'a>]) -> Self {
        Self {
            positional: positional.to_vec(),
            ..Self::default()
        }
    }

    /// Arguments that match any signature, like `*args, **kwargs`.
    pub fn unknown() -> Self {
        Self {
            more_positional: Some(Ty::UNKNOWN),
            more_keywords: Some(Ty::UNKNOWN),
            ..Self::default()
        }
    }

    pub fn after(&self, first: Ty<'a>) -> Self {
        let mut all = self.clone();
        all.positional.insert(0, first);
        all
    }

    /// The positional arguments, if there are no others.
    pub fn plain(&self) -> Option<&[Ty<'a>]> {
        (self.keywords.is_empty() && !self.has_stars()).then_some(&self.positional)
    }

    pub fn has_stars(&self) -> bool {
        self.more_positional.is_some() || self.more_keywords.is_some()
    }

    pub fn keyword(&self, name: &str) -> Option<Ty<'a>> {
        self.keywords
            .iter()
            .find(|pair| pair.0 == name)
            .map(|pair| pair.1)
    }

    pub fn all(&self) -> impl Iterator<Item = Ty<'a>> {
        let keywords = self.keywords.iter().map(|pair| pair.1);
        let stars = self.more_positional.into_iter().chain(self.more_keywords);
        self.positional.iter().copied().chain(keywords).chain(stars)
    }

    pub fn match_to(&self, parameters: &'a ast::Parameters) -> Result<Matched<'a>, Mismatch<'a>> {
        let by_place = parameters.posonlyargs.len() + parameters.args.len();
        let (placed, extra) = self
            .positional
            .split_at(by_place.min(self.positional.len()));
        if !extra.is_empty() && parameters.vararg.is_none() {
            return Err(Mismatch::TooMany(extra.len()));
        }
        let mut named = vec![None; by_place + parameters.kwonlyargs.len()];
        for (place, &ty) in named.iter_mut().zip(placed) {
            *place = Some(ty);
        }
        let mut extra_keywords = Vec::new();
        for &(name, ty) in &self.keywords {
            let mut by_name = parameters.args.iter().chain(&parameters.kwonlyargs);
            // Stubs do not mark `self` as positional, though in `"".format(self=1)` it is.
            let is_free = name == "self" && parameters.kwarg.is_some() && !placed.is_empty();
            match by_name.position(|parameter| parameter.name().as_str() == name && !is_free) {
                Some(place) => {
                    if named[parameters.posonlyargs.len() + place]
                        .replace(ty)
                        .is_some()
                    {
                        return Err(Mismatch::Repeated(name));
                    }
                }
                None if parameters.kwarg.is_some() => extra_keywords.push((name, ty)),
                None => return Err(Mismatch::Unexpected(name)),
            }
        }
        for (place, parameter) in parameters.iter_non_variadic_params().enumerate() {
            if named[place].is_none() {
                // Which of a starred argument's elements lands here is unknown.
                let may_be_starred = (place < by_place && self.more_positional.is_some())
                    || self.more_keywords.is_some();
                if may_be_starred {
                    named[place] = Some(Ty::UNKNOWN);
                } else if parameter.default.is_none() {
                    return Err(Mismatch::Missing(parameter.name()));
                }
            }
        }
        Ok(Matched {
            named,
            extra_positional: extra.to_vec(),
            extra_keywords,
        })
    }
}

impl<'a> Machine<'a> {
    pub fn arguments(&mut self, node: &'a ast::Arguments) -> Arguments<'a> {
        let mut arguments = Arguments::default();
        for argument in &node.args {
            let items = match argument {
                Expr::Starred(starred) => self.items_of(&starred.value),
                _ => Items::Exactly(vec![self.evaluate(argument)]),
            };
            match (items, arguments.more_positional) {
                (Items::Exactly(items), None) => arguments.positional.extend(items),
                (items, earlier) => {
                    let all = self
                        .values
                        .join(earlier.unwrap_or(Ty::NEVER), self.element(&items));
                    arguments.more_positional = Some(all.or(Ty::OPEN));
                }
            }
        }
        for keyword in &node.keywords {
            let value = self.evaluate(&keyword.value);
            if let Some(name) = &keyword.arg {
                arguments.keywords.push((name.as_str(), value));
            } else if let Some(pairs) = self.keyword_pairs(value) {
                arguments.keywords.extend(pairs);
            } else {
                arguments.more_keywords = Some(Ty::UNKNOWN);
            }
        }
        if arguments.positional.len() + arguments.keywords.len() > MAX_ARGUMENTS {
            self.note_limit(Limit::TypeSize);
            arguments.all().for_each(|argument| self.escape(argument));
            return Arguments::unknown();
        }
        arguments
    }

    pub fn keyword_pairs(&self, mapping: Ty<'a>) -> Option<Vec<(&'a str, Ty<'a>)>> {
        let Atom::Object(_, object) = mapping.single()? else {
            return None;
        };
        let entries = self.exact_entries(object)?.iter();
        entries
            .map(|&(key, value)| Some((key.text()?, value)))
            .collect()
    }

    pub fn keyword_dictionary(
        &mut self,
        pairs: &[(&'a str, Ty<'a>)],
        more: Option<Ty<'a>>,
    ) -> Ty<'a> {
        let object = self.allocate(self.known.dict);
        for &(name, value) in pairs {
            self.put(object, self.values.str(name), value);
        }
        if let Some(more) = more {
            self.add_unordered(object, Ty::STR, more);
        }
        self.object_type(object)
    }
}
