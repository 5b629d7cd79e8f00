"""Prints the public names of the Python package, as lines of python.txt."""
import enum
import inspect

import voxspan


def describe(parameter):
    """Whether a field is a bool or an enum comes from its comment in the header, so that is promised too."""
    hint = parameter.annotation
    is_named = hint is bool or isinstance(hint, enum.EnumMeta)
    mark = "=" if parameter.kind == parameter.KEYWORD_ONLY else ""
    return parameter.name + mark + (f" ({hint.__name__})" if is_named else "")


def print_call(name, function):
    parameters = inspect.signature(function).parameters.values()
    print(f"call {name}:", ", ".join(describe(each) for each in parameters if each.name != "self"))


print("names voxspan:", ", ".join(voxspan.__all__))
for name in voxspan.__all__:
    thing = getattr(voxspan, name)
    if isinstance(thing, enum.EnumMeta):
        print(f"names {name}:", ", ".join(thing.__members__))
    elif callable(thing):
        print_call(name, thing)
        for key, member in inspect.getmembers(thing) if inspect.isclass(thing) else ():
            if key.startswith("_") and key not in ("__bool__", "__bytes__", "__copy__", "__enter__"):
                continue
            if inspect.isfunction(member):
                print_call(f"{name}.{key}", member)
            elif isinstance(member, property):
                print(f"property {name}.{key}")
