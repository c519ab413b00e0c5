"""Keeps credentials out of replies, traces and reproductions.

The rules are those of traces/codec/secrets.cpp, and tests/secret_cases.json holds both to them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from catspec_bridge.errors import causes_of

MASK = "***"
LONGEST_BEFORE_CAUSE = 100
HEADER_KEY = re.compile(r"headers?\.|header__|rest_header_")
SECRET_KEY = re.compile(
    r"passw(or)?d|passphrase|secret|token|credential|authorization|signature|cookie"
    r"|(api|access|private|account|shared|encryption|decryption|sse)key|connectionstring"
)
SECRET_LAST_WORDS = ("pwd", "pass", "sig", "sas", "auth", "jwt")
# Settings about a credential, which do not hold it.
HARMLESS_KEY = re.compile(r"(enabled|provider|endpoint|type|uri|url|class|impl|tokenizer)$")
# In these two, the secret is the one group that takes part in a match.
SECRET_IN_URI = re.compile(
    r'(?:://[^\s":/?;\[]{0,2048}:|:thin:[^\s":/?;\[]{0,2048}/)(?!\d+[/?;,])'
    r'([^\s"@]{0,2048}(?:@[^\s"/?;]{0,2048})?)(?=@)'
    r'|(?:(?<=http)|(?<=https))://([^\s":/?;@]+)(?=@)'
    r"""|(?:Bearer|(?<=uthorization: )Basic) ([^\s,;"'\\]+)""",
    re.ASCII,
)
ASSIGNED = re.compile(
    r'\\"([^\n]*?)(?=(?<!\\)\\"|\n|\Z)'
    r"""|"((?:[^"\\\n]|\\.?)*)|'((?:[^'\\\n]|\\.?)*)|\{((?:[^}\\\n]|\\.?)*)|([^\s&;"']+)""",
    re.ASCII | re.DOTALL,
)
# The start of `key=value` or of `"key": value`.
ASSIGNMENT = re.compile(r"""(?<![\w.-])([\w.-]+)(?:\\*["'] *[=:]| *=) *""", re.ASCII)
# An escape of JSON, Python, a URL or a shell, or else one byte. Each quoting adds backslashes.
ESCAPE = re.compile(
    r"(?P<units>\\+u[dD][89abAB]H{2}\\+u[dD][c-fC-F]H{2}|\\+uH{4})|(?:\\+x|%)(?P<byte>H{2})"
    r"""|\\+(?P<control>[nrt]?)|(?P<quote>'\\''|'"'"')|.""".replace("H", "[0-9a-fA-F]"),
    re.DOTALL,
)
# A secret that text which has nothing to do with it may well hold.
ORDINARY = re.compile(r".{1,3}|[a-zA-Z]{1,7}|[0-9]{1,7}", re.DOTALL)
ELLIPSIS = re.compile(r"\.\.\.|\xe2\x80\xa6")
SHORTEST_PART = 6

Span = tuple[int, int]


def is_secret(key: str, value: str) -> bool:
    """Whether the value is a secret or holds one."""
    return bool(value) and (_looks_secret(key) or any(_credentials_in(value)))


def masked(options: Mapping[str, Any]) -> dict[str, str]:
    """The options as text, without secret values and the credentials inside other values."""
    return {key: _masked_value(key, value) for key, value in options.items()}


def message_of(error: BaseException, options: Mapping[str, Any]) -> str:
    """The exception's class and text, and its root cause's, without secrets.

    Messages are cut short when they are shown, so a long text goes after the root cause.
    """
    whole = _masked_text(error, options)
    causes = causes_of(error)
    if not causes:
        return whole
    root = _masked_text(causes[-1], options)
    if len(whole) <= LONGEST_BEFORE_CAUSE:
        return f"{whole}; caused by {root}"
    return f"{type(error).__name__}: ...; caused by {root}; thrown as {whole}"


def _masked_text(error: BaseException, options: Mapping[str, Any]) -> str:
    """The exception's class and text, without the secrets of `options` or those that show."""
    text = _as_bytes(str(error))
    plain, origins = _without_escapes(text)
    spans = list(_credentials_in(text))
    for secret in map(_as_bytes, _secrets_in(options)):
        spans += _occurrences(secret, text)
        # What looks like an escape in the secret itself may have been escaped in turn, or not.
        for form in {secret, _without_escapes(secret)[0]}:
            spans += [(origins[a][0], origins[b - 1][1]) for a, b in _occurrences(form, plain)]
    shown = _with_spans_masked(text, spans).encode("latin-1").decode(errors="replace")
    return f"{type(error).__name__}: {shown}"


def _looks_secret(key: str) -> bool:
    lower = key.lower()
    # Hive's property is about the header of a text file.
    if HEADER_KEY.search(lower) and not lower.endswith("skip.header.line.count"):
        return True
    letters = re.sub("[^a-z0-9]", "", lower)
    last_word = re.sub(".*[._ -]|[^a-z0-9]", "", lower)
    secret = bool(SECRET_KEY.search(letters)) or last_word in SECRET_LAST_WORDS
    return secret and not HARMLESS_KEY.search(letters)


def _masked_value(key: str, value: Any) -> str:
    text = str(value)
    if isinstance(value, Mapping) and any(_secrets_in(value, f"{key}.")):
        return MASK
    if text and _looks_secret(key):
        return MASK
    return _with_spans_masked(text, _credentials_in_value(text))


def _credentials_in_value(value: str) -> Iterator[Span]:
    """In the whole value of an option, a blank does not end a parameter of a URL or JDBC string."""
    for start, end in _credentials_in(value):
        yield start, end
        lead = value[:start].rpartition(" ")[2]
        if lead.endswith("=") and re.search("[;?&]", lead) and value.startswith(" ", end):
            yield start, end + len(re.split("[;&\n]", value[end:], maxsplit=1)[0])


def _credentials_in(text: str) -> Iterator[Span]:
    for login in SECRET_IN_URI.finditer(text):
        if login[login.lastindex or 0]:
            yield login.span(login.lastindex or 0)
    at = 0
    while assignment := ASSIGNMENT.search(text, at):
        at = assignment.end()
        in_query = text.endswith(("?key", "&key"), 0, assignment.end(1))
        value = ASSIGNED.match(text, at) if in_query or _looks_secret(assignment[1]) else None
        if value and value[value.lastindex or 0]:
            yield value.span(value.lastindex or 0)
            at = value.end()


def _with_spans_masked(text: str, spans: Iterable[Span]) -> str:
    """Spans that touch or overlap share one mask."""
    parts: list[str] = []
    copied = 0
    for start, end in sorted(spans):
        if start > copied or not parts:
            parts += [text[copied:start], MASK]
        copied = max(copied, end)
    return "".join([*parts, text[copied:]])


def _secrets_in(options: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """Each secret, and the parts of it that a message may quote on their own."""
    for key, value in options.items():
        if isinstance(value, Mapping):
            yield from _secrets_in(value, f"{prefix}{key}.")
        elif isinstance(value, str | int) and (text := str(value)):
            yield from (text[start:end] for start, end in _credentials_in_value(text))
            if _looks_secret(f"{prefix}{key}"):
                yield text
                yield re.sub("(?i)^(basic|bearer|token) ", "", text)
                if text.count(":") == 1 and "://" not in text:
                    yield text.partition(":")[2]


def _as_bytes(text: str) -> str:
    """One character for each byte of UTF-8, since that is what URLs escape."""
    return text.encode(errors="surrogatepass").decode("latin-1")


def _without_escapes(text: str) -> tuple[str, list[Span]]:
    """The text with its escapes resolved, and for each byte the span that it came from."""
    pieces = [(_meaning(escape), escape.span()) for escape in ESCAPE.finditer(text)]
    return "".join(piece for piece, _ in pieces), [span for piece, span in pieces for _ in piece]


def _meaning(escape: re.Match[str]) -> str:
    if escape["units"]:
        units = bytes.fromhex(re.sub(r"\\+u", "", escape["units"]))
        return _as_bytes(units.decode("utf-16-be", "surrogatepass"))
    if escape["byte"]:
        return chr(int(escape["byte"], 16))
    if escape["control"] is not None:
        return {"n": "\n", "r": "\r", "t": "\t", "": ""}[escape["control"]]
    return "'" if escape["quote"] else escape[0].replace("+", " ")


def _occurrences(secret: str, text: str) -> list[Span]:
    secret = secret.strip(" \t\r\n")
    if not secret:
        return []
    spans = [found.span() for found in re.finditer(re.escape(secret), text)]
    if ORDINARY.fullmatch(secret):
        return [(a, b) for a, b in spans if _stands_alone(text[:a], text[b:])]
    # A text is cut at its ends and at an ellipsis.
    for end, start in [(len(text), 0), *(cut.span() for cut in ELLIPSIS.finditer(text))]:
        for size in range(SHORTEST_PART, min(len(secret), len(text) + 1)):
            if text.endswith(secret[:size], 0, end):
                spans.append((end - size, end))
            if text.startswith(secret[-size:], start):
                spans.append((start, start + size))
    return spans


def _stands_alone(before: str, after: str) -> bool:
    """Whether what is between these is no part of a longer name, nor a key or bare JSON value."""
    in_name = re.search("[a-zA-Z0-9]", before.rstrip("._-")[-1:] + after.lstrip("._-")[:1])
    return not (in_name or before.endswith(('":', '": ')) or after.startswith('":'))
