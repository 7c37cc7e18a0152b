//! Everything that the generator can write: `patterns/shared/library.toml`, joined with typeshed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::calls;
use super::operation::Operation;
use super::ty::{Solution, Ty};
use super::typeshed::Typeshed;

/// Protocols and abstract classes that people write in annotations.
const PUBLIC_ABSTRACT: [&str; 6] = [
    "object",
    "Iterable",
    "Collection",
    "Sequence",
    "Mapping",
    "MutableMapping",
];

/// That file explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    ground: Vec<Ty>,
    unhashable: Vec<Ty>,
    hashing: BTreeSet<String>,
    pub contexts: Vec<Placement>,
    calls: BTreeMap<String, Vec<String>>,
    members: BTreeMap<String, Vec<String>>,
    stand_ins: BTreeMap<Ty, Vec<Ty>>,
    values: BTreeMap<Ty, Vec<String>>,
    operations: BTreeMap<Ty, Vec<String>>,
}

/// A function that puts a value in some context.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub code: String,
    pub call: Option<String>,
}

pub struct Api {
    pub table: Table,
    pub typeshed: Typeshed,
    pub values: Vec<Operation>,
    /// Each with the supertypes of its result. Those from typeshed come first.
    pub operations: Vec<(Operation, Vec<Ty>)>,
    pub from_typeshed: usize,
}

impl Api {
    /// `folder` is that of typeshed.
    pub fn load(table: Table, folder: &Path) -> Result<Self> {
        let mut api = Self {
            typeshed: Typeshed::read(folder, table.calls.keys().map(String::as_str))?,
            values: parsed(&table.values)?,
            table,
            operations: Vec::new(),
            from_typeshed: 0,
        };
        let mut operations = Vec::new();
        for (module, names) in &api.table.calls {
            for name in names {
                let all =
                    calls::of_callable(&api.typeshed, module, name, &api.spelling(module, name));
                operations.extend(api.usable(all, name)?);
            }
        }
        for (name, members) in &api.table.members {
            let class = api
                .typeshed
                .classes
                .get(name)
                .with_context(|| format!("typeshed has no class `{name}`"))?;
            for member in members {
                let all = calls::of_member(name, class, member, &api.spelling(&class.module, name));
                operations.extend(api.usable(all, &format!("{name}.{member}"))?);
            }
        }
        api.from_typeshed = operations.len();
        operations.extend(parsed(&api.table.operations)?);
        let with_supertypes = |it: Operation| {
            let supertypes = api.typeshed.supertypes(&it.result);
            (it, supertypes)
        };
        api.operations = operations.into_iter().map(with_supertypes).collect();
        Ok(api)
    }

    /// The types whose values serve for `ty`, if it is abstract.
    pub fn stand_ins(&self, ty: &Ty) -> Vec<Ty> {
        let mut entries = self.table.stand_ins.iter();
        let found =
            entries.find_map(|(pattern, all)| Some((pattern.matched(ty, Solution::new())?, all)));
        let solved = found
            .into_iter()
            .flat_map(|(solution, all)| all.iter().map(move |it| it.solved(&solution)));
        solved.filter(|it| self.has_hashable_keys(it)).collect()
    }

    /// What a type variable may be instantiated with. `None` if it has no bound or constraints.
    pub fn limited_choices(&self, variable: &str) -> Option<Vec<Ty>> {
        let limits = self
            .typeshed
            .variables
            .get(variable)
            .filter(|it| !it.is_empty())?;
        let own = limits.iter().filter(|it| self.is_public(it)).cloned();
        Some(
            own.chain(limits.iter().flat_map(|it| self.stand_ins(it)))
                .collect(),
        )
    }

    pub fn ground_types(&self, may_be_unhashable: bool) -> Vec<&Ty> {
        let unhashable = self.table.unhashable.iter().filter(|_| may_be_unhashable);
        self.table.ground.iter().chain(unhashable).collect()
    }

