//! What must hold for every generator, and for the notation.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use proptest::prelude::*;

use super::Generators;
use super::templates::Template;
use crate::model::program::{Program, Provenance, short_hash};
use crate::model::verdict::Truth;
use crate::syntax::Module;

fn with_pattern(toml: &str) -> Result<Generators> {
    let folder = tempfile::tempdir()?;
    let text = format!("description = 'd'\nfamily = 'f'\n{toml}");
    fs::write(folder.path().join("mine.toml"), text)?;
    Generators::load(&[folder.path().to_owned()])
}

fn programs(toml: &str) -> BTreeSet<String> {
    let generators = with_pattern(toml).unwrap();
    let index = generators
        .names()
        .iter()
        .position(|name| name == "pattern:mine");
    let texts = (0..40).map(|seed| generators.generate(index.unwrap(), seed).unwrap().text);
    texts.collect()
}

#[test]
fn every_generator_writes_varied_programs_that_parse() {
    let generators = Generators::load(&[]).unwrap();
    for (index, name) in generators.names().iter().enumerate() {
        let count = if name.starts_with("pattern:") {
            250
        } else {
            60
        };
        let mut ids = BTreeSet::new();
        for seed in 0..count {
            let program = generators.generate(index, seed).unwrap();
            if let Err(error) = Module::parse(&program.text) {
                panic!("{name} with seed {seed} {error}\n{}", program.text);
            }
            ids.insert(program.id);
        }
        assert!(
            ids.len() as u64 >= count * 4 / 5,
            "{name} wrote {}",
            ids.len()
        );
    }
}

#[test]
fn a_typed_program_is_expected_to_pass_or_has_one_planted_error() {
    let generators = Generators::load(&[]).unwrap();
    let names = generators.names();
    for (index, name) in names
        .iter()
        .enumerate()
        .filter(|(_, name)| name.starts_with("typed:"))
    {
        let mut twins = 0;
        for seed in 0..40 {
            let Program {
                text, provenance, ..
            } = generators.generate(index, seed).unwrap();
            assert!(!text.contains("#!") && !text.contains('\u{1}'), "{text}");
            assert_eq!(provenance.features.len(), 2);
            match provenance.expectations.as_slice() {
                [] => panic!("{name} with seed {seed} expects nothing"),
                [only] => {
                    assert_eq!(only.truth, Truth::Error);
                    twins += 1;
                }
                all => assert!(all.iter().all(|each| each.truth == Truth::Ok)),
            }
        }
        assert!((15..40).contains(&twins), "{name} wrote {twins} twins");
    }
}

const PARENT: &str = "\
from __future__ import annotations
class Shelf:
    size: int
def label(größe: int | None, shelf: Shelf) -> str:
    if größe is None:
        return 'none'
    else:
        print(shelf)
        return 'some'
label(1, shelf=Shelf())
";

fn mutants(name: &str) -> Vec<Program> {
    let generators = Generators::load(&[]).unwrap();
    let index = generators
        .mutator_names()
        .iter()
        .position(|each| each == name)
        .unwrap();
    let parent = Program::new(PARENT.to_owned(), Provenance::default());
    let other = generators.generate(0, 0).unwrap();
    (0..30)
        .filter_map(|seed| generators.mutate(index, &parent, &other, seed).unwrap())
        .collect()
}

#[test]
fn every_mutator_changes_a_program_and_says_where_it_came_from() {
    for name in Generators::load(&[]).unwrap().mutator_names() {
        let mutants = mutants(&name);
        assert!(mutants.len() >= 15, "{name} declined too often");
        for Program {
            text, provenance, ..
        } in mutants
        {
            assert_ne!(text, PARENT);
            assert!(text.starts_with("from __future__"), "{text}");
            assert_eq!(provenance.parent, Some(short_hash(PARENT)));
            let mapped = if name.starts_with("rewrite:") {
                text.lines().count()
            } else {
                0
            };
            assert_eq!(provenance.equivalent_lines.len(), mapped);
        }
    }
}

