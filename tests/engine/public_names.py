"""Describe what the `engine` package offers. Run as a script, it prints that as JSON."""

import ast
import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module
from types import UnionType
from typing import get_args

import engine


def public_names():
    """Each name that a module defines, and each member of its classes, with a description."""
    found = {}
    for listed in pkgutil.iter_modules(engine.__path__, "engine."):
        module = import_module(listed.name)
        for name in _defined_in(module):
            value = getattr(module, name)
            found[f"{listed.name}.{name}"] = _describe(value)
            if inspect.isclass(value):
                for member in _defined_in(value):
                    found[f"{listed.name}.{name}.{member}"] = _describe_member(value, member)
    return found


def _defined_in(module_or_class):
    body = ast.parse(inspect.getsource(module_or_class)).body
    for statement in body[0].body if inspect.isclass(module_or_class) else body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names = [statement.name]
        elif isinstance(statement, ast.Assign):
            names = [target.id for target in statement.targets]
        else:
            names = [statement.target.id] if isinstance(statement, ast.AnnAssign) else []
        yield from (name for name in names if not name.startswith("_"))


def _describe(value):
    if isinstance(value, UnionType):
        return {"includes": [kind.__name__ for kind in get_args(value)]}
    if inspect.isclass(value):
        bases = {"includes": [base.__name__ for base in value.__mro__[1:-1]]}
        if issubclass(value, Enum) or not {"__init__", "__new__"} & vars(value).keys():
            return bases
        return bases | {"parameters": _parameters(value)}
    if inspect.isfunction(inspect.unwrap(value)):
        return {"parameters": _parameters(value)}
    return {"type": type(value).__name__}


def _describe_member(owner, name):
    return {"value": owner[name].value} if issubclass(owner, Enum) else {}


def _parameters(function):
    """As written, less the annotations, since a union such as `Move` may gain members."""
    return [
        str(parameter.replace(annotation=parameter.empty))
        + (" (keyword only)" if parameter.kind is parameter.KEYWORD_ONLY else "")
        for parameter in inspect.signature(function).parameters.values()
    ]


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in public_names().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
