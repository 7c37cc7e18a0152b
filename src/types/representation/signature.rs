//! Signatures of callables.

use std::rc::Rc;

use crate::types::{Type, Var};

/// How an argument may be passed to a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Positional,
    /// By position or by keyword.
    Either,
    Keyword,
    /// `*args`, whose type is that of the whole tuple.
    Args,
    Kwargs,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: Rc<str>,
    pub passing: Passing,
    pub ty: Type,
    pub has_default: bool,
}

/// What a signature takes after its listed parameters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    Nothing,
    /// `...`
    Anything,
    Spec(Var),
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub rest: Rest,
    pub returns: Type,
    /// The type variables that a call solves.
    pub own: Vec<Var>,
}

impl Parameter {
    pub fn new(name: &str, passing: Passing, ty: Type) -> Self {
        Self {
            name: name.into(),
            passing,
            ty,
            has_default: false,
        }
    }

    pub fn is_positional(&self) -> bool {
        matches!(self.passing, Passing::Positional | Passing::Either)
    }

    pub fn is_named(&self) -> bool {
        matches!(self.passing, Passing::Keyword | Passing::Either)
    }

    pub fn is_required(&self) -> bool {
        !self.has_default && !matches!(self.passing, Passing::Args | Passing::Kwargs)
    }
}

impl Signature {
    pub fn new(parameters: Vec<Parameter>, returns: Type) -> Self {
        Self {
            parameters,
            rest: Rest::Nothing,
            returns,
            own: Vec::new(),
        }
    }

    /// `Callable[..., returns]`.
    pub fn gradual(returns: Type) -> Self {
        Self {
            rest: Rest::Anything,
            ..Self::new(Vec::new(), returns)
        }
    }

    pub fn unknown(returns: Type) -> Self {
        Self {
            rest: Rest::Unknown,
            ..Self::new(Vec::new(), returns)
        }
    }

    pub fn of_spec(spec: Var) -> Self {
        Self {
            rest: Rest::Spec(spec),
            ..Self::new(Vec::new(), Type::None)
        }
    }

    /// A signature with one positional parameter for each item: `Callable[[int, str], None]`.
    pub fn of_items(items: Vec<Type>) -> Self {
        let all = Parameter::new("", Passing::Args, Type::Tuple(items));
        Self::new(vec![all], Type::None).spread()
    }

    pub fn find(&self, passing: Passing) -> Option<&Parameter> {
        self.parameters.iter().find(|each| each.passing == passing)
    }

    pub fn positional(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|each| each.is_positional())
    }

    pub fn named(&self, name: &str) -> Option<&Parameter> {
        self.parameters
            .iter()
            .find(|each| each.is_named() && *each.name == *name)
    }

    /// The types of everything that it takes by position, as the items of a tuple.
    pub fn items(&self) -> Vec<Type> {
        let mut items: Vec<Type> = self.positional().map(|each| each.ty.clone()).collect();
        match self.find(Passing::Args).map(|each| &each.ty) {
            Some(Type::Tuple(more)) => items.extend(more.iter().cloned()),
            Some(_) => items.push(Type::Repeated(Box::new(Type::Unknown))),
            None => {}
        }
        items
    }

    /// Turns the leading fixed items of `*args: *tuple[...]` into parameters.
    pub fn spread(mut self) -> Self {
        let Some(at) = self
            .parameters
            .iter()
            .position(|p| p.passing == Passing::Args)
        else {
            return self;
        };
        let Type::Tuple(items) = &mut self.parameters[at].ty else {
            return self;
        };
        let count = items.iter().take_while(|item| !item.is_variadic()).count();
        let fixed = items
            .drain(..count)
            .map(|ty| Parameter::new("", Passing::Positional, ty));
        let fixed: Vec<Parameter> = fixed.collect();
        let end = at + usize::from(items.is_empty());
        self.parameters.splice(at..end, fixed);
        self
    }

    /// The number of parts in its types; see `Type::size`.
    pub(in crate::types) fn size(&self) -> usize {
        let parameters = self.parameters.iter().map(|each| each.ty.size());
        parameters.sum::<usize>() + self.returns.size()
    }

    pub(in crate::types) fn contains(&self, test: &mut dyn FnMut(&Type) -> bool) -> bool {
        self.parameters.iter().any(|each| each.ty.contains(test))
            || match self.rest {
                Rest::Nothing => false,
                Rest::Anything => test(&Type::Any),
                Rest::Spec(spec) => test(&Type::Var(spec)),
                Rest::Unknown => test(&Type::Unknown),
            }
            || self.returns.contains(test)
    }

    pub(in crate::types) fn map(&self, replace: &dyn Fn(&Type) -> Option<Type>) -> Self {
        let mut mapped = self.clone();
        for parameter in &mut mapped.parameters {
            parameter.ty = parameter.ty.map(replace);
        }
        mapped.returns = self.returns.map(replace);
        if let Rest::Spec(spec) = self.rest {
            match replace(&Type::Var(spec)) {
                Some(Type::Callable(given)) if given.len() == 1 => {
                    mapped
                        .parameters
                        .extend(given[0].parameters.iter().cloned());
                    mapped.rest = given[0].rest;
                }
                Some(_) => mapped.rest = Rest::Unknown,
                None => {}
            }
        }
        mapped.spread()
    }
}

impl From<Signature> for Type {
    fn from(signature: Signature) -> Self {
        Self::Callable(Rc::new([signature]))
    }
}
