"""The standard library as the board has it: CPython's modules, cut down to the board's names."""

import binascii
import collections
import hashlib
import importlib
import json
import random
import struct
import zlib
from typing import Any

from ..costs import rates
from ..machine.boards import VERSION
from ..machine.errors import ERRNO, traceback_lines
from ..machine.mcu import Mcu, current
from . import files
from .base import Names, module, offer

BORROWED = {
    "array": "array",
    "math": """e pi acos asin atan atan2 ceil copysign cos degrees exp fabs floor fmod frexp
        isfinite isinf isnan ldexp log modf pow radians sin sqrt tan trunc""",
    "re": "compile match search sub",
}
Implementation = collections.namedtuple("Implementation", "name version")

for _name, _names in BORROWED.items():
    _real = importlib.import_module(_name)
    offer(_name, **{name: getattr(_real, name) for name in _names.split()})


def _deque(iterable: Any, maxlen: int, /) -> Any:
    return collections.deque(iterable, maxlen)


def crc32(data: Any, value: int = 0, /) -> int:
    mcu = current()
    mcu.execute(rates.CRC_BYTE * len(data))
    return mcu.owed.number(binascii.crc32(data, value))


def pack(layout: Any, /, *values: Any) -> bytes:
    _check_ranges(values)
    return struct.pack(layout, *values)


def pack_into(layout: Any, buffer: Any, offset: int, /, *values: Any) -> None:
    _check_ranges(values)
    struct.pack_into(layout, buffer, offset, *values)


def _check_ranges(values: tuple[Any, ...]) -> None:
    """The board makes two more long integers to check that one fits its field."""
    for value in values:
        if type(value) is int and value >= rates.LONG_INTEGER:
            current().owed.number(current().owed.number(value))


def unpack(layout: Any, buffer: Any, /) -> tuple[Any, ...]:
    return _numbers(struct.unpack(layout, buffer))


def unpack_from(layout: Any, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    return _numbers(struct.unpack_from(layout, buffer, offset))


def _numbers(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(map(current().owed.number, values))


def decompress(data: Any, wbits: int = zlib.MAX_WBITS, /) -> bytearray:
    result = bytearray(zlib.decompress(data, wbits))
    current().execute(rates.INFLATED_BYTE * len(result))
    return result


def _hash(name: str, data: bytes = b"") -> Any:
    if name not in ("sha1", "sha256"):
        raise ValueError("Unsupported hash algorithm")
    current().execute(rates.HASH_BYTE * len(data))
    return hashlib.new(name, data)


def _dumps(obj: object, /, *, separators: tuple[str, str] | None = None) -> str:
    text = json.dumps(obj, separators=separators, ensure_ascii=False)
    current().execute(rates.JSON_BYTE * len(text))
    return text


def _loads(text: Any, /) -> Any:
    """`json.loads`, which also charges for looking up each string among the interned names."""
    mcu, quote = current(), '"' if isinstance(text, str) else b'"'
    each = rates.NEW_TEXT + rates.FOUND_SHARE * mcu.owed.name_search
    mcu.execute(rates.JSON_BYTE * len(text) + each * text.count(quote) / 2)
    return json.loads(text)


def a2b_base64(data: Any, /) -> bytes:
    current().execute(rates.BASE64_BYTE * len(data))
    return binascii.a2b_base64(data)


def b2a_base64(data: Any, /, *, newline: bool = True) -> bytes:
    current().execute(rates.BASE64_BYTE * len(data))
    return binascii.b2a_base64(data, newline=newline)


def format_exception(
    exc: Any, /, value: Any = None, tb: Any = None, limit: int | None = None, chain: bool = True
) -> list[str]:
    error = current().hardware.last_exception = value or exc
    return ["".join(traceback_lines(error, limit))]


def print_exception(
    exc: Any,
    /,
    value: Any = None,
    tb: Any = None,
    limit: int | None = None,
    file: Any = None,
    chain: bool = True,
) -> None:
    (file or current().kept["interpreter"]).write(format_exception(exc, value, tb, limit)[0])


class Stdin:
    __slots__ = ()

    def read(self, count: int, /) -> str:
        mcu = current()
        received, data = mcu.hardware.port.received, bytearray()
        while len(data) < count:
            while not received:
                mcu.idle()
            data.append(received.popleft())
        return data.replace(b"\r", b"\n").decode()


class Stdout:
    __slots__ = ()

    def write(self, text: str | bytes, /) -> int:
        return int(current().kept["interpreter"].write(text))


def _exit(code: object = 0, /) -> None:
    raise SystemExit(code)


@module("sys")
def _sys(mcu: Mcu) -> Names:
    interpreter = mcu.kept["interpreter"]
    return {
        "implementation": Implementation("circuitpython", (*VERSION, "")),
        "version": f"3.4.0; {mcu.hardware.board.banner}",
        "platform": "Espressif",
        "byteorder": "little",
        "maxsize": 2**31 - 1,
        "modules": interpreter.modules,
        "path": interpreter.path,
        "stdin": Stdin(),
        "stdout": Stdout(),
        "stderr": Stdout(),
        "exit": _exit,
    }


@module("gc")
def _gc(mcu: Mcu) -> Names:
    def collect() -> None:
        mcu.work()
        mcu.collect()

    def mem_alloc() -> int:
        mcu.execute(mcu.heap.size / rates.BLOCK_BYTES * rates.COUNTED_BLOCK, "counting the heap")
        mcu.work()
        return mcu.heap.used + mcu.hardware.drive.map_bytes()

    def mem_free() -> int:
        """The free heap in bytes.

        As on the board, that includes what the heap could still grow by.
        """
        mem_alloc()
        return mcu.heap.free - mcu.hardware.drive.map_bytes()

    return {"collect": collect, "mem_alloc": mem_alloc, "mem_free": mem_free}


@module("random")
def _random(mcu: Mcu) -> Names:
    generator = random.Random(mcu.hardware.stream("random").random())
    names = "seed", "getrandbits", "randrange", "randint", "choice", "random", "uniform"
    return {name: getattr(generator, name) for name in names}


_io = importlib.import_module("io")
offer("io", _io.BytesIO, _io.StringIO, files.open)
offer("collections", collections.namedtuple, collections.OrderedDict, deque=_deque)
_errno = {name: number for name, number in ERRNO.items() if name != "ENOTDIR"}
offer("errno", errorcode={number: name for name, number in _errno.items()}, **_errno)
offer(
    "binascii",
    crc32,
    a2b_base64,
    b2a_base64,
    binascii.hexlify,
    binascii.unhexlify,
)
offer("struct", struct.calcsize, pack, pack_into, unpack, unpack_from)
offer("zlib", decompress)
offer("hashlib", new=_hash)
offer(
    "json",
    dumps=_dumps,
    dump=lambda obj, stream, /, **options: stream.write(_dumps(obj, **options)),
    loads=_loads,
    load=lambda stream, /: _loads(stream.read()),
)
offer("micropython", const=lambda value, /: value)
offer("traceback", format_exception, print_exception)
offer("__future__", annotations=True)
