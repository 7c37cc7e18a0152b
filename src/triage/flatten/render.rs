//! Writes the selected statements as one file: names them, orders them and adds the imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use ruff_text_size::{Ranged, TextRange};

use super::modules::{FIRST, Modules, Symbol};
use super::select::{Piece, Place};
use crate::syntax::edit::{between, replace};
use crate::syntax::imports::is_stub;
use crate::syntax::view::aliases;
use crate::syntax::{BindingKind, ScopeId};
use crate::triage::Draft;

type Pieces<'a> = BTreeMap<Place, Piece<'a>>;
type Names<'p> = BTreeMap<&'p Symbol, String>;

pub fn render(modules: &Modules<'_>, pieces: &Pieces<'_>) -> Option<Draft> {
    let names = names(modules, pieces);
    let mut draft = Draft {
        text: imports(modules, pieces, &names),
        line: None,
    };
    for place in order(pieces) {
        let (loaded, piece) = (&modules.loaded[place.0], &pieces[&place]);
        let (view, statement) = (&loaded.view, loaded.statements[place.1]);
        let renamed = piece.uses.iter().map(|it| (it.range, &names[&it.symbol]));
        let renamed = renamed.filter(|(range, name)| view.source(range) != *name);
        let edit = (piece.trimming.clone())
            .and(renamed.map(|(range, name)| replace(range, name)).collect())
            .delete(TextRange::up_to(statement.start()))
            .delete(between(
                view.line_end(statement.end()),
                view.everything().end(),
            ));
        let edited = edit.apply(view.module.text())?;
        if let Some(site) = view.site.filter(|_| view.overlaps_site(statement)) {
            let above = draft.text.lines().count() as u32;
            draft
                .line
                .get_or_insert(above + edited.new_line(site.start()));
        }
        let indent = view.indent(statement).unwrap_or_default();
        for line in edited.into_text().lines() {
            let _ = writeln!(draft.text, "{}", line.strip_prefix(indent).unwrap_or(line));
        }
    }
    Some(draft)
}

/// Each symbol keeps its name unless another has it, or a local variable would hide it.
fn names<'p>(modules: &Modules<'_>, pieces: &'p Pieces<'_>) -> Names<'p> {
    let mut users: BTreeMap<&Symbol, Vec<_>> = BTreeMap::new();
    let mut taken: BTreeSet<String> = BTreeSet::new();
    for (place, piece) in pieces {
        taken.extend(piece.builtins.iter().map(|&name| name.to_owned()));
        for each in &piece.uses {
            users.entry(&each.symbol).or_default().push((place.0, each));
            if let Symbol::Module(module) = &each.symbol {
                taken.extend(module.split('.').next().map(str::to_owned));
            }
        }
    }
    let mut names = Names::new();
    // Imported names choose first, since the checkers' messages spell them in the original way.
    let (defined, imported): (Vec<_>, Vec<_>) =
        (users.into_iter()).partition(|(symbol, _)| matches!(symbol, Symbol::Defined(..)));
    for (symbol, users) in imported.into_iter().chain(defined) {
        let own = match symbol {
            Symbol::Defined(_, name) | Symbol::Imported(_, name) => name,
            Symbol::Module(module) => {
                names.insert(symbol, module.clone());
                continue;
            }
        };
        let is_hidden = |name: &str| {
            let mut respelled = users.iter().filter(|(_, each)| each.first_part != name);
            respelled.any(|(module, each)| {
                let home = modules.loaded[*module].scopes.resolve(each.scope, name);
                home.is_some_and(|home| home != ScopeId::MODULE)
            })
        };
        let numbered = (2..u32::MAX).map(|number| format!("{own}_{number}"));
        let mut choices = [own.clone()].into_iter().chain(numbered);
        let free = choices.find(|name| !is_hidden(name) && taken.insert(name.clone()));
        names.extend(free.map(|name| (symbol, name)));
    }
    names
}

fn imports(modules: &Modules<'_>, pieces: &Pieces<'_>, names: &Names<'_>) -> String {
    let mut plain: BTreeSet<&str> = BTreeSet::new();
    let mut by_module: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (symbol, name) in names {
        match symbol {
            Symbol::Defined(..) => {}
            Symbol::Module(module) => drop(plain.insert(module)),
            Symbol::Imported(module, member) => {
                let renamed = (member != name).then(|| format!("{member} as {name}"));
                let members = by_module.entry(module).or_default();
                members.push(renamed.unwrap_or_else(|| name.clone()));
            }
        }
    }
    // `os.path.join` needs the `import os.path` that bound `os`.
    for (place, piece) in pieces {
        let scopes = &modules.loaded[place.0].scopes;
        for each in piece
            .uses
            .iter()
            .filter(|it| matches!(it.symbol, Symbol::Module(_)))
        {
            let home = scopes.resolve(each.scope, each.first_part);
            let bindings = home.map_or(&[][..], |home| scopes.bindings(home, each.first_part));
            plain.extend(bindings.iter().filter_map(|binding| match binding.kind {
                BindingKind::Import(alias) if alias.asname.is_none() => Some(alias.name.as_str()),
                _ => None,
            }));
        }
    }
    let first = &modules.loaded[FIRST];
    let mut own_imports = first.statements.iter().flat_map(|it| aliases(it));
    // Definitions from several modules may name one another in any order.
    let defers_annotations = is_stub(&first.path)
        || own_imports.any(|alias| &alias.name == "annotations")
        || pieces.keys().any(|place| place.0 != FIRST);
    let mut text = String::new();
    text.extend(defers_annotations.then_some("from __future__ import annotations\n"));
    text.extend(plain.iter().map(|module| format!("import {module}\n")));
    for (module, members) in by_module {
        let _ = writeln!(text, "from {module} import {}", members.join(", "));
    }
    text
}

/// Imported modules before those that import them, and each statement after those that it evaluates.
fn order(pieces: &Pieces<'_>) -> Vec<Place> {
    fn visit(place: Place, pieces: &Pieces<'_>, seen: &mut BTreeSet<Place>, done: &mut Vec<Place>) {
        if seen.insert(place) {
            for &earlier in pieces[&place].uses.iter().flat_map(|it| &it.follows) {
                visit(earlier, pieces, seen, done);
            }
            done.push(place);
        }
    }
    let mut places: Vec<Place> = pieces.keys().copied().collect();
    places.sort_by_key(|&(module, index)| (std::cmp::Reverse(module), index));
    let (mut seen, mut done) = (BTreeSet::new(), Vec::new());
    for place in places {
        visit(place, pieces, &mut seen, &mut done);
    }
    done
}
