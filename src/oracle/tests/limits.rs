//! The work and the output stay in proportion to the program.

use std::fmt::Write;

use super::ORACLE;
use crate::model::verdict::Truth;
use crate::model::withheld::{OracleReason, Reason};
use crate::oracle::Examination;
use crate::syntax::Module;

fn examine(count: usize, line: impl Fn(usize) -> String) -> Examination {
    let mut text = String::from("flag: bool = bool()\nvalue_0: int = 0\n");
    for at in 1..=count {
        _ = writeln!(text, "{}", line(at));
    }
    ORACLE.examine(&Module::parse(&text).unwrap()).unwrap()
}

#[test]
fn every_error_of_a_long_chain_is_found() {
    let found = examine(4000, |at| format!("value_{at}: int = [value_{}]", at - 1));
    let errors = found.claims.iter().filter(|it| it.truth == Truth::Error);
    assert_eq!(errors.count(), 4000);
}

#[test]
fn a_claim_lists_only_some_of_a_variables_many_bindings() {
    let found = examine(500, |_| "value_0 = value_0 + 1".to_owned());
    let last = found.claims.last().unwrap();
    assert_eq!((last.line, last.truth), (502, Truth::Ok));
    assert!(last.related.len() < 40 && last.related.contains(&2) && last.related.contains(&501));
}

#[test]
fn a_huge_scope_with_many_branches_is_given_up_with_a_reason() {
    let found = examine(2000, |at| format!("if flag: value_{at} = 1"));
    let last = found.withheld.values().next_back().unwrap();
    assert_eq!(last.reason, Reason::from(OracleReason::TooLarge));
    assert!(found.claims.len() > 100);
}

#[test]
fn a_huge_class_has_unknown_members() {
    let errors = |count: usize| {
        let found = examine(count + 2, |at| match at {
            1 => "class Wide:".to_owned(),
            _ if at <= count + 1 => format!("    field_{at}: int"),
            _ => "name: str = Wide().field_2".to_owned(),
        });
        found
            .claims
            .iter()
            .filter(|it| it.truth == Truth::Error)
            .count()
    };
    assert_eq!((errors(200), errors(2000)), (1, 0));
}
