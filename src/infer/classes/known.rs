//! The standard library's classes that the interpreter itself needs, such as `list` for `[]`.

use rustc_hash::FxHashSet;

use crate::infer::machine::Machine;
use crate::infer::values::{ClassId, FileId};

macro_rules! known_classes {
    ($($field:ident = $module:literal $name:literal,)*) => {
        #[derive(Default)]
        pub struct Known {
            pub builtins: FileId,
            pub builtin_names: FxHashSet<String>,
            $(pub $field: ClassId,)*
        }

        impl Machine<'_> {
            pub fn load_known_classes(&mut self) {
                self.known.builtins = self.typeshed_module("builtins").unwrap_or_default();
                self.known.builtin_names = self.builtin_names().map(str::to_owned).collect();
                $(self.known.$field = self.typeshed_class($module, $name);)*
            }
        }
    };
}

known_classes! {
    object = "builtins" "object",
    r#type = "builtins" "type",
    int = "builtins" "int",
    bool = "builtins" "bool",
    float = "builtins" "float",
    complex = "builtins" "complex",
    str = "builtins" "str",
    bytes = "builtins" "bytes",
    tuple = "builtins" "tuple",
    list = "builtins" "list",
    set = "builtins" "set",
    dict = "builtins" "dict",
    slice = "builtins" "slice",
    property = "builtins" "property",
    none = "types" "NoneType",
    ellipsis = "types" "EllipsisType",
    function = "types" "FunctionType",
    module = "types" "ModuleType",
    generator = "types" "GeneratorType",
    async_generator = "types" "AsyncGeneratorType",
    coroutine = "types" "CoroutineType",
    awaitable = "typing" "Awaitable",
    sequence = "typing" "Sequence",
    mapping = "typing" "Mapping",
    mutable_sequence = "typing" "MutableSequence",
    mutable_set = "typing" "MutableSet",
    mutable_mapping = "typing" "MutableMapping",
}
