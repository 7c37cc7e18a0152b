//! The `match` statement.

use ruff_python_ast::{self as ast, Pattern, Singleton};
use ruff_text_size::Ranged;

use super::conditions::Split;
use crate::infer::classes::ClassKind;
use crate::infer::expressions::Key;
use crate::infer::heap::Items;
use crate::infer::log::{ProblemKind, Role};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};

impl<'a> Machine<'a> {
    pub fn match_statement(&mut self, node: &'a ast::StmtMatch) {
        let mut rest = self.evaluate(&node.subject);
        // `match a, b` and `match a.kind` narrow `a` in ways that are not followed.
        self.open_tested_unions(&node.subject, Some(&node.subject));
        let (mut after, epoch, jumps) = (None, self.frame.mode.epoch, self.frame.jumps);
        let mut is_undecided = false;
        for case in &node.cases {
            let before = self.snapshot();
            let (matched, unmatched) = if before.is_some() {
                self.pattern(&case.pattern, rest)
            } else {
                (Ty::NEVER, Ty::NEVER)
            };
            if matched.is_never() {
                self.index_unreachable(case.range, |machine| {
                    machine.pattern(&case.pattern, Ty::UNKNOWN);
                    if let Some(guard) = &case.guard {
                        machine.evaluate(guard);
                    }
                    machine.block(&case.body);
                });
                self.resume(before);
                continue;
            }
            self.narrow(&node.subject, matched);
            let mut next = before.filter(|_| !unmatched.is_never());
            rest = unmatched;
            if let Some(guard) = &case.guard {
                let outcome = self.test(guard);
                if outcome.if_false.is_some() {
                    rest = self.values.join(rest, matched);
                }
                next = self.merge(next, outcome.if_false);
                self.resume(outcome.if_true);
            }
            if next.is_some() && self.frame.is_live {
                (self.frame.mode.epoch, is_undecided) = (self.new_epoch(), true);
            }
            self.block(&case.body);
            after = self.merge_current(after);
            self.resume(next);
            if self.frame.is_live {
                self.narrow(&node.subject, rest);
            }
        }
        if self.frame.is_live {
            self.report_unmatched(node, rest);
        }
        if is_undecided && jumps == self.frame.jumps {
            self.frame.mode.epoch = epoch;
        }
        self.resume(self.merge_current(after));
    }

    /// Reports the values that no case matches. A subject such as `int`, matched against constants,
    /// is not expected to be covered.
    fn report_unmatched(&mut self, node: &'a ast::StmtMatch, rest: Ty<'a>) {
        let by_value = node.cases.iter().any(|case| !case.pattern.is_match_class());
        let is_endless = |atom: Atom| by_value && !atom.is_constant();
        if rest.is_incomplete() || rest.iter().any(is_endless) || !self.frame.mode.is_summary {
            return;
        }
        self.frame.at = node.subject.range();
        let left: Vec<_> = rest.iter().map(|atom| self.show_exactly(atom)).collect();
        let message = format!("no case matches `{}`", left.join(" | "));
        self.report(ProblemKind::NotExhaustive.because(message));
    }

    fn capture_name(&mut self, name: Option<&'a ast::Identifier>, value: Ty<'a>) {
        if let Some(name) = name.filter(|_| !value.is_never()) {
            self.bind(name, name, Role::Variable, value);
            self.note_variable(name.start(), name, value);
        }
    }

