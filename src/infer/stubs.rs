//! Gives each name of a stub its value, when it is first asked for.

use ruff_python_ast::{self as ast, Expr};

use super::class::{Class, Kind, Member};
use super::form::{Form, Names, Solution};
use super::machine::{Machine, Purpose};
use super::slot::Slot;
use super::table::{Symbol, Table};
use super::value::{Atom, ClassId, FileId, Ty};
use crate::syntax::last_name;

#[derive(Clone, Copy)]
pub struct StubFunction<'a> {
    pub overloads: &'a [&'a ast::StmtFunctionDef],
    pub name: &'a str,
    pub file: FileId,
    pub owner: Option<ClassId>,
    pub is_static: bool,
}

pub fn has_decorator(decorators: &[ast::Decorator], names: &[&str]) -> bool {
    decorators.iter().any(|decorator| {
        let head = decorator
            .expression
            .as_call_expr()
            .map_or(&decorator.expression, |call| &call.func);
        last_name(head).is_some_and(|name| names.contains(&name))
    })
}

impl<'a> Machine<'a> {
    pub fn library_value(&mut self, module: &str, name: &'a str) -> Option<Ty<'a>> {
        let file = self.typeshed_module(module)?;
        self.stub_symbol(file, name)
    }

    /// A builtin, or a name that every module or class has.
    pub fn builtin_name(&mut self, name: &'a str) -> Option<Ty<'a>> {
        match name {
            "__name__" | "__file__" | "__qualname__" | "__module__" => return Some(Ty::STR),
            "__debug__" => return Some(Ty::BOOL),
            "reveal_type" => return self.library_value("typing", name),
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
        self.deeper(|machine| {
            stars.into_iter().find_map(|star| {
                let source = machine.stub_import(file, star)?;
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

    pub fn class_table(&mut self, class: ClassId) -> Option<&mut Table<'a>> {
        let class = &mut self.classes[class];
        let node = class.node.filter(|_| class.is_stub)?;
        Some(class.table.get_or_insert_with(|| Table::of(&node.body)))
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
            None => self.files[file].table.as_mut(),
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
        let value = |ty| Member::Value(Slot::of(ty));
        // A recursive alias meets this in place of itself.
        self.remember(file, owner, name, value(Ty::UNKNOWN));
        let type_depth = std::mem::take(&mut self.type_depth);
        let names = Names::Stub(file);
        let is_typing = matches!(
            self.files[file].name.as_str(),
            "typing" | "typing_extensions"
        );
        let special = (is_typing && owner.is_none()).then(|| self.special_form(name));
        let member = match (special.flatten(), symbol) {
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
        };
        self.type_depth = type_depth;
        self.remember(file, owner, name, member);
        Some(member)
    }

    fn stub_assignment(
        &mut self,
        file: FileId,
        owner: Option<ClassId>,
        name: &'a str,
        target: &'a Expr,
    ) -> Member<'a> {
        let names = Names::Stub(file);
        if let (Some(class), Expr::Name(other)) = (owner, target)
            && other.id != name
            && let Some(member) = self.stub_member(class, &other.id)
        {
            return member;
        }
        let ty = match (owner, target) {
            (Some(class), _)
                if self.classes[class].kind == Kind::Enum && !name.starts_with('_') =>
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
        self.stubs.push(StubFunction {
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
        let function = self.values.one(Atom::Stub(self.stubs.len() - 1));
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
        let names = Names::Stub(file);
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

    /// What the names of `typing` mean, where their stubs say only "special".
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
            "LiteralString" => return self.library_value("builtins", "str"),
            "List" | "Dict" | "Set" | "FrozenSet" | "Tuple" | "Type" => {
                return self.library_value("builtins", self.values.name(&name.to_lowercase()));
            }
            "DefaultDict" | "Deque" => {
                return self.library_value("collections", self.values.name(&name.to_lowercase()));
            }
            "OrderedDict" | "Counter" | "ChainMap" => {
                return self.library_value("collections", name);
            }
            _ => return None,
        };
        Some(self.form_value(form))
    }
}
