//! The rewrites that make controls, one a file. Each file states when its rewrite is sound.

mod annotate_temporary;
mod assert_exhausted;
mod bind_narrowed_path;
mod bind_subexpression;
mod conditional_statement;
mod declare_supertype;
mod drop_lambda_default;
mod each_constraint;
mod each_union_member;
mod evaluation_order;
mod expect_one_member;
mod explicit_self;
mod explicit_type_arguments;
mod infer_type_arguments;
mod inline_alias;
mod lambda_as_function;
mod match_as_if;
mod name_base;
mod nested_if;
mod new_generic_syntax;
mod new_variable;
mod old_generic_syntax;
mod one_overload;
mod operator_as_method;
mod pass_as_object;
mod rename_positional_only;
mod reorder_definitions;
mod reorder_parameters;
mod reorder_union;
mod respell_type;
mod split_literal;
mod super_call;
mod unpack_star_parameter;
mod unquote;
mod walrus_statement;

use super::Rewrite;

/// The smallest changes come first, and those that give only a lead come last.
pub static ALL: [Rewrite; 34] = [
    walrus_statement::REWRITE,
    nested_if::REWRITE,
    inline_alias::REWRITE,
    unquote::REWRITE,
    respell_type::REWRITE,
    reorder_union::REWRITE,
    split_literal::REWRITE,
    super_call::REWRITE,
    rename_positional_only::REWRITE,
    unpack_star_parameter::REWRITE,
    new_generic_syntax::REWRITE,
    old_generic_syntax::REWRITE,
    explicit_self::REWRITE,
    new_variable::REWRITE,
    bind_narrowed_path::REWRITE,
    bind_subexpression::REWRITE,
    name_base::REWRITE,
    assert_exhausted::REWRITE,
    conditional_statement::REWRITE,
    match_as_if::REWRITE,
    reorder_definitions::REWRITE,
    reorder_parameters::REWRITE,
    each_constraint::REWRITE,
    each_union_member::REWRITE,
    expect_one_member::REWRITE,
    declare_supertype::REWRITE,
    pass_as_object::REWRITE,
    one_overload::REWRITE,
    drop_lambda_default::REWRITE,
    infer_type_arguments::REWRITE,
    operator_as_method::REWRITE,
    explicit_type_arguments::REWRITE,
    annotate_temporary::REWRITE,
    lambda_as_function::REWRITE,
];
