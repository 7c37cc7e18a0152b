//! The fields of named tuples, typed dicts and dataclasses.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::TextRange;

use crate::types::annotations::reader::Qualifier;
use crate::types::classes::class::Origin;
use crate::types::classes::mro::ClassKind;
use crate::types::definitions::conditions::Condition;
use crate::types::definitions::type_variables::flag;
use crate::types::representation::signature::{Parameter, Passing};
use crate::types::representation::ty::{ClassId, Ternary, Type};
use crate::types::semantic_model::{Place, SemanticModel};

#[derive(Debug, Clone)]
pub struct Field {
    pub name: Rc<str>,
    pub ty: Type,
    pub range: TextRange,
    pub is_required: bool,
    pub is_read_only: bool,
    /// How a constructor takes it, if it does.
    pub passing: Option<Passing>,
    /// A dataclass's `InitVar`.
    pub is_init_only: bool,
}

impl Field {
    pub(in crate::types) fn new(name: &str, ty: Type, range: TextRange) -> Self {
        Self {
            name: name.into(),
            ty,
            range,
            is_required: true,
            is_read_only: false,
            passing: Some(Passing::Either),
            is_init_only: false,
        }
    }

    pub fn parameter(&self, passing: Passing) -> Parameter {
        Parameter {
            has_default: !self.is_required,
            ..Parameter::new(&self.name, passing, self.ty.clone())
        }
    }
}

/// All that a TypedDict may hold.
pub struct Shape {
    pub items: Vec<Field>,
    /// The other keys: `Never` if it is closed, and nothing if it does not say.
    pub extra: Option<Field>,
}

impl Shape {
    pub fn item(&self, key: &str) -> Option<&Field> {
        self.items.iter().find(|item| *item.name == *key)
    }

    /// The item that a key stands for, declared or extra.
    pub fn slot(&self, key: &str) -> Option<&Field> {
        self.item(key)
            .or(self.extra.as_ref().filter(|extra| extra.ty != Type::Never))
    }
}

impl<'a> SemanticModel<'a> {
    /// The fields that this very class lists; `None` if they are not understood.
    pub fn fields(&self, id: ClassId) -> Option<Rc<[Field]>> {
        let class = self.class(id);
        let work = || {
            let fields = match (class.origin, self.kind(id)) {
                (Origin::NamedTuple(call), _) => self.listed_fields(class.place, call)?,
                (Origin::TypedDict(call), _) => {
                    let item = |item: &ast::DictItem| {
                        let key = item.key.as_ref()?.as_string_literal_expr()?;
                        Some(self.item(
                            id,
                            class.place,
                            (key.value.to_str(), key.range),
                            &item.value,
                        ))
                    };
                    call.arguments
                        .args
                        .get(1)?
                        .as_dict_expr()?
                        .iter()
                        .map(item)
                        .collect::<Option<_>>()?
                }
                (
                    Origin::Statement(node, body),
                    kind @ (ClassKind::NamedTuple | ClassKind::TypedDict),
                ) => {
                    let field = |(name, assign): (&str, &ast::StmtAnnAssign)| {
                        let item = self.item(id, body, (name, assign.range), &assign.annotation);
                        match kind {
                            ClassKind::TypedDict => item,
                            _ => Field {
                                is_required: assign.value.is_none(),
                                is_read_only: true,
                                ..item
                            },
                        }
                    };
                    self.declared_names(body, &node.body)?
                        .into_iter()
                        .map(field)
                        .collect()
                }
                (Origin::Statement(node, body), _) => self.dataclass_fields(id, body, node)?,
                (Origin::NewType(_), _) => return None,
            };
            Some(Rc::from(fields))
        };
        self.remember(&self.known.fields, id, work)?
    }

    /// The `name: annotation` statements of a class body, following version checks.
    pub(in crate::types) fn declared_names(
        &self,
        place: Place,
        body: &'a [Stmt],
    ) -> Option<Vec<(&'a str, &'a ast::StmtAnnAssign)>> {
        let mut found = Vec::new();
        for statement in body {
            match statement {
                Stmt::AnnAssign(assign) => {
                    found.push((assign.target.as_name_expr()?.id.as_str(), assign));
                }
                Stmt::If(branch) => {
                    let chosen: &[Stmt] = match (
                        self.condition(place, &branch.test),
                        &branch.elif_else_clauses[..],
                    ) {
                        (Condition::Always, _) => &branch.body,
                        (Condition::Never, []) => &[],
                        (Condition::Never, [last]) if last.test.is_none() => &last.body,
                        _ => return None,
                    };
                    found.extend(self.declared_names(place, chosen)?);
                }
                Stmt::Try(_) | Stmt::With(_) | Stmt::For(_) | Stmt::While(_) | Stmt::Match(_) => {
                    return None;
                }
                _ => {}
            }
        }
        Some(found)
    }

