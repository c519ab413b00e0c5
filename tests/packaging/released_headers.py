"""Reads a release's headers.txt, and turns it into C++ that uses all that the release declared.

Names are as the namespace catspec sees them, and `of<T>()` is a value of type T. The lines:

    header PATH INCLUDED...    what follows was declared in this header
    class NAME                 a complete type
    aggregate NAME FIELD...    it takes these designated initializers, in this order
    field NAME = TYPE
    enum NAME ENUMERATOR...
    alias NAME = TYPE
    template NAME
    macro NAME
    EXPRESSION => TYPE         it compiles, and converts to TYPE unless that is void
"""

from dataclasses import dataclass, field
from pathlib import Path

PRELUDE = """
#include <type_traits>
namespace catspec::released {
template <class T> T of() { __builtin_abort(); }

// A std::array or std::bitset may grow, as with the number of rules.
template <class T> struct Unsized { using type = T; };
template <class T> struct Unsized<const T> { using type = const typename Unsized<T>::type; };
template <template <class, auto> class A, class T, auto n> struct Unsized<A<T, n>> {
  using type = A<T, 1>;
};
template <template <auto> class A, auto n> struct Unsized<A<n>> { using type = A<1>; };

template <class A, class B>
concept Same = std::is_same_v<typename Unsized<A>::type, typename Unsized<B>::type>;
template <class From, class To>
concept Fits = std::is_void_v<To> || Same<std::remove_reference_t<From>, To> ||
               std::is_convertible_v<From, To>;
}
"""


@dataclass
class Header:
    path: str
    included: list[str]
    # Its lines of `record`, by their numbers.
    record: Path
    lines: dict[int, str] = field(default_factory=dict)


def read_headers(release):
    """The release's headers, by their paths."""
    record = release / "headers.txt"
    headers = {}
    for number, line in enumerate(record.read_text().splitlines(), start=1):
        if line.startswith("header "):
            _, path, *included = line.split()
            header = headers[path] = Header(path, included, record)
        else:
            header.lines[number] = line
    return headers


def reached_from(paths, included_by):
    """These files and all that they include, each after what it includes."""
    seen, ordered = set(), []

    def visit(path):
        if path not in seen:
            seen.add(path)
            for included in included_by(path):
                visit(included)
            ordered.append(path)

    for path in paths:
        visit(path)
    return ordered


def use_of(line, number):
    """One line of C++, or a few for a macro, that compiles only while the line holds."""
    match line.split():
        case ["class", name]:
            return f"static_assert(sizeof({name}) > 0);"
        case ["aggregate", name, *fields]:
            values = ", ".join(f".{it} = of<decltype({name}::{it})>()" for it in fields)
            return f"static_assert(sizeof({name}{{{values}}}) > 0);"
        case ["field", name, "=", *kind]:
            return f"static_assert(Same<decltype({name}), {' '.join(kind)}>);"
        case ["enum", name, *enumerators]:
            return " ".join(f"static_assert(sizeof({name}::{it}) > 0);" for it in enumerators)
        case ["alias", name, "=", *kind]:
            return f"static_assert(Same<{name}, {' '.join(kind)}>);"
        case ["template", name]:
            qualified = name if name.startswith("::") else f"::catspec::{name}"
            return f"namespace line{number} {{ using {qualified}; }}"
        case ["macro", name]:
            return f"#ifndef {name}\n#error {name} is gone\n#endif"
    expression, kind = line.split(" => ")
    return f"static_assert(Fits<decltype(({expression})), {kind}>);"


def evaluation_of(line, number):
    """A function that needs the definition of what the line names, if that has one."""
    expression, is_expression, _ = line.partition(" => ")
    return f"void line{number}() {{ (void)({expression}); }}" if is_expression else ""


def source_for(headers, translate=use_of):
    """Includes each header, and then uses what it declared. Errors name the line of headers.txt."""
    parts = [PRELUDE]
    for header in headers:
        parts += [f'#include "catspec/{header.path}"', "namespace catspec::released {"]
        for number, line in header.lines.items():
            parts += [f'#line {number} "{header.record}"', translate(line, number)]
        parts.append("}")
    return "\n".join(parts) + "\n"
