"""File operations. They run on the board, or on the PC when the board's drive is mounted there."""

import binascii
import hashlib
import os

from sketchglass.store.swap import FOLDER, PLAN, exists, finish, remove


def listing(root: str, folder: str) -> "dict[str, int]":
    sizes = {}
    folders = [folder] if exists(root + folder) else []
    while folders:
        folder = folders.pop()
        for name in os.listdir(root + folder):
            path = folder + "/" + name
            status = os.stat(root + path)
            if status[0] & 0x4000:
                folders.append(path)
            else:
                sizes[path] = status[6]
    return sizes


def size_of_file(root: str, path: str) -> int:
    return os.stat(root + path)[6] if exists(root + path) else 0


def checksums(root: str, paths: "list[str]") -> "dict[str, tuple[int, int]]":
    found = {}
    for path in paths:
        if exists(root + path):
            size = 0
            # CircuitPython has only hashlib.new, and MicroPython only hashlib.sha1.
            digest = hashlib.new("sha1") if hasattr(hashlib, "new") else hashlib.sha1()
            with open(root + path, "rb") as file:
                while chunk := file.read(4096):
                    size += len(chunk)
                    digest.update(chunk)
            found[path] = (size, int.from_bytes(digest.digest(), "big"))
    return found


def read(root: str, path: str, offset: int, count: int) -> bytes:
    with open(root + path, "rb") as file:
        file.seek(offset)
        return binascii.b2a_base64(file.read(count))


def space(root: str) -> "tuple[int, int, int]":
    status = os.statvfs(root)
    return status[1], status[1] * status[2], status[1] * status[4]


def settle(root: str) -> None:
    finish(root)


def begin(root: str) -> None:
    os.mkdir(root + FOLDER)


def append(root: str, path: str, encoded: bytes) -> None:
    # Closed after each piece: a reset with a file open would leak its clusters for good.
    with open(root + path, "ab") as file:
        file.write(binascii.a2b_base64(encoded))


def swap_in(root: str, draft: str) -> None:
    os.rename(root + draft, root + FOLDER + "/" + PLAN)
    finish(root)


def delete(root: str, path: str) -> None:
    remove(root, path)
