//! Turns typeshed's signatures into operations: each way to call each overload.

use super::operation::{Operation, Slot};
use super::ty::Ty;
use super::typeshed::{Binding, Class, Kind, Parameter, Signature, Typeshed};

const OPERATORS: [(&str, &str); 7] = [
    ("__add__", " + "),
    ("__sub__", " - "),
    ("__mul__", " * "),
    ("__truediv__", " / "),
    ("__or__", " | "),
    ("__and__", " & "),
    ("__xor__", " ^ "),
];

/// What stands before an argument, such as `key=` or `*`, and its type.
type Argument = (String, Ty);

/// The calls of a function, or of a class's constructor. `callee` is how a program names it.
pub fn of_callable(typeshed: &Typeshed, module: &str, name: &str, callee: &str) -> Vec<Operation> {
    if let Some(overloads) = typeshed
        .functions
        .get(&(module.to_owned(), name.to_owned()))
    {
        let calls = overloads
            .iter()
            .flat_map(|it| calls(it, None, callee, &it.result));
        return calls.collect();
    }
    let Some(class) = typeshed.classes.get(name) else {
        return Vec::new();
    };
    let own = instance(name, class);
    let has_init = class.methods.contains_key("__init__");
    let overloads = class
        .methods
        .get(if has_init { "__init__" } else { "__new__" });
    let constructions = overloads.into_iter().flatten().flat_map(|signature| {
        let result = if has_init {
            signature.receiver.as_ref().unwrap_or(&own)
        } else {
            &signature.result
        };
        calls(signature, None, callee, &with_self(result, &own))
    });
    constructions.collect()
}

/// The uses of a method or a property. `callee` is how a program names the class.
pub fn of_member(name: &str, class: &Class, member: &str, callee: &str) -> Vec<Operation> {
    let own = instance(name, class);
    let uses = class
        .methods
        .get(member)
        .into_iter()
        .flatten()
        .flat_map(|signature| {
            let result = with_self(&signature.result, &own);
            let receiver = signature.receiver.as_ref().unwrap_or(&own);
            let operator = OPERATORS
                .iter()
                .find(|it| it.0 == member)
                .map(|it| [it.1, ""]);
            let infix = operator.or((member == "__getitem__").then_some(["[", "]"]));
            let (texts, operand) = match (signature.binding, infix) {
                (Binding::Unbound, _) => {
                    return calls(signature, None, &format!("{callee}.{member}"), &result);
                }
                (Binding::Instance, None) => {
                    return calls(signature, Some(receiver), &format!(".{member}"), &result);
                }
                (Binding::Property, _) => (vec![String::new(), format!(".{member}")], None),
                (Binding::Instance, Some([between, after])) => {
                    let operand = signature.parameters.first().and_then(|it| it.ty.as_ref());
                    (["", between, after].map(str::to_owned).into(), operand)
                }
            };
            let slots: Vec<Slot> = [receiver]
                .into_iter()
                .chain(operand)
                .map(|ty| slot(&with_self(ty, &own)))
                .collect();
            let is_whole = slots.len() + 1 == texts.len();
            Operation::new(texts, slots, result)
                .filter(|_| is_whole)
                .into_iter()
                .collect()
        });
    uses.collect()
}

fn instance(name: &str, class: &Class) -> Ty {
    Ty::instance(
        name,
        class.parameters.iter().cloned().map(Ty::Variable).collect(),
    )
}

fn with_self(ty: &Ty, own: &Ty) -> Ty {
    ty.rewritten(&|it| (*it == Ty::named("Self")).then(|| own.clone()))
}

fn slot(ty: &Ty) -> Slot {
    let (ty, variable) = (ty.clone(), None);
    Slot { ty, variable }
}

fn calls(
    signature: &Signature,
    receiver: Option<&Ty>,
    callee: &str,
    result: &Ty,
) -> Vec<Operation> {
    let call = |arguments: Vec<Argument>| {
        let mut texts: Vec<String> = receiver.map(|_| String::new()).into_iter().collect();
        let mut before = format!("{callee}(");
        for (prefix, _) in &arguments {
            texts.push(format!("{before}{prefix}"));
            ", ".clone_into(&mut before);
        }
        texts.push(if arguments.is_empty() {
            format!("{before})")
        } else {
            ")".to_owned()
        });
        let slots = receiver
            .into_iter()
            .chain(arguments.iter().map(|it| &it.1))
            .map(slot);
        Operation::new(texts, slots.collect(), result.clone())
    };
    argument_lists(&signature.parameters)
        .into_iter()
        .filter_map(call)
        .collect()
}

/// The required arguments alone, and with each optional one in turn.
fn argument_lists(parameters: &[Parameter]) -> Vec<Vec<Argument>> {
    let mut lists = Vec::new();
    for extra in [None].into_iter().chain(
        (0..parameters.len())
            .filter(|&it| parameters[it].is_optional)
            .map(Some),
    ) {
        let is_positional = |kind| matches!(kind, Kind::PositionalOnly | Kind::Standard);
        let needs_earlier =
            extra.filter(|&it| matches!(parameters[it].kind, Kind::PositionalOnly | Kind::Star));
        for is_unpacked in [false, true] {
            let given = parameters.iter().enumerate().filter(|&(index, it)| {
                !it.is_optional
                    || Some(index) == extra
                    || is_positional(it.kind) && needs_earlier.is_some_and(|at| index < at)
            });
            let arguments = given.map(|(index, it)| pass(it, Some(index) == extra, is_unpacked));
            let list = arguments.collect::<Option<Vec<_>>>().map(|it| it.concat());
            lists.extend(list.filter(|list| !lists.contains(list)));
        }
    }
    lists
}

fn pass(parameter: &Parameter, is_extra: bool, is_unpacked: bool) -> Option<Vec<Argument>> {
    let ty = parameter.ty.clone()?;
    Some(match parameter.kind {
        Kind::Star if is_unpacked => vec![("*".to_owned(), Ty::instance("list", vec![ty]))],
        Kind::Star => vec![(String::new(), ty); 2],
        Kind::DoubleStar if is_unpacked => vec![(
            "**".to_owned(),
            Ty::instance("dict", vec![Ty::named("str"), ty]),
        )],
        Kind::DoubleStar => vec![("extra=".to_owned(), ty)],
        Kind::KeywordOnly => vec![(format!("{}=", parameter.name), ty)],
        Kind::Standard if is_extra => vec![(format!("{}=", parameter.name), ty)],
        Kind::Standard | Kind::PositionalOnly => vec![(String::new(), ty)],
    })
}
