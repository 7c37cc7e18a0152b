//! Gives each name of a stub its value, when it is first asked for.

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashMap;

use super::calls::StubCall;
use super::table::Symbol;
use crate::infer::annotations::{Form, Namespace, Solution};
use crate::infer::classes::{Class, ClassKind, Member};
use crate::infer::machine::{Machine, Purpose, read_by_id};
use crate::infer::values::{Atom, ClassId, FileId, Slot, Ty};
use crate::syntax::{has_decorator, last_name};

#[derive(Clone, Copy)]
pub struct StubFunction<'a> {
    pub overloads: &'a [&'a ast::StmtFunctionDef],
    pub name: &'a str,
    pub file: FileId,
    pub owner: Option<ClassId>,
    pub is_static: bool,
}

/// The functions of stubs that have been asked for, by `StubId`.
#[derive(Default)]
pub struct StubFunctions<'a> {
    pub(super) all: Vec<StubFunction<'a>>,
    /// The results of calls whose arguments cannot change.
    pub(super) results: FxHashMap<StubCall<'a>, Ty<'a>>,
}

read_by_id!(StubFunctions, StubFunction);

impl<'a> Machine<'a> {
    pub fn typeshed_value(&mut self, module: &str, name: &'a str) -> Option<Ty<'a>> {
        let file = self.typeshed_module(module)?;
        self.stub_symbol(file, name)
    }

    /// A builtin, or a name that every module or class has.
    pub fn builtin_name(&mut self, name: &'a str) -> Option<Ty<'a>> {
        match name {
            "__name__" | "__file__" | "__qualname__" | "__module__" => return Some(Ty::STR),
            "__debug__" => return Some(Ty::BOOL),
            "reveal_type" => return self.typeshed_value("typing", name),
            "WindowsError" => return Some(Ty::UNKNOWN),
            "__import__" | "__build_class__" => {}
            _ if name.starts_with("__") && name.ends_with("__") => return Some(Ty::UNKNOWN),
            _ if name.starts_with('_') => return None,
            _ => {}
        }
        let is_builtin = self.known.builtin_names.contains(name);
        self.stub_symbol(self.known.builtins, name)
            .filter(|_| is_builtin)
    }

    pub fn builtin_names(&self) -> impl Iterator<Item = &'a str> {
        let tables = self.files[self.known.builtins].table.iter();
        tables.flat_map(|table| {
            table
                .symbols
                .keys()
                .copied()
                .filter(|name| !table.is_import(name))
        })
    }

    pub fn stub_symbol(&mut self, file: FileId, name: &'a str) -> Option<Ty<'a>> {
        let table = self.files[file].table.as_ref()?;
        if let Some(member) = self.evaluated(file, None, name, table.symbols.get(name).cloned()) {
            return Some(match member {
                Member::Value(slot) => slot.ty,
                Member::Declared(form, _) => self.instantiate(form, &Solution::default()),
            });
        }
        let stars = self.files[file].table.as_ref()?.stars.clone();
        self.with_depth_limit(|machine| {
            stars.into_iter().find_map(|star| {
                let source = machine.stub_import(file, star)?;
                let table = machine.files[source].table.as_ref()?;
                if table.private_modules.contains(&name) {
                    return None;
                }
                machine.stub_symbol(source, name)
            })
        })?
    }

    pub fn stub_exports(&mut self, file: FileId, depth: usize) -> Vec<&'a str> {
        let Some(table) = self.files[file].table.as_ref().filter(|_| depth < 4) else {
            return Vec::new();
        };
        let own = table.names.iter().copied();
        let mut names: Vec<_> = own.filter(|name| !name.starts_with('_')).collect();
        if !matches!(
            self.files[file].name.as_str(),
            "typing" | "typing_extensions"
        ) {
            names.retain(|name| !table.is_import(name));
        }
        for star in table.stars.clone() {
            if let Some(source) = self.stub_import(file, star) {
                names.extend(self.stub_exports(source, depth + 1));
            }
        }
        names
    }

    pub fn stub_member(&mut self, class: ClassId, name: &'a str) -> Option<Member<'a>> {
        let symbol = self.class_table(class)?.symbols.get(name).cloned();
        self.evaluated(self.classes[class].file, Some(class), name, symbol)
    }

    fn stub_import(&mut self, file: FileId, import: &'a ast::StmtImportFrom) -> Option<FileId> {
        let dotted = import.module.as_ref().map_or("", |name| name.as_str());
        self.import(file, import.level, dotted)
    }

    fn remember(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        name: &'a str,
        member: Member<'a>,
    ) {
        let table = match owner {
            Some(class) => self.class_table(class),
            None => self.files.stub_table(file),
        };
        if let Some(table) = table {
            table.symbols.insert(name, Symbol::Evaluated(member));
        }
    }

    fn evaluated(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        name: &'a str,
        symbol: Option<Symbol<'a>>,
    ) -> Option<Member<'a>> {
        let symbol = match symbol? {
            Symbol::Evaluated(member) => return Some(member),
            symbol => symbol,
        };
        // While the name is being evaluated, a recursive reference to it finds `Unknown`.
        self.remember(file, owner, name, Member::Value(Slot::of(Ty::UNKNOWN)));
        let member =
            self.at_type_depth_zero(|machine| machine.evaluate_symbol(file, owner, name, symbol));
        self.remember(file, owner, name, member);
        Some(member)
    }

    fn evaluate_symbol(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        name: &'a str,
        symbol: Symbol<'a>,
    ) -> Member<'a> {
        let value = |ty| Member::Value(Slot::of(ty));
        let names = Namespace::Stub(file);
        let is_typing = matches!(
            self.files[file].name.as_str(),
            "typing" | "typing_extensions"
        );
        let special = (is_typing && owner.is_none()).then(|| self.special_form(name));
        match (special.flatten(), symbol) {
            (Some(special), _) => value(special),
            (_, Symbol::Evaluated(member)) => member,
            (_, Symbol::Class(node)) => value(self.stub_class(file, owner, node)),
            (_, Symbol::Overloads(overloads)) => value(self.stub_function(file, owner, &overloads)),
            (_, Symbol::Declared(item)) => match (last_name(&item.annotation), &item.value) {
                (Some("TypeAlias"), Some(target)) => value(self.type_value(target, names)),
                (Some("Final"), Some(constant)) => value(self.values.widen(self.literal(constant))),
                _ => Member::Declared(self.form(&item.annotation, names), &[]),
            },
            (_, Symbol::Alias(target)) => value(self.type_value(target, names)),
            (_, Symbol::Assigned(target)) => self.stub_assignment(file, owner, name, target),
            (_, Symbol::Module(dotted)) => {
                let module = self.import(file, 0, dotted);
                value(module.map_or(Ty::UNKNOWN, |file| self.values.one(Atom::Module(file))))
            }
            (_, Symbol::Imported(import, original)) => {
                let found = match self.stub_import(file, import) {
                    Some(source) if source == file => (self.submodule(file, original))
                        .map(|child| self.values.one(Atom::Module(child))),
                    Some(source) => self.module_attribute(source, original).map(|slot| slot.ty),
                    None => None,
                };
                value(found.unwrap_or(Ty::UNKNOWN))
            }
        }
    }

