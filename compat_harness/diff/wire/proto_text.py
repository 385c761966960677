"""Parses `.proto` files, since protoc would be a large dependency for so small a grammar."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace

from compat_harness.diff.wire.schema import SCALARS, Field, Method, Schema, joined
from compat_harness.errors import Unreadable

_TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|-?[\w.]+|\S)""")
_SKIPPED = {"syntax", "edition", "import", "option", "reserved", "extensions", "extend"}


def parse(files: Mapping[str, str]) -> Schema:
    schema = Schema()
    for path, text in files.items():
        try:
            _Parser(schema, path, text).file()
        except (IndexError, ValueError, RecursionError) as error:
            why = error if isinstance(error, ValueError) else "it does not end properly"
            raise Unreadable(f"{path} is not a valid .proto file: {why}.") from error
    for name, fields in schema.messages.items():
        for number, field in fields.items():
            fields[number] = replace(field, type=_resolved(schema, name, field.type))
    for name, method in schema.methods.items():
        request, response = (_resolved(schema, name[1:], t) for t in (method.request, method.response))
        schema.methods[name] = Method(request, response, method.streams)
    return schema


def _resolved(schema: Schema, scope: str, name: str) -> str:
    if name in SCALARS or name.startswith("."):
        return name.lstrip(".")
    while scope and joined(scope, name) not in schema.files:
        scope = scope.rpartition(".")[0]
    return joined(scope, name)


class _Parser:
    def __init__(self, schema: Schema, path: str, text: str) -> None:
        self._schema = schema
        self._path = path
        self._tokens: deque[str] = deque(filter(None, _TOKEN.findall(text)))

    def file(self) -> None:
        package = ""
        self._tokens.append("}")
        for word in self._statements():
            if word == "package":
                package = self._tokens.popleft()
            elif word == "service":
                self._service(package)
            elif not self._type(word, package):
                raise ValueError(f"{word!r} is out of place")
        if self._tokens:
            raise ValueError("a brace closes nothing")

    def _statements(self) -> Iterator[str]:
        """The first word of each statement up to the closing brace. The caller takes the rest."""
        while (word := self._tokens.popleft()) != "}":
            if word in _SKIPPED:
                self._skip_statement()
            elif word != ";":
                yield word

    def _type(self, word: str, scope: str) -> bool:
        if word not in ("message", "enum"):
            return False
        name = joined(scope, self._tokens.popleft())
        self._expect("{")
        self._schema.files[name] = self._path
        if word == "enum":
            self._schema.enums[name] = {value: self._number() for value in self._statements()}
        else:
            self._schema.messages[name] = {}
            self._members(name, oneof=None)
        return True

    def _members(self, message: str, oneof: str | None) -> None:
        for word in self._statements():
            if word == "oneof":
                name = self._tokens.popleft()
                self._expect("{")
                self._members(message, name)
            elif not self._type(word, message):
                field = self._map(message) if word == "map" else self._field(word, oneof)
                self._schema.messages[message][field.number] = field

    def _field(self, word: str, oneof: str | None) -> Field:
        kind = self._tokens.popleft() if word in ("repeated", "optional", "required") else word
        return Field(self._tokens.popleft(), self._number(), kind, word == "repeated", oneof)

    def _map(self, message: str) -> Field:
        """On the wire a map is a repeated message of key and value, which protoc names after the field."""
        key, value, name = (self._after(mark) for mark in "<,>")
        entry = f"{message}.{''.join(word[:1].upper() + word[1:] for word in name.split('_'))}Entry"
        self._schema.messages[entry] = {1: Field("key", 1, key), 2: Field("value", 2, value)}
        self._schema.files[entry] = self._path
        return Field(name, self._number(), f".{entry}", repeated=True)

    def _service(self, package: str) -> None:
        service = joined(package, self._tokens.popleft())
        self._expect("{")
        for _ in self._statements():
            name = f"/{service}/{self._tokens.popleft()}"
            streams_in, request = self._argument()
            self._expect("returns")
            streams_out, response = self._argument()
            self._skip_statement()
            self._schema.methods[name] = Method(request, response, (streams_in, streams_out))
            self._schema.files[name] = self._path

    def _argument(self) -> tuple[bool, str]:
        first = self._after("(")
        name = self._tokens.popleft() if first == "stream" else first
        self._expect(")")
        return first == "stream", name

    def _number(self) -> int:
        number = self._after("=")
        if self._tokens[0] not in (";", "["):
            raise ValueError(f"';' is missing after {number}")
        self._skip_statement()
        return int(number, 8 if re.fullmatch(r"-?0\d+", number) else 0)

    def _skip_statement(self) -> None:
        depth = 0
        while True:
            token = self._tokens.popleft()
            depth += (token in "{[") - (token in "}]")
            if depth <= 0 and token in ";}":
                return

    def _after(self, mark: str) -> str:
        self._expect(mark)
        return self._tokens.popleft()

    def _expect(self, mark: str) -> None:
        if (token := self._tokens.popleft()) != mark:
            raise ValueError(f"{token!r} stands where {mark!r} should")
