//! Library functions that act on names, classes or code, which no signature can describe.

use ruff_python_ast::{self as ast, Stmt};

use super::symbols::StubFunction;
use crate::infer::annotations::{Namespace, Solution};
use crate::infer::functions::Arguments;
use crate::infer::log::ProblemKind;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Slot, Ty};
use crate::syntax::Module;

/// Each `exec` that is followed keeps a parsed module in memory.
const STEPS_PER_EXEC: usize = 200;
/// Hidden fields of a `partial` or a code object: the function or text that it wraps, and the
/// arguments that it was given.
const WRAPPED: &str = "<wrapped>";
const GIVEN: &str = "<given>";

impl<'a> Machine<'a> {
    /// The module and name of a function or class of typeshed.
    fn typeshed_name(&self, callee: Ty<'a>) -> Option<(&str, &'a str)> {
        let (file, name) = match callee.single()? {
            Atom::Stub(id) if self.stubs[id].owner.is_none() => {
                (self.stubs[id].file, self.stubs[id].name)
            }
            Atom::Class(class) => (self.classes[class].file, self.classes[class].name),
            _ => return None,
        };
        let file = &self.files[file];
        file.is_typeshed
            .then(|| (file.name.trim_end_matches("_extensions"), name))
    }

    /// Handles `cast`, `TypeVar` and the other functions of `typing` whose arguments must be read
    /// as annotations.
    pub fn call_with_syntax(
        &mut self,
        callee: Ty<'a>,
        node: &'a ast::ExprCall,
        arguments: &Arguments<'a>,
    ) -> Option<Ty<'a>> {
        let ("typing", name) = self.typeshed_name(callee)? else {
            return None;
        };
        let names = Namespace::Scope(self.frame.activation());
        match name {
            "cast" => {
                let form = self.form(node.arguments.args.first()?, names);
                Some(self.instantiate(form, &Solution::default()).or(Ty::UNKNOWN))
            }
            "assert_never" => {
                let left = *arguments.positional.first()?;
                if !left.is_incomplete() && !left.is_never() {
                    let shown: Vec<_> = left.iter().map(|atom| self.show_exactly(atom)).collect();
                    let message = format!("`{}` reaches `assert_never`", shown.join(" | "));
                    self.report(ProblemKind::BrokenAnnotation.because(message));
                }
                Some(Ty::NEVER)
            }
            "reveal_type" | "assert_type" => arguments.positional.first().copied(),
            "NamedTuple" => {
                let pairs = self.exact_items(*arguments.positional.get(1)?);
                let fields = pairs.and_then(|pairs| {
                    pairs
                        .into_iter()
                        .map(|pair| self.exact_items(pair)?.first()?.text())
                        .collect()
                });
                Some(self.named_tuple(arguments, fields))
            }
            _ => self.declaration(name, node, names),
        }
    }

    pub fn call_modelled(
        &mut self,
        function: StubFunction<'a>,
        arguments: &Arguments<'a>,
    ) -> Option<Ty<'a>> {
        if !self.files[function.file].is_typeshed {
            return None;
        }
        if function.owner.is_some() {
            return match (function.name, arguments.positional.first()?.known().next()) {
                ("__new__", Some(Atom::Class(class))) if !self.classes[class].is_stub => {
                    let is_metaclass = self.is_subclass(class, self.known.r#type);
                    Some(if is_metaclass {
                        Ty::UNKNOWN
                    } else {
                        self.new_instance(class)
                    })
                }
                _ => self.call_container_method(function.name, arguments),
            };
        }
        match (self.files[function.file].name.as_str(), function.name) {
            ("builtins", name) => self.call_builtin(name, arguments),
            ("collections", "namedtuple") => {
                let listed = *arguments.positional.get(1)?;
                let fields = match listed.text() {
                    Some(text) => Some(
                        text.split([',', ' ', '\n'])
                            .filter(|name| !name.is_empty())
                            .collect(),
                    ),
                    None => self
                        .exact_items(listed)
                        .and_then(|names| names.into_iter().map(Ty::text).collect()),
                };
                Some(self.named_tuple(arguments, fields))
            }
            ("functools", "update_wrapper") => arguments.positional.first().copied(),
            ("dataclasses", "field") => Some(match arguments.keyword("default_factory") {
                Some(factory) => self.call_indirectly(factory, &Arguments::default()),
                None => arguments.keyword("default").unwrap_or(Ty::UNKNOWN),
            }),
            _ => None,
        }
    }

    fn call_builtin(&mut self, name: &str, arguments: &Arguments<'a>) -> Option<Ty<'a>> {
        let decided =
            |(yes, no): (Ty, Ty)| (yes.is_never() != no.is_never()).then_some(no.is_never());
        match (name, arguments.plain()?) {
            ("isinstance", &[value, classes]) => {
                let split = self.split_by_class(value, classes);
                Some(self.values.bool(decided(split)))
            }
            ("getattr", &[receiver, name, ref default @ ..]) => {
                let name = name.text()?;
                let found = receiver.iter().map(|atom| {
                    let is_certain = self.holds_attribute(atom, name) == Some(true);
                    let own = self.attribute(atom, name).map_or(Ty::NEVER, |slot| slot.ty);
                    self.values.join(
                        own,
                        default
                            .first()
                            .copied()
                            .filter(|_| !is_certain)
                            .unwrap_or(Ty::NEVER),
                    )
                });
                let found: Vec<_> = found.collect();
                Some(self.values.join_all(found).or(Ty::UNKNOWN))
            }
            ("setattr", &[receiver, name, value]) => {
                match name.text() {
                    Some(name) => drop(self.write_attribute(receiver, name, Slot::of(value))),
                    None => receiver.iter().for_each(|atom| self.make_dynamic(atom)),
                }
                Some(Ty::NONE)
            }
            ("compile", &[text, _, _]) => {
                let class = self.typeshed_class("types", "CodeType");
                Some(self.wrapper(class, text, Ty::NEVER))
            }
            ("eval" | "exec", &[code]) => Some(self.run_text(code, name == "eval")),
            ("exec", _) => {
                self.files.note_unknown_names(self.frame.file());
                None
            }
            (name, plain) => self.call_sequence_function(name, plain),
        }
    }

    fn make_dynamic(&mut self, receiver: Atom<'a>) {
        match receiver {
            Atom::Module(file) => self.files.note_unknown_names(file),
            Atom::Class(class) | Atom::Object(class, _) | Atom::Instance(class, _)
                if !self.classes[class].is_stub =>
            {
                self.classes.make_dynamic(class);
                self.escape(self.values.one(receiver));
            }
            _ => {}
        }
    }

    /// `eval` or `exec` of a constant. Only simple statements are followed.
    fn run_text(&mut self, code: Ty<'a>, wants_value: bool) -> Ty<'a> {
        let text = self.wrapped(code).map_or(code, |pair| pair.0).text();
        let parsed = text.and_then(|text| Module::parse(text.trim()).ok());
        let is_simple = |module: &Module| {
            module.body().iter().all(|statement| {
                matches!(
                    statement,
                    Stmt::Expr(_) | Stmt::Assign(_) | Stmt::AugAssign(_)
                )
            }) && !["lambda", "for", "eval", "exec"]
                .iter()
                .any(|word| module.text().contains(word))
        };

        let Some(module) = parsed.filter(is_simple).filter(|_| self.can_unroll()) else {
            if wants_value {
                return Ty::UNKNOWN;
            }
            self.files.note_unknown_names(self.frame.file());
            return Ty::NONE;
        };
        self.budget.spend(module.text().len() + STEPS_PER_EXEC);
        let module = &*self.trees.alloc(module);
        let file = self.add_file("<string>".as_ref(), String::new(), Some(module));
        self.in_file(file, |machine| match module.body() {
            [Stmt::Expr(only)] if wants_value => machine.evaluate(&only.value),
            body => {
                machine.block(body);
                Ty::NONE
            }
        })
    }

    fn wrapper(&mut self, class: ClassId, wrapped: Ty<'a>, given: Ty<'a>) -> Ty<'a> {
        let object = self.allocate(class);
        self.add_unordered(object, Ty::NEVER, Ty::UNKNOWN);
        self.set_field(object, WRAPPED, Slot::of(wrapped));
        self.set_field(object, GIVEN, Slot::of(given));
        self.object_type(object)
    }

    fn wrapped(&self, wrapper: Ty<'a>) -> Option<(Ty<'a>, Ty<'a>)> {
        let Atom::Object(_, object) = wrapper.single()? else {
            return None;
        };
        let fields = &self.objects[object].fields;
        Some((fields.get(WRAPPED)?.0.ty, fields.get(GIVEN)?.0.ty))
    }

    /// The call that a `functools.partial` makes.
    pub fn partial_call(
        &self,
        callee: Atom<'a>,
        arguments: &Arguments<'a>,
    ) -> Option<(Ty<'a>, Arguments<'a>)> {
        let (function, given) = self.wrapped(self.values.one(callee))?;
        let Some(Atom::Tuple(&[positional, keywords])) = given.single() else {
            return None;
        };
        let mut all = arguments.clone();
        all.positional.splice(..0, self.exact_items(positional)?);
        let keywords = self.keyword_pairs(keywords)?.into_iter();
        all.keywords
            .extend(keywords.filter(|pair| arguments.keyword(pair.0).is_none()));
        Some((function, all))
    }

    pub fn construct_modelled(
        &mut self,
        class: ClassId,
        arguments: &Arguments<'a>,
    ) -> Option<Ty<'a>> {
        let values = self.values;
        let (module, name) = self.typeshed_name(values.one(Atom::Class(class)))?;
        let first = arguments.positional.first().copied();
        let atom = match (module, name, arguments.positional.as_slice()) {
            ("builtins", "type", &[value]) => {
                let classes = self.classes_of(value);
                return Some(
                    if value.iter().any(
                        |atom| matches!(atom, Atom::Instance(own, _) if !self.classes[own].is_stub),
                    ) {
                        values.open(classes)
                    } else {
                        classes
                    },
                );
            }
            ("builtins", "type", &[name, bases, members]) => {
                return self.made_class(name, bases, members).or(Some(Ty::UNKNOWN));
            }
            ("builtins", "type", _) => return arguments.has_stars().then_some(Ty::UNKNOWN),
            ("builtins", "super", []) => {
                let mut scopes = self.enclosing(self.frame.activation());
                let method = scopes.find(|scope| {
                    scope.parent.is_some_and(|parent| {
                        !scope.receiver.is_never() && self.owner_at(parent).is_some()
                    })
                });
                let found = method.and_then(|method| {
                    Some(Atom::Super(self.owner_at(method.parent?)?, method.receiver))
                });
                found.unwrap_or(Atom::Unknown)
            }
            ("builtins", "super", &[after, receiver]) => match after.single() {
                Some(Atom::Class(after)) => Atom::Super(after, receiver),
                _ => Atom::Unknown,
            },
            ("builtins", "staticmethod", &[function]) => Atom::StaticMethod(function),
            ("builtins", "classmethod", &[function]) => Atom::ClassMethod(function),
            ("builtins", "property", _)
            | ("functools", "cached_property", _)
            | ("abc", "abstractproperty", _) => {
                let setter = arguments
                    .positional
                    .get(1)
                    .copied()
                    .or(arguments.keyword("fset"));
                Atom::Property(
                    first.or(arguments.keyword("fget"))?,
                    setter.unwrap_or(Ty::NEVER),
                )
            }
            ("functools", "partial", [function, rest @ ..]) if !arguments.has_stars() => {
                let keywords = self.keyword_dictionary(&arguments.keywords, None);
                return Some(self.wrapper(
                    class,
                    *function,
                    values.tuple(&[values.tuple(rest), keywords]),
                ));
            }
            ("builtins", ..) => return self.construct_container(class, name, arguments),
            _ => return None,
        };
        Some(values.one(atom))
    }
}
