//! The results as `TypeEvalPy` facts.

use std::collections::BTreeSet;

use ruff_python_ast::AnyParameterRef;
use ruff_text_size::{Ranged, TextSize};

use crate::infer::functions::Definition;
use crate::infer::log::Span;
use crate::infer::machine::Machine;
use crate::infer::modules::module_name;
use crate::infer::values::{Atom, ClassId, FileId, Ty};
use crate::model::fact::{Fact, Place};

/// What CPython calls the classes that `types` exports under other names.
const RUNTIME_NAMES: [(&str, &str); 9] = [
    ("NoneType", "Nonetype"),
    ("FunctionType", "callable"),
    ("GeneratorType", "generator"),
    ("Generator", "generator"),
    ("AsyncGeneratorType", "async_generator"),
    ("CoroutineType", "coroutine"),
    ("CodeType", "code"),
    ("ModuleType", "module"),
    ("EllipsisType", "ellipsis"),
];

impl<'a> Machine<'a> {
    /// The facts of each file, by its number. What is unknown gives no fact.
    pub fn facts(&self) -> Vec<Vec<Fact>> {
        let mut facts = vec![Vec::new(); self.files.count()];
        let mut add = |file: FileId, start: TextSize, place: Place, ty: Ty<'a>| {
            let entry = &self.files[file];
            let types: BTreeSet<_> = ty.known().map(|atom| self.fact_name(atom, file)).collect();
            if let Some(module) = entry
                .module
                .filter(|_| entry.is_reported && !types.is_empty())
            {
                let place = Place {
                    file: entry
                        .path
                        .file_name()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned(),
                    line_number: module.line_at(start),
                    col_offset: Some(module.column_at(start)),
                    ..place
                };
                facts[file].push(Fact::new(place, types.into_iter().collect()));
            }
        };
        let inside = |function: &str| Place {
            function: Some(function.to_owned()).filter(|name| !name.is_empty()),
            ..Place::default()
        };
        for (span, definition) in self.closures.definitions() {
            let node = definition.code.def();
            // A function that its decorator replaced, and that is never called, gives no facts.
            if !definition.was_called && definition.is_replaced {
                continue;
            }
            if let Some(node) = node.filter(|node| node.name.as_str() != "__init__") {
                add(
                    span.file,
                    node.name.start(),
                    inside(definition.qualified),
                    self.results(definition),
                );
            }
            let has_receiver = definition.owner.is_some()
                && node.is_some()
                && !definition.code.is_decorated(&["staticmethod"]);
            let parameters = definition.code.parameters().into_iter().flatten();
            for name in parameters
                .skip(usize::from(has_receiver))
                .map(AnyParameterRef::name)
            {
                if let Some(entry) = self.log.entries().get(&Span::new(span.file, name)) {
                    let parameter = Some(name.to_string());
                    add(
                        span.file,
                        name.start(),
                        Place {
                            parameter,
                            ..inside(definition.qualified)
                        },
                        entry.slot.ty,
                    );
                }
            }
        }
        for ((file, start, function, name), &ty) in self.log.variables() {
            add(
                *file,
                *start,
                Place {
                    variable: Some(name.clone()),
                    ..inside(function)
                },
                ty,
            );
        }
        for facts in &mut facts {
            facts.sort_by(|a, b| a.place.cmp(&b.place));
        }
        facts
    }

    /// An abstract method returns what its overrides do.
    fn results(&self, definition: &Definition<'a>) -> Ty<'a> {
        let (Some(owner), Some(node), true) = (
            definition.owner,
            definition.code.def(),
            definition.is_placeholder,
        ) else {
            return definition.returned;
        };
        let overrides = self.classes[owner].subclasses.iter().filter_map(|&class| {
            match self.classes[class]
                .members
                .get(node.name.as_str())?
                .ty
                .single()?
            {
                Atom::Function(closure) => Some(self.closures.definition(closure).returned),
                _ => None,
            }
        });
        self.values.join_all(overrides).or(definition.returned)
    }

    fn fact_name(&self, atom: Atom<'a>, viewer: FileId) -> String {
        match (atom, self.class_of(atom)) {
            (Atom::Class(_), _) | (_, None) => "type".to_owned(),
            (_, Some(class)) => self.class_name_from(class, viewer),
        }
    }

    /// The class's name as code in `viewer` would write it: bare for builtins and its own classes,
    /// and otherwise with the module.
    fn class_name_from(&self, class: ClassId, viewer: FileId) -> String {
        let (name, file) = (self.classes[class].name, self.classes[class].file);
        let home = &self.files[file];
        if home.is_typeshed
            && let Some((_, runtime)) = RUNTIME_NAMES.iter().find(|pair| pair.0 == name)
        {
            return (*runtime).to_owned();
        }
        if file == viewer || file == self.known.builtins || home.name == "_collections_abc" {
            return name.to_owned();
        }
        let root = self.files[viewer]
            .roots
            .iter()
            .find(|root| home.is_reported && home.path.starts_with(root));
        format!(
            "{}.{name}",
            root.map_or_else(|| home.name.clone(), |root| module_name(&home.path, root))
        )
    }
}
