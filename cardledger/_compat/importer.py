"""Importing by an earlier release's names, with a DeprecationWarning."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from cardledger._compat.members import restore_members, restore_parameters
from cardledger._compat.moved import MEMBERS, MODULES, NAMES


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def stand_in_for(package: str) -> None:
    """Make the top-level `package`, which is being imported, lead to its new self."""
    _warn(package, _new_module(package), stacklevel=3)
    spec = _old_spec(package)
    assert spec
    sys.modules[package] = module_from_spec(spec)


class _OldModule(ModuleType):
    """Holds nothing itself, so an old name and a new one give the very same object."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [offered for offered in dir(self) if not offered.startswith("_")]
        if name.startswith("__") and name != "__file__":
            raise AttributeError(name)
        value = getattr(*_home_of(self.__name__, name))
        is_submodule = getattr(value, "__name__", "") == f"cardledger.{self.__name__}.{name}"
        return import_module(f"{self.__name__}.{name}") if is_submodule else value

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or isinstance(value, _OldModule):
            super().__setattr__(name, value)
        else:
            # So that a program's patch of a constant still takes effect.
            setattr(*_home_of(self.__name__, name), value)

    def __delattr__(self, name: str) -> None:
        delattr(*_home_of(self.__name__, name))

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Tools that patch a module look here for the value to put back."""
        moved = {name: getattr(self, name) for name in NAMES.get(self.__name__, ())}
        own = vars(ModuleType)["__dict__"].__get__(self)
        return {**vars(import_module(_new_module(self.__name__))), **moved, **own}

    def __dir__(self) -> list[str]:
        return [*dir(import_module(_new_module(self.__name__))), *NAMES.get(self.__name__, ())]


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, dot, _ = name.partition(".")
        has_lost_names = name in NAMES or name.removeprefix("cardledger.") in MEMBERS
        if package == "cardledger" and has_lost_names and name not in MODULES:
            spec = PathFinder.find_spec(name, path)
            if spec and spec.loader:
                spec.loader = _LoaderOfOldNamesToo(spec.loader)
            return spec
        is_ours = package == "cardledger" or isinstance(sys.modules.get(package), _OldModule)
        if not (dot and is_ours) or (package == "cardledger" and name not in MODULES):
            return None
        return _old_spec(name)


def _old_spec(name: str) -> ModuleSpec | None:
    if (new := find_spec(_new_module(name))) is None:
        return None
    spec = ModuleSpec(name, _Loader(new))
    spec.submodule_search_locations = new.submodule_search_locations
    return spec


class _Loader(Loader):
    def __init__(self, new: ModuleSpec) -> None:
        self._new = new

    def get_resource_reader(self, _name: str) -> Any:
        return self._new.loader.get_resource_reader(self._new.name)  # type: ignore[union-attr]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, _new_module(module.__name__), stacklevel=2)
        restore_parameters(import_module(_new_module(module.__name__)))


class _LoaderOfOldNamesToo(Loader):
    """For a module of today, which has lost some names, or whose classes have."""

    def __init__(self, usual: Loader) -> None:
        self._usual = usual

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def exec_module(self, module: ModuleType) -> None:
        here = module.__name__

        def old_name(name: str) -> Any:
            if name not in NAMES[here]:
                raise AttributeError(f"module {here!r} has no attribute {name!r}")
            _warn(f"{here}.{name}", NAMES[here][name], stacklevel=2)
            return getattr(*_home_of(here, name))

        self._usual.exec_module(module)
        if here in NAMES:
            vars(module)["__getattr__"] = old_name
        if here.removeprefix("cardledger.") in MEMBERS:
            restore_members(module)


def _new_module(old: str) -> str:
    return f"cardledger.{MODULES.get(old, old)}"


def _home_of(module: str, name: str) -> tuple[ModuleType, str]:
    """The module that holds an old name's object now, and what it is called there."""
    if name not in NAMES.get(module, ()):
        return import_module(_new_module(module)), name
    new_module, _, new_name = NAMES[module][name].partition(":")
    return import_module(f"cardledger.{new_module}"), new_name or name


def _warn(old: str, new: str, stacklevel: int) -> None:
    new = new if new.startswith("cardledger.") else f"cardledger.{new.replace(':', '.')}"
    advice = "is retired, and only kept working" if "._compat." in new else f"has moved to {new}"
    warnings.warn(f"{old} {advice}.", DeprecationWarning, stacklevel=stacklevel + 1)
