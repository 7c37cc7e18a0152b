//! Making instances of classes.

use super::hierarchy::{ClassKind, Field, Member};
use crate::infer::annotations::Solution;
use crate::infer::functions::{Arguments, Mismatch};
use crate::infer::log::{Failure, ProblemKind};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Slot, Ty};
use crate::syntax::has_decorator;

impl<'a> Machine<'a> {
    pub fn construct(
        &mut self,
        class: ClassId,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        let entry = &self.classes[class];
        let (order, kind, metaclass) = (entry.mro, entry.kind, entry.metaclass);
        if kind == ClassKind::Enum || (entry.is_stub && entry.name == "Enum") {
            let is_lookup = arguments.all().count() == 1;
            return Ok(if is_lookup {
                self.instance(class, &[])
            } else {
                Ty::UNKNOWN
            });
        }
        if entry.is_stub {
            return match self.construct_modelled(class, arguments) {
                Some(result) => Ok(result),
                None => self.construct_from_stub(class, arguments),
            };
        }
        let is_transformed = |&base: &ClassId| {
            self.classes[base]
                .node
                .is_some_and(|node| has_decorator(&node.decorator_list, &["dataclass_transform"]))
        };
        if order.iter().any(is_transformed) {
            return Ok(self.instance(class, &[]));
        }
        if kind == ClassKind::TypedDict {
            return self.construct(self.known.dict, arguments);
        }
        let class_value = self.values.one(Atom::Class(class));
        if let Some(call) =
            metaclass.and_then(|meta| self.source_member(self.classes[meta].mro, "__call__"))
        {
            let made = self.try_call(call, &arguments.after(class_value))?;
            return Ok(if made.is_incomplete() {
                self.values.open(self.instance(class, &[]))
            } else {
                made
            });
        }
        let custom = self.source_member(order, "__new__");
        let instance = match custom {
            Some(new) => self.try_call(new, &arguments.after(class_value))?,
            None => self.new_instance(class),
        };
        let is_own = |atom| {
            self.class_of(atom)
                .is_some_and(|made| self.is_subclass(made, class))
        };
        let own = self.values.filter(instance, is_own);
        if !own.is_never()
            && self
                .initialise(class, own, arguments, custom.is_some())?
                .is_never()
        {
            return Ok(Ty::NEVER);
        }
        Ok(instance)
    }

