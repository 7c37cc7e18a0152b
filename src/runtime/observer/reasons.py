"""Why a fault does not convict a checker that misses it.

`src/model/withheld/runtime.rs` has the same ids, each with an explanation and an example.
"""

import enum
from typing import NamedTuple


class Reason(enum.StrEnum):
    EXPLICIT_ANY = "explicit-any"
    MISSING_ANNOTATION = "missing-annotation"
    LAMBDA = "lambda"
    LIBRARY_RESULT = "library-result"
    SUPPORTING_MODULE = "supporting-module"
    LIBRARY_VARIABLE = "library-variable"
    LIBRARY_ARGUMENT = "library-argument"
    POWER = "power"
    SENT_VALUE = "sent-value"
    BARE_GENERIC = "bare-generic"
    NARROWED_TO_BARE_GENERIC = "narrowed-to-bare-generic"
    UNANNOTATED_COLLECTION = "unannotated-collection"
    UNANNOTATED_SHARED_VARIABLE = "unannotated-shared-variable"
    UNANNOTATED_ATTRIBUTE = "unannotated-attribute"
    UNDECLARED_ATTRIBUTE = "undeclared-attribute"
    HASATTR = "hasattr"
    FUNCTION_IN_CLASS_VARIABLE = "function-in-class-variable"
    ABSENT_DESCRIPTOR = "absent-descriptor"
    DECORATOR = "decorator"
    METACLASS = "metaclass"
    CUSTOM_NEW = "custom-new"
    DYNAMIC_CLASS = "dynamic-class"
    CAST = "cast"
    SUPPRESSED_LINE = "suppressed-line"
    STATIC_CONDITION = "static-condition"
    UNCHECKED_CODE = "unchecked-code"
    BROKEN_PROMISE = "broken-promise"
    STUB_BODY = "stub-body"
    DECLARED_UNREACHABLE = "declared-unreachable"
    DYNAMIC_CHANGE = "dynamic-change"
    PATCHED_CLASS = "patched-class"
    NAMESPACE_REWRITTEN = "namespace-rewritten"
    UNSEEN_VIOLATION = "unseen-violation"
    EARLIER_FAULT = "earlier-fault"
    MAY_NOT_FALL_THROUGH = "may-not-fall-through"
    ANNOTATION_EVALUATED = "annotation-evaluated"
    TYPING_CONSTRUCT = "typing-construct"
    RAISED_IN_LIBRARY = "raised-in-library"
    VALUE_DEPENDENT = "value-dependent"
    UNKNOWN_MEMBERS = "unknown-members"
    NOT_IMPLEMENTED = "not-implemented"
    INDIRECT_CONSTRUCTOR = "indirect-constructor"
    UNPACKED_ARGUMENTS = "unpacked-arguments"
    UNKNOWN_SIGNATURE = "unknown-signature"
    UNSET_ATTRIBUTE = "unset-attribute"
    ITEM_MAY_EXIST = "item-may-exist"
    UNBOUND_NAME = "unbound-name"
    HISTORY_TOO_LONG = "history-too-long"
    INCOMPLETE_TRACE = "incomplete-trace"
    CHANGED_AFTER_GUARD = "changed-after-guard"
    CHANGED_AFTER_ASSIGNMENT = "changed-after-assignment"
    OPTIONAL_KEYS_UNPACKED = "optional-keys-unpacked"
    UNDECLARED_KEYS = "undeclared-keys"
    INT_AS_FLOAT = "int-as-float"
    BYTEARRAY_AS_BYTES = "bytearray-as-bytes"
    SUBCLASS_SPECIAL_METHOD = "subclass-special-method"
    MULTIPLE_INHERITANCE = "multiple-inheritance"
    VIRTUAL_SUBCLASS = "virtual-subclass"
    RUNTIME_PROTOCOL = "runtime-protocol"
    EQUAL_ACROSS_CLASSES = "equal-across-classes"
    CUSTOM_EQUALITY = "custom-equality"
    RENAMED_PARAMETER = "renamed-parameter"


class Withheld(NamedTuple):
    """A reason, and the line on which the obstacle is."""

    reason: Reason
    line: int
