//! Tuple, list, set and dictionary displays, comprehensions, and iteration.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::flow::reference_key;
use crate::oracle::validity::{Inferred, valid_if};
use crate::syntax::walk;
use crate::types::{OperationResult, Ternary, Type, element};

/// A larger dictionary has an unknown type in any case.
const MAX_COMPARED_KEYS: usize = 256;

impl OracleChecker<'_, '_> {
    pub(super) fn tuple(&mut self, tuple: &ast::ExprTuple) -> Inferred {
        match self.items(&tuple.elts) {
            Some(items) => Inferred::valid(Type::Tuple(items)),
            None => Inferred::unknown(Reason::Unpacking),
        }
    }

    /// A display of the builtin `class`, which is `list` or `set`.
    pub(super) fn collection(&mut self, class: &str, elements: &[Expr]) -> Inferred {
        let items = self.items(elements);
        let item = items.as_deref().map_or(Type::Unknown, element);
        let ty = self.model.builtin(class, &[Type::Fresh(Box::new(item))]);
        Inferred::new(ty, valid_if(items.is_some(), Reason::Unpacking))
    }

    /// The types of the items of a display; `None` if it has a starred one.
    fn items(&mut self, elements: &[Expr]) -> Option<Vec<Type>> {
        let operands = elements
            .iter()
            .map(|it| it.as_starred_expr().map_or(it, |star| &star.value));
        let types = operands.map(|operand| self.infer(operand)).collect();
        (!elements.iter().any(Expr::is_starred_expr)).then_some(types)
    }

    pub(super) fn dictionary(&mut self, dict: &ast::ExprDict) -> Inferred {
        let (mut pairs, mut has_plain_keys) = (Vec::<(Type, Type)>::new(), true);
        for item in dict {
            let key = item.key.as_ref().map(|key| self.infer(key));
            let value = self.infer(&item.value);
            has_plain_keys &= item.key.as_ref().is_some_and(Expr::is_literal_expr);
            let (key, value) = key.map_or((Type::Unknown, Type::Unknown), |key| (key, value));
            let mut earlier = pairs.iter_mut().take(MAX_COMPARED_KEYS);
            if let Some((_, replaced)) = earlier.find(|(other, _)| *other == key) {
                has_plain_keys = false;
                // A checker may skip a value that a later one replaces.
                if matches!(key, Type::Literal(_)) {
                    *replaced = Type::Unknown;
                }
            }
            pairs.push((key, value));
        }
        Inferred::new(
            Type::Display(pairs),
            valid_if(has_plain_keys, Reason::DisplayKeys),
        )
    }

    /// Checks a comprehension, and gives the type of its items.
    pub(super) fn comprehension(
        &mut self,
        whole: &Expr,
        clauses: &[ast::Comprehension],
        result: &Expr,
    ) -> Type {
        self.spend(self.flow.known.len());
        let (place, flow) = (self.place, self.flow.clone());
        for clause in clauses {
            let source = self.infer(&clause.iter);
            let item = self.iterate(&clause.iter, &source, clause.is_async);
            self.hide_class_names();
            self.place = self.model.body_of(place, whole);
            self.assign(&clause.target, &item);
            for test in &clause.ifs {
                let [holds, _] = self.check_test(test);
                self.flow = holds;
            }
        }
        let ty = self.infer(result);
        (self.place, self.flow) = (place, flow);
        // A `:=` inside binds its name outside, if the loop runs at all.
        walk(whole, |node| {
            if let AnyNodeRef::ExprNamed(walrus) = node {
                let key = reference_key(&walrus.target).unwrap_or_default();
                self.flow.assign(key, Type::Unknown);
            }
            true
        });
        ty
    }

    /// Checks a loop over `iterable`, whose type is `source`, and gives the type of its items.
    pub fn iterate(&mut self, iterable: &Expr, source: &Type, is_async: bool) -> Type {
        let model = self.model;
        let outcome = model.across(source, &|one| match one {
            Type::Tuple(items) if matches!(&items[..], [Type::Repeated(_)]) => {
                OperationResult::valid(element(items))
            }
            Type::Tuple(_) => OperationResult::valid(Type::Unknown),
            // Python falls back on `__getitem__`, which not every checker follows.
            _ if model.attribute(one, "__getitem__").answer != Ternary::No
                && model.attribute(one, "__iter__").answer == Ternary::No =>
            {
                OperationResult::UNKNOWN
            }
            _ => model.call_method(one, "__iter__", &[]).then(|iterator| {
                let mut item = model.call_method(iterator, "__next__", &[]);
                // Python needs only `__next__`, but a checker may ask for a whole `Iterator`.
                if model.attribute(iterator, "__iter__").answer != Ternary::Yes {
                    item.answer = item.answer.and_unknown();
                }
                item
            }),
        });
        let outcome = if is_async {
            OperationResult::UNKNOWN
        } else {
            outcome
        };
        let item = self.check_operation(iterable, outcome, Reason::UnknownIteration);
        self.ledger.note(iterable, item.validity);
        item.ty
    }
}
