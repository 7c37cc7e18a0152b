//! Dataclasses, and classes that `dataclass_transform` makes alike.

use ruff_python_ast::{self as ast, Expr};

use crate::types::classes::mro::Mro;
use crate::types::{
    ClassId, Field, MemberKind, Passing, Place, Qualifier, SemanticModel, Signature, Symbol,
    Ternary, Type, flag,
};

const OPTIONS: [&str; 8] = [
    "init",
    "eq",
    "order",
    "frozen",
    "kw_only",
    "slots",
    "match_args",
    "unsafe_hash",
];

#[derive(Debug, Clone, Default)]
pub struct Dataclass {
    /// The options that are on.
    enabled: Vec<&'static str>,
    /// Made by `dataclasses.dataclass` itself.
    pub is_standard: bool,
    /// The names of the functions and classes that describe a field.
    specifiers: Vec<String>,
}

impl Dataclass {
    pub fn has(&self, option: &str) -> bool {
        self.enabled.contains(&option)
    }

    /// `None` if an option is not a plain `True` or `False`.
    fn new(transform: Option<&ast::Arguments>, given: Option<&ast::Arguments>) -> Option<Self> {
        let mut options = Self {
            is_standard: transform.is_none(),
            ..Self::default()
        };
        for option in OPTIONS {
            let default = transform.and_then(|all| flag(all, &format!("{option}_default")));
            let is_on = match given.filter(|all| all.find_keyword(option).is_some()) {
                Some(all) => flag(all, option)?,
                None => default.unwrap_or(matches!(option, "init" | "eq" | "match_args")),
            };
            options.enabled.extend(is_on.then_some(option));
        }
        if let Some(listed) = transform.and_then(|all| all.find_keyword("field_specifiers")) {
            let names = listed
                .value
                .as_tuple_expr()?
                .iter()
                .filter_map(crate::syntax::last_name);
            options.specifiers = names.map(str::to_owned).collect();
        }
        given
            .is_none_or(|all| all.keywords.iter().all(|keyword| keyword.arg.is_some()))
            .then_some(options)
    }
}

