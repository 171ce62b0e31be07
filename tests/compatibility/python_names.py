"""The Python names that a release offered, and what has become of them."""

import ast
import inspect
from contextlib import suppress
from importlib import import_module

_Parameter = inspect.Parameter
_BY_POSITION = (_Parameter.POSITIONAL_ONLY.name, _Parameter.POSITIONAL_OR_KEYWORD.name)
_GATHERING = (_Parameter.VAR_POSITIONAL.name, _Parameter.VAR_KEYWORD.name)
# A program is handed these, and never makes one.
_HANDED_OUT = ("Draft", "LocalGame", "Verdict")
# Members that only the service and the commands use, and that no page names.
_OUR_OWN = {
    "Game": ("event_shapes", "move_shapes", "table_shape"),
    "Verdict": ("has_seal", "sealed_by", "two_histories"),
}


def names_offered():
    """By module, what docs/python.md names. 0.1.0 offered every name without an underscore."""
    modules = map(import_module, ("cardledger", "cardledger.kit", "cardledger.testing"))
    return {it.__name__: {name: _promised(it, name) for name in it.__all__} for it in modules}


def _promised(module, name):
    described = describe(getattr(module, name))
    if name in _HANDED_OUT:
        described["parameters"] = None
    for member in _OUR_OWN.get(name, ()):
        del described["members"][member]
    return described


def describe(thing):
    if inspect.isclass(thing):
        members = {name: _describe_member(thing, name) for name in _members(thing)}
        return {"parameters": _parameters(thing), "members": members}
    if inspect.isroutine(thing) or hasattr(thing, "__wrapped__"):
        return {"parameters": _parameters(thing)}
    return {}


def breaks(name, old, new):
    """Why a program that uses `name`, as `old` describes it, could fail with `new`."""
    if old.get("parameters") is not None:
        yield from _changed_parameters(name, old["parameters"], new.get("parameters"))
    for member, described in old.get("members", {}).items():
        if member in new.get("members", {}):
            yield from breaks(f"{name}.{member}", described, new["members"][member])
        else:
            yield f"{name}.{member} is gone"


def _changed_parameters(name, old, new):
    if new is None:
        yield f"{name} can no longer be called"
        return
    now = {parameter: (place, *rest) for place, (parameter, *rest) in enumerate(new)}
    for place, (parameter, kind, optional) in enumerate(old):
        if kind == _Parameter.POSITIONAL_ONLY.name and place < len(new):
            # No caller can have used its name.
            parameter = new[place][0]
        if parameter not in now:
            yield f"{name} has lost the parameter {parameter}"
            continue
        new_place, new_kind, still_optional = now.pop(parameter)
        moved = kind in _BY_POSITION and new_place != place
        if moved or new_kind not in (kind, _Parameter.POSITIONAL_OR_KEYWORD.name):
            yield f"{name} takes {parameter} in another way"
        elif optional and not still_optional:
            yield f"{name} now needs {parameter}"
    yield from (
        f"{name} now needs {added}" for added, (*_, optional) in now.items() if not optional
    )


def _members(cls):
    """What our own classes in its ancestry declare, or set on `self`."""
    names = set()
    for ancestor in cls.__mro__:
        if ancestor.__module__.split(".")[0] != "cardledger":
            continue
        names |= {*vars(ancestor), *getattr(ancestor, "_declared_fields", ())}
        names |= set(inspect.get_annotations(ancestor))
        with suppress(OSError, TypeError):
            for node in ast.walk(ast.parse(inspect.cleandoc("\n" + inspect.getsource(ancestor)))):
                is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                if is_set and getattr(node.value, "id", None) == "self":
                    names.add(node.attr)
    return sorted(name for name in names if not name.startswith("_"))


def _describe_member(cls, name):
    member = getattr(cls, name, None)
    return (
        {"parameters": _parameters(member)}
        if inspect.isroutine(member) and callable(member)
        else {}
    )


def _parameters(function):
    """The name and kind of each, and whether it may be left out."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    return [
        [it.name, it.kind.name, it.default is not it.empty or it.kind.name in _GATHERING]
        for it in parameters
    ]
