//! Types as text.

use std::collections::BTreeSet;

use crate::infer::annotations::Form;
use crate::infer::functions::Definition;
use crate::infer::log::{Span, key_text};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, ObjectId, Ty};

const UNKNOWN: &str = "?";
/// How deep a description goes, and how many elements or members of one level it lists.
const MAX_NESTING: usize = 3;
const MAX_LISTED: usize = 8;

/// After this many types, the rest of one description is `...`.
const MAX_SHOWN: usize = 60;

#[derive(Default)]
struct Description {
    /// The containers whose elements are being described.
    enclosing: Vec<ObjectId>,
    shown: usize,
}

impl<'a> Machine<'a> {
    pub fn show(&self, ty: Ty<'a>) -> String {
        self.show_within(ty, &mut Description::default(), 0)
    }

    /// Like `show`, but gives a constant by its value: `'a'` and not `str`.
    pub fn show_exactly(&self, atom: Atom<'a>) -> String {
        let ty = self.values.one(atom);
        match atom {
            Atom::EnumMember(class, name) => format!("{}.{name}", self.classes[class].name),
            _ => key_text(ty).unwrap_or_else(|| self.show(ty)),
        }
    }

    fn show_within(&self, ty: Ty<'a>, state: &mut Description, depth: usize) -> String {
        state.shown += 1;
        self.budget.spend(2);
        if depth > MAX_NESTING || state.shown > MAX_SHOWN {
            return "...".to_owned();
        }
        let shown = ty.known().filter(|&atom| atom != Atom::None);
        let shown = shown
            .take(MAX_LISTED >> depth.min(2))
            .map(|atom| self.show_atom(atom, state, depth));
        let mut members: Vec<_> = shown.collect::<BTreeSet<_>>().into_iter().collect();
        let classes: BTreeSet<_> = ty
            .known()
            .skip(MAX_LISTED >> depth.min(2))
            .map(|atom| self.class_of(atom))
            .collect();
        if classes.iter().any(|class| {
            ty.known()
                .take(MAX_LISTED >> depth.min(2))
                .all(|atom| self.class_of(atom) != *class)
        }) {
            members.push("...".to_owned());
        }
        if ty.atoms().contains(&Atom::None) {
            members.push("None".to_owned());
        }
        if ty.has_unknown() || ty == Ty::OPEN || (ty.is_never() && depth > 0) {
            members.push(UNKNOWN.to_owned());
        }
        if members.is_empty() {
            "Never".to_owned()
        } else {
            members.join(" | ")
        }
    }

    fn show_atom(&self, atom: Atom<'a>, state: &mut Description, depth: usize) -> String {
        let name = self
            .class_of(atom)
            .map_or(UNKNOWN, |class| self.classes[class].name);
        let mut applied = |types: &[Ty<'a>]| {
            let shown = types
                .iter()
                .take(MAX_LISTED)
                .map(|&ty| self.show_within(ty, state, depth + 1));
            let more = (types.len() > MAX_LISTED).then(|| "...".to_owned());
            shown.chain(more).collect::<Vec<_>>().join(", ")
        };
        match atom {
            Atom::Tuple([]) => "tuple[()]".to_owned(),
            Atom::Tuple(items) => format!("tuple[{}]", applied(items)),
            Atom::Instance(class, items @ [_]) if class == self.known.tuple => {
                format!("tuple[{}, ...]", applied(items))
            }
            Atom::Instance(class, [.., result]) if class == self.known.coroutine => {
                format!("Coroutine[{}]", applied(&[*result]))
            }
            Atom::Instance(_, arguments) if !arguments.iter().all(|&ty| ty == Ty::UNKNOWN) => {
                format!("{name}[{}]", applied(arguments))
            }
            Atom::Object(class, object) if self.classes[class].is_stub => {
                self.show_container(class, object, state, depth)
            }
            Atom::Class(class) => format!("type[{}]", self.classes[class].name),
            Atom::Module(file) => format!("module {}", self.files[file].name),
            Atom::Function(closure) => self.signature(
                self.closures.definition(closure),
                self.closures[closure].span,
                false,
                state,
                depth,
            ),
            Atom::Bound(function, _) => match function.single() {
                Some(Atom::Function(closure)) => self.signature(
                    self.closures.definition(closure),
                    self.closures[closure].span,
                    true,
                    state,
                    depth,
                ),
                _ => self.show_within(function, state, depth),
            },
            Atom::StaticMethod(function) | Atom::ClassMethod(function) => {
                self.show_within(function, state, depth)
            }
            Atom::Stub(function) => format!("function {}", self.stub_name(self.stubs[function])),
            Atom::Callable(result) => format!("(...) -> {}", applied(&[result])),
            Atom::Form(form) if form.size() > MAX_SHOWN => "type[...]".to_owned(),
            Atom::Form(form) => format!("type[{}]", self.show_form(*form)),
            Atom::Super(..) => "super".to_owned(),
            _ => name.to_owned(),
        }
    }

