//! Writes programs without a model: each is a pure function of a generator and a seed.

mod library;
mod mutators;
mod narrowing;
mod pattern;
mod rng;
mod scaling;
mod templates;
mod typed;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use crate::model::program::{Program, Provenance};
use crate::process::Panicked;
use crate::report::terminal::say;
use library::Api;
use narrowing::Narrowing;
pub use pattern::Pattern;
use rng::SeededRng;
use scaling::Families;
pub use scaling::Family;
use templates::vocabulary::Vocabulary;
use typed::{Feature, Typed};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// The start of the name of each scaling family.
const SCALING: &str = "scaling:";

pub struct Generators {
    vocabulary: Vocabulary,
    patterns: Vec<Pattern>,
    narrowing: Narrowing,
    probes: Vec<Pattern>,
    typed: Typed,
    crashes: Vec<Pattern>,
    valid: Vec<Pattern>,
    families: Families,
    /// Gives the folder of typeshed, which may have to be installed.
    typeshed: Option<fn() -> Result<PathBuf>>,
    /// Read when the first such program is written. `None` if that failed.
    library: OnceLock<Option<Api>>,
}

#[derive(Clone, Copy)]
enum Generator<'a> {
    Pattern(&'a Pattern),
    Narrowing,
    Probe(&'a Pattern),
    Typed(&'a Feature),
    Crash(&'a Pattern),
    Valid(&'a Pattern),
    Library,
}

impl Generators {
    /// The built-in generators and the user's patterns, which replace built-in ones of their name.
    pub fn load(user_pattern_folders: &[PathBuf]) -> Result<Self> {
        let mut vocabulary: Vocabulary = built_in("shared/vocabulary.toml")?;
        let mut typed: Typed = built_in("shared/typed.toml")?;
        typed.features = built_in_folder("features", |path, text| {
            let mut feature: Feature = toml::from_str(text)?;
            feature.name = file_stem(path);
            Ok(feature)
        })?;
        for (name, source) in typed
            .features
            .iter()
            .flat_map(|feature| &feature.declarations)
        {
            let earlier = vocabulary.declarations.insert(name.clone(), source.clone());
            ensure!(
                earlier.is_none(),
                "patterns/features declares `{name}` twice"
            );
        }
        let parse = |path: &Path, text: &str| Pattern::parse(path, text, &vocabulary);
        let probes = built_in_folder("probes", parse)?;
        let crashes = built_in_folder("crashes", parse)?;
        let valid = built_in_folder("valid", parse)?;
        let mut patterns = built_in_folder("", parse)?;
        for folder in user_pattern_folders {
            for pattern in Pattern::read_folder(folder, &vocabulary)? {
                patterns.retain(|old| old.id != pattern.id);
                patterns.push(pattern);
            }
        }
        patterns.sort_by(|left, right| left.id.cmp(&right.id));
        Ok(Self {
            vocabulary,
            patterns,
            narrowing: built_in("shared/narrowing.toml")?,
            probes,
            typed,
            crashes,
            valid,
            families: built_in("shared/scaling.toml")?,
            typeshed: None,
            library: OnceLock::new(),
        })
    }

    /// Adds the generator of library calls.
    pub fn with_typeshed(self, folder: fn() -> Result<PathBuf>) -> Self {
        let typeshed = Some(folder);
        Self { typeshed, ..self }
    }

    pub fn names(&self) -> Vec<String> {
        self.all().map(Generator::name).collect()
    }

    /// Each generator's share of a short run, in the order of `names`. The shares favour generators
    /// whose programs most often prove a fault.
    pub fn default_weights(&self) -> Vec<f64> {
        self.all().map(|generator| generator.weights().0).collect()
    }

    /// The shares that a long campaign starts from. They favour variety.
    pub fn campaign_weights(&self) -> Vec<f64> {
        self.all().map(|generator| generator.weights().1).collect()
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// These are not among `names`, since their programs are timed and not compared.
    pub fn families(&self) -> &[Family] {
        &self.families.family
    }

    pub fn at_size(&self, family: &Family, size: usize) -> Program {
        let provenance = Provenance {
            generator: family.name(),
            family: Some("scaling".to_owned()),
            ..Provenance::default()
        };
        Program::new(self.vocabulary.complete(&family.body(size)), provenance)
    }

    /// The program that the generator at `index` in `names` writes for this seed, if it has one.
    pub fn generate(&self, index: usize, random_seed: u64) -> Option<Program> {
        let generator = self.all().nth(index)?;
        let mut provenance = Provenance {
            generator: generator.name(),
            random_seed: Some(random_seed),
            ..Provenance::default()
        };
        let rng = &mut SeededRng::new(&provenance.generator, random_seed);
        let vocabulary = &self.vocabulary;
        let (body, family) = match generator {
            Generator::Pattern(pattern)
            | Generator::Probe(pattern)
            | Generator::Crash(pattern)
            | Generator::Valid(pattern) => {
                (pattern.write(vocabulary, rng), pattern.family.as_str())
            }
            Generator::Narrowing => (self.narrowing.write(vocabulary, rng), "narrowing"),
            Generator::Library => (Ok(library::write(self.library()?, rng)?), "stdlib"),
            Generator::Typed(feature) => {
                let built = self.typed.write(feature, vocabulary, rng).ok()?;
                provenance.family = Some(feature.name.clone());
                provenance.features = built.features;
                provenance.expectations = built.expectations;
                return Some(Program::new(built.text, provenance));
            }
        };
        provenance.family = Some(family.to_owned());
        Some(Program::new(vocabulary.complete(&body.ok()?), provenance))
    }

    #[expect(clippy::unused_self, reason = "it is the counterpart of `names`")]
    pub fn mutator_names(&self) -> Vec<String> {
        mutators::ALL
            .iter()
            .map(|mutator| mutator.name.to_owned())
            .collect()
    }

    /// What the mutator at `index` in `mutator_names` makes of `program`, unless it declines.
    pub fn mutate(
        &self,
        index: usize,
        program: &Program,
        other: &Program,
        random_seed: u64,
    ) -> Result<Option<Program>, Panicked> {
        mutators::ALL.get(index).map_or(Ok(None), |mutator| {
            mutator.apply(&self.vocabulary, program, other, random_seed)
        })
    }

    fn library(&self) -> Option<&Api> {
        let load = || {
            let folder = self.typeshed?();
            let api =
                folder.and_then(|folder| Api::load(built_in("shared/library.toml")?, &folder));
            api.inspect_err(|error| {
                say(format_args!(
                    "Going without the library generator: {error:#}"
                ));
            })
            .ok()
        };
        self.library.get_or_init(load).as_ref()
    }

    fn all(&self) -> impl Iterator<Item = Generator<'_>> {
        (self.patterns.iter().map(Generator::Pattern))
            .chain([Generator::Narrowing])
            .chain(self.probes.iter().map(Generator::Probe))
            .chain(self.typed.features.iter().map(Generator::Typed))
            .chain(self.crashes.iter().map(Generator::Crash))
            .chain(self.valid.iter().map(Generator::Valid))
            .chain(self.typeshed.map(|_| Generator::Library))
    }
}

impl Generator<'_> {
    /// Its share of a short run, and of a long campaign. A campaign gives most of its time to valid
    /// code, since maintainers fix an error in ordinary code before a missed one in contrived code.
    fn weights(self) -> (f64, f64) {
        match self {
            Self::Pattern(_) => (0.7, 0.3),
            Self::Narrowing => (16.0, 6.0),
            Self::Probe(_) => (1.0, 1.0),
            Self::Typed(_) => (0.4, 0.8),
            // A crash costs far more than an answer: its batch is split and checked again.
            Self::Crash(_) => (0.02, 0.15),
            Self::Valid(_) => (0.7, 3.0),
            Self::Library => (4.0, 25.0),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Pattern(pattern) => format!("pattern:{}", pattern.id),
            Self::Narrowing => "narrowing".to_owned(),
            Self::Probe(pattern) => format!("probe:{}", pattern.id),
            Self::Typed(feature) => format!("typed:{}", feature.name),
            Self::Crash(pattern) => format!("crash:{}", pattern.id),
            Self::Valid(pattern) => format!("valid:{}", pattern.id),
            Self::Library => "library".to_owned(),
        }
    }
}

fn built_in<T: DeserializeOwned>(path: &str) -> Result<T> {
    let text = BUILT_IN
        .get_file(path)
        .and_then(|file| file.contents_utf8());
    toml::from_str(text.unwrap_or_default()).with_context(|| format!("patterns/{path}"))
}

/// The files directly in one folder under `patterns/`, in the order of their names.
fn built_in_folder<T>(folder: &str, parse: impl Fn(&Path, &str) -> Result<T>) -> Result<Vec<T>> {
    let folder = BUILT_IN.get_dir(folder).unwrap_or(&BUILT_IN);
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());
    let parsed = files.iter().map(|file| {
        parse(file.path(), file.contents_utf8().unwrap_or_default())
            .with_context(|| format!("patterns/{}", file.path().display()))
    });
    parsed.collect()
}

fn file_stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

#[cfg(test)]
mod tests;
