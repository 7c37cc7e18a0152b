//! Annotations, of stubs and of source alike.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, FileId, Ty};
use crate::infer::variables::ActivationId;
use crate::syntax::{Module, last_name};
use crate::types::items;

/// An annotation with more parts than this, once its aliases are expanded, is read as `Any`. A few
/// lines can otherwise describe a type of any size:
///
/// ```python
/// A1 = tuple[A0, A0]
/// A2 = tuple[A1, A1]   # and so on, doubling each time
/// ```
const MAX_FORM_SIZE: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form<'a> {
    Any,
    Never,
    /// `None` and literals.
    Exactly(Ty<'a>),
    Class(ClassId, &'a [Form<'a>]),
    Tuple(&'a [Form<'a>]),
    Union(&'a [Form<'a>]),
    /// A type variable and its bound.
    Variable(&'a str, &'a Form<'a>),
    /// Without parameters if they are `...` or a `ParamSpec`.
    Callable(Option<&'a [Form<'a>]>, &'a Form<'a>),
    Type(&'a Form<'a>),
    /// `TypeGuard`, or `TypeIs` if the flag is set.
    Guard(&'a Form<'a>, bool),
    /// `Self`.
    Receiver,
    /// A name of `typing` that still lacks its arguments.
    Special(&'a str),
}

/// Where the names in an annotation are looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Stub(FileId),
    Scope(ActivationId),
}

#[derive(Default)]
pub struct FormCache<'a> {
    /// The annotations that have been read, by their scope and position.
    read: FxHashMap<(Namespace, TextRange), Form<'a>>,
    quoted: FxHashMap<&'a str, Option<&'a Expr>>,
}

/// What the type variables of one call stand for.
#[derive(Clone, Default)]
pub struct Solution<'a> {
    pub variables: Vec<(&'a str, Ty<'a>)>,
    pub receiver: Option<Ty<'a>>,
}

impl<'a> Solution<'a> {
    pub fn get(&self, name: &str) -> Option<Ty<'a>> {
        let mut all = self.variables.iter();
        all.find(|(known, _)| *known == name).map(|&(_, ty)| ty)
    }
}

impl<'a> Form<'a> {
    /// Adds its type variables to `found`, in order of appearance.
    pub fn variables(self, found: &mut Vec<&'a str>) {
        match self {
            Self::Variable(name, _) if !found.contains(&name) => found.push(name),
            Self::Class(_, parts) | Self::Tuple(parts) | Self::Union(parts) => {
                for part in parts {
                    part.variables(found);
                }
            }
            Self::Callable(parameters, result) => {
                (parameters.into_iter().flatten()).for_each(|part| part.variables(found));
                result.variables(found);
            }
            Self::Type(inner) | Self::Guard(inner, _) => inner.variables(found),
            _ => {}
        }
    }

    /// The number of its parts. Counting stops soon after `MAX_FORM_SIZE`.
    pub fn size(self) -> usize {
        let mut size = 0;
        self.count_parts(&mut size);
        size
    }

    fn count_parts(self, size: &mut usize) {
        *size += 1;
        let (parts, last): (&[Self], _) = match self {
            Self::Class(_, parts) | Self::Tuple(parts) | Self::Union(parts) => (parts, None),
            Self::Callable(parameters, result) => (parameters.unwrap_or_default(), Some(result)),
            Self::Variable(_, inner) | Self::Type(inner) | Self::Guard(inner, _) => {
                (&[], Some(inner))
            }
            _ => return,
        };
        for part in parts.iter().chain(last) {
            if *size > MAX_FORM_SIZE {
                return;
            }
            part.count_parts(size);
        }
    }

    pub fn is_generic(self) -> bool {
        let mut found = Vec::new();
        self.variables(&mut found);
        !found.is_empty()
    }
}