#[test]
fn a_rewrite_maps_its_lines_to_its_parents() {
    let swapped = &mutants("rewrite:swap-branches")[0];
    assert!(
        swapped
            .text
            .contains("if not (größe is None):\n        print(shelf)")
    );
    assert_eq!(
        swapped.provenance.equivalent_lines,
        [1, 2, 3, 4, 5, 8, 9, 7, 6, 10]
    );

    let annotated = &mutants("rewrite:annotated")[0];
    assert_eq!(
        annotated.text.lines().nth(1),
        Some("from typing import Annotated")
    );
    assert_eq!(
        annotated.provenance.equivalent_lines,
        [1, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    );
}

#[test]
fn the_fields_of_a_hole_stay_together_and_numbered_draws_differ() {
    let texts = programs(
        "templates = ['a: ${x.type} = ${x.value}; b = ${x#2.value}']
         holes.x = [{ type = 'int', value = '1' }, { type = 'None', value = 'None' }]",
    );
    let expected = ["a: None = None; b = 1\n", "a: int = 1; b = None\n"];
    assert_eq!(texts, expected.map(String::from).into());
}

#[test]
fn a_filling_takes_the_indentation_of_its_hole_and_an_empty_one_leaves_no_line() {
    let texts = programs(
        r#"templates = ["if 1 $<< 2:\n    ${none}\n    ${two}"]
           holes = { none = [""], two = ["a = 1\nb = 2"] }"#,
    );
    assert_eq!(
        texts,
        ["if 1 << 2:\n    a = 1\n    b = 2\n".to_owned()].into()
    );
}

#[test]
fn a_program_gets_what_it_uses_and_does_not_define() {
    let texts = programs(r#"templates = ["Self = 1\nx: Final = Dog().Cat, Self"]"#);
    let expected = "from typing import Final\n\n\nclass Animal:\n    legs: int = 4\n\n\n\
                    class Dog(Animal):\n    tricks: int = 0\n\n\nSelf = 1\nx: Final = Dog().Cat, Self\n";
    assert_eq!(texts, [expected.to_owned()].into());
}

#[test]
fn a_faulty_pattern_is_refused_with_its_file_and_cause() {
    for (toml, cause) in [
        ("templates = []", "`templates` is empty"),
        ("templates = ['1']\npep = 1", "unknown field `pep`"),
        ("templates = ['${x}']", "`x` has no choices"),
        ("templates = ['${x']", "has no `}`"),
        ("templates = ['${x y}']", "is not a hole"),
        ("templates = ['1 << 2']", "shift operator"),
        ("templates = ['${A.size}']", "no field `size`"),
        (
            "templates = ['1']\nholes.A = ['1']",
            "single capital letter",
        ),
        ("templates = ['${x}']\nholes.x = [1]", "a table of strings"),
        (
            "templates = ['${x}']\nholes.x = [{ a = '1' }]",
            "name a field",
        ),
        (
            "templates = ['${x.a}']\nholes.x = [{ a = '1' }, { b = '2' }]",
            "every choice",
        ),
        (
            "templates = ['${x}']\nholes.x = ['[${x}]']",
            "contains itself",
        ),
        ("templates = ['def f(:']", "not Python"),
    ] {
        let error = format!("{:#}", with_pattern(toml).err().unwrap());
        assert!(
            error.contains("mine.toml") && error.contains(cause),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn any_text_is_a_template_or_has_a_reason_why_not(text in r"(\$\{|\}|<<|>>| ;; | !! |[a.#*$é2])*") {
        match Template::try_from(text.clone()) {
            Ok(template) => prop_assert_eq!(template.holes().len(), text.matches("${").count()),
            Err(reason) => prop_assert!(text.contains("${") || text.contains("<<"), "{reason}"),
        }
    }
}

#[test]
fn every_scaling_family_parses_at_each_size_and_grows_with_it() {
    let generators = Generators::load(&[]).unwrap();
    for family in generators.families() {
        let texts = [1, 2, family.largest].map(|size| generators.at_size(family, size).text);
        for text in &texts {
            assert!(Module::parse(text).is_ok(), "{}\n{text}", family.name());
        }
        assert!(
            texts.is_sorted_by(|one, other| one.len() < other.len()),
            "{}",
            family.name()
        );
    }
}
