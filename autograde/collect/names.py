"""Whose file it is, going by how Canvas, Moodle, Blackboard or a person named it."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath

Parts = tuple[str, ...]

CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<user>[1-9][0-9]*))"
    r"_(?:(?P<attachment>[1-9][0-9]{0,19})_|(?=(?:text|link)\.html$))"
)
MOODLE = re.compile(r"(?P<name>.*?)_(?P<user>[0-9]+)_assignsubmission_[a-z]+(?:_|$)")
BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_|(?=\.txt$))")
BLACKBOARD_TIME = "%Y-%m-%d-%H-%M-%S"
RECEIPT = (".txt",)  # what is left of the name of Blackboard's note on an attempt


@dataclass(frozen=True)
class Owner:
    """What a file's name says."""

    lms: str  # "canvas", "moodle", "blackboard", or "" for a plain folder
    key: str  # the LMS's id for the student
    name: str
    parts: Parts  # the student's own name for the file
    prefix: str = ""  # what the LMS wants before the name of a feedback file
    attempt: int | None = None  # greater is later
    time: datetime | None = None  # on the LMS's clock
    late: bool = False
    login: str = ""


def download_name(
    lms: str,
    file: str,
    *,
    name: str,
    number: int,
    attempt: int = 1,
    late: bool = False,
    time: datetime = datetime(2030, 1, 1),
    assignment: str = "Homework",
) -> str:
    """The path of student `number`'s `file` in a download from `lms`.

    `lms` is canvas, moodle, moodle-flat, blackboard or folder. Only Canvas shows `late` and
    `attempt`, and only Blackboard shows `time`.
    """
    login = re.sub(r"\W", "", name.lower())
    if lms == "canvas":
        letters = re.sub(r"_(\d+)(?=_|$)", r"\1", login)  # or the digits would be read as the id
        return f"{letters}{'_LATE' * late}_{number}_{number * 100 + attempt}_{file}"
    moodle = f"{name.replace('_', ' ')}_{number}_assignsubmission_file"
    return {
        "moodle": f"{moodle}/{file}",
        "moodle-flat": f"{moodle}_{file}",
        "blackboard": f"{assignment}_{login}_attempt_{time:{BLACKBOARD_TIME}}_{file}",
        "folder": f"{name}/{file}",
    }[lms]


def lms_owners(paths: Sequence[Parts], known: Collection[str]) -> list[Owner | None] | None:
    """The owner of each path, or None if no LMS named these files."""
    levels = zip(*(path[:-1] for path in paths), strict=False)
    wrappers = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    for read in (_moodle, _blackboard(paths, known), lambda path: _canvas(path[wrappers:])):
        owners = [read(path) for path in paths]
        named = [owner for owner in owners if owner]
        if 2 * len(named) >= len(paths) and not _only_resembles_canvas(named):
            return owners
    return None


def _only_resembles_canvas(owners: list[Owner]) -> bool:
    """A class of files named cs_101_2030_NAME would all belong to one Canvas student."""
    if owners[0].lms != "canvas" or len({owner.key for owner in owners}) > 1:
        return False
    uploads = {(owner.attempt, owner.parts[0]) for owner in owners}
    same_id = len({owner.attempt for owner in owners}) == 1
    return len(uploads) > 10 or (same_id and len(uploads) > 1)


def _find(pattern: re.Pattern[str], path: Parts) -> tuple[re.Match[str], Parts] | None:
    """The first part of the path that fits, below any wrapper folders, and what follows."""
    for depth, part in enumerate(path):
        if match := pattern.match(part):
            rest = tuple(filter(None, (part[match.end() :], *path[depth + 1 :])))
            return match, rest or (part,)
    return None


def _canvas(path: Parts) -> Owner | None:
    # From the file upwards: a folder fits when someone has unpacked the student's own zip.
    for depth in reversed(range(len(path))):
        if found := _find(CANVAS, path[depth:]):
            match, rest = found
            key = match["user"] or f"anon_{match['anonymous']}"
            attempt = int(match["attachment"]) if match["attachment"] else None
            late = bool(match["late"] or match["early"])
            return Owner("canvas", key, match["name"] or "", rest, match[0], attempt, late=late)
    return None