    /// Divides the subject into what may match the pattern and what may not, and binds the
    /// pattern's names.
    fn pattern(&mut self, pattern: &'a Pattern, subject: Ty<'a>) -> Split<'a> {
        if !self.step(pattern.range()) {
            return (Ty::UNKNOWN, Ty::UNKNOWN);
        }
        match pattern {
            Pattern::MatchAs(capture) => {
                let split = capture
                    .pattern
                    .as_ref()
                    .map_or((subject, Ty::NEVER), |inner| self.pattern(inner, subject));
                self.capture_name(capture.name.as_ref(), split.0);
                split
            }
            Pattern::MatchStar(star) => {
                self.capture_name(star.name.as_ref(), subject);
                (subject, Ty::NEVER)
            }
            Pattern::MatchValue(constant) => {
                let value = self.evaluate(&constant.value);
                self.split_by_value(subject, value, false)
            }
            Pattern::MatchSingleton(constant) => {
                let value = match constant.value {
                    Singleton::None => Ty::NONE,
                    truth => self.values.bool(Some(truth == Singleton::True)),
                };
                self.split_by_value(subject, value, true)
            }
            Pattern::MatchOr(alternatives) => {
                let (before, mut after) = (self.snapshot(), None);
                let split = alternatives.patterns.iter().fold(
                    (Ty::NEVER, subject),
                    |(all, rest), alternative| {
                        self.resume(before.clone());
                        let (matched, rest) = self.pattern(alternative, rest);
                        after = self.merge_current(after.take());
                        (self.values.join(all, matched), rest)
                    },
                );
                self.resume(after);
                split
            }
            Pattern::MatchSequence(sequence) => self.sequence_pattern(&sequence.patterns, subject),
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, subject),
            Pattern::MatchClass(class) => self.class_pattern(class, subject),
        }
    }

    /// Matches each member's parts against `patterns`. `parts_of` gives `None` for a member that
    /// cannot match, and otherwise says whether its shape is certain.
    fn destructure(
        &mut self,
        subject: Ty<'a>,
        patterns: &[&'a Pattern],
        mut parts_of: impl FnMut(&mut Self, Atom<'a>) -> Option<(Vec<Ty<'a>>, bool)>,
    ) -> Split<'a> {
        let (before, mut after, mut is_partial) = (self.snapshot(), None, false);
        let (matched, rest) = self.split(subject, |machine, atom| {
            machine.resume(before.clone());
            let found = if atom.is_incomplete() {
                Some((vec![machine.values.one(atom); patterns.len()], false))
            } else {
                parts_of(machine, atom)
            };
            let Some((parts, mut is_certain)) = found else {
                return Some(false);
            };
            for (pattern, part) in patterns.iter().zip(parts) {
                let (matched, rest) = machine.pattern(pattern, part.or(Ty::OPEN));
                if matched.is_never() {
                    return Some(false);
                }
                is_certain &= rest.is_never();
            }
            after = machine.merge_current(after.take());
            is_partial |= !is_certain;
            is_certain.then_some(true)
        });
        self.resume(after.or(before));
        // Later cases may cover the rest of a member that this one covers in part.
        (
            matched,
            if is_partial {
                self.values.open(rest)
            } else {
                rest
            },
        )
    }

    fn sequence_pattern(&mut self, patterns: &'a [Pattern], subject: Ty<'a>) -> Split<'a> {
        let star = patterns.iter().position(Pattern::is_match_star);
        self.destructure(
            subject,
            &patterns.iter().collect::<Vec<_>>(),
            |machine, atom| {
                let class = machine.class_of(atom)?;
                let is_text = class == machine.known.str || class == machine.known.bytes;
                let is_sequence = machine.is_instance(atom, machine.known.sequence);
                if is_text || is_sequence == Some(false) {
                    return None;
                }
                let items = machine
                    .expecting_failure(true, |machine| machine.iterate(machine.values.one(atom)));
                let is_certain =
                    matches!(items, Items::Exactly(_)) || (star.is_some() && patterns.len() == 1);
                Some((
                    machine.spread(items, patterns.len(), star).ok()?,
                    is_certain && is_sequence.is_some(),
                ))
            },
        )
    }

    fn mapping_pattern(
        &mut self,
        node: &'a ast::PatternMatchMapping,
        subject: Ty<'a>,
    ) -> Split<'a> {
        let keys: Vec<Key> = node.keys.iter().map(|key| self.key(key)).collect();
        let split = self.destructure(
            subject,
            &node.patterns.iter().collect::<Vec<_>>(),
            |machine, atom| {
                let is_mapping = machine.is_instance(atom, machine.known.mapping);
                let present = machine.exact_items(machine.values.one(atom));
                let has_all =
                    present.map(|present| keys.iter().all(|key| present.contains(&key.ty)));
                if is_mapping == Some(false) || has_all == Some(false) {
                    return None;
                }
                let parts = keys
                    .iter()
                    .map(|&key| machine.item(atom, key).unwrap_or(Ty::UNKNOWN));
                Some((
                    parts.collect(),
                    is_mapping.is_some() && (has_all.is_some() || keys.is_empty()),
                ))
            },
        );
        if !split.0.is_never() {
            self.capture_name(node.rest.as_ref(), self.instance(self.known.dict, &[]));
        }
        split
    }

    fn class_pattern(&mut self, node: &'a ast::PatternMatchClass, subject: Ty<'a>) -> Split<'a> {
        let class = self.evaluate(&node.cls);
        let (instances, others) = self.split_by_class(subject, class);
        let (positional, keywords) = (&node.arguments.patterns, &node.arguments.keywords);
        if instances.is_never() || (positional.is_empty() && keywords.is_empty()) {
            return (instances, others);
        }
        let wanted = self.listed_classes(class).first().copied().flatten();
        let names = wanted
            .map(|wanted| self.match_arguments(wanted))
            .unwrap_or_default();
        let matches_itself =
            wanted.is_some_and(|wanted| self.classes[wanted].is_stub) && names.is_empty();
        let patterns: Vec<_> = positional
            .iter()
            .chain(keywords.iter().map(|keyword| &keyword.pattern))
            .collect();
        let (matched, rest) = self.destructure(instances, &patterns, |machine, atom| {
            let by_place = (0..positional.len()).map(|place| names.get(place).copied());
            let all = by_place.chain(keywords.iter().map(|keyword| Some(keyword.attr.as_str())));
            let parts = all.map(|name| match name {
                Some(name) => machine
                    .attribute(atom, name)
                    .map_or(Ty::UNKNOWN, |slot| slot.ty),
                None if matches_itself => machine.values.one(atom),
                None => Ty::UNKNOWN,
            });
            Some((parts.collect(), true))
        });
        (matched, self.values.join(others, rest))
    }

    fn match_arguments(&mut self, class: ClassId) -> Vec<&'a str> {
        let listed = self
            .class_value(class, "__match_args__")
            .and_then(|names| self.exact_items(names));
        match listed {
            Some(names) => names.into_iter().map_while(Ty::text).collect(),
            None if self.classes[class].kind == ClassKind::Enum => Vec::new(),
            None => self.field_names(class),
        }
    }
}
