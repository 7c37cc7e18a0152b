//! Keeps a panic from costing more than the module that was being analysed.

use super::machine::{Machine, Purpose};
use crate::infer::values::FileId;
use crate::process::catch_panic;

impl Machine<'_> {
    /// Runs `work` on the code of `file`. After a panic the file is logged as failed, and its
    /// importers take whatever it had not yet defined as unknown. The caller must then replace
    /// the frame, which is left as it was at the panic.
    pub fn contain_panic(&mut self, file: FileId, work: impl FnOnce(&mut Self)) {
        // Half an analysis is no evidence for a verdict, so there the panic goes on to the judge.
        if self.purpose == Purpose::Flow {
            return work(self);
        }
        let nesting = self.budget.nesting();
        if let Err(panicked) = catch_panic(|| work(self)) {
            self.budget.restore_nesting(nesting);
            self.files.note_unknown_names(file);
            self.log.note_panic(file, panicked);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use bumpalo::Bump;
    use typed_arena::Arena;

    use super::*;
    use crate::infer::Library;
    use crate::infer::values::Values;
    use crate::syntax::Module;

    #[test]
    fn a_panic_is_logged_against_one_module_and_the_others_are_analysed() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path();
        fs::create_dir(top.join("stdlib")).unwrap();
        let builtins = "class object: ...\nclass int: ...\n";
        fs::write(top.join("stdlib/builtins.pyi"), builtins).unwrap();
        let library = Library::open(top, Vec::new()).unwrap();
        let modules = ["", "from bad import y\nx = 1\n"].map(|text| Module::parse(text).unwrap());
        let (arena, trees) = (Bump::new(), Arena::new());
        let values = Values::new(&arena);
        let mut machine = Machine::new(&values, &trees, &library, Purpose::Index);
        let bad = machine.add_project_file(&top.join("bad.py"), &modules[0], top);
        let good = machine.add_project_file(&top.join("good.py"), &modules[1], top);

        machine.contain_panic(bad, |machine| machine.one_frame_deeper(|_| panic!("oops")));
        assert_eq!(machine.budget.depth(), 0);
        machine.run();

        assert_eq!(machine.log.panic_in(bad).unwrap().message, "oops");
        assert!(machine.log.panic_in(good).is_none());
        let paths = [(good, "good.py".to_owned())].into();
        let index = machine.indexer(&paths).file(good);
        assert_eq!(index.names.last().unwrap().ty, "int");
        assert!(machine.shown_problems(good).is_empty());
    }
}
