"""The public Python interface, as names and arguments. Run it to record a release's."""

import importlib
import inspect
import json
import pkgutil

PACKAGES = ("games", "scorebook")
MODULES = ("errors", "text")
EXPORTING = ("files.backup", "files.importing", "files.sheets", "files.spreadsheets")
OTHERS = {"web.app": "create_app", "web.settings": "Settings", "cli": "main"}


def arguments(function):
    """Each as it is written in a call: "name", "name=" with a default, and "*name" by keyword."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD) and each.name[0] != "_"
    ]


def public_things():
    names = list(MODULES)
    for package in PACKAGES:
        path = importlib.import_module(f"scorekeeper.{package}").__path__
        for folder in (path[0], *(f"{path[0]}/{m.name}" for m in pkgutil.iter_modules(path))):
            inner = folder.removeprefix(path[0]).replace("/", ".")
            names += [f"{package}{inner}.{m.name}" for m in pkgutil.iter_modules([folder])]
    for name in (*PACKAGES, *names, *EXPORTING, *OTHERS):
        module = importlib.import_module(f"scorekeeper.{name}")
        own = [
            attribute
            for attribute, thing in vars(module).items()
            if getattr(thing, "__module__", None) == module.__name__ and attribute[0] != "_"
        ]
        for attribute in [OTHERS[name]] if name in OTHERS else getattr(module, "__all__", own):
            yield f"{name}:{attribute}", getattr(module, attribute)


def signatures():
    found = {}
    for name, thing in public_things():
        found[name] = arguments(thing)
        for member, value in vars(thing).items() if inspect.isclass(thing) else ():
            is_method = inspect.isfunction(value) or isinstance(value, property | classmethod)
            if is_method and member[0] != "_":
                found[f"{name}.{member}"] = arguments(getattr(thing, member))
    return found


if __name__ == "__main__":
    print("{", ",\n".join(json.dumps({k: v})[1:-1] for k, v in signatures().items()), "}", sep="\n")