impl<'a> Machine<'a> {
    pub fn form(&mut self, annotation: &'a Expr, names: Namespace) -> Form<'a> {
        let key = (names, annotation.range());
        if let Some(&known) = self.forms.read.get(&key) {
            return known;
        }
        let form = self.read_form(annotation, names);
        // A forward reference may resolve later, so the result is cached only once its module has
        // finished.
        let is_final = match names {
            Namespace::Stub(_) => true,
            Namespace::Scope(id) => {
                self.activations[id].is_captured
                    && self.files[self.activations[id].file].is_finished
            }
        };
        if is_final && !self.budget.is_spent() {
            self.forms.read.insert(key, form);
        }
        form
    }

    /// The value of a type alias.
    pub fn type_value(&mut self, target: &'a Expr, names: Namespace) -> Ty<'a> {
        let form = self.read_form(target, names);
        self.form_value(form)
    }

    fn within_size_limit(&self, form: Form<'a>) -> Form<'a> {
        let size = form.size();
        self.budget.spend(1 + size / 4);
        if size > MAX_FORM_SIZE {
            self.values.was_cut.set(true);
            return Form::Any;
        }
        form
    }

    pub fn form_value(&self, form: Form<'a>) -> Ty<'a> {
        let form = self.within_size_limit(form);
        self.values.one(match form {
            Form::Class(class, []) => Atom::Class(class),
            _ => Atom::Form(self.values.keep(form)),
        })
    }

    /// What a value means when it is used as an annotation.
    pub fn as_form(value: Ty<'a>) -> Form<'a> {
        match value.single() {
            Some(Atom::Class(class)) => Form::Class(class, &[]),
            Some(Atom::Form(Form::Special("Callable"))) => Form::Callable(None, &Form::Any),
            Some(Atom::Form(form)) => *form,
            Some(Atom::None) => Form::Exactly(Ty::NONE),
            _ => Form::Any,
        }
    }

    /// The value of a dotted name, found without running anything.
    pub fn resolve(&mut self, dotted: &'a Expr, names: Namespace) -> Ty<'a> {
        let found = match (dotted, names) {
            (Expr::Name(name), Namespace::Stub(file)) => (self.stub_symbol(file, &name.id))
                .or_else(|| self.stub_symbol(self.known.builtins, &name.id)),
            (Expr::Name(name), Namespace::Scope(mut from)) => loop {
                let Some(home) = self.activation_of(from, &name.id, false) else {
                    break self.builtin_name(&name.id);
                };
                let found = self.slot_in(home, &name.id).map(|slot| slot.ty);
                // In `def list(self) -> list[int]`, the method does not exist yet.
                match (self.activations[home].class, self.activations[home].parent) {
                    (Some(_), Some(outer))
                        if found.is_some_and(|ty| Self::as_form(ty) == Form::Any) =>
                    {
                        from = outer;
                    }
                    _ => break found,
                }
            },
            (Expr::Attribute(member), _) => match self.resolve(&member.value, names).single() {
                Some(Atom::Module(file)) => self
                    .module_attribute(file, &member.attr)
                    .map(|slot| slot.ty),
                Some(Atom::Class(class)) => self.class_value(class, &member.attr),
                Some(instance @ Atom::Instance(..)) if matches!(names, Namespace::Stub(_)) => {
                    self.attribute(instance, &member.attr).map(|slot| slot.ty)
                }
                _ => None,
            },
            _ => None,
        };
        found.unwrap_or(Ty::UNKNOWN).or(Ty::UNKNOWN)
    }

    pub fn read_form(&mut self, annotation: &'a Expr, names: Namespace) -> Form<'a> {
        // What is read from a stub is kept for all files, so it must not depend on one's allowance.
        if self.budget.is_spent() && matches!(names, Namespace::Scope(_)) {
            return Form::Any;
        }
        let form = match annotation {
            Expr::NoneLiteral(_) => Form::Exactly(Ty::NONE),
            Expr::Name(_) | Expr::Attribute(_) => {
                let value = self.resolve(annotation, names);
                Self::as_form(value)
            }
            Expr::BinOp(union) if union.op == Operator::BitOr => {
                let sides = [
                    self.read_form(&union.left, names),
                    self.read_form(&union.right, names),
                ];
                self.union_form(&sides)
            }
            Expr::StringLiteral(quoted) => self
                .unquote(quoted)
                .map_or(Form::Any, |inner| self.read_form(inner, names)),
            Expr::Subscript(applied) => {
                let head = self.resolve(&applied.value, names);
                self.applied_form(head, items(&applied.slice), names)
            }
            Expr::Starred(_) => Form::Special("Unpack"),
            _ => Form::Any,
        };
        self.within_size_limit(form)
    }

    /// The expression in a string annotation. Each text is parsed once.
    fn unquote(&mut self, quoted: &'a ast::ExprStringLiteral) -> Option<&'a Expr> {
        let (text, trees) = (quoted.value.to_str(), self.trees);
        self.budget.spend_on_items(text.len());
        *self.forms.quoted.entry(text).or_insert_with(|| {
            match trees
                .alloc(Module::parse(&format!("({text})")).ok()?)
                .body()
            {
                [ast::Stmt::Expr(inner)] => Some(&*inner.value),
                _ => None,
            }
        })
    }

    pub fn union_form(&self, members: &[Form<'a>]) -> Form<'a> {
        let flat = members.iter().flat_map(|member| match member {
            Form::Union(inner) => inner,
            other => std::slice::from_ref(other),
        });
        let mut flat: Vec<_> = flat.copied().collect();
        self.budget.spend(flat.len());
        // Type variables sort last, so that in `T | None` a `None` does not solve `T`.
        flat.sort_by_key(|member| (matches!(member, Form::Variable(..)), *member));
        flat.dedup();
        Form::Union(self.values.list(&flat))
    }

    fn read_forms(&mut self, annotations: &'a [Expr], names: Namespace) -> &'a [Form<'a>] {
        let forms: Vec<_> = annotations
            .iter()
            .map(|item| self.read_form(item, names))
            .collect();
        self.values.list(&forms)
    }

    fn applied_form(&mut self, head: Ty<'a>, arguments: &'a [Expr], names: Namespace) -> Form<'a> {
        match head.single() {
            Some(Atom::Form(Form::Special("Literal"))) => {
                let members: Vec<_> = arguments
                    .iter()
                    .map(|item| self.literal_form(item, names))
                    .collect();
                return self.union_form(&members);
            }
            Some(Atom::Form(Form::Special("Annotated"))) => {
                return arguments
                    .first()
                    .map_or(Form::Any, |first| self.read_form(first, names));
            }
            _ => {}
        }
        let forms = self.read_forms(arguments, names);
        let first = forms.first().unwrap_or(&Form::Any);
        let is_variadic = |forms: &[Form]| forms.contains(&Form::Special("Unpack"));
        match head.single() {
            Some(Atom::Class(class)) if class == self.known.tuple => match arguments {
                [_, Expr::EllipsisLiteral(_)] => Form::Class(class, &forms[..1]),
                _ if is_variadic(forms) => Form::Class(class, &[]),
                _ => Form::Tuple(forms),
            },
            Some(Atom::Class(class)) if class == self.known.r#type => Form::Type(first),
            Some(Atom::Class(class)) if self.classes[class].name == "InitVar" => *first,
            Some(Atom::Class(class)) => Form::Class(class, forms),
            Some(Atom::Form(Form::Special(name))) => match (*name, arguments) {
                ("Union", _) => self.union_form(forms),
                ("Optional", _) => self.union_form(&[*first, Form::Exactly(Ty::NONE)]),
                ("Callable", [parameters, _]) => {
                    let listed = parameters
                        .as_list_expr()
                        .map(|list| self.read_forms(&list.elts, names));
                    Form::Callable(listed.filter(|listed| !is_variadic(listed)), &forms[1])
                }
                ("TypeGuard" | "TypeIs", _) => Form::Guard(first, *name == "TypeIs"),
                ("Final" | "ClassVar" | "Required" | "NotRequired" | "ReadOnly", _) => *first,
                ("Generic" | "Protocol" | "Unpack", _) => Form::Special(name),
                _ => Form::Any,
            },
            Some(Atom::Form(alias)) => {
                let mut variables = Vec::new();
                alias.variables(&mut variables);
                // `type A[K, V] = ...` may mention its parameters in another order.
                let is_ambiguous = variables.len() > 1 && matches!(names, Namespace::Scope(_));
                self.substitute(*alias, &variables, if is_ambiguous { &[] } else { forms })
            }
            _ => Form::Any,
        }
    }

    fn literal_form(&mut self, item: &'a Expr, names: Namespace) -> Form<'a> {
        let value = match item {
            Expr::Attribute(_) => self.resolve(item, names),
            Expr::Name(_) | Expr::Subscript(_) => return self.read_form(item, names),
            _ => self.literal(item),
        };
        match value.single() {
            Some(Atom::Instance(class, _)) => Form::Class(class, &[]),
            _ if value.constant().is_some() => Form::Exactly(value),
            _ => Form::Any,
        }
    }

    fn substitute(&self, form: Form<'a>, variables: &[&'a str], given: &[Form<'a>]) -> Form<'a> {
        self.budget.spend(1);
        let one = |form: &Form<'a>| self.substitute(*form, variables, given);
        let all = |forms: &[Form<'a>]| self.values.list(&forms.iter().map(one).collect::<Vec<_>>());
        match form {
            Form::Variable(name, _) => {
                let place = variables.iter().position(|known| *known == name);
                *place
                    .and_then(|place| given.get(place))
                    .unwrap_or(&Form::Any)
            }
            Form::Class(class, parts) => Form::Class(class, all(parts)),
            Form::Tuple(parts) => Form::Tuple(all(parts)),
            Form::Union(parts) => self.within_size_limit(self.union_form(all(parts))),
            Form::Callable(parameters, result) => {
                Form::Callable(parameters.map(all), self.values.keep(one(result)))
            }
            Form::Type(inner) => Form::Type(self.values.keep(one(inner))),
            other => other,
        }
    }

    /// The value of `TypeVar(...)`, `NewType(...)` and their like.
    pub fn declaration(
        &mut self,
        maker: &str,
        call: &'a ast::ExprCall,
        names: Namespace,
    ) -> Option<Ty<'a>> {
        let (name, rest) = call.arguments.args.split_first()?;
        let name = name.as_string_literal_expr()?.value.to_str();
        let form = match maker {
            "TypeVar" | "ParamSpec" | "TypeVarTuple" => {
                let bound = match call.arguments.find_keyword("bound") {
                    Some(bound) => self.read_form(&bound.value, names),
                    None if rest.is_empty() => Form::Any,
                    None => Form::Union(self.read_forms(rest, names)),
                };
                Form::Variable(name, self.values.keep(bound))
            }
            "NewType" => self.read_form(rest.first()?, names),
            _ => return None,
        };
        Some(self.form_value(form))
    }

    /// Whether the annotation is `ClassVar`, `KW_ONLY` or the like, with or without arguments.
    pub fn is_marked(annotation: &Expr, marker: &str) -> bool {
        let head = annotation
            .as_subscript_expr()
            .map_or(annotation, |applied| &applied.value);
        last_name(head) == Some(marker)
    }
}