impl<'a> SemanticModel<'a> {
    fn transform_arguments(
        &self,
        place: Place,
        decorators: &'a [ast::Decorator],
    ) -> Option<&'a ast::Arguments> {
        let mut calls = decorators
            .iter()
            .filter_map(|decorator| decorator.expression.as_call_expr());
        calls
            .find(|call| self.symbol(place, &call.func).special() == "dataclass_transform")
            .map(|call| &call.arguments)
    }

    pub(in crate::types) fn dataclass_decorator(
        &self,
        place: Place,
        decorator: &Expr,
    ) -> Option<Dataclass> {
        let given = decorator.as_call_expr().map(|call| &call.arguments);
        match self.head(place, decorator) {
            Symbol::Function(home, name) => {
                let function = self.function(home, name)?;
                let transform = function
                    .definitions
                    .iter()
                    .find_map(|each| self.transform_arguments(home, &each.node.decorator_list))?;
                Dataclass::new(Some(transform), given)
            }
            symbol if symbol.path() == "dataclasses.dataclass" => Dataclass::new(None, given),
            _ => None,
        }
    }

    /// From a base class or a metaclass marked with `dataclass_transform`.
    pub(in crate::types) fn inherited_transform(
        &self,
        node: &ast::StmtClassDef,
        mro: &Mro,
    ) -> Option<Dataclass> {
        let metaclasses: Vec<_> = mro
            .metaclass
            .iter()
            .flat_map(|meta| self.mro(*meta).ancestors().collect::<Vec<_>>())
            .collect();
        let transform = mro
            .ancestors()
            .skip(1)
            .chain(metaclasses)
            .find_map(|ancestor| {
                let class = self.class(ancestor);
                self.transform_arguments(class.place, &class.node()?.decorator_list)
            })?;
        let given = node.arguments.as_deref();
        Dataclass::new(Some(transform), given).or_else(|| Some(Dataclass::default()))
    }

    pub(in crate::types) fn dataclass_fields(
        &self,
        id: ClassId,
        body: Place,
        node: &'a ast::StmtClassDef,
    ) -> Option<Vec<Field>> {
        let mro = self.mro(id);
        let options = mro
            .dataclass
            .as_ref()
            .filter(|options| !options.enabled.is_empty())?;
        // Libraries differ on whether `class Base(Model, kw_only=True)` is inherited.
        let says_keyword_only = |class| {
            self.class_arguments(class)
                .is_some_and(|all| all.find_keyword("kw_only").is_some())
        };
        if !options.is_standard && !says_keyword_only(id) && mro.ancestors().any(says_keyword_only)
        {
            return None;
        }
        let mut is_keyword_only = options.has("kw_only");
        let mut fields = Vec::new();
        for (name, assign) in self.declared_names(body, &node.body)? {
            if self.symbol(body, &assign.annotation).path() == "dataclasses.KW_ONLY" {
                is_keyword_only = true;
                continue;
            }
            let annotation = self.annotation(body, &assign.annotation);
            // At run time `Annotated` hides a qualifier from the decorator.
            if (annotation.has(Qualifier::ClassVar) || annotation.has(Qualifier::InitVar))
                && self.head(body, &assign.annotation).special() == "Annotated"
            {
                return None;
            }
            if annotation.has(Qualifier::ClassVar) {
                continue;
            }
            // A descriptor's `__get__` decides at run time whether the field has a default.
            let is_descriptor = |ty: &Type| self.is_descriptor(ty) == Ternary::Yes;
            if assign.value.is_some() && annotation.ty.as_ref().is_some_and(is_descriptor) {
                return None;
            }
            let ty = annotation
                .ty
                .clone()
                .filter(|ty| self.is_descriptor(ty) == Ternary::No);
            let mut field = Field {
                is_required: assign.value.is_none(),
                is_init_only: annotation.has(Qualifier::InitVar),
                passing: Some(if is_keyword_only {
                    Passing::Keyword
                } else {
                    Passing::Either
                }),
                ..Field::new(name, ty.unwrap_or(Type::Unknown), assign.range)
            };
            if let Some(Expr::Call(call)) = assign.value.as_deref() {
                self.apply_field_specifier(body, options, call, &mut field)?;
            }
            let is_bound_once = self.scopes_of(body).bindings(body.scope, name).len() == 1;
            fields.push(is_bound_once.then_some(field)?);
        }
        Some(fields)
    }

    /// Applies the options of `field(...)`. `None` if the call may be a field specifier that is
    /// not understood.
    fn apply_field_specifier(
        &self,
        body: Place,
        options: &Dataclass,
        call: &ast::ExprCall,
        field: &mut Field,
    ) -> Option<()> {
        let callee = self.symbol(body, &call.func);
        let is_listed = crate::syntax::last_name(&call.func)
            .is_some_and(|name| options.specifiers.iter().any(|each| each == name));
        let is_standard = callee.path() == "dataclasses.field";
        if !(is_listed || is_standard && options.is_standard) {
            return matches!(callee, Symbol::Class(_) | Symbol::Function(..)).then_some(());
        }
        let arguments = &call.arguments;
        if !arguments.args.is_empty()
            || arguments
                .keywords
                .iter()
                .any(|keyword| keyword.arg.is_none())
        {
            return None;
        }
        let setting = |name: &str| match arguments.find_keyword(name) {
            Some(_) => flag(arguments, name).map(Some),
            None if is_standard => Some(None),
            None => self.specifier_default(&callee, name),
        };
        field.is_required = !["default", "default_factory", "factory"]
            .iter()
            .any(|name| arguments.find_keyword(name).is_some());
        field.passing = match (setting("init")?, setting("kw_only")?) {
            (Some(false), _) => None,
            (_, Some(true)) => Some(Passing::Keyword),
            (_, Some(false)) => Some(Passing::Either),
            (_, None) => field.passing,
        };
        if arguments.find_keyword("converter").is_some() {
            field.ty = Type::Unknown;
        }
        if let Some(alias) = arguments.find_keyword("alias") {
            field.name = alias.value.as_string_literal_expr()?.value.to_str().into();
        }
        Some(())
    }

    /// The value that a custom field specifier implies for `init` or `kw_only` when the call omits
    /// it. `Some(None)` if it has no such parameter and so implies nothing; `None` if it may.
    #[expect(
        clippy::option_option,
        reason = "not understood, or understood to be unset"
    )]
    fn specifier_default(&self, callee: &Symbol<'a>, setting: &str) -> Option<Option<bool>> {
        let function = match *callee {
            Symbol::Function(home, name) => self.function(home, name)?,
            Symbol::Class(class) => self.function(self.class(class).body()?, "__init__")?,
            _ => return None,
        };
        function
            .definitions
            .iter()
            .all(|each| !each.node.parameters.includes(setting))
            .then_some(None)
    }

    /// A dataclass's fields with those it inherits, in its own type parameters.
    pub fn all_fields(&self, id: ClassId) -> Option<Vec<Field>> {
        let mro = self.mro(id);
        let mut all: Vec<Field> = Vec::new();
        for (ancestor, arguments) in mro.order.iter().rev() {
            if self.mro(*ancestor).dataclass.is_none() {
                continue;
            }
            // At run time a `ClassVar` takes an inherited field's place; checkers differ on that.
            let is_replaced = |field: &Field| {
                let member = self.own_member(*ancestor, &field.name);
                member.is_some_and(|member| matches!(member.kind, MemberKind::ClassVar))
            };
            if all.iter().any(is_replaced) {
                return None;
            }
            for field in self.fields(*ancestor)?.iter() {
                let mut field = Field {
                    ty: field
                        .ty
                        .substitute(&self.substitution(*ancestor, arguments)),
                    ..field.clone()
                };
                // At run time an inherited value serves as the default; checkers differ on that.
                let inherits_value = self.mro(*ancestor).ancestors().skip(1).any(|above| {
                    self.own_member(above, &field.name)
                        .is_some_and(|member| member.has_value)
                });
                if field.is_required && inherits_value {
                    return None;
                }
                match all.iter_mut().find(|earlier| earlier.name == field.name) {
                    Some(earlier) => std::mem::swap(earlier, &mut field),
                    None => all.push(field),
                }
            }
        }
        (!mro.is_open).then_some(all)
    }

    /// The generated `__init__`, without `self`.
    pub(in crate::types) fn dataclass_signature(&self, id: ClassId) -> Option<Signature> {
        let fields = self.all_fields(id)?;
        let taken = |passing| {
            fields
                .iter()
                .filter(move |field| field.passing == Some(passing))
                .map(move |field| field.parameter(passing))
        };
        Some(Signature::new(
            taken(Passing::Either)
                .chain(taken(Passing::Keyword))
                .collect(),
            Type::None,
        ))
    }
}
