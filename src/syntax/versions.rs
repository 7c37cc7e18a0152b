//! Syntax that only some versions of Python have.

use anyhow::{Result, bail};
use ruff_python_parser::{Mode, ParseOptions, UnsupportedSyntaxError, parse_unchecked};

use super::Module;
use crate::model::environment::PythonVersion;

impl Module {
    /// Fails if `version` lacks some of its syntax. The error reads on from "it".
    pub fn ensure_syntax_of(&self, version: PythonVersion) -> Result<()> {
        let Some(error) = self.first_unsupported(version) else {
            return Ok(());
        };
        let line = self.line_at(error.range.start());
        let mut later = PythonVersion::targets().filter(|later| *later > version);
        match later.find(|later| self.first_unsupported(*later).is_none()) {
            Some(enough) => bail!(
                "has syntax that is too new for Python {version}: line {line}: {error}; \
                 pass --python-version {enough}"
            ),
            None => bail!("does not compile: line {line}: {error}"),
        }
    }

    fn first_unsupported(&self, version: PythonVersion) -> Option<UnsupportedSyntaxError> {
        let target = (version.major, version.minor).into();
        let options = ParseOptions::from(Mode::Module).with_target_version(target);
        let parsed = parse_unchecked(self.text(), options);
        parsed.unsupported_syntax_errors().first().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::Module;

    #[test]
    fn the_message_names_the_oldest_version_that_takes_the_whole_file() {
        let module = Module::parse("match 1:\n  case _: pass\ntype A = int\n").unwrap();
        let under = |version: &str| module.ensure_syntax_of(version.parse().unwrap());
        let message = under("3.9").unwrap_err().to_string();
        assert!(message.contains("line 1") && message.ends_with("--python-version 3.12"));
        assert!(under("3.12").is_ok());
    }
}
