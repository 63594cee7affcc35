"""Fetching the pinned corpora, from their repositories or a mirror, and verifying them."""

import hashlib
import json
import lzma
import re
import sys
import tarfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from ..errors import InputError
from ..files import read_text, replace_when_complete
from .git_files import read_git_files

SOURCE_NAME = re.compile(r"\w[\w.-]*")
COMMIT = re.compile("[0-9a-f]{40}")

Files = Iterator[tuple[str, bytes]]


@dataclass(frozen=True)
class Source:
    """A pinned corpus. One without a repository exists only in a mirror."""

    sha256: str
    licence: str
    credit: str
    repo: str = ""
    commit: str = ""
    include: list[str] = field(default_factory=lambda: ["*"])
    exclude: list[str] = field(default_factory=list)
    files: int | None = None
    bytes: int | None = None

    def holds(self, path: str) -> bool:
        return path not in self.exclude and any(fnmatchcase(path, glob) for glob in self.include)


def read_pins(path: Path) -> dict[str, Source]:
    text = read_text(path)
    try:
        pins = {name: Source(**fields) for name, fields in json.loads(text).items()}
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from None
    except (AttributeError, TypeError) as error:
        raise InputError(f"not a file of pinned sources: {error}", path) from None
    for name, source in pins.items():
        if not SOURCE_NAME.fullmatch(name):
            raise InputError(f"{name!r} cannot be the name of a folder", path)
        if source.repo and not COMMIT.fullmatch(source.commit):
            raise InputError(f"{name} needs a commit of 40 hexadecimal digits", path)
    return pins


def digest_folder(folder: Path) -> str:
    """SHA-256 over the files in order of path: the path, a zero byte, the content's SHA-256."""
    digest = hashlib.sha256()
    for path, content in _read_folder(folder):
        digest.update(path.encode() + b"\0" + hashlib.sha256(content).digest())
    return digest.hexdigest()


def fetch_sources(
    pins: Path, output: Path, mirror: Path | None = None, names: Iterable[str] | None = None
) -> None:
    """Fill `output` with a verified folder for each source, or for each one in `names`.

    A source that fails leaves its folder as it was and does not stop the others.
    """
    sources = read_pins(pins)
    chosen = list(sources if names is None else dict.fromkeys(names))
    if unknown := [name for name in chosen if name not in sources]:
        raise InputError(f"no source is named {', '.join(unknown)}", pins)
    if mirror is not None and not mirror.is_dir():
        raise InputError("no such mirror folder", mirror)
    failures = []
    for number, name in enumerate(chosen, 1):
        print(f"[{number}/{len(chosen)}] {name}: ", end="", file=sys.stderr, flush=True)
        try:
            outcome = _fetch(name, sources[name], output / name, mirror)
        except InputError as error:
            outcome = "failed"
            failures.append(f"\n  {name}: {error}")
        print(outcome, file=sys.stderr)
    if failures:
        raise InputError(
            f"{len(failures)} of {len(chosen)} sources failed; the others are kept, "
            f"and another run fetches only these:{''.join(failures)}"
        )


def _fetch(name: str, source: Source, target: Path, mirror: Path | None) -> str:
    if target.is_dir() and digest_folder(target) == source.sha256:
        return "up to date"
    origin, files = _open(name, source, mirror)
    with replace_when_complete(target) as draft:
        draft.mkdir()
        for path, content in files:
            if source.holds(path):
                _write_inside(draft, path, content, origin)
        if (digest := digest_folder(draft)) != source.sha256:
            raise InputError(f"wrong digest: expected {source.sha256}, got {digest}", origin)
    return f"verified, from {origin}"


def _open(name: str, source: Source, mirror: Path | None) -> tuple[Path | str, Files]:
    if mirror is None:
        if not source.repo:
            raise InputError("it has no repository; give the mirror folder that holds it")
        return source.repo, read_git_files(source.repo, source.commit, source.holds)
    if (archive := mirror / f"{name}.tar.xz").is_file():
        return archive, _read_archive(archive, source.bytes)
    if (folder := mirror / name).is_dir():
        return folder, _read_folder(folder)
    raise InputError(f"the mirror has neither {archive.name} nor {name}/", mirror)


def _read_folder(folder: Path) -> Files:
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    for path in sorted(paths):
        yield path, (folder / path).read_bytes()


def _read_archive(path: Path, pinned_bytes: int | None) -> Files:
    """Yield regular files only: links and devices are never created."""
    total = 0
    try:
        with tarfile.open(path, "r:xz", encoding="utf-8") as archive:
            for member in archive:
                total += member.size
                if pinned_bytes is not None and total > pinned_bytes:
                    raise InputError(f"holds more than the pinned {pinned_bytes:,} bytes", path)
                if member.isfile() and (stream := archive.extractfile(member)):
                    yield member.name.removeprefix("./"), stream.read()
    except (tarfile.TarError, lzma.LZMAError, EOFError) as error:
        raise InputError(f"broken archive ({error})", path) from None


def _write_inside(folder: Path, path: str, content: bytes, origin: Path | str) -> None:
    relative = Path(path)
    if relative.anchor or ".." in relative.parts:
        raise InputError(f"{path!r} points outside the source's folder", origin)
    (folder / relative).parent.mkdir(parents=True, exist_ok=True)
    (folder / relative).write_bytes(content)
