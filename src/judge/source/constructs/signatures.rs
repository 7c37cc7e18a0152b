//! Constructs about how one function's signature relates to another's.

use std::collections::BTreeMap;

use ruff_python_ast::{self as ast, AnyNodeRef};

use crate::judge::source::Context;
use crate::judge::source::constructs::SiteKind;
use crate::syntax::last_name;
use crate::types::{
    ClassId, ClassKind, Decorator, Definition, Member, MemberKind, Parameter, Passing, Signature,
    Ternary, Type,
};

/// When more protocols than this have a method of one name, a method is taken to match one of
/// them. Comparing every pair would take quadratic time, and this errs towards excusing a checker.
const MAX_PROTOCOLS: usize = 16;

impl<'a> Context<'a> {
    /// ```python
    /// class Shape:
    ///     def scale(self, factor: float) -> None: ...
    /// class Square(Shape):
    ///     def scale(self, by: float) -> None: ...  # breaks only `shape.scale(factor=2)`
    /// ```
    pub fn renames_inherited_parameter(&self, site: usize) -> bool {
        self.method_at(site).is_some_and(|(name, method)| {
            (self.overridden(method.owner, name).iter())
                .any(|inherited| self.differs_only_in_names(&method, inherited))
        })
    }

    /// The site depends on a protocol, and on a class whose method would match it but for the
    /// names of its positional parameters.
    pub fn uses_renamed_protocol_method(&self, site: usize) -> bool {
        let methods = || (0..self.sites.len()).filter_map(|it| Some((it, self.method_at(it)?)));
        let is_protocol = |class| self.semantic_model().kind(class) == ClassKind::Protocol;
        let renamed = || {
            let mut required: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
            for (_, (name, method)) in methods().filter(|(_, (_, it))| is_protocol(it.owner)) {
                required.entry(name).or_default().push(method);
            }
            // The names in `__call__` count for every checker.
            required.remove("__call__");
            let renamed = methods().filter(|(_, (name, method))| {
                let wanted = required.get(name).map_or(&[][..], Vec::as_slice);
                wanted.len() > MAX_PROTOCOLS
                    || wanted
                        .iter()
                        .any(|wanted| self.differs_only_in_names(method, wanted))
            });
            renamed.map(|(site, _)| site).collect()
        };
        self.depends_on_class(SiteKind::Protocol, site, is_protocol)
            && self.depends_on(SiteKind::RenamedProtocolMethod, site, renamed)
    }

    /// ```python
    /// @overload
    /// def __getitem__(self, index: int) -> str: ...
    /// def __getitem__(self, key: int | slice) -> str: ...
    /// ```
    pub fn renames_overload_parameter(&self, site: usize) -> bool {
        let nodes = self.sites[site].nodes.iter();
        let mut functions = nodes.rev().filter_map(|it| it.as_stmt_function_def());
        let Some(implementation) = functions.next() else {
            return false;
        };
        functions.any(|overload| {
            let mut pairs = (overload.parameters.args.iter()).zip(&implementation.parameters.args);
            pairs.any(|(own, implemented)| own.name().id != implemented.name().id)
        })
    }

    /// ```python
    /// class Shown(Protocol):
    ///     def __repr__(self, width: int) -> str: ...
    /// ```
    pub fn overrides_object_in_protocol(&self, site: usize) -> bool {
        let model = self.semantic_model();
        self.method_at(site).is_some_and(|(name, method)| {
            let bases = self.overridden(method.owner, name);
            model.kind(method.owner) == ClassKind::Protocol
                && matches!(&bases[..], [only] if model.library_name(only.owner) == "object")
        })
    }

    /// A `__call__` without `@override`, which does not fit the one in a base that is no protocol.
    pub fn overrides_plain_call(&self, site: usize) -> bool {
        let Some(("__call__", method)) = self.method_at(site) else {
            return false;
        };
        let model = self.semantic_model();
        let bases = self.overridden(method.owner, "__call__");
        let fits = |base: &Member| self.compare(signatures(&method), signatures(base));
        !(self.definitions_at(site).iter()).any(|it| it.has(Decorator::Override))
            && (bases.iter()).all(|base| model.kind(base.owner) != ClassKind::Protocol)
            && bases.iter().any(|base| fits(base) != Ternary::Yes)
    }

