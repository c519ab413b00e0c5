"""Prints what an installed release's headers include and declare; see README.md.

    /usr/bin/python3 record_headers.py PREFIX/include >VERSION/headers.txt

It needs Debian's python3-clang-19. tests/packaging/released_headers.py describes the lines.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from clang.cindex import (
    AccessSpecifier,
    AvailabilityKind,
    Diagnostic,
    Index,
    RefQualifierKind,
    TranslationUnit,
)
from clang.cindex import CursorKind as Kind

RECORDS = (Kind.STRUCT_DECL, Kind.CLASS_DECL)
TEMPLATES = (Kind.CLASS_TEMPLATE, Kind.FUNCTION_TEMPLATE, Kind.TYPE_ALIAS_TEMPLATE_DECL)
HIDDEN = (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED)


def spelt(kind):
    """A type without aliases, as the namespace catspec sees it."""
    text = re.sub(r"\bcatspec::", "", kind.get_canonical().spelling)
    return re.sub(r"std::basic_(string|string_view|ostream|istream)<char>", r"std::\1", text)


def name_of(cursor):
    parent = cursor.semantic_parent
    outermost = parent.kind == Kind.TRANSLATION_UNIT
    name = f"::{cursor.spelling}" if outermost else f"{name_of(parent)}::{cursor.spelling}"
    return name.removeprefix("::catspec::")


def call_lines(function):
    """A call with all arguments, and one without those that have defaults."""
    owner = function.semantic_parent
    parameters = list(function.get_arguments())
    result = spelt(function.result_type)
    if "(lambda at " in result:
        result = "void"
    if function.kind == Kind.CONSTRUCTOR:
        callee = result = name_of(owner)
    elif function.kind == Kind.FUNCTION_DECL or function.is_static_method():
        callee = name_of(function)
    else:
        const = "const " if function.is_const_method() else ""
        reference = "&&" if function.type.get_ref_qualifier() == RefQualifierKind.RVALUE else "&"
        callee = f"of<{const}{name_of(owner)}{reference}>().{function.spelling}"
    required = [it for it in parameters if all(token.spelling != "=" for token in it.get_tokens())]
    for given in (parameters, required):
        arguments = ", ".join(f"of<{spelt(it.type)}>()" for it in given)
        yield f"{callee}({arguments}) => {result}"


def comparison_lines(friend):
    for function in friend.get_children():
        if function.spelling in ("operator==", "operator<=>"):
            left, right = (f"of<{spelt(it.type)}>()" for it in function.get_arguments())
            yield f"{left} {function.spelling.removeprefix('operator')} {right} => void"


def record_lines(record):
    name = name_of(record)
    members = list(record.get_children())
    fields = [it for it in members if it.kind == Kind.FIELD_DECL]
    yield f"class {name}"
    is_plain = not any(
        it.kind in (Kind.CONSTRUCTOR, Kind.CXX_BASE_SPECIFIER)
        or (it.kind == Kind.FIELD_DECL and it.access_specifier in HIDDEN)
        or (it.kind in (Kind.CXX_METHOD, Kind.DESTRUCTOR) and it.is_virtual_method())
        for it in members
    )
    if fields and is_plain:
        yield f"aggregate {name} {' '.join(it.spelling for it in fields)}"
    for member in members:
        if member.kind == Kind.FRIEND_DECL:
            yield from comparison_lines(member)
        elif member.kind != Kind.CXX_BASE_SPECIFIER:
            yield from lines_of(member)
        elif member.access_specifier not in HIDDEN:
            yield f"of<{name}*>() => {spelt(member.type)}*"


def is_callable(cursor):
    if cursor.availability == AvailabilityKind.NOT_AVAILABLE:
        return False
    if cursor.kind == Kind.CONSTRUCTOR:
        return not cursor.semantic_parent.is_abstract_record()
    return cursor.kind in (Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.CONVERSION_FUNCTION)


def lines_of(cursor):
    kind = cursor.kind
    if cursor.access_specifier in HIDDEN:
        return
    if kind in RECORDS and cursor.is_definition() and cursor.type.get_num_template_arguments() < 0:
        yield from record_lines(cursor)
    elif kind == Kind.ENUM_DECL and cursor.is_definition():
        yield f"enum {name_of(cursor)} {' '.join(it.spelling for it in cursor.get_children())}"
    elif kind in (Kind.TYPE_ALIAS_DECL, Kind.TYPEDEF_DECL):
        yield f"alias {name_of(cursor)} = {spelt(cursor.underlying_typedef_type)}"
    elif kind in (*TEMPLATES, Kind.CONCEPT_DECL) and cursor.semantic_parent.kind == Kind.NAMESPACE:
        yield f"template {name_of(cursor)}"
    elif kind == Kind.MACRO_DEFINITION:
        yield f"macro {cursor.spelling}"
    else:
        yield from expression_lines(cursor)


def expression_lines(cursor):
    if cursor.kind == Kind.FIELD_DECL:
        yield f"field {name_of(cursor)} = {spelt(cursor.type)}"
    elif cursor.kind == Kind.VAR_DECL:
        yield f"{name_of(cursor)} => {spelt(cursor.type)}"
    elif is_callable(cursor):
        yield from call_lines(cursor)


def declarations_in(scope):
    for cursor in scope.get_children():
        if cursor.kind == Kind.NAMESPACE and "/catspec/" in cursor.location.file.name:
            yield from declarations_in(cursor)
        elif cursor.location.file:
            yield cursor


def main(include):
    root = include / "catspec"
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    source = "".join(f'#include "{path}"\n' for path in paths if path.suffix == ".h")
    unit = Index.create().parse(
        "all.cpp",
        ["-std=c++23", f"-I{include}"],
        [("all.cpp", source)],
        TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )
    if errors := [str(it) for it in unit.diagnostics if it.severity >= Diagnostic.Error]:
        sys.exit("\n".join(errors))

    lines = defaultdict(list)
    for cursor in declarations_in(unit.cursor):
        path = Path(cursor.location.file.name)
        if path.is_relative_to(root):
            lines[path] += lines_of(cursor)
    for path in paths:
        text = path.read_text()
        included = re.findall(r'^#include (?:"catspec/)?([^"\s]+)', text, re.MULTILINE)
        print("header", path.relative_to(root), *dict.fromkeys(included))
        undefined = {f"macro {name}" for name in re.findall(r"^#undef (\w+)", text, re.MULTILINE)}
        for line in dict.fromkeys(lines[path]):
            if line not in undefined:
                print(line)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
