//! Says in words why one type is assignable to another, or is not. Nothing here decides that.

use crate::types::{ClassId, ClassKind, SemanticModel, Signature, Ternary, Type, Variance};

impl SemanticModel<'_> {
    /// A noun phrase for each of two types, which keeps to the part in which they differ: "a
    /// function that returns `None`" and "one that returns `int`".
    pub fn contrast(&self, given: &Type, wanted: &Type) -> [String; 2] {
        let Some((own, required)) = self.signatures(given, wanted) else {
            return [given, wanted].map(|ty| self.describe(ty));
        };
        let noun = match given {
            Type::Callable(_) => "a function",
            Type::Class(..) => "a constructor",
            _ => "a callable object",
        };
        let [does, must] = self.contrast_signatures(&own, &required);
        [format!("{noun} that {does}"), format!("one that {must}")]
    }

    /// What each signature returns, if that is where they part, and otherwise what each takes.
    pub fn contrast_signatures(&self, given: &Signature, wanted: &Signature) -> [String; 2] {
        let takes = [given, wanted].map(|it| self.show_parameters(it));
        if takes[0] == takes[1] || self.returns_other(given, wanted) {
            [given, wanted].map(|it| format!("returns `{}`", self.show(&it.returns)))
        } else {
            takes.map(|parameters| format!("takes `{parameters}`"))
        }
    }

    /// The type, and what kind of class it is where that matters: "the protocol `Sized`".
    pub fn describe(&self, ty: &Type) -> String {
        let kind = match ty {
            Type::Instance(class, _) => self.kind_name(*class),
            _ => None,
        };
        let kind = kind.map(|kind| format!("the {kind} ")).unwrap_or_default();
        format!("{kind}`{}`", self.show(ty))
    }

    /// `None` for an ordinary class, and for one of the library.
    pub fn kind_name(&self, class: ClassId) -> Option<&'static str> {
        let mro = self.mro(class);
        match mro.kind {
            _ if !self.library_name(class).is_empty() => None,
            ClassKind::Protocol => Some("protocol"),
            ClassKind::TypedDict => Some("TypedDict"),
            ClassKind::NamedTuple => Some("named tuple"),
            ClassKind::NewType => Some("NewType"),
            ClassKind::Plain if self.is_enum(class) => Some("enum"),
            ClassKind::Plain => mro.dataclass.is_some().then_some("dataclass"),
        }
    }

    /// A clause that says why `given` is assignable to `wanted`, or with `holds` false why it is
    /// not. `None` where the two types say it all.
    pub fn reason(&self, given: &Type, wanted: &Type, holds: bool) -> Option<String> {
        let decides = |from: &Type, to: &Type| self.is_assignable(from, to) == holds.into();
        if let Some((own, required)) = self.signatures(given, wanted) {
            return Some(self.signature_reason(&own, &required, holds));
        }
        match (given, wanted) {
            _ if self.is_builtin(wanted, "object") => None,
            (Type::Never, _) => Some("no value can get to this line".to_owned()),
            (Type::Union(members), _) if !holds => {
                let member = members.iter().find(|it| decides(it, wanted))?;
                Some(format!("it may be `{}`", self.show(member)))
            }
            (Type::Union(_), _) => Some("each of its members is".to_owned()),
            (_, Type::Union(members)) if holds => {
                let member = members.iter().find(|it| decides(given, it))?;
                Some(format!("it fits the member `{}`", self.show(member)))
            }
            (Type::Var(var), _) if holds && !self.is_constrained(*var) => {
                let bound = self.show(&self.upper_bound(given));
                Some(format!("its bound is `{bound}`"))
            }
            (_, Type::SelfOf(class)) if !holds => Some(format!(
                "`Self` may be any subclass of `{}`",
                self.class(*class).name
            )),
            (_, Type::Var(_)) if !holds => Some(format!(
                "the caller chooses what `{}` stands for",
                self.show(wanted)
            )),
            (Type::Tuple(_), Type::Tuple(_)) if holds => Some("each item fits".to_owned()),
            (Type::Tuple(own), Type::Tuple(required))
                if own.iter().any(Type::is_variadic) && !required.iter().any(Type::is_variadic) =>
            {
                Some("its length is not fixed".to_owned())
            }
            (_, Type::Instance(class, _)) => self.instance_reason(given, wanted, *class, holds),
            _ => None,
        }
    }

    /// As `reason`, for two signatures.
    pub fn signature_reason(&self, given: &Signature, wanted: &Signature, holds: bool) -> String {
        let [takes, required] = [given, wanted].map(|it| self.show_parameters(it));
        let [returns, promised] = [given, wanted].map(|it| self.show(&it.returns));
        match (holds, takes == required) {
            (true, true) => {
                format!("both take `{takes}`, and `{returns}` is assignable to `{promised}`")
            }
            (true, false) => format!("`{takes}` accepts every call that `{required}` does"),
            _ if takes == required || self.returns_other(given, wanted) => {
                format!("it returns `{returns}` where `{promised}` is required")
            }
            _ => format!("`{takes}` does not accept every call that `{required}` does"),
        }
    }

    fn instance_reason(
        &self,
        given: &Type,
        wanted: &Type,
        class: ClassId,
        holds: bool,
    ) -> Option<String> {
        let (own, _) = self.nominal(given)?;
        let name = self.class(class).name;
        if self.is_typed_dict(given) && self.is_typed_dict(wanted) {
            let not = if holds { "" } else { "do not " };
            return Some(format!(
                "TypedDicts are compared by their items, and these {not}fit"
            ));
        }
        if holds && given.depends_on_context() {
            return Some("a new value takes its type arguments from the expected type".to_owned());
        }
        match self.arguments_for_ancestor(given, class) {
            Some(_) if holds && own != class => {
                Some(format!("`{}` inherits from `{name}`", self.class(own).name))
            }
            Some(arguments) => self.variance_reason(&arguments, wanted, holds),
            None if self.kind(class) == ClassKind::Protocol => {
                let mut members = self.protocol_members(class).into_iter();
                if holds {
                    let members: Vec<&str> = members.collect();
                    return (!members.is_empty()).then(|| {
                        format!("it has `{}` as `{name}` requires", members.join("`, `"))
                    });
                }
                let lacking = members.find(|member| {
                    self.member(class, member).is_some_and(|required| {
                        self.satisfies_member(given, wanted, member, &required) == Ternary::No
                    })
                })?;
                Some(format!("it has no `{lacking}` that fits that of `{name}`"))
            }
            None => None,
        }
    }

    /// Names the first type argument that differs, or with `holds` false that does not fit.
    fn variance_reason(&self, given: &[Type], wanted: &Type, holds: bool) -> Option<String> {
        let Type::Instance(class, required) = wanted else {
            return None;
        };
        let parameters = self.type_parameters(*class)?;
        let mut pairs = parameters.iter().zip(given.iter().zip(required));
        let (var, (own, required)) = pairs.find(|(var, (own, required))| {
            own != required && self.argument_fits(*class, **var, own, required) == holds.into()
        })?;
        let is_new = matches!(own, Type::Fresh(_));
        let (own, required) = (self.show(own), self.show(required));
        let (name, not) = (self.class(*class).name, if holds { "" } else { "not " });
        Some(match self.variance(*class, *var) {
            _ if is_new => format!("`{own}` is {not}assignable to `{required}`"),
            Variance::Covariant => {
                format!("`{name}` is covariant, and `{own}` is {not}assignable to `{required}`")
            }
            Variance::Contravariant => {
                format!("`{name}` is contravariant, and `{required}` is {not}assignable to `{own}`")
            }
            Variance::Invariant => {
                format!("`{name}` is invariant, and `{own}` is {not}equivalent to `{required}`")
            }
            Variance::Unused | Variance::Unknown => return None,
        })
    }

    /// The one signature of each, if `wanted` is a `Callable` or a protocol with only `__call__`.
    fn signatures(&self, given: &Type, wanted: &Type) -> Option<(Signature, Signature)> {
        let is_callback = match wanted {
            Type::Instance(class, _) => {
                self.kind(*class) == ClassKind::Protocol
                    && self.protocol_members(*class) == ["__call__"]
            }
            _ => matches!(wanted, Type::Callable(_)),
        };
        let only = |ty| match self.as_callable(ty) {
            Type::Callable(overloads) if overloads.len() == 1 => Some(overloads[0].clone()),
            _ => None,
        };
        is_callback.then(|| only(given).zip(only(wanted)))?
    }

    fn returns_other(&self, given: &Signature, wanted: &Signature) -> bool {
        let returns = given.erased(&Type::Unknown).returns;
        // A variable that the enclosing call solves takes any return type.
        wanted.returns.variables().is_empty()
            && self.is_assignable(&returns, &wanted.returns) == Ternary::No
    }
}
