//! Import statements, and the attributes of modules.

use std::path::Path;

use ruff_python_ast::{self as ast};

use crate::infer::log::{Limit, ProblemKind, Role, Span};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, FileId, Slot, Ty};
use crate::syntax::ScopeId;

impl<'a> Machine<'a> {
    pub fn import_statement(&mut self, statement: &'a ast::StmtImport) {
        for alias in &statement.names {
            let dotted = alias.name.as_str();
            self.frame.at = alias.name.range;
            let whole = self.import(self.frame.file(), 0, dotted);
            let slot = self.module_slot(whole);
            self.note(&alias.name, Role::Import, slot);
            if let Some(name) = &alias.asname {
                self.note(name, Role::Import, slot);
                self.store(name.as_str(), slot);
            } else {
                let first = dotted.split('.').next().unwrap_or(dotted);
                let top = self.import(self.frame.file(), 0, first);
                let slot = self.module_slot(top);
                self.store(first, slot);
            }
        }
    }

    pub fn import_from(&mut self, statement: &'a ast::StmtImportFrom) {
        let dotted = statement.module.as_ref().map_or("", |name| name.as_str());
        self.frame.at = statement.range;
        let source = self.import(self.frame.file(), statement.level, dotted);
        let whole = self.module_slot(source);
        if let Some(name) = &statement.module {
            self.note(name, Role::Import, whole);
        }
        for alias in &statement.names {
            let name = alias.name.as_str();
            if name == "*" {
                self.import_all(source);
                continue;
            }
            let found = source.map_or(Some(whole), |file| self.module_attribute(file, name));
            let mut slot = found.unwrap_or_else(|| {
                self.frame.at = alias.name.range;
                let message = format!("module `{dotted}` has no `{name}` to import");
                self.report(ProblemKind::UndefinedAttribute.because(message));
                Slot::of(Ty::UNKNOWN)
            });
            let local = alias.asname.as_ref().unwrap_or(&alias.name);
            self.note(&alias.name, Role::Import, slot);
            self.note(local, Role::Import, slot);
            if slot.origins.is_empty() {
                slot.origins = self.values.list(&[self.span(local)]);
            }
            self.store(local.as_str(), slot);
        }
    }

    fn import_all(&mut self, source: Option<FileId>) {
        let (names, is_complete) = source.map(|file| self.exported(file)).unwrap_or_default();
        self.files.all[self.frame.file()].has_unknown_names |= !is_complete;
        self.files.all[self.frame.file()].may_shadow_builtins |= source.is_none();
        if !self.budget.spend(names.len()) {
            return;
        }
        for name in names {
            if let Some(slot) = source.and_then(|file| self.module_attribute(file, name)) {
                self.store(name, slot);
            }
        }
    }

    /// What `import *` brings, and whether that is certainly all.
    fn exported(&mut self, file: FileId) -> (Vec<&'a str>, bool) {
        let Some(activation) = self.files[file].activation else {
            // A stub need not list private or platform names, but the module may export them.
            return (self.stub_exports(file, 0), false);
        };
        let all = self.slot_in(activation, "__all__");
        let listed = all.and_then(|all| self.exact_items(all.ty));
        let listed = listed.and_then(|items| items.into_iter().map(Ty::text).collect());
        if let Some(names) = listed {
            return (names, true);
        }
        let names = self.bound_in(activation).into_iter().map(|(name, _)| name);
        let is_public = |name: &&str| !name.starts_with(if all.is_some() { "__" } else { "_" });
        let entry = &self.files[file];
        (
            names.filter(is_public).collect(),
            entry.is_finished && !entry.has_unknown_names,
        )
    }

    fn module_slot(&mut self, file: Option<FileId>) -> Slot<'a> {
        let Some(file) = file else {
            self.note_limit(Limit::Import);
            return Slot::of(Ty::UNKNOWN);
        };
        let top = Span::new(file, ruff_text_size::TextRange::default());
        Slot {
            ty: self.values.one(Atom::Module(file)),
            origins: self.values.list(&[top]),
        }
    }

    /// Whether the real module may have a name that its stub lacks. Stubs leave out private and
    /// undocumented names, and what the real module imports.
    fn is_left_out(&mut self, stub: FileId, name: &'a str) -> bool {
        if name.starts_with('_')
            || self.library.has_stub(name)
            || self.stub_symbol(stub, "__getattr__").is_some()
        {
            return true;
        }
        let file = &self.files[stub];
        let real = self
            .library
            .real_module(&file.name)
            .filter(|_| file.is_typeshed);
        real.is_some_and(|real| {
            real.names.contains(name)
                || (real.stars.iter()).any(|source| self.typeshed_value(source, name).is_some())
        })
    }

    pub fn module_attribute(&mut self, file: FileId, name: &'a str) -> Option<Slot<'a>> {
        if self.files[file].table.is_some() {
            let found = (self.stub_symbol(file, name)).or_else(|| {
                self.submodule(file, name)
                    .map(|child| self.values.one(Atom::Module(child)))
            });
            let found = found.or_else(|| self.is_left_out(file, name).then_some(Ty::UNKNOWN));
            return found.map(Slot::of);
        }
        let activation = self.files[file].activation;
        let slot = activation.and_then(|activation| self.slot_in(activation, name));
        if let (Some(slot), Some(home)) = (slot.filter(|slot| !slot.ty.is_never()), activation) {
            let is_stale = self.mode().is_summary;
            return Some(slot.with(if is_stale {
                self.outer_value(home, name, slot.ty)
            } else {
                slot.ty
            }));
        }
        if let Some(child) = self.submodule(file, name) {
            return Some(self.module_slot(Some(child)));
        }
        let entry = &self.files[file];
        let may_have = slot.is_some()
            || entry.has_unknown_names
            || !entry.is_finished
            || name.starts_with("__")
            || entry.scopes[ScopeId::MODULE]
                .symbols
                .contains_key("__getattr__")
            || entry
                .folder()
                .is_some_and(|folder| has_extension_module(folder, name));
        may_have.then_some(Slot::of(Ty::UNKNOWN))
    }
}

fn has_extension_module(folder: &Path, name: &str) -> bool {
    let mut entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().split('.').next() == Some(name))
}