    pub fn new_instance(&mut self, class: ClassId) -> Ty<'a> {
        if self.mode().is_summary || !self.budget.has_fuel() || self.classes[class].is_stub {
            return self.instance(class, &[]);
        }
        let object = self.allocate(class);
        self.object_type(object)
    }

    /// A member that the program itself defines. `None` if the first class to have it is a stub.
    pub fn source_member(&mut self, order: &[ClassId], name: &'a str) -> Option<Ty<'a>> {
        match self.find_member(order, name)? {
            (owner, Member::Value(slot)) if !self.classes[owner].is_stub => Some(slot.ty),
            _ => None,
        }
    }

    fn initialise(
        &mut self,
        class: ClassId,
        instance: Ty<'a>,
        arguments: &Arguments<'a>,
        has_new: bool,
    ) -> Result<Ty<'a>, Failure> {
        for &base in self.classes[class].mro {
            let entry = &self.classes[base];
            if let Some(initialiser) = entry.members.get("__init__") {
                // Any other object, such as a `partialmethod`, is bound by its own `__get__`.
                let is_function = |atom| !matches!(atom, Atom::Instance(..) | Atom::Object(..));
                let function = self.values.filter(initialiser.ty, is_function);
                return self.try_call(function.or(Ty::UNKNOWN), &arguments.after(instance));
            }
            if matches!(entry.kind, ClassKind::Dataclass | ClassKind::NamedTuple)
                && !entry.is_stub
                && !has_new
            {
                return self.fill_fields(base, instance, arguments);
            }
            if entry.is_dynamic
                || (entry.is_stub && base != self.known.object && entry.name != "ABC")
            {
                arguments.all().for_each(|argument| self.escape(argument));
                return Ok(Ty::NONE);
            }
        }
        match arguments.positional.len() + arguments.keywords.len() {
            count @ 1.. if !has_new => {
                let first = arguments.keywords.first();
                let mismatch = first.map_or(Mismatch::TooMany(count), |pair| {
                    Mismatch::Unexpected(pair.0)
                });
                Err(ProblemKind::WrongArguments
                    .because(mismatch.describe(self.classes[class].name)))
            }
            _ => Ok(Ty::NONE),
        }
    }

    /// The fields of a dataclass or a named tuple in order, each with the class that declares it.
    fn record_fields(&self, class: ClassId) -> Vec<(ClassId, Field<'a>)> {
        let mut fields: Vec<(ClassId, Field)> = Vec::new();
        for &base in self.classes[class].mro.iter().rev() {
            let entry = &self.classes[base];
            let is_record = matches!(entry.kind, ClassKind::Dataclass | ClassKind::NamedTuple);
            for &field in entry.fields.iter().filter(|_| is_record) {
                if !self.budget.spend(1 + fields.len() / 16) {
                    break;
                }
                let is_marked = |marker| {
                    field
                        .annotation
                        .is_some_and(|annotation| Self::is_marked(annotation, marker))
                };
                match fields
                    .iter_mut()
                    .find(|(_, earlier)| earlier.name == field.name)
                {
                    _ if is_marked("ClassVar") || is_marked("KW_ONLY") => {}
                    Some(earlier) => *earlier = (base, field),
                    None => fields.push((base, field)),
                }
            }
        }
        fields
    }

    pub fn field_names(&self, class: ClassId) -> Vec<&'a str> {
        let fields = self.record_fields(class).into_iter();
        fields.map(|(_, field)| field.name).collect()
    }

    /// Acts as the `__init__` that `@dataclass` or `NamedTuple` generates.
    fn fill_fields(
        &mut self,
        class: ClassId,
        instance: Ty<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        let fields = self.record_fields(class);
        let (name, order) = (self.classes[class].name, self.classes[class].mro);
        // `field(...)` can reorder or drop parameters.
        let is_plain =
            !self.is_dynamic(class) && !order.iter().any(|&base| self.has_field_options(base));
        let refuse =
            |mismatch: Mismatch| Err(ProblemKind::WrongArguments.because(mismatch.describe(name)));
        let is_field = |name| fields.iter().any(|(_, field)| field.name == name);
        if is_plain && arguments.positional.len() > fields.len() {
            return refuse(Mismatch::TooMany(arguments.positional.len() - fields.len()));
        }
        if let Some(stray) = arguments
            .keywords
            .iter()
            .find(|pair| is_plain && !is_field(pair.0))
        {
            return refuse(Mismatch::Unexpected(stray.0));
        }
        for (place, &(owner, field)) in fields.iter().enumerate() {
            let by_place = arguments
                .positional
                .get(place)
                .map(|&ty| if is_plain { ty } else { Ty::UNKNOWN });
            let given = arguments.keyword(field.name).or(by_place);
            let mut ty = match given.or_else(|| self.source_member(order, field.name)) {
                Some(ty) if given.is_some() || !arguments.has_stars() => ty,
                None if is_plain && !arguments.has_stars() => {
                    return refuse(Mismatch::Missing(field.name));
                }
                _ => Ty::UNKNOWN,
            };
            if let Some(annotation) = field.annotation {
                let form = self.form(annotation, self.classes[owner].names);
                if given.is_some()
                    && self
                        .source_member(order, field.name)
                        .is_none_or(|default| !default.is_mutable())
                {
                    self.check_annotation(ty, form, || format!("field `{}`", field.name));
                }
                ty = self.combine_with_declared(ty, form, &Solution::default());
            }
            for atom in instance.iter() {
                self.store_field(
                    atom,
                    field.name,
                    Slot {
                        ty,
                        origins: field.origins,
                    },
                );
            }
        }
        for atom in instance.iter() {
            if let Some(hook) = self.special_method(atom, "__post_init__") {
                self.call_indirectly(hook, &Arguments::unknown());
            }
        }
        Ok(Ty::NONE)
    }

    fn has_field_options(&self, class: ClassId) -> bool {
        let entry = &self.classes[class];
        let node = entry
            .node
            .filter(|_| !entry.is_stub && entry.kind != ClassKind::Plain);
        let text = node
            .zip(self.files[entry.file].module)
            .map_or("", |(node, module)| module.source(node));
        self.budget.spend_on_items(text.len() / 16);
        ["kw_only", "KW_ONLY", "init=", "alias=", "version_info"]
            .iter()
            .any(|option| text.contains(option))
    }
}