    fn stub_assignment(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        name: &'a str,
        target: &'a Expr,
    ) -> Member<'a> {
        let names = Namespace::Stub(file);
        if let (Some(class), Expr::Name(other)) = (owner, target)
            && other.id != name
            && let Some(member) = self.stub_member(class, &other.id)
        {
            return member;
        }
        let ty = match (owner, target) {
            (Some(class), _)
                if self.classes[class].kind == ClassKind::Enum && !name.starts_with('_') =>
            {
                self.values.one(Atom::EnumMember(class, name))
            }
            (_, Expr::Call(call)) => {
                let declared =
                    self.declaration(last_name(&call.func).unwrap_or_default(), call, names);
                declared.unwrap_or(Ty::UNKNOWN)
            }
            (_, Expr::Name(_) | Expr::Attribute(_)) => self.resolve(target, names),
            (_, Expr::Subscript(_) | Expr::BinOp(_)) => self.type_value(target, names),
            _ => self.values.widen(self.literal(target)),
        };
        Member::Value(Slot::of(ty))
    }

    fn stub_function(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        overloads: &[&'a ast::StmtFunctionDef],
    ) -> Ty<'a> {
        let first = overloads[0];
        let is = |names: &[&str]| has_decorator(&first.decorator_list, names);
        let is_property = is(&[
            "property",
            "cached_property",
            "_magic_enum_attr",
            "DynamicClassAttribute",
        ]);
        self.stubs.all.push(StubFunction {
            overloads: self.values.list(if is_property {
                &overloads[..1]
            } else {
                overloads
            }),
            name: first.name.as_str(),
            file,
            owner,
            is_static: is(&["staticmethod"]),
        });
        let function = self.values.one(Atom::Stub(self.stubs.all.len() - 1));
        self.values.one(if is_property {
            Atom::Property(function, Ty::NEVER)
        } else if is(&["staticmethod"]) || first.name.as_str() == "__new__" {
            Atom::StaticMethod(function)
        } else if is(&["classmethod"]) {
            Atom::ClassMethod(function)
        } else {
            return function;
        })
    }

    fn stub_class(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        node: &'a ast::StmtClassDef,
    ) -> Ty<'a> {
        let names = Namespace::Stub(file);
        let class = self.add_class(Class {
            node: Some(node),
            is_stub: true,
            ..Class::new(node.name.as_str(), names, file)
        });
        let ty = self.values.one(Atom::Class(class));
        self.remember(file, owner, &node.name, Member::Value(Slot::of(ty)));
        let heads = node.bases().iter();
        let heads = heads.map(|base| base.as_subscript_expr().map_or(base, |base| &base.value));
        let bases: Vec<_> = heads.map(|head| self.resolve(head, names)).collect();
        let metaclass = node
            .arguments
            .as_ref()
            .and_then(|all| all.find_keyword("metaclass"));
        let metaclass = metaclass.map(|keyword| self.resolve(&keyword.value, names));
        self.inherit(class, &bases, metaclass);
        ty
    }

    /// The meanings of the names that the stub of `typing` declares only as `_SpecialForm` or
    /// `_Alias`.
    fn special_form(&mut self, name: &'a str) -> Option<Ty<'a>> {
        let form = match name {
            "Any" => Form::Any,
            "Never" | "NoReturn" => Form::Never,
            "Self" => Form::Receiver,
            "Union" | "Optional" | "Callable" | "Literal" | "Annotated" | "Final" | "ClassVar"
            | "Required" | "NotRequired" | "ReadOnly" | "TypeGuard" | "TypeIs" | "Generic"
            | "Protocol" | "TypedDict" | "TypeAlias" | "Unpack" | "Concatenate" | "TypeForm" => {
                Form::Special(name)
            }
            "TYPE_CHECKING" => {
                return Some(
                    self.values
                        .bool((self.purpose == Purpose::Flow).then_some(true)),
                );
            }
            "LiteralString" => return self.typeshed_value("builtins", "str"),
            "List" | "Dict" | "Set" | "FrozenSet" | "Tuple" | "Type" => {
                return self.typeshed_value("builtins", self.values.name(&name.to_lowercase()));
            }
            "DefaultDict" | "Deque" => {
                return self.typeshed_value("collections", self.values.name(&name.to_lowercase()));
            }
            "OrderedDict" | "Counter" | "ChainMap" => {
                return self.typeshed_value("collections", name);
            }
            _ => return None,
        };
        Some(self.form_value(form))
    }
}