    fn show_container(
        &self,
        class: ClassId,
        object: ObjectId,
        state: &mut Description,
        depth: usize,
    ) -> String {
        let name = if class == self.known.generator {
            "Generator"
        } else {
            self.classes[class].name
        };
        // A recursive type: the container holds itself.
        if state.enclosing.contains(&object) {
            return format!("{name}[...]");
        }
        state.enclosing.push(object);
        let held = &self.objects[object];
        let is_record = class == self.known.dict
            && held.other_elements.is_never()
            && (1..=MAX_LISTED).contains(&held.entries.len())
            && held.entries.iter().all(|entry| entry.0.text().is_some());
        let (keys, elements) = self.contents(object);
        let mut show = |ty| self.show_within(ty, state, depth + 1);
        let text = if is_record {
            let fields = held.entries.iter().map(|&(key, value)| {
                format!("{}: {}", key_text(key).unwrap_or_default(), show(value))
            });
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        } else if self.is_subclass(class, self.known.mapping) {
            format!("{name}[{}, {}]", show(keys), show(elements))
        } else if name == "range" || !held.fields.is_empty() && class != self.known.generator {
            name.to_owned()
        } else {
            format!("{name}[{}]", show(elements))
        };
        state.enclosing.pop();
        text
    }

    /// `(x: int) -> int | str`, over all calls.
    fn signature(
        &self,
        definition: &Definition<'a>,
        span: Span,
        is_bound: bool,
        state: &mut Description,
        depth: usize,
    ) -> String {
        if depth > 1 {
            return format!("function {}", definition.qualified);
        }
        let mut show = |ty| self.show_within(ty, state, depth + 1);
        let mut parameters = Vec::new();
        let all = definition.code.parameters();
        for parameter in all.into_iter().flatten().skip(usize::from(is_bound)) {
            if parameters.len() == MAX_SHOWN {
                parameters.push("...".to_owned());
                break;
            }
            let name = parameter.name();
            let is_keywords = all
                .and_then(|all| all.kwarg.as_ref())
                .is_some_and(|last| last.name == *name);
            let stars = &"**"[..usize::from(parameter.is_variadic()) + usize::from(is_keywords)];
            parameters.push(match self.log.entries().get(&Span::new(span.file, name)) {
                Some(entry) => format!("{stars}{name}: {}", show(entry.slot.ty)),
                None => format!("{stars}{name}"),
            });
        }
        let never_returns = definition.returned.is_never()
            && (definition.was_called || definition.was_run_uncalled);
        let result = if never_returns {
            "Never".to_owned()
        } else {
            show(definition.returned)
        };
        format!("({}) -> {result}", parameters.join(", "))
    }

    pub fn show_form(&self, form: Form<'a>) -> String {
        let all = |forms: &[Form<'a>], separator| {
            forms
                .iter()
                .map(|&form| self.show_form(form))
                .collect::<Vec<_>>()
                .join(separator)
        };
        self.budget.spend(2);
        match form {
            Form::Any => "Any".to_owned(),
            Form::Never => "Never".to_owned(),
            Form::Receiver => "Self".to_owned(),
            Form::Guard(..) => "bool".to_owned(),
            Form::Variable(name, _) | Form::Special(name) => name.to_owned(),
            Form::Exactly(value) if value == Ty::NONE => "None".to_owned(),
            Form::Exactly(value) => format!("Literal[{}]", self.show_exactly(value.atoms()[0])),
            Form::Class(class, []) => self.classes[class].name.to_owned(),
            Form::Class(class, parts) => {
                format!("{}[{}]", self.classes[class].name, all(parts, ", "))
            }
            Form::Tuple(parts) => format!("tuple[{}]", all(parts, ", ")),
            Form::Union(parts) => all(parts, " | "),
            Form::Type(inner) => format!("type[{}]", self.show_form(*inner)),
            Form::Callable(_, result) => format!("Callable[..., {}]", self.show_form(*result)),
        }
    }
}
