"""Tom Mitchell's CMU Face Images at quarter size, downloaded on first use.

They are free for educational use, with credit, and are not shipped with the course.
"""

import os
import tarfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np
import pooch
from numpy.typing import NDArray

from nnkit.arrays import Array, Matrix

__all__ = ["POSES", "Faces", "FacesUnavailableError", "load_faces"]

POSES = ("left", "straight", "right", "up")

_ROWS, _COLUMNS = 30, 32
_ARCHIVE = "faces_4.tar.gz"
_URL = f"https://archive.ics.uci.edu/ml/machine-learning-databases/faces-mld/{_ARCHIVE}"
_SHA256 = "fee2175af429f964d51d4b13cd7c2c23afbbc309edf8d9b84c975d2c1b41e8f4"
_CACHE = Path(pooch.os_cache("nnkit"))
_TIMEOUT_SECONDS = (2, 5)  # to connect, and for the next bytes to arrive


class FacesUnavailableError(RuntimeError):
    """The face images are not to be had. The message says why, and how to get them."""


@dataclass(frozen=True)
class Faces:
    """The images, of shape (n, 30, 32), and one label of each kind for every image."""

    images: Array
    person: NDArray[np.str_]
    pose: NDArray[np.str_]
    mood: NDArray[np.str_]
    eyes: NDArray[np.str_]

    @property
    def X(self) -> Matrix:
        """One row of 960 grey levels for each image."""
        return self.images.reshape(len(self.images), -1)


def load_faces() -> Faces:
    """Read the 624 images, in order of file name, with each grey level divided by 255.

    If the environment variable NNKIT_DATA names a folder, the archive is read from there and
    nothing is downloaded or written. While a notebook is being graded, that folder is the only
    source. Raises `FacesUnavailableError` without a sound archive.
    """
    folder = os.environ.get("NNKIT_DATA")
    if not folder and os.environ.get("NBGRADER_EXECUTION"):
        raise FacesUnavailableError(
            "The face images are not downloaded while a notebook is graded or validated. "
            "No mark depends on them."
        )
    return _read(_find_in(Path(folder).expanduser()) if folder else _download())


def _find_in(folder: Path) -> Path:
    archive = folder / _ARCHIVE
    advice = (
        f"Download {_URL} and put it, still packed, in that folder. "
        "Or unset NNKIT_DATA, and nnkit will download it."
    )
    try:
        checksum = pooch.file_hash(str(archive))
    except FileNotFoundError:
        raise FacesUnavailableError(
            f"{_ARCHIVE} is missing from {folder}, the folder that NNKIT_DATA names. {advice}"
        ) from None
    except OSError as error:
        raise FacesUnavailableError(
            f"Cannot read {archive}: {error.strerror}. "
            f"NNKIT_DATA must name a readable folder that holds {_ARCHIVE}."
        ) from None
    if checksum != _SHA256:
        raise FacesUnavailableError(
            f"{archive} is damaged or is another file: its SHA-256 is not {_SHA256}. {advice}"
        )
    return archive


def _download() -> Path:
    advice = (
        f"Get {_URL} on any computer and put it, still packed, in {_CACHE} "
        "or in a folder that the environment variable NNKIT_DATA names."
    )
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        return Path(pooch.retrieve(_URL, _SHA256, _ARCHIVE, _CACHE, downloader=downloader))
    except OSError as error:  # every network error is one, and so is an unwritable cache
        raise FacesUnavailableError(
            f"The face images could not be downloaded ({type(error).__name__}). {advice}"
        ) from error
    except ValueError as error:
        raise FacesUnavailableError(
            f"The download was damaged (wrong SHA-256), so it was not kept. {advice}"
        ) from error


def _read(archive: Path) -> Faces:
    with tarfile.open(archive) as tar:
        files = {
            PurePosixPath(member.name).stem: file.read()
            for member in tar
            if member.name.endswith(".pgm") and (file := tar.extractfile(member))
        }
    names = sorted(files)
    # The pixels end the file. An image library would stretch them by the maximum grey level in
    # the header, which differs between files; Mitchell used the raw bytes.
    pixels = np.array([np.frombuffer(files[name][-_ROWS * _COLUMNS :], np.uint8) for name in names])
    person, pose, mood, eyes, _ = np.array([name.split("_") for name in names]).T
    return Faces(pixels.reshape(-1, _ROWS, _COLUMNS) / 255, person, pose, mood, eyes)
