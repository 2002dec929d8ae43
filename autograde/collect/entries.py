"""The files in a zip or a folder, listed within limits and read one at a time."""

import os
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from autograde.course import CourseError

MB = 10**6
FILE_BYTES = 100 * MB
DOWNLOAD_BYTES = 5000 * MB
DOWNLOAD_FILES = 100_000

LITTER = {
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".git", ".venv"),
}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError)
OUTSIDE = "Its name points outside the zip, so it was not unpacked."
LINK = "It is a link or a shortcut, not the notebook itself."


class Unreadable(Exception):
    """Why a file's bytes cannot be had."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    modified: float
    load: Callable[[], bytes]
    refusal: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def cost(self) -> int:
        """The bytes that reading it would unpack."""
        return 0 if self.refusal else self.size

    def read(self) -> bytes:
        if self.refusal:
            raise Unreadable(self.refusal)
        try:
            return self.load()
        except ZIP_ERRORS as error:
            raise Unreadable(f"It is damaged and cannot be read ({error}).") from error


@contextmanager
def open_download(source: Path) -> Iterator[list[Entry]]:
    if source.is_dir():
        yield _within_limits(source, folder_entries(source))
        return
    if not source.is_file():
        raise CourseError(f"There is no file or folder {source}.")
    if source.suffix.lower() == ".ipynb":
        status = source.stat()
        size, reader = status.st_size, FileReader(source)
        yield [Entry((_tidy(source.name),), size, status.st_mtime, reader, _too_large(size))]
        return
    try:
        archive = open_zip(source)
    except ZIP_ERRORS as error:
        raise CourseError(
            f"{source} is not a zip file, or was cut short: download it again. "
            "To grade loose notebooks, name the folder that holds them."
        ) from error
    with archive:
        yield _within_limits(source, zip_entries(archive))


def _within_limits(source: Path, entries: Iterator[Entry]) -> list[Entry]:
    listed, total = [], 0
    for entry in entries:
        listed.append(entry)
        total += entry.size
        check_total(source, len(listed), total)
    if not listed:
        raise CourseError(f"{source} holds no files.")
    return sorted(listed, key=lambda entry: entry.parts)


def check_total(source: Path, files: int, size: int) -> None:
    if files > DOWNLOAD_FILES or size > DOWNLOAD_BYTES:
        excess = f"{DOWNLOAD_FILES:,} files" if files > DOWNLOAD_FILES else "5 GB unpacked"
        raise CourseError(
            f"{source} is over the limit of {excess}, so none of it was graded. "
            "Split it and grade each part: the parts add up to one class."
        )


def open_zip(file: Path | IO[bytes]) -> zipfile.ZipFile:
    try:  # macOS writes UTF-8 names without setting the flag that says so
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file)


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        parts = tuple(_tidy(part) for part in name.split("/") if part not in ("", "."))
        if name.endswith("/") or not parts or any(map(_is_litter, parts)):
            continue
        if ".." in parts or name.startswith("/"):
            refusal = OUTSIDE
        elif stat.S_ISLNK(info.external_attr >> 16):
            refusal = LINK
        elif info.flag_bits & 1:
            refusal = "It is encrypted with a password."
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refusal = "It is compressed by an unusual method. Unpack it by hand."
        else:
            refusal = _too_large(info.file_size)
        modified = time.mktime((*info.date_time, 0, 0, -1))
        yield Entry(parts, info.file_size, modified, partial(_unzip, archive, info), refusal)


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # a bounded read: the declared size may be a lie


def folder_entries(folder: Path, above: tuple[str, ...] = ()) -> Iterator[Entry]:
    with os.scandir(folder) as listing:
        found = sorted(listing, key=lambda item: item.name)
    for item in found:
        if _is_litter(item.name):
            continue
        parts, path = (*above, _tidy(item.name)), Path(item.path)
        status = item.stat(follow_symlinks=False)
        if stat.S_ISDIR(status.st_mode) and os.access(path, os.R_OK | os.X_OK):
            yield from folder_entries(path, parts)
            continue
        if stat.S_ISREG(status.st_mode):
            refusal = _too_large(status.st_size)
        else:
            refusal = LINK if item.is_symlink() else "It is not a file that can be read."
        yield Entry(parts, status.st_size, status.st_mtime, FileReader(path), refusal)


@dataclass(frozen=True)
class FileReader:
    path: Path

    def __call__(self) -> bytes:
        return self.path.read_bytes()


def _too_large(size: int) -> str:
    if size <= FILE_BYTES:
        return ""
    return f"It is too large: {size / MB:,.0f} MB, and the limit is {FILE_BYTES // MB} MB."


def _is_litter(name: str) -> bool:
    return name in LITTER or name.startswith("._") or (name[0] == "." and name.endswith(".part"))


def _tidy(name: str) -> str:
    """One spelling on every system, with nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