    /// Whether a program can name it in an annotation.
    pub fn is_public(&self, ty: &Ty) -> bool {
        let mut classes = ty.walk().into_iter().filter_map(Ty::class);
        classes.all(|(name, _)| PUBLIC_ABSTRACT.contains(&name) || self.has_values(name))
    }

    /// The public supertypes of `ty`, the nearest first. The last is `object`.
    pub fn public_supertypes(&self, ty: &Ty) -> Vec<Ty> {
        let widened = ty.parts().into_iter().filter(|it| !self.is_public(it));
        let widened: Vec<&Ty> = widened.collect();
        let nearest = |part: &Ty| {
            widened
                .contains(&part)
                .then(|| self.public_supertypes(part).swap_remove(0))
        };
        let mut all: Vec<Ty> = self.typeshed.supertypes(ty);
        // Only in a covariant class may a private type argument be widened.
        for covariant in all
            .iter_mut()
            .filter(|it| matches!(it.class(), Some(("Iterable" | "Iterator", _))))
        {
            *covariant = covariant.rewritten(&nearest);
        }
        all.retain(|it| self.is_public(it) && it.variables().next().is_none());
        all.push(Ty::named("object"));
        all
    }

    /// Whether building a value of this type hashes only what can be hashed.
    pub fn has_hashable_keys(&self, ty: &Ty) -> bool {
        let is_hashable = |key: &Ty| {
            let is_built_of =
                |part: &Ty| matches!(part, Ty::Union(_)) || part.to_string().starts_with("tuple[");
            (key.walk().into_iter()).all(|part| {
                self.table.ground.iter().any(|it| it.walk().contains(&part))
                    || is_built_of(part)
                    || *part == Ty::named("object")
            })
        };
        let mut classes = ty.walk().into_iter().filter_map(Ty::class);
        classes.all(|(name, arguments)| {
            !self.table.hashing.contains(name) || arguments.first().is_none_or(is_hashable)
        })
    }

    fn has_values(&self, class: &str) -> bool {
        (self.table.values.keys()).any(|it| it.class().is_some_and(|it| it.0 == class))
    }

    /// Programs import the classes that they have values of, and reach the rest through its module.
    fn spelling(&self, module: &str, name: &str) -> String {
        if module == "builtins" || self.has_values(name) {
            name.to_owned()
        } else {
            format!("{module}.{name}")
        }
    }

    /// Those whose arguments can be written and whose result is fully known. They share one weight.
    fn usable(&self, mut operations: Vec<Operation>, name: &str) -> Result<Vec<Operation>> {
        let can_write = |ty: &Ty| {
            let has_stand_ins = |name| {
                self.table
                    .stand_ins
                    .keys()
                    .any(|it| it.class().is_some_and(|it| it.0 == name))
            };
            let mut classes = ty.walk().into_iter().filter_map(Ty::class);
            classes.all(|(name, _)| self.has_values(name) || has_stand_ins(name))
        };
        for slot in operations.iter_mut().flat_map(|it| &mut it.slots) {
            let members = slot.ty.members().iter().filter(|it| can_write(it));
            slot.ty = Ty::union(members.cloned().collect::<Vec<_>>());
        }
        operations.retain(|it| {
            let given: BTreeSet<&str> = it
                .slots
                .iter()
                .flat_map(|slot| slot.ty.variables())
                .collect();
            it.slots.iter().all(|slot| !slot.ty.members().is_empty())
                && it
                    .result
                    .variables()
                    .all(|variable| given.contains(variable))
                && !it.result.walk().contains(&&Ty::named("Any"))
        });
        ensure!(
            !operations.is_empty(),
            "no signature of `{name}` in typeshed can be called"
        );
        let weight = Operation::WEIGHT.div_ceil(operations.len().isqrt());
        for operation in &mut operations {
            operation.weight = weight;
        }
        Ok(operations)
    }
}

fn parsed(templates: &BTreeMap<Ty, Vec<String>>) -> Result<Vec<Operation>> {
    let all = templates
        .iter()
        .flat_map(|(result, own)| own.iter().map(|it| Operation::parse(it, result.clone())));
    all.collect()
}
