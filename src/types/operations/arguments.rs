//! Matches the arguments of a call to parameters, by position and by name.

use std::rc::Rc;

use crate::types::{Passing, Rest, Signature, Type, Var};

#[derive(Debug, Clone)]
pub enum Argument {
    /// One argument, or the unbounded part of an unpacked tuple such as `*tuple[int, ...]`.
    Positional(Type),
    Keyword(Rc<str>, Type),
    /// `*x`, of unknown length.
    Star(Type),
    /// `**x`, with unknown keys.
    DoubleStar(Type),
}

impl Argument {
    pub(super) fn ty(&mut self) -> &mut Type {
        let (Self::Positional(ty) | Self::Keyword(_, ty) | Self::Star(ty) | Self::DoubleStar(ty)) =
            self;
        ty
    }
}

/// The arguments of a call, each beside the parameter that takes it.
pub struct MatchedArguments {
    /// A parameter's type, and its argument's.
    pub pairs: Vec<(Type, Type)>,
    /// False if the matching is a guess, as it is for `f(*items)` with a list.
    pub is_certain: bool,
}

/// The error says why the call cannot be valid, whatever the types of its arguments.
pub fn match_arguments(
    signature: &Signature,
    arguments: &[Argument],
) -> Result<MatchedArguments, String> {
    let mut matched = MatchedArguments {
        pairs: Vec::new(),
        is_certain: signature.rest != Rest::Unknown,
    };
    let is_loose = matches!(signature.rest, Rest::Anything | Rest::Unknown);
    let mut arguments = arguments.to_vec();
    if let Rest::Spec(spec) = signature.rest {
        take_paramspec_arguments(spec, &mut arguments, &mut matched)?;
    }
    let mut unfilled: Vec<_> = signature
        .parameters
        .iter()
        .filter(|each| each.is_positional() || each.is_named())
        .collect();
    let (mut extra_positional, mut has_star, mut has_double_star) = (Vec::new(), false, false);
    for argument in &arguments {
        match (
            argument,
            unfilled.iter().position(|each| each.is_positional()),
        ) {
            (Argument::Positional(_), _) if has_star => {}
            (Argument::Positional(ty), Some(at)) if !ty.is_variadic() => matched
                .pairs
                .push((unfilled.remove(at).ty.clone(), ty.clone())),
            (Argument::Positional(ty), None)
                if !ty.is_variadic() || signature.find(Passing::Args).is_some() =>
            {
                extra_positional.push(ty.clone());
            }
            (Argument::Positional(_) | Argument::Star(_), _) => has_star = true,
            (Argument::DoubleStar(_), _) => has_double_star = true,
            (Argument::Keyword(..), _) => {}
        }
    }
    match signature.find(Passing::Args) {
        Some(args)
            if has_star
                || extra_positional
                    .iter()
                    .any(|ty| matches!(ty, Type::Repeated(_))) =>
        {
            matched.is_certain = false;
            matched.pairs.push((args.ty.clone(), Type::Unknown));
        }
        Some(args) => matched
            .pairs
            .push((args.ty.clone(), Type::Tuple(extra_positional))),
        None if extra_positional.is_empty() || is_loose => {}
        None => {
            return Err(format!(
                "there are too many positional arguments: at most {} can be taken",
                signature.positional().count()
            ));
        }
    }
    for argument in &arguments {
        let Argument::Keyword(name, ty) = argument else {
            continue;
        };
        match (
            unfilled
                .iter()
                .position(|each| each.is_named() && each.name == *name),
            signature.find(Passing::Kwargs),
        ) {
            (Some(at), _) => matched
                .pairs
                .push((unfilled.remove(at).ty.clone(), ty.clone())),
            _ if signature.named(name).is_some() => return Err(format!("`{name}` is given twice")),
            (None, Some(kwargs)) => matched.pairs.push((kwargs.ty.clone(), ty.clone())),
            (None, None) if is_loose => {}
            (None, None) => return Err(format!("no parameter can be given as `{name}=`")),
        }
    }
    matched.is_certain &= !has_star && !has_double_star;
    for parameter in unfilled {
        if has_star && parameter.is_positional() || has_double_star && parameter.is_named() {
            matched.pairs.push((parameter.ty.clone(), Type::Unknown));
        } else if parameter.is_required() {
            let name = if parameter.name.is_empty() {
                "a positional parameter".to_owned()
            } else {
                format!("`{}`", parameter.name)
            };
            return Err(format!("no argument is given for {name}"));
        }
    }
    Ok(matched)
}

/// Removes the `*args, **kwargs` that a ParamSpec asks for.
fn take_paramspec_arguments(
    spec: Var,
    arguments: &mut Vec<Argument>,
    matched: &mut MatchedArguments,
) -> Result<(), String> {
    let is_unpacked = |each: &Argument| matches!(each, Argument::Star(_) | Argument::DoubleStar(_));
    let (unpacked, plain): (Vec<_>, Vec<_>) = arguments.iter().cloned().partition(is_unpacked);
    let follows = arguments
        .iter()
        .skip_while(|each| !is_unpacked(each))
        .any(|each| matches!(each, Argument::Positional(_)));
    match &unpacked[..] {
        [
            Argument::Star(Type::SpecArgs(args)),
            Argument::DoubleStar(Type::SpecKwargs(kwargs)),
        ] if *args == spec && *kwargs == spec && !follows => {
            matched.is_certain &= !plain
                .iter()
                .any(|each| matches!(each, Argument::Keyword(..)));
            *arguments = plain;
            Ok(())
        }
        _ if unpacked
            .iter()
            .all(|each| matches!(each.clone().ty(), Type::SpecArgs(_) | Type::SpecKwargs(_))) =>
        {
            Err("the ParamSpec's own `*args, **kwargs` must be passed, last".to_owned())
        }
        _ => {
            matched.is_certain = false;
            Ok(())
        }
    }
}
