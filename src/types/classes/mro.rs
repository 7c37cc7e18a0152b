//! A class's ancestors in lookup order, and what kind of class they make it.

use std::rc::Rc;

use ruff_python_ast as ast;

use crate::types::classes::class::Origin;
use crate::types::classes::dataclasses::Dataclass;
use crate::types::{ClassId, Place, SemanticModel, Symbol, Type};

const MAX_ANCESTORS: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ClassKind {
    #[default]
    Plain,
    Protocol,
    TypedDict,
    /// A class that derives directly from `NamedTuple`. Its subclasses are `Plain`.
    NamedTuple,
    NewType,
}

#[derive(Default)]
pub struct Mro {
    pub kind: ClassKind,
    pub bases: Vec<Type>,
    /// The class and its ancestors in lookup order. Each has its type arguments, written in terms
    /// of this class's type parameters.
    pub order: Vec<(ClassId, Vec<Type>)>,
    /// A base, decorator or metaclass is not understood, so it may have any member or ancestor.
    pub is_open: bool,
    pub is_final: bool,
    pub metaclass: Option<ClassId>,
    pub dataclass: Option<Dataclass>,
}

impl Mro {
    pub fn ancestors(&self) -> impl Iterator<Item = ClassId> {
        self.order.iter().map(|(class, _)| *class)
    }
}

impl<'a> SemanticModel<'a> {
    pub fn mro(&self, id: ClassId) -> Rc<Mro> {
        let known = self.memoized(&self.cache.mros, id, || Rc::new(self.compute_mro(id)));
        known.unwrap_or_else(|| {
            Rc::new(Mro {
                order: vec![(id, Vec::new())],
                is_open: true,
                ..Mro::default()
            })
        })
    }

    fn compute_mro(&self, id: ClassId) -> Mro {
        let class = self.class(id);
        let mut mro = Mro {
            is_open: self.type_parameters(id).is_none() || self.is_too_large(id),
            ..Mro::default()
        };
        match class.origin {
            Origin::Statement(node, _) => self.read_header(class.place, node, &mut mro),
            Origin::NamedTuple(_) => mro.kind = ClassKind::NamedTuple,
            Origin::TypedDict(_) => mro.kind = ClassKind::TypedDict,
            Origin::NewType(call) => {
                mro.kind = ClassKind::NewType;
                let base = call
                    .arguments
                    .args
                    .get(1)
                    .map(|base| self.type_of(class.place, base));
                mro.bases.push(base.unwrap_or(Type::Unknown));
            }
        }
        let mut bases = mro.bases.clone();
        if mro.kind == ClassKind::NamedTuple {
            bases.insert(0, self.builtin("NamedTupleBase", &[]));
        }
        if bases.is_empty() && self.library_name(id) != "object" {
            bases.push(self.builtin("object", &[]));
        }
        let mut chains = Vec::new();
        for base in &bases {
            let Some((base, arguments)) = self
                .nominal(base)
                .filter(|_| matches!(base, Type::Instance(..) | Type::Tuple(_)))
            else {
                mro.is_open = true;
                continue;
            };
            let above = self.mro(base);
            mro.is_open |= above.is_open;
            if above.kind == ClassKind::TypedDict && mro.kind == ClassKind::Plain {
                mro.kind = ClassKind::TypedDict;
            }
            mro.metaclass = match (mro.metaclass, above.metaclass) {
                (Some(own), Some(other)) if self.inherits(other, own) => Some(other),
                (own, other) => own.or(other),
            };
            let solution = self.substitution(base, &arguments);
            let seen = |(class, arguments): &(ClassId, Vec<Type>)| {
                (
                    *class,
                    arguments
                        .iter()
                        .map(|ty| ty.substitute(&solution).bounded())
                        .collect(),
                )
            };
            chains.push(above.order.iter().map(seen).collect::<Vec<_>>());
        }
        chains.push(
            chains
                .iter()
                .filter_map(|chain| chain.first().cloned())
                .collect(),
        );
        mro.order = vec![(id, self.own_arguments(id))];
        mro.is_open |= !c3_merge(chains, &mut mro.order);
        if mro.dataclass.is_none()
            && let Some(node) = class.node()
        {
            mro.dataclass = self.inherited_transform(node, &mro);
        }
        mro
    }

    fn read_header(&self, place: Place, node: &'a ast::StmtClassDef, mro: &mut Mro) {
        for base in node.bases() {
            match self.head(place, base).special() {
                "Generic" => {}
                "Protocol" => mro.kind = ClassKind::Protocol,
                "TypedDict" => mro.kind = ClassKind::TypedDict,
                "NamedTuple" if !base.is_call_expr() => mro.kind = ClassKind::NamedTuple,
                _ => mro.bases.push(self.type_of(place, base)),
            }
        }
        for keyword in node.keywords() {
            match (keyword.arg.as_deref(), self.symbol(place, &keyword.value)) {
                (Some("metaclass"), Symbol::Class(meta)) if !self.mro(meta).is_open => {
                    mro.metaclass = Some(meta);
                }
                (Some("metaclass") | None, _) => mro.is_open = true,
                _ => {}
            }
        }
        for decorator in &node.decorator_list {
            match self.head(place, &decorator.expression).special() {
                "final" => mro.is_final = true,
                "runtime_checkable"
                | "dataclass_transform"
                | "disjoint_base"
                | "type_check_only"
                | "deprecated"
                | "has_unlisted_members" => {}
                _ => match self.dataclass_decorator(place, &decorator.expression) {
                    Some(options) => mro.dataclass = Some(options),
                    None => mro.is_open = true,
                },
            }
        }
    }

    pub fn inherits(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.mro(class).ancestors().any(|each| each == ancestor)
    }

    /// Whether it descends from the library's class of this name.
    pub fn inherits_builtin(&self, class: ClassId, name: &str) -> bool {
        self.mro(class)
            .ancestors()
            .any(|each| self.library_name(each) == name)
    }

    pub fn kind(&self, class: ClassId) -> ClassKind {
        self.mro(class).kind
    }
}

/// Appends the C3 linearisation of `chains` to `order`. False if there is none, or it is too long.
fn c3_merge(
    mut chains: Vec<Vec<(ClassId, Vec<Type>)>>,
    order: &mut Vec<(ClassId, Vec<Type>)>,
) -> bool {
    while order.len() < MAX_ANCESTORS {
        chains.retain(|chain| !chain.is_empty());
        let is_free = |class| {
            chains
                .iter()
                .all(|chain| chain[1..].iter().all(|(other, _)| *other != class))
        };
        let Some(next) = chains
            .iter()
            .map(|chain| &chain[0])
            .find(|(class, _)| is_free(*class))
            .cloned()
        else {
            break;
        };
        for chain in &mut chains {
            chain.retain(|(class, _)| *class != next.0);
        }
        order.push(next);
    }
    chains.is_empty()
}
