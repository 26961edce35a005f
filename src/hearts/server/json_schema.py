"""Prints one JSON Schema of every wire type: python -m hearts.server.json_schema"""

import json
import pkgutil
from dataclasses import fields
from importlib import import_module
from typing import Any, TypeAliasType

import msgspec

from hearts.game.rules import Rules
from hearts.server import protocol
from hearts.server.protocol.base import RequestBody


def build_schema() -> dict[str, Any]:
    """Return a schema whose `$defs` has each struct and `type` alias of the `protocol` package.

    Raises:
        TypeError: Two wire types have the same name.
    """
    wire_types = _find_wire_types()
    rule_fields = [(field.name, field.type) for field in fields(Rules)]
    wire_types["RuleValues"] = msgspec.defstruct("RuleValues", rule_fields)
    schemas, definitions = msgspec.json.schema_components(list(wire_types.values()))
    for (name, wire_type), schema in zip(wire_types.items(), schemas, strict=True):
        if isinstance(wire_type, TypeAliasType):
            definitions[name] = {"title": name, **schema}
        elif not issubclass(wire_type, RequestBody):
            _require_sent_fields(definitions[name], wire_type)
    for name in definitions.keys() - wire_types.keys():  # embedded types of other packages
        definitions[name]["required"] = list(definitions[name].get("properties", ()))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Protocol",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in sorted(definitions)],
        "$defs": dict(sorted(definitions.items())),
    }


def _find_wire_types() -> dict[str, Any]:
    wire_types: dict[str, Any] = {}
    for module_info in pkgutil.iter_modules(protocol.__path__, f"{protocol.__name__}."):
        for name, value in vars(import_module(module_info.name)).items():
            is_wire_type = isinstance(value, msgspec.StructMeta | TypeAliasType)
            if not is_wire_type or value.__module__ != module_info.name or value is RequestBody:
                continue
            if name in wire_types:
                raise TypeError(f"{name} in {module_info.name} is already a wire type's name")
            wire_types[name] = value
    return wire_types


def _require_sent_fields(definition: dict[str, Any], struct_type: type[msgspec.Struct]) -> None:
    """The server sends a field that has a default too, unless its value is UNSET."""
    struct_fields = msgspec.structs.fields(struct_type)
    optional_keys = {field.encode_name for field in struct_fields if field.default is msgspec.UNSET}
    definition["required"] = [key for key in definition["properties"] if key not in optional_keys]
    definition["additionalProperties"] = False


if __name__ == "__main__":
    print(json.dumps(build_schema(), indent=2))
