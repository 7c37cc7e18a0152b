//! The classes, fields and functions that may be called valid.
//!
//! Checkers put many demands on a definition, and the rules cover only some. So a definition is
//! valid only if it has none of the features that bring further demands.

use ruff_python_ast as ast;

use super::{Validity, valid_if};
use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::syntax::ScopeKind;
use crate::syntax::view::is_generator;
use crate::types::{
    Annotation, ClassId, ClassKind, Decorator, Definition, Rest, Ternary, Type, TypedDictShape,
    Var, Variance, takes_positional,
};

/// The special methods whose signatures checkers put no further demands on.
const UNRESTRICTED_METHODS: [&str; 10] = [
    "__init__",
    "__repr__",
    "__str__",
    "__len__",
    "__iter__",
    "__next__",
    "__call__",
    "__getitem__",
    "__contains__",
    "__eq__",
];

impl<'a> OracleChecker<'_, 'a> {
    pub fn class_validity(&self, class: ClassId, node: &ast::StmtClassDef) -> Validity {
        let model = self.model;
        let mro = model.mro(class);
        let names = model.own_names(class);
        valid_if(!mro.is_open, Reason::UnknownBase)?;
        valid_if(
            matches!(mro.kind, ClassKind::Plain | ClassKind::Protocol)
                && mro.ancestors().all(|it| model.mro(it).dataclass.is_none())
                && !model.is_enum(class)
                && node.keywords().is_empty()
                && !names.contains(&"__slots__"),
            Reason::SpecialClass,
        )?;
        valid_if(node.decorator_list.is_empty(), Reason::Decorator)?;
        let is_plain_base = |base: &Type| {
            matches!(base, Type::Instance(above, _) if model.library_name(*above).is_empty())
                && base.is_exact()
        };
        let is_plain_ancestor = |above| {
            let hook = model.member(above, "__init_subclass__");
            model.kind(above) == ClassKind::Plain
                && hook.is_some_and(|hook| !model.library_name(hook.owner).is_empty())
        };
        valid_if(
            node.bases().len() <= 1
                && mro.bases.iter().all(is_plain_base)
                && mro.ancestors().skip(1).all(is_plain_ancestor),
            Reason::ComplexBases,
        )?;
        for base in &mro.bases {
            self.no_declared_variance(base)?;
        }
        valid_if(model.unimplemented(class).is_empty(), Reason::AbstractClass)?;
        let overrides = |name: &&str| *name != "__init__" && self.is_inherited(class, name);
        valid_if(!names.iter().any(overrides), Reason::Override)?;
        for var in model.type_parameters(class).unwrap_or_default().iter() {
            let declaration = model.declaration(var.declaration);
            valid_if(declaration.default.is_none(), Reason::TypeParameterDefault)?;
            valid_if(
                !declaration.is_traditional || mro.kind != ClassKind::Protocol,
                Reason::DeclaredVariance,
            )?;
        }
        if let Some(outer) = self.class_here() {
            valid_if(!model.mro(outer).is_open, Reason::UnknownBase)?;
            valid_if(!self.is_inherited(outer, &node.name), Reason::Override)?;
            self.member_validity(outer, &node.name)?;
        }
        self.bound_once(&node.name)
    }

    /// For an annotated name in the body of `class`.
    pub fn field_validity(
        &self,
        class: ClassId,
        assign: &ast::StmtAnnAssign,
        annotation: &Annotation,
    ) -> Validity {
        let model = self.model;
        let mro = model.mro(class);
        let name = assign.target.as_name_expr().map_or("_", |name| &name.id);
        let ty = annotation.ty.as_ref().ok_or(Reason::Qualifier)?;
        self.no_declared_variance(ty)?;
        if matches!(mro.kind, ClassKind::TypedDict | ClassKind::NamedTuple) {
            self.record_field_validity(assign, name, ty)?;
        }
        if let Some(shape) = model.shape(&Type::Instance(class, model.own_arguments(class))) {
            valid_if(assign.value.is_none(), Reason::SpecialField)?;
            return self.item_validity(class, &shape, name);
        }
        valid_if(!mro.is_open, Reason::UnknownBase)?;
        valid_if(
            !model.is_enum(class) && model.own_member(class, "__slots__").is_none(),
            Reason::SpecialClass,
        )?;
        valid_if(annotation.qualifiers.is_empty(), Reason::Qualifier)?;
        valid_if(!self.is_inherited(class, name), Reason::Override)?;
        valid_if(mro.bases.is_empty(), Reason::ComplexBases)?;
        self.member_validity(class, name)?;
        let has_plain_default = || {
            let default = assign.value.as_deref();
            default.is_none_or(ast::Expr::is_literal_expr) && model.all_fields(class).is_some()
        };
        valid_if(
            !name.starts_with('_') && (mro.dataclass.is_none() || has_plain_default()),
            Reason::SpecialField,
        )
    }

    /// For a field of a named tuple or a TypedDict.
    fn record_field_validity(
        &self,
        assign: &ast::StmtAnnAssign,
        name: &str,
        ty: &Type,
    ) -> Validity {
        let scopes = &self.model.scopes;
        valid_if(!ty.mentions_self(), Reason::SelfType)?;
        let first = scopes.bindings(self.place.scope, name).first();
        valid_if(
            first.is_some_and(|it| !it.is_conditional),
            Reason::SpecialClass,
        )?;
        let is_local = scopes
            .ancestors(self.place.scope)
            .any(|id| matches!(scopes[id].kind, ScopeKind::Function(_)));
        let is_quoted = self
            .model
            .module
            .source(&*assign.annotation)
            .contains(['"', '\'']);
        valid_if(!is_local || !is_quoted, Reason::LocalRecursiveType)
    }

    /// A name in a class body may clash with a slot, or with an attribute of the metaclass.
    fn member_validity(&self, class: ClassId, name: &str) -> Validity {
        let model = self.model;
        let rival = model
            .mro(class)
            .metaclass
            .and_then(|meta| model.member(meta, name));
        let has_rival =
            rival.is_some_and(|it| !it.is_method() && model.library_name(it.owner).is_empty());
        let may_be_slot = model.own_member(class, "__slots__").is_some()
            && model.slots(class).is_none_or(|slots| slots.contains(&name));
        valid_if(!has_rival && !may_be_slot, Reason::SpecialClass)
    }

    /// Checkers restrict the statements in the body of a TypedDict or a named tuple.
    pub fn branch_validity(&self) -> Validity {
        let kind = self.class_here().map(|class| self.model.kind(class));
        valid_if(
            !matches!(kind, Some(ClassKind::TypedDict | ClassKind::NamedTuple)),
            Reason::SpecialClass,
        )
    }

    /// For the item `name` of a TypedDict.
    fn item_validity(&self, class: ClassId, shape: &TypedDictShape, name: &str) -> Validity {
        let model = self.model;
        let mro = model.mro(class);
        let fits = |base: &Type| {
            let pair = model.shape(base).zip(shape.item(name));
            pair.is_some_and(|(above, item)| {
                let inherited = above.item(name).or(above.extra.as_ref());
                inherited.is_none_or(|inherited| model.item_fits(item, inherited) == Ternary::Yes)
            })
        };
        self.bound_once(name)?;
        valid_if(mro.bases.len() <= 1, Reason::ComplexBases)?;
        valid_if(mro.bases.iter().all(fits), Reason::Override)
    }

    pub fn function_validity(
        &self,
        definition: &Definition<'a>,
        class: Option<ClassId>,
    ) -> Validity {
        let (model, node) = (self.model, definition.node);
        let name = node.name.as_str();
        decorators_validity(definition, class.is_some())?;
        self.signature_validity(definition, class.is_some())?;
        valid_if(!is_generator(node), Reason::Generator)?;
        valid_if(
            !name.starts_with("__")
                || class.is_some()
                    && UNRESTRICTED_METHODS.contains(&name)
                    && definition.receiver().is_none(),
            Reason::SpecialMethod,
        )?;
        if let Some(class) = class {
            valid_if(!model.mro(class).is_open, Reason::UnknownBase)?;
            let is_assigned = model
                .self_assignments(class)
                .iter()
                .any(|store| store.name == name);
            valid_if(!is_assigned, Reason::Redefinition)?;
            self.member_validity(class, name)?;
            // ty gives a tuple of known length more precise methods than typeshed does.
            valid_if(
                !name.starts_with("__") || !model.inherits_builtin(class, "tuple"),
                Reason::SpecialMethod,
            )?;
            // Pyright compares the parameters of `__init__` with those of `__new__`.
            let new = model.member(class, "__new__");
            valid_if(
                name != "__init__"
                    || model.signature(definition).returns == Type::None
                        && new.is_none_or(|new| model.library_name(new.owner) == "object"),
                Reason::SpecialMethod,
            )?;
        }
        self.bound_once(name)
    }

    fn signature_validity(&self, definition: &Definition<'a>, is_method: bool) -> Validity {
        let model = self.model;
        let mut parameters = definition.node.parameters.iter();
        if is_method && !definition.has(Decorator::Static) {
            let usual = if definition.has(Decorator::Class) {
                "cls"
            } else {
                "self"
            };
            let is_usual = parameters.next().is_some_and(|first| {
                first.name() == usual
                    && first.annotation().is_none()
                    && takes_positional(&definition.node.parameters)
            });
            valid_if(is_usual, Reason::UnusualReceiver)?;
        }
        for parameter in parameters {
            valid_if(
                parameter.annotation().is_some(),
                Reason::IncompleteSignature,
            )?;
            let name = parameter.name();
            valid_if(
                !name.starts_with("__") && name != "self",
                Reason::SpecialParameters,
            )?;
        }
        valid_if(
            model.declared_return(definition).is_exact(),
            Reason::IncompleteSignature,
        )?;
        let signature = model.signature(definition);
        valid_if(
            !matches!(signature.rest, Rest::Unknown | Rest::Spec(_)),
            Reason::SpecialParameters,
        )?;
        let whole = Type::from(signature.clone());
        for var in &signature.own {
            let mut uses = 0;
            let is_repeated = whole.contains(&mut |part| {
                uses += usize::from(*part == Type::Var(*var));
                uses > 1
            });
            let mut parameters = signature.parameters.iter();
            let is_taken = parameters.any(|each| each.ty.variables().contains(var));
            valid_if(is_taken && is_repeated, Reason::SingleUseTypeVariable)?;
            let default = model.declaration(var.declaration).default;
            valid_if(default.is_none(), Reason::TypeParameterDefault)?;
        }
        self.no_declared_variance(&whole)
    }

    fn bound_once(&self, name: &str) -> Validity {
        let bindings = self.model.scopes.bindings(self.place.scope, name);
        valid_if(bindings.len() == 1, Reason::Redefinition)
    }

    fn is_inherited(&self, class: ClassId, name: &str) -> bool {
        let mro = self.model.mro(class);
        let mut above = mro.ancestors().skip(1);
        above.any(|each| self.model.own_member(each, name).is_some())
    }

    fn no_declared_variance(&self, ty: &Type) -> Validity {
        let is_plain = |var: &Var| {
            let variance = self.model.declaration(var.declaration).variance;
            matches!(variance, None | Some(Variance::Invariant))
        };
        valid_if(
            ty.variables().iter().all(is_plain),
            Reason::DeclaredVariance,
        )
    }
}

/// A method may have `@override`, and one of `@staticmethod`, `@classmethod` and `@property`.
fn decorators_validity(definition: &Definition<'_>, is_method: bool) -> Validity {
    let others = definition.decorators.iter();
    let others: Vec<_> = others.filter(|it| **it != Decorator::Override).collect();
    let are_known = match others[..] {
        [] | [Decorator::Static | Decorator::Class] => true,
        [Decorator::Property] => definition.node.parameters.len() == 1,
        _ => false,
    };
    valid_if(
        definition.decorators.is_empty() || is_method && are_known,
        Reason::Decorator,
    )
}
