"""The student notebooks that came with this installation, and a working copy of them."""

import shutil
from pathlib import Path

LITTER = {"__pycache__", ".ipynb_checkpoints"}


def notebooks() -> Path:
    """Inside the package once installed; beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "_course" / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def copy_missing(source: Path, folder: Path) -> list[Path]:
    """Copy into `folder` each file of `source` that it lacks, and return the new files."""
    added = []
    for original in sorted(source.rglob("*")):
        inside = original.relative_to(source)
        copy = folder / inside
        if original.is_dir() or LITTER & set(inside.parts) or copy.exists() or copy.is_symlink():
            continue
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Renamed when whole: half a notebook would pass for the student's work ever after.
        partial = copy.with_name(f".{copy.name}.partial")
        shutil.copyfile(original, partial)
        partial.replace(copy)
        added.append(copy)
    return added