    fn listed_fields(&self, place: Place, call: &ast::ExprCall) -> Option<Vec<Field>> {
        let elements = |list: &'_ Expr| match list {
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                Some(elts.clone())
            }
            _ => None,
        };
        let field = |name: &str, ty| Field {
            is_read_only: true,
            ..Field::new(name, ty, call.arguments.range)
        };
        let text = |name: &Expr| Some(name.as_string_literal_expr()?.value.to_str().to_owned());
        let one = |item: &Expr| match elements(item).as_deref() {
            Some([name, ty]) => Some(field(&text(name)?, self.type_of(place, ty))),
            _ => Some(field(&text(item)?, Type::Any)),
        };
        let listed = call.arguments.args.get(1)?;
        let mut fields: Vec<Field> = match text(listed) {
            Some(names) => names
                .replace(',', " ")
                .split_whitespace()
                .map(|name| field(name, Type::Any))
                .collect(),
            None => elements(listed)?.iter().map(one).collect::<Option<_>>()?,
        };
        for keyword in &call.arguments.keywords {
            let count = elements(&keyword.value)
                .filter(|_| keyword.arg.as_deref() == Some("defaults"))?
                .len();
            fields
                .iter_mut()
                .rev()
                .take(count)
                .for_each(|field| field.is_required = false);
        }
        Some(fields)
    }

    /// The keywords of a class header or of the call that makes the class.
    pub fn class_arguments(&self, id: ClassId) -> Option<&'a ast::Arguments> {
        match self.class(id).origin {
            Origin::Statement(node, _) => node.arguments.as_deref(),
            Origin::NewType(call) | Origin::NamedTuple(call) | Origin::TypedDict(call) => {
                Some(&call.arguments)
            }
        }
    }

    fn item(
        &self,
        id: ClassId,
        place: Place,
        (name, range): (&str, TextRange),
        written: &Expr,
    ) -> Field {
        let annotation = self.annotation(place, written);
        let is_total = self
            .class_arguments(id)
            .and_then(|all| flag(all, "total"))
            .unwrap_or(true);
        Field {
            is_required: annotation.has(Qualifier::Required)
                || (is_total && !annotation.has(Qualifier::NotRequired)),
            is_read_only: annotation.has(Qualifier::ReadOnly),
            ..Field::new(name, annotation.ty.unwrap_or(Type::Unknown), range)
        }
    }

    /// What this very TypedDict says of other keys.
    pub fn own_extra(&self, id: ClassId) -> Option<Field> {
        let arguments = self.class_arguments(id)?;
        let extra = match arguments.find_keyword("extra_items") {
            Some(keyword) => self.item(
                id,
                self.class(id).place,
                ("", keyword.range),
                &keyword.value,
            ),
            None if flag(arguments, "closed")? => Field::new("", Type::Never, arguments.range),
            None => return None,
        };
        Some(Field {
            is_required: false,
            ..extra
        })
    }

    pub fn is_typed_dict(&self, ty: &Type) -> bool {
        matches!(ty, Type::Instance(class, _) if self.kind(*class) == ClassKind::TypedDict)
    }

    /// `None` unless `ty` is a TypedDict that is fully understood.
    pub fn shape(&self, ty: &Type) -> Option<Shape> {
        let Type::Instance(class, _) = ty else {
            return None;
        };
        if !self.is_typed_dict(ty) || self.mro(*class).is_open {
            return None;
        }
        let mut shape = Shape {
            items: Vec::new(),
            extra: None,
        };
        for ancestor in self
            .mro(*class)
            .ancestors()
            .filter(|each| self.kind(*each) == ClassKind::TypedDict)
        {
            let solution = self.solution(ancestor, &self.seen_as(ty, ancestor)?);
            let seen = |field: &Field| Field {
                ty: field.ty.substitute(&solution),
                ..field.clone()
            };
            for field in self.fields(ancestor)?.iter() {
                if shape.item(&field.name).is_none() {
                    shape.items.push(seen(field));
                }
            }
            shape.extra = shape
                .extra
                .or_else(|| self.own_extra(ancestor).as_ref().map(seen));
        }
        Some(shape)
    }

    /// Whether a TypedDict's item can stand in for another's.
    pub fn item_fits(&self, from: &Field, to: &Field) -> Ternary {
        let forward = self.is_assignable(&from.ty, &to.ty);
        if to.is_read_only {
            return forward.min((from.is_required || !to.is_required).into());
        }
        let is_alike = from.is_required == to.is_required && !from.is_read_only;
        forward
            .min(is_alike.into())
            .min(self.is_assignable(&to.ty, &from.ty))
    }

    /// The other keys, which unless declared may be read as `object`.
    pub fn extra_of(&self, shape: &Shape) -> Field {
        shape.extra.clone().unwrap_or_else(|| Field {
            is_required: false,
            is_read_only: true,
            ..Field::new("", self.builtin("object", &[]), TextRange::default())
        })
    }

    pub(in crate::types) fn shape_fits(&self, from: &Shape, to: &Shape) -> Ternary {
        let (from_extra, to_extra) = (self.extra_of(from), self.extra_of(to));
        let wanted = to
            .items
            .iter()
            .map(|item| self.item_fits(from.item(&item.name).unwrap_or(&from_extra), item));
        let others = from
            .items
            .iter()
            .filter(|item| to.item(&item.name).is_none())
            .chain([&from_extra]);
        Ternary::all(
            wanted.chain(
                others
                    .filter(|_| to.extra.is_some())
                    .map(|item| self.item_fits(item, &to_extra)),
            ),
        )
    }

    /// Whether `{...}` with these keys and values builds the TypedDict.
    pub(in crate::types) fn display_fits(&self, pairs: &[(Type, Type)], shape: &Shape) -> Ternary {
        let given = pairs.iter().map(|(key, value)| match key.as_text() {
            Some(key) => shape
                .slot(key)
                .map_or(Ternary::No, |item| self.is_assignable(value, &item.ty)),
            None if self.is_builtin(key, "str") && shape.extra.is_none() => Ternary::No,
            None => Ternary::Unknown,
        });
        let may_give = |name: &str| {
            pairs
                .iter()
                .any(|(key, _)| key.as_text().is_none_or(|key| key == name))
        };
        let is_complete = shape
            .items
            .iter()
            .all(|item| !item.is_required || may_give(&item.name));
        Ternary::all(given).min(is_complete.into())
    }
}
