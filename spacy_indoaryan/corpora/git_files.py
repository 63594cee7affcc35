"""Reading chosen files of one commit of a remote repository, without its history."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..errors import InputError

REGULAR_FILE = b"100"
GIT = [
    "git",
    # A download that stalls for a minute fails instead of hanging.
    *("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60"),
    # Without this the server assumes that we have every file of the commit we already hold.
    *("-c", "fetch.negotiationAlgorithm=noop"),
    *("-c", "maintenance.auto=false"),
    "--git-dir=.",
]
FETCH = ["fetch", "--quiet", "--no-tags", "--filter=blob:none"]


def read_git_files(
    repo: str, commit: str, wanted: Callable[[str], bool]
) -> Iterator[tuple[str, bytes]]:
    """Yield each wanted path and its bytes as committed, untouched by line-end settings."""
    with tempfile.TemporaryDirectory(prefix="indoaryan-git-") as scratch:
        folder = Path(scratch)
        _git(folder, "init", "--quiet", "--bare")
        _git(folder, "remote", "add", "--", "origin", repo)
        _git(folder, *FETCH, "--depth=1", "origin", commit)
        blobs = {path: blob for path, blob in _list_files(folder, commit) if wanted(path)}
        # A server that cannot filter has sent everything already.
        objects = _git(folder, "rev-list", "--objects", "--missing=print", commit).split(b"\n")
        absent = {line[1:] for line in objects if line.startswith(b"?")}
        if needed := absent.intersection(blobs.values()):
            _git(folder, *FETCH, "--stdin", "origin", lines=sorted(needed))
        contents = _git(folder, "cat-file", "--batch", lines=blobs.values())
    end = -1
    for path in blobs:
        start = contents.index(b"\n", end + 1) + 1
        end = start + int(contents[end + 1 : start].split()[-1])
        yield path, contents[start:end]


def _list_files(folder: Path, commit: str) -> Iterator[tuple[str, bytes]]:
    for record in _git(folder, "ls-tree", "-r", "-z", commit).split(b"\0"):
        if record.startswith(REGULAR_FILE):
            details, _, path = record.partition(b"\t")
            yield path.decode(errors="surrogateescape"), details.split()[-1]


def _git(folder: Path, *arguments: str, lines: Iterable[bytes] = ()) -> bytes:
    try:
        result = subprocess.run(
            [*GIT, *arguments],
            cwd=folder,
            input=b"".join(line + b"\n" for line in lines),
            capture_output=True,
            # GitHub asks for a password when a repository has gone.
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
        )
    except FileNotFoundError:
        raise InputError("downloading needs git; install it, or use a mirror folder") from None
    if result.returncode:
        said = result.stderr.decode(errors="replace").splitlines()
        reasons = [line for line in said if line.startswith(("fatal:", "error:"))] or said
        raise InputError(f"the download failed ({reasons[0] if reasons else 'git was stopped'})")
    return result.stdout