    /// The site has a binary operator, and depends on a subclass's reflected method for an
    /// operator that its base defines. CPython calls that method first:
    ///
    /// ```python
    /// Base() + Child()  # `Child.__radd__`, before `Base.__add__`
    /// ```
    pub fn uses_reflected_operator(&self, site: usize) -> bool {
        let is_reflected = |method: usize| {
            self.method_at(method).is_some_and(|(name, method)| {
                (name.strip_prefix("__r")).is_some_and(|rest| {
                    !self
                        .overridden(method.owner, &format!("__{rest}"))
                        .is_empty()
                })
            })
        };
        let methods = || self.sites_where(is_reflected);
        self.holds_node(site, |node| matches!(node, AnyNodeRef::ExprBinOp(_)))
            && self.depends_on(SiteKind::ReflectedMethod, site, methods)
    }

    pub fn has_unannotated_implementation(&self, site: usize) -> bool {
        (self.overloads_at(site))
            .is_some_and(|(_, implementation)| is_unannotated(implementation.node))
    }

    /// The implementation's result is narrower than an overload's, and all else is consistent.
    ///
    /// ```python
    /// @overload
    /// def parse(text: str) -> object: ...
    /// def parse(text: str | bytes) -> int: ...
    /// ```
    pub fn has_narrower_implementation(&self, site: usize) -> bool {
        let Some((overloads, implementation)) = self.overloads_at(site) else {
            return false;
        };
        let model = self.semantic_model();
        let result = without_variables(&model.declared_return(&implementation));
        let results = overloads
            .iter()
            .map(|it| without_variables(&model.declared_return(it)));
        let mut uncovered = results
            .filter(|promised| model.is_assignable(promised, &result) == Ternary::No)
            .peekable();
        uncovered.peek().is_some()
            && uncovered.all(|promised| model.is_assignable(&result, &promised) != Ternary::No)
    }

    /// The site is the header or part of a function whose declared result admits `None`.
    pub fn is_in_optional_function(&self, site: usize) -> bool {
        let mut around = [site].into_iter().chain(self.outline().ancestors(site));
        let innermost = around.find_map(|header| self.definitions_at(header).pop());
        innermost.is_some_and(|function| {
            let model = self.semantic_model();
            model.is_assignable(&Type::None, &model.declared_return(&function)) == Ternary::Yes
        })
    }

    /// ```python
    /// def repeat(times=1): ...  # some checkers take `times` for an `int`
    /// ```
    pub fn uses_parameter_typed_by_default(&self, site: usize) -> bool {
        let has_one = |header| {
            let mut parameters = self
                .function_at(header)
                .into_iter()
                .flat_map(|it| it.parameters.iter());
            parameters.any(|parameter| {
                let default = parameter.default().filter(|it| !it.is_none_literal_expr());
                parameter.annotation().is_none() && default.is_some()
            })
        };
        self.depends_on(SiteKind::ParameterTypedByDefault, site, || {
            self.sites_where(has_one)
        })
    }