def _moodle(path: Parts) -> Owner | None:
    if not (found := _find(MOODLE, path)):
        return None
    match, rest = found
    prefix = f"{match['name'].replace('_', ' ')}_{match['user']}_assignsubmission_file_"
    return Owner("moodle", match["user"], match["name"], rest, prefix)


def _blackboard(paths: Sequence[Parts], known: Collection[str]) -> Callable[[Parts], Owner | None]:
    # The title and the username may both hold underscores. The title is what all files share.
    heads = {found[0]["who"] for path in paths if (found := _find(BLACKBOARD, path))}
    words = [head.split("_") for head in heads]
    shared = 0
    while words and all(len(w) > shared + 1 and w[shared] == words[0][shared] for w in words):
        shared += 1
    if shared > 1 and words[0][shared - 1].islower() and words[0][shared].startswith("0"):
        shared -= 1  # usernames such as student_007

    def read(path: Parts) -> Owner | None:
        if not (found := _find(BLACKBOARD, path)):
            return None
        match, rest = found
        try:
            time = datetime.strptime(match["time"], BLACKBOARD_TIME)
        except ValueError:
            return None
        split = match["who"].split("_")
        tails = ["_".join(split[start:]) for start in range(1, len(split))]
        name = next((tail for tail in tails if tail in known), "_".join(split[shared:]))
        attempt = int(match["time"].replace("-", ""))
        return Owner("blackboard", match["who"], name, rest, "", attempt, time, login=name)

    return read


def plain_owners(
    paths: Sequence[Parts],
    download: str,
    assignment: str,
    notebooks: Collection[str],
    known: Collection[str],
) -> list[Owner | None]:
    """A folder, or else a file, is named after each student."""

    def is_wrapper(folder: str, inside: list[Parts]) -> bool:
        own = [
            _stem(path[-1]) for path in inside if path[:-1] in ((), (assignment,)) and _is_nb(path)
        ]
        if folder in known:
            return False
        if not 0 < len(own) <= len(notebooks) or any(stem in known for stem in own):
            return True
        return folder == download and not any(stem in notebooks for stem in own)

    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        inside = [path[1:] for path in paths]
        if not is_wrapper(paths[0][0], inside):
            break
        paths = inside

    def owner(path: Parts) -> Owner | None:
        if len(path) > 1:
            rest = path[2:] if len(path) > 2 and path[1] == assignment else path[1:]
            return Owner("", path[0], path[0], rest)
        if path[0].lower().endswith((".csv", ".xlsx", ".md")):
            return None
        name = _without_title(_stem(path[0]), [*notebooks, assignment])
        return Owner("", name, name, path)

    return [owner(path) for path in paths]


def _is_nb(path: Parts) -> bool:
    return ".ipynb" in path[-1].lower()


def _stem(file: str) -> str:
    return re.split(r"(?i)(?<=.)\.ipynb", file)[0] if _is_nb((file,)) else PurePosixPath(file).stem


def _without_title(stem: str, titles: list[str]) -> str:
    """ada_problem1 and problem2-ada are both ada's."""
    title = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
    rest = re.sub(rf"(?i)^(?:(?:{title})[-_ ]+)+|(?:[-_ ]+(?:{title}))+$", "", stem)
    return rest if re.search(r"[^\W\d]|\d{3}", rest) else stem


def safe_name(text: str, length: int = 48) -> str:
    """A name that any file system, glob pattern or address takes as it is."""
    name = re.sub(r"[^\w.@-]+", "_", text)[:length].strip("._-") or "unnamed"
    return f"x_{name}" if is_reserved(name) else name


def is_reserved(name: str) -> bool:
    """Windows keeps these names for devices."""
    return bool(re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name))
