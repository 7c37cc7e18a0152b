//! The fields of named tuples, typed dicts and dataclasses.

use std::collections::HashSet;
use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::TextRange;

use crate::types::classes::class::Origin;
use crate::types::{
    ClassId, ClassKind, Condition, Parameter, Passing, Place, Qualifier, SemanticModel, Type, flag,
};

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

impl<'a> SemanticModel<'a> {
    /// The fields that this class declares itself, without inherited ones. `None` if they are not
    /// understood.
    pub fn fields(&self, id: ClassId) -> Option<Rc<[Field]>> {
        let class = self.class(id);
        if self.is_too_large(id) {
            return None;
        }
        let work = || {
            let fields = match (class.origin, self.kind(id)) {
                (Origin::NamedTuple(call), _) => self.functional_fields(class.place, call)?,
                (Origin::TypedDict(call), _) => {
                    let item = |item: &ast::DictItem| {
                        let key = item.key.as_ref()?.as_string_literal_expr()?;
                        Some(self.annotated_field(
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
                        let item = self.annotated_field(
                            id,
                            body,
                            (name, assign.range),
                            &assign.annotation,
                        );
                        match kind {
                            ClassKind::TypedDict => item,
                            _ => Field {
                                is_required: assign.value.is_none(),
                                is_read_only: true,
                                ..item
                            },
                        }
                    };
                    let names = self.declared_names(body, &node.body)?;
                    let distinct: HashSet<&str> = names.iter().map(|(name, _)| *name).collect();
                    (distinct.len() == names.len())
                        .then(|| names.into_iter().map(field).collect())?
                }
                (Origin::Statement(node, body), _) => self.dataclass_fields(id, body, node)?,
                (Origin::NewType(_), _) => return None,
            };
            Some(Rc::from(fields))
        };
        self.memoized(&self.cache.fields, id, work)?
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

    fn functional_fields(&self, place: Place, call: &ast::ExprCall) -> Option<Vec<Field>> {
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

    pub(super) fn annotated_field(
        &self,
        id: ClassId,
        place: Place,
        (name, range): (&str, TextRange),
        written: &Expr,
    ) -> Field {
        let annotation = self.annotation(place, written);
        // Outside a dataclass, each checker reads `InitVar[int]` in its own way.
        let ty = annotation
            .ty
            .clone()
            .filter(|_| !annotation.has(Qualifier::InitVar));
        let is_total = self
            .class_arguments(id)
            .and_then(|all| flag(all, "total"))
            .unwrap_or(true);
        Field {
            is_required: annotation.has(Qualifier::Required)
                || (is_total && !annotation.has(Qualifier::NotRequired)),
            is_read_only: annotation.has(Qualifier::ReadOnly),
            ..Field::new(name, ty.unwrap_or(Type::Unknown), range)
        }
    }
}
