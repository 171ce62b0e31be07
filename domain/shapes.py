"""The JSON shapes that the domain reads and writes. `openapi.yaml` types each of them in full."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
Move: TypeAlias = Json
Event: TypeAlias = Json
Entry: TypeAlias = Json
View: TypeAlias = Json
Options: TypeAlias = Json
