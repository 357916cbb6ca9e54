"""One run of the unit's Python interpreter, with its own modules, loaded from the unit's drive."""

import builtins
from collections.abc import Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ..costs import rates
from ..costs.expressions import WORK
from ..costs.heap import Heap
from ..standins import MODULES, files
from ..standins.bitmap import view_of
from .bytecode import source_of
from .compiler import BUILTINS, compiled, compiled_with_texts, source_weight
from .errors import ReloadException
from .mcu import Mcu
from .old_members import add_old_members

_MODULE_ENDINGS = ("/__init__.py", "/__init__.mpy", ".py", ".mpy")


class Interpreter:
    def __init__(self, mcu: Mcu) -> None:
        self._mcu = mcu
        self.modules: dict[str, ModuleType] = {}
        self._names: set[str] = set()  # those that loading has interned
        self.path = ["", "/", ".frozen", "/lib"]
        self._builtins = vars(self.modules.setdefault("builtins", ModuleType("builtins")))
        self._builtins |= {name: getattr(builtins, name) for name in BUILTINS}
        self._builtins |= {"__import__": self._import, "open": files.open, "print": self.print}
        self._builtins |= {"ReloadException": ReloadException, "memoryview": view_of}
        self._builtins["compile"] = self._compile
        self._builtins[WORK] = mcu.owed
        self.main = vars(self._new_module("__main__"))
        mcu.kept["interpreter"] = self
        mcu.owed.name_search = 0
        mcu.heap = Heap(self.modules.values(), self._heap_start())

    def _heap_start(self) -> int:
        setting = self._mcu.hardware.drive.setting("CIRCUITPY_HEAP_START_SIZE")
        usable = setting and setting[0].isdecimal() and self._mcu.safe_mode == "NONE"
        return int(setting[0]) if setting and usable else 0

    def print(self, *values: object, sep: str = " ", end: str = "\n", **options: Any) -> None:
        text = sep.join(map(str, values)) + end
        (options.get("file") or self).write(text)

    def write(self, text: str | bytes) -> int:
        self._mcu.output()
        data = text.encode() if isinstance(text, str) else bytes(text)
        self._mcu.hardware.port.write(data.replace(b"\n", b"\r\n"))
        return len(data)

    def run(self, source: bytes, name: str, namespace: dict[str, Any], mode: str = "exec") -> None:
        mcu = self._mcu
        mcu.compute(source_weight(source) * mcu.assume.compile_byte_us, "compiling")
        if name != "<stdin>":
            mcu.heap.load(source_weight(source))
        mcu.work()
        if mode == "single":
            try:
                code = compiled(source, name, "eval")
            except SyntaxError:
                code = compiled(source + b"\n", name, "exec")
            if (value := eval(code, namespace)) is not None:
                self.print(repr(value))
        else:
            exec(self._intern(source, name, mode), namespace)

    def _compile(self, source: bytes | str, name: str, mode: str) -> CodeType:
        data = source.encode() if isinstance(source, str) else bytes(source)
        self._mcu.compute(source_weight(data) * self._mcu.assume.compile_byte_us, "compiling")
        self._mcu.heap.load(source_weight(data))
        return self._intern(data, name, mode)

    def _run_precompiled(self, data: bytes, path: str, namespace: dict[str, Any]) -> None:
        mcu, hardware = self._mcu, self._mcu.hardware
        if "foreign bytecode" in hardware.faults:
            raise ValueError("incompatible .mpy file")
        source = source_of(path, data, hardware.kind, hardware.description.key)
        mcu.compute(len(data) * mcu.assume.load_byte_us, "loading")
        mcu.heap.load(source_weight(source))
        mcu.work()
        exec(self._intern(source, path.removesuffix(".mpy") + ".py", "exec"), namespace)

    def _intern(self, source: bytes, name: str, mode: str) -> CodeType:
        """Compiles the source, and charges for looking up each of its names and strings."""
        code, names, long_strings = compiled_with_texts(source, name, mode)
        self._names.update(names)
        self._mcu.owed.name_search = rates.INTERNED_NAME * len(self._names)
        self._search_names(len(names) + long_strings)
        return code

    def _search_names(self, times: int) -> None:
        each = rates.FOUND_SHARE * self._mcu.owed.name_search
        self._mcu.execute(times * each, "searching the interned names")

    def _new_module(self, name: str) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        return module

    def _import(
        self,
        name: str,
        importer: dict[str, Any] | None = None,
        _locals: object = None,
        names: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level and importer:
            levels_up = level - ("__path__" in importer)
            package = importer["__name__"].split(".")
            if levels_up >= len(package):
                raise ImportError("can't perform relative import")
            name = ".".join(package[: len(package) - levels_up] + ([name] if name else []))
        self._search_names(2 * name.count(".") + 2)  # each part, and the path up to it
        module = self._load(name)
        if not names:
            return self.modules[name.partition(".")[0]]
        for child in names:
            if child != "*" and not hasattr(module, child):
                if f"{name}.{child}" not in MODULES and not self._find(f"{name}.{child}"):
                    raise ImportError(f"can't import name {child}")
                setattr(module, child, self._load(f"{name}.{child}"))
        return module

    def _load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        parent_name, _, leaf = name.rpartition(".")
        parent = self._load(parent_name) if parent_name else None
        if name in self.modules:
            return self.modules[name]
        module = self._load_built_in(name) if name in MODULES else self._load_file(name)
        if parent:
            setattr(parent, leaf, module)
        return module

    def _load_built_in(self, name: str) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        vars(module).update(MODULES[name](self._mcu))
        for other in MODULES:
            if other.rpartition(".")[0] == name:
                self._load(other)
        return module

    def _find(self, name: str) -> tuple[str, Path] | None:
        """The module's path on the drive and on the PC."""
        parent, _, leaf = name.rpartition(".")
        package = getattr(self.modules[parent], "__path__", None) if parent else None
        if parent and package is None:
            return None
        for folder in self.path if package is None else [package]:
            stem = f"{folder.rstrip('/')}/{leaf}"
            for path in (*(stem + end for end in _MODULE_ENDINGS), stem):
                found = self._mcu.hardware.drive.find(path)
                if found.is_dir() if path == stem else found.is_file():
                    return path, found
        return None

    def _load_file(self, name: str) -> ModuleType:
        location = self._find(name)
        if location is None:
            raise ImportError(f"no module named '{name}'")
        path, found = location
        module = self._new_module(name)
        namespace = vars(module)
        if found.is_dir() or found.stem == "__init__":
            namespace["__path__"] = path.partition("/__init__.")[0]
        if found.is_file():
            namespace["__file__"] = path
            try:
                run = self._run_precompiled if found.suffix == ".mpy" else self.run
                run(found.read_bytes(), path, namespace)
            except BaseException:
                self.modules.pop(name, None)
                raise
            finally:
                add_old_members(module)  # the firmware's loader keeps a module that has raised
        self._mcu.collect("garbage collection after an import", count=False)
        return module