    fn definitions_at(&self, site: usize) -> Vec<Definition<'a>> {
        let definitions = self.sites[site].nodes.iter().filter_map(|node| match node {
            AnyNodeRef::StmtFunctionDef(function) => {
                Some(self.semantic_model().definition(self.place(site), function))
            }
            _ => None,
        });
        definitions.collect()
    }

    /// The overloads at a site, and their implementation.
    fn overloads_at(&self, site: usize) -> Option<(Vec<Definition<'a>>, Definition<'a>)> {
        let mut overloads = self.definitions_at(site);
        let implementation = overloads.pop().filter(|it| !it.has(Decorator::Overload))?;
        (!overloads.is_empty()).then_some((overloads, implementation))
    }

    fn method_at(&self, site: usize) -> Option<(&'a str, Member)> {
        let name = self.function_at(site)?.name.as_str();
        let class = self.enclosing_class(site)?;
        let member = self.semantic_model().own_member(class, name)?;
        member.is_method().then_some((name, member))
    }

    /// The members of this name in the ancestors of `class`.
    fn overridden(&self, class: ClassId, name: &str) -> Vec<Member> {
        let model = self.semantic_model();
        let mro = model.mro(class);
        let members = mro.ancestors().skip(1).map(|it| model.own_member(it, name));
        members.flatten().collect()
    }

    /// Whether `given` fails to stand in for `wanted` only in calls that pass a positional
    /// parameter by keyword.
    fn differs_only_in_names(&self, given: &Member, wanted: &Member) -> bool {
        let (mut given, mut wanted) = (signatures(given), signatures(wanted));
        if self.compare(given.clone(), wanted.clone()) == Ternary::Yes {
            return false;
        }
        let is_renamed = wanted.iter().any(|wanted| {
            let mut named = (0..)
                .zip(&wanted.parameters)
                .filter(|(_, it)| it.passing == Passing::Either);
            named.any(|(position, parameter)| {
                let keeps_name = |it: &Parameter| it.is_named() && it.name == parameter.name;
                (given.iter()).all(|given| !given.parameters.get(position).is_some_and(keeps_name))
            })
        });
        let positional =
            |it: &Signature| it.parameters.iter().filter(|it| it.is_positional()).count();
        let count = wanted.iter().map(positional).max().unwrap_or_default();
        for signature in given.iter_mut().chain(&mut wanted) {
            let first = signature.parameters.iter_mut().take(count);
            (first.filter(|it| it.is_positional())).for_each(|it| it.passing = Passing::Positional);
        }
        is_renamed && self.compare(given, wanted) != Ternary::No
    }

    fn compare(&self, given: Vec<Signature>, wanted: Vec<Signature>) -> Ternary {
        if given.is_empty() || wanted.is_empty() {
            return Ternary::Unknown;
        }
        let (given, wanted) = (Type::Callable(given.into()), Type::Callable(wanted.into()));
        self.semantic_model().is_assignable(&given, &wanted)
    }
}

pub fn is_unannotated(function: &ast::StmtFunctionDef) -> bool {
    function.returns.is_none() && (function.parameters.iter()).all(|it| it.annotation().is_none())
}

/// Whether a function ends in an `if` without `else` whose branches all leave it, and whose last
/// test narrows something other than a plain name, or narrows by truthiness or with a type guard.
///
/// ```python
/// def watts(lamp: Lamp) -> int:
///     if lamp.state == "on": return 60
///     elif lamp.state == "off": return 0
/// ```
pub fn ends_in_indirect_test(function: &ast::StmtFunctionDef) -> bool {
    let Some(ast::Stmt::If(branch)) = function.body.last() else {
        return false;
    };
    let clauses = branch.elif_else_clauses.iter().map(|clause| &clause.body);
    let leaves = |last: &ast::Stmt| last.is_return_stmt() || last.is_raise_stmt();
    if !(clauses.chain([&branch.body])).all(|body| body.last().is_some_and(leaves)) {
        return false;
    }
    let last_test =
        (branch.elif_else_clauses.last()).map_or(Some(&*branch.test), |it| it.test.as_ref());
    let subject = match last_test {
        None => return false,
        Some(ast::Expr::Compare(comparison)) => Some(&*comparison.left),
        Some(ast::Expr::Call(call))
            if matches!(last_name(&call.func), Some("isinstance" | "issubclass")) =>
        {
            call.arguments.args.first()
        }
        Some(test) => return !test.is_bool_op_expr(),
    };
    subject.is_some_and(|it| it.is_attribute_expr() || it.is_subscript_expr())
}

/// A method's signatures as its callers see them, without `self` or `cls`.
fn signatures(method: &Member) -> Vec<Signature> {
    let Type::Callable(all) = without_variables(&method.ty) else {
        return Vec::new();
    };
    let mut all = all.to_vec();
    for signature in &mut all {
        let has_receiver = signature
            .parameters
            .first()
            .is_some_and(Parameter::is_positional);
        if has_receiver && method.kind != MemberKind::StaticMethod {
            signature.parameters.remove(0);
        }
    }
    all
}

/// Two definitions have different type variables, so those are left out of a comparison.
fn without_variables(ty: &Type) -> Type {
    ty.map(&|part| matches!(part, Type::Var(_) | Type::SelfOf(_)).then_some(Type::Unknown))
}
