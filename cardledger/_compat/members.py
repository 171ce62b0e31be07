"""Giving classes and functions back the members and parameters that have been renamed."""

import inspect
import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from cardledger._compat.moved import MEMBERS, PARAMETERS


def restore_members(module: ModuleType) -> None:
    """As a module loads, since an old program can be handed its objects without importing it."""
    for name, members in MEMBERS[_short_name(module)].items():
        owner = getattr(module, name)
        for old, new in members.items():
            setattr(owner, old, _OldMember(f"{name}.{old}", new, _renamed_in(module, name, new)))


def restore_parameters(module: ModuleType) -> None:
    """Once a program has imported the module by its old name. Other programs pay nothing."""
    for name, renamed in PARAMETERS.get(_short_name(module), {}).items():
        found = resolve_name(f"{module.__name__}:{name}")
        if inspect.isclass(found):
            maker = "__new__" if issubclass(found, tuple) else "__init__"
            setattr(found, maker, _also_taking(getattr(found, maker), renamed))
        else:
            owner, _, own_name = name.rpartition(".")
            place = getattr(module, owner) if owner else module
            setattr(place, own_name, _also_taking(found, renamed))


class _OldMember:
    """Leads to another member, or to a retired function that serves as a method."""

    def __init__(self, old: str, new: str, renamed: Mapping[str, str]) -> None:
        self._old = old
        self._new = new
        self._renamed = renamed

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is not None:
            self._warn()
        if ":" in self._new:
            return resolve_name(f"cardledger.{self._new}").__get__(instance, owner)
        found: Any = (
            getattr(owner, self._new, self) if instance is None else getattr(instance, self._new)
        )
        return _also_taking(found, self._renamed) if self._renamed else found

    def __set__(self, instance: object, value: object) -> None:
        self._warn()
        if ":" in self._new:
            raise AttributeError(f"{self._old} is retired, and can't be replaced.")
        setattr(instance, self._new, value)

    def _warn(self) -> None:
        advice = "is retired, and only kept working" if ":" in self._new else f"is now {self._new}"
        warnings.warn(f"cardledger's {self._old} {advice}.", DeprecationWarning, stacklevel=3)


def _also_taking(function: Callable[..., Any], renamed: Mapping[str, str]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: object, **named: object) -> Any:
        given = {new: named.pop(old) for old, new in renamed.items() if old in named}
        return function(*arguments, **{**named, **given})

    signature, old_name = inspect.signature(function), {new: old for old, new in renamed.items()}
    parameters = signature.parameters.values()
    call.__signature__ = signature.replace(  # type: ignore[attr-defined]
        parameters=[it.replace(name=old_name.get(it.name, it.name)) for it in parameters]
    )
    return call


def _renamed_in(module: ModuleType, owner: str, method: str) -> Mapping[str, str]:
    return PARAMETERS.get(_short_name(module), {}).get(f"{owner}.{method}", {})


def _short_name(module: ModuleType) -> str:
    return module.__name__.removeprefix("cardledger.")
