"""The Python names that a release offered, and what has become of them.

Run as a script in a checkout of a release, it prints that release's names as JSON.
"""

import ast
import inspect
import json
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_Parameter = inspect.Parameter
_BY_POSITION = (_Parameter.POSITIONAL_ONLY.name, _Parameter.POSITIONAL_OR_KEYWORD.name)
_GATHERING = (_Parameter.VAR_POSITIONAL.name, _Parameter.VAR_KEYWORD.name)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def names_under(root, packages):
    """By module, each name without a leading underscore that the module defines."""
    found = {}
    for path in sorted(path for package in packages for path in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if parts[-1] != "__main__":
            module = import_module(".".join(parts).removesuffix(".__init__"))
            body = ast.parse(path.read_text()).body
            names = _defined_in(body, with_imports=parts[-1] == "__init__")
            found[module.__name__] = {name: describe(getattr(module, name)) for name in names}
    return found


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


def _defined_in(body, *, with_imports=False):
    names = []
    for node in body:
        if isinstance(node, _DEFINITIONS):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
        elif with_imports and isinstance(node, ast.ImportFrom):
            names += [alias.asname or alias.name for alias in node.names]
    return sorted({name for name in names if not name.startswith("_")})


def _members(cls):
    """What our own classes in its ancestry declare, or set on `self`."""
    names = set()
    for ancestor in cls.__mro__:
        if ancestor.__module__.split(".")[0] not in ("cardledger", "domain", "service", "workers"):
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


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    print(json.dumps(names_under(Path.cwd(), sys.argv[1:])))
