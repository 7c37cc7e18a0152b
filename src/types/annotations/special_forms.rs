//! The special forms of `typing`: `Literal`, `Callable`, `tuple`, `Unpack` and the rest.

use ruff_python_ast::{Expr, Number, UnaryOp};

use crate::types::{Literal, Reader, Rest, Signature, Symbol, Type, VarKind, items};

impl Reader<'_, '_> {
    pub(in crate::types) fn special_form(
        &mut self,
        name: &str,
        head: &Expr,
        arguments: Option<&[Expr]>,
    ) -> Type {
        match (name, arguments) {
            ("Any", None) => Type::Any,
            ("Never", None) => Type::Never,
            ("LiteralString", None) => Type::LiteralString,
            ("Self", None) => self.self_type(head),
            ("Callable", None) => Signature::gradual(Type::Any).into(),
            ("Optional", Some([inner])) => Type::union([self.ty(inner), Type::None]),
            ("TypeGuard", Some([inner])) => Type::TypeGuard(Box::new(self.ty(inner))),
            ("TypeIs", Some([inner])) => Type::TypeIs(Box::new(self.ty(inner))),
            ("Union", Some(members @ [_, ..])) => {
                self.has_doubt |= members.len() == 1;
                Type::union(members.iter().map(|member| self.ty(member)))
            }
            ("Annotated", Some([inner, metadata @ ..])) if !metadata.is_empty() => {
                self.has_doubt |= !metadata.iter().all(Expr::is_literal_expr);
                self.ty(inner)
            }
            ("Literal", Some(values @ [_, ..])) => {
                Type::union(values.iter().map(|value| self.literal(value)))
            }
            ("Callable", Some([parameters, returns])) => {
                let signature = self.parameter_list(parameters);
                Signature {
                    returns: self.ty(returns),
                    ..signature
                }
                .into()
            }
            ("Annotated", _) => self.report(
                "annotated-form",
                head,
                "`Annotated` needs a type and at least one more argument",
            ),
            ("Callable", _) => self.report(
                "callable-form",
                head,
                "`Callable` takes a list of parameters and a return type",
            ),
            ("Literal", None) => {
                self.report("literal-form", head, "`Literal` needs at least one value")
            }
            ("Concatenate", _) => self.report(
                "paramspec-location",
                head,
                "`Concatenate` cannot stand for a type",
            ),
            ("Generic" | "Protocol" | "TypedDict", _) => self.report(
                "type-expression",
                head,
                format!("`{name}` is a base class, not a type"),
            ),
            (
                "Any" | "Never" | "LiteralString" | "Self" | "Optional" | "TypeGuard" | "TypeIs",
                _,
            ) => self.report(
                "type-argument-count",
                head,
                format!("`{name}` has the wrong number of type arguments"),
            ),
            _ => Type::Unknown,
        }
    }

    fn literal(&mut self, value: &Expr) -> Type {
        if let Some(constant) = constant(value) {
            return constant;
        }
        let is_legal = match value {
            Expr::NumberLiteral(number) => number.value.is_int(),
            Expr::UnaryOp(sign) => {
                matches!(sign.op, UnaryOp::USub | UnaryOp::UAdd)
                    && sign
                        .operand
                        .as_number_literal_expr()
                        .is_some_and(|number| number.value.is_int())
            }
            Expr::Attribute(member) => {
                if let Symbol::Class(class) = self.symbol(&member.value) {
                    match self.model.enum_members(class) {
                        Some(all) if all.contains(&member.attr.as_str()) => {
                            return Type::Literal(Literal::Member(
                                class,
                                member.attr.as_str().into(),
                            ));
                        }
                        _ => !self.model.is_known_non_member(class, &member.attr),
                    }
                } else {
                    true
                }
            }
            Expr::Name(_) | Expr::Subscript(_) => match self.model.head(self.place, value) {
                Symbol::Class(_) | Symbol::TypeVariable(_) | Symbol::Function(..) => false,
                Symbol::Variable(home, name) => !self.is_plain_value(home, name),
                symbol if symbol.special() == "Any" => false,
                symbol if symbol.special() == "Literal" || matches!(symbol, Symbol::Alias(_)) => {
                    let ty = self.ty(value);
                    let is_literal = ty
                        .members()
                        .iter()
                        .all(|ty| matches!(ty, Type::Literal(_) | Type::None));
                    return if is_literal { ty } else { Type::Unknown };
                }
                _ => true,
            },
            _ => false,
        };
        if is_legal {
            return Type::Unknown;
        }
        self.report(
            "literal-form",
            value,
            "`Literal` takes only ints, strings, bytes, bools, `None` and enum members",
        )
    }

