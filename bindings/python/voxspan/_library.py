"""Finds the shared libraries, and gives their functions types."""
import ctypes
import os
import sys
from typing import Any, NoReturn, Union

vxs_status = ctypes.c_int32  # No other result has this type.


def _open(name: str) -> Union[ctypes.CDLL, OSError]:
    file = {"win32": f"lib{name}.dll", "darwin": f"lib{name}.0.dylib"}.get(sys.platform, f"lib{name}.so.0")
    folder = os.environ.get("VOXSPAN_LIBRARY_DIR")
    try:
        return ctypes.CDLL(os.path.abspath(os.path.join(folder, file)) if folder else file)
    except OSError as error:
        return OSError(f"{error}. Install {file}, or set VOXSPAN_LIBRARY_DIR to its folder")


CORE = _open("voxspan")
if isinstance(CORE, OSError):
    raise ImportError(str(CORE))
HOST = _open("voxspan-host")  # Only the calls that need it fail without it.


def bind(library: Union[ctypes.CDLL, OSError], name: str, result: Any, *parameters: tuple[str, Any]) -> Any:
    def refuse(*_: object) -> NoReturn:
        raise OSError(f"{name} is missing: {library if isinstance(library, OSError) else 'the library is too old'}")

    function: Any = getattr(library, name, refuse)
    function.restype = result
    function.argtypes = [kind for _, kind in parameters]
    function.parameters = parameters
    return function
