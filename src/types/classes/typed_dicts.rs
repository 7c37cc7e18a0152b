//! The items of a TypedDict, and when one TypedDict or a `{...}` is assignable to another.

use std::collections::{HashMap, HashSet};

use ruff_text_size::TextRange;

use crate::types::{ClassId, ClassKind, Field, SemanticModel, Ternary, Type, flag};

/// The items of a TypedDict, inherited ones included.
pub struct TypedDictShape {
    pub items: Vec<Field>,
    /// What other keys may hold: its `extra_items`, `Never` if it is closed, or `None` if it says
    /// neither.
    pub extra: Option<Field>,
}

impl TypedDictShape {
    pub fn item(&self, key: &str) -> Option<&Field> {
        self.items.iter().find(|item| *item.name == *key)
    }

    fn by_key(&self) -> HashMap<&str, &Field> {
        self.items.iter().map(|item| (&*item.name, item)).collect()
    }

    /// The item that a key stands for, declared or extra.
    pub fn slot(&self, key: &str) -> Option<&Field> {
        self.item(key)
            .or(self.extra.as_ref().filter(|extra| extra.ty != Type::Never))
    }
}

impl SemanticModel<'_> {
    /// The `extra_items` or `closed=True` that this TypedDict declares itself.
    pub fn own_extra(&self, id: ClassId) -> Option<Field> {
        let arguments = self.class_arguments(id)?;
        let extra = match arguments.find_keyword("extra_items") {
            Some(keyword) => self.annotated_field(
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
    pub fn shape(&self, ty: &Type) -> Option<TypedDictShape> {
        let Type::Instance(class, _) = ty else {
            return None;
        };
        if !self.is_typed_dict(ty) || self.mro(*class).is_open {
            return None;
        }
        let mut shape = TypedDictShape {
            items: Vec::new(),
            extra: None,
        };
        let mut keys = HashSet::new();
        for ancestor in self
            .mro(*class)
            .ancestors()
            .filter(|each| self.kind(*each) == ClassKind::TypedDict)
        {
            let solution = self.substitution(ancestor, &self.arguments_for_ancestor(ty, ancestor)?);
            let seen = |field: &Field| Field {
                ty: field.ty.substitute(&solution),
                ..field.clone()
            };
            for field in self.fields(ancestor)?.iter() {
                if keys.insert(field.name.clone()) {
                    shape.items.push(seen(field));
                }
            }
            shape.extra = shape
                .extra
                .or_else(|| self.own_extra(ancestor).as_ref().map(seen));
        }
        Some(shape)
    }

    /// Whether an item of one TypedDict is assignable to the item with that key in another.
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

    /// The item that stands for all undeclared keys. By default it is a `ReadOnly[object]`.
    pub fn extra_of(&self, shape: &TypedDictShape) -> Field {
        shape.extra.clone().unwrap_or_else(|| Field {
            is_required: false,
            is_read_only: true,
            ..Field::new("", self.builtin("object", &[]), TextRange::default())
        })
    }

    pub(in crate::types) fn shape_fits(
        &self,
        from: &TypedDictShape,
        to: &TypedDictShape,
    ) -> Ternary {
        let (from_extra, to_extra) = (self.extra_of(from), self.extra_of(to));
        let (from_items, to_items) = (from.by_key(), to.by_key());
        let wanted = to.items.iter().map(|item| {
            self.item_fits(
                from_items.get(&*item.name).copied().unwrap_or(&from_extra),
                item,
            )
        });
        let others = from
            .items
            .iter()
            .filter(|item| !to_items.contains_key(&*item.name))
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
    pub(in crate::types) fn display_fits(
        &self,
        pairs: &[(Type, Type)],
        shape: &TypedDictShape,
    ) -> Ternary {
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