    /// The first argument of `Callable`, or the argument for a ParamSpec.
    pub fn parameter_list(&mut self, expression: &Expr) -> Signature {
        let unknown = || Signature::unknown(Type::None);
        match expression {
            Expr::EllipsisLiteral(_) => return Signature::gradual(Type::None),
            Expr::List(list) => {
                return self
                    .sequence(&list.elts)
                    .map_or_else(unknown, Signature::of_items);
            }
            Expr::StringLiteral(text) => {
                return self
                    .forward_reference(text, Self::parameter_list)
                    .unwrap_or_else(unknown);
            }
            _ => {}
        }
        match (self.model.head(self.place, expression), expression) {
            (Symbol::TypeVariable(id), _) if self.model.declaration(id).kind == VarKind::Spec => {
                return Signature::of_spec(self.model.variable(self.place, id));
            }
            (symbol, Expr::Subscript(subscript)) if symbol.special() == "Concatenate" => {
                if let Some((last, first)) = items(&subscript.slice).split_last() {
                    let rest = if last.is_list_expr() {
                        Rest::Unknown
                    } else {
                        self.parameter_list(last).rest
                    };
                    // The spec's grammar has no unpacked type here, but some checkers take one.
                    let unpacks = first.iter().any(|it| self.unpacked_operand(it).is_some());
                    if let Some(first) = self.sequence(first).filter(|_| !unpacks) {
                        return Signature {
                            rest,
                            ..Signature::of_items(first)
                        };
                    }
                }
            }
            (Symbol::Class(_) | Symbol::TypeVariable(_), _) => {
                self.report(
                    "callable-form",
                    expression,
                    "the parameters must be a list of types, `...`, a ParamSpec or `Concatenate`",
                );
            }
            _ => {}
        }
        self.has_doubt = true;
        unknown()
    }

    pub(in crate::types) fn tuple(&mut self, arguments: &[Expr]) -> Type {
        if let [item, Expr::EllipsisLiteral(_)] = arguments {
            if self.unpacked_operand(item).is_some() {
                return self.report("tuple-form", item, "`...` cannot follow an unpacked type");
            }
            return Type::repeated(self.ty(item));
        }
        if let Some(dots) = arguments
            .iter()
            .find(|item| item.is_ellipsis_literal_expr())
        {
            return self.report(
                "tuple-form",
                dots,
                "`...` may only be the second of two arguments",
            );
        }
        self.sequence(arguments).map_or(Type::Unknown, Type::Tuple)
    }

    /// Reads a list of types, splicing in any `*tuple[...]`. `None` when its length is unknown.
    pub(in crate::types) fn sequence(&mut self, arguments: &[Expr]) -> Option<Vec<Type>> {
        let mut all = Some(Vec::new());
        for argument in arguments {
            let more = match self.unpacked(argument) {
                Some(Type::Tuple(more)) => Some(more),
                Some(_) => None,
                None if argument.is_call_expr() && self.is_extension(argument) => None,
                None => {
                    // An invalid item may have been meant as several, as `Ts` is for `*Ts`.
                    let before = self.faults.len();
                    Some(vec![self.ty(argument)]).filter(|_| self.faults.len() == before)
                }
            };
            all = all.zip(more).map(|(mut all, more)| {
                all.extend(more);
                all
            });
        }
        if all
            .iter()
            .flatten()
            .filter(|item| item.is_variadic())
            .count()
            > 1
        {
            self.report(
                "unbounded-unpacks",
                arguments.first()?,
                "only one unpacked type may be of unbounded length",
            );
            return None;
        }
        self.has_doubt |= all.is_none();
        all
    }

    /// `X` of `*X` or `Unpack[X]`.
    pub fn unpacked_operand<'e>(&self, expression: &'e Expr) -> Option<&'e Expr> {
        match expression {
            Expr::Starred(starred) => Some(&starred.value),
            Expr::Subscript(subscript)
                if self.model.head(self.place, expression).special() == "Unpack" =>
            {
                Some(&subscript.slice)
            }
            _ => None,
        }
    }

    /// The type that `*X` or `Unpack[X]` unpacks; a tuple for a TypeVarTuple.
    pub fn unpacked(&mut self, expression: &Expr) -> Option<Type> {
        if let Expr::StringLiteral(text) = expression {
            return self.forward_reference(text, Self::unpacked)?;
        }
        let operand = self.unpacked_operand(expression)?;
        Some(match self.symbol(operand) {
            Symbol::TypeVariable(id) if self.model.declaration(id).kind == VarKind::Variadic => {
                self.model.variable(self.place, id).as_argument()
            }
            _ if operand.is_string_literal_expr() => self.model.type_of(self.place, operand),
            _ => self.ty(operand),
        })
    }
}

/// The literal type of a constant.
pub fn constant(value: &Expr) -> Option<Type> {
    let int = |value: &Expr| match &value.as_number_literal_expr()?.value {
        Number::Int(int) => int.as_i64(),
        _ => None,
    };
    Some(Type::Literal(match value {
        Expr::NoneLiteral(_) => return Some(Type::None),
        Expr::BooleanLiteral(boolean) => Literal::Bool(boolean.value),
        Expr::StringLiteral(text) => Literal::Str(text.value.to_str().into()),
        Expr::BytesLiteral(bytes) => Literal::Bytes(bytes.value.bytes().collect()),
        Expr::UnaryOp(sign) if sign.op == UnaryOp::USub => Literal::Int(-int(&sign.operand)?),
        Expr::UnaryOp(sign) if sign.op == UnaryOp::UAdd => Literal::Int(int(&sign.operand)?),
        _ => Literal::Int(int(value)?),
    }))
}
