"""Reading text as users save it, and writing output that is never half there."""

import io
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import webencodings

from .errors import InputError

BLOCK_BYTES = 1 << 16


def decode_blocks(stream: BinaryIO, name: Path | str, strict: bool = True) -> Iterator[str]:
    """The stream's text in bounded pieces, without its BOM and with LF line ends.

    Unless `strict`, a byte that is not text comes through as half of a surrogate pair.
    """
    blocks = _decode(stream)
    return check_blocks(blocks, name) if strict else blocks


def _decode(stream: BinaryIO) -> Iterator[str]:
    decoder = webencodings.IncrementalDecoder(webencodings.UTF8, errors="surrogateescape")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    # `read1` hands over what a pipe holds without waiting for a full block.
    read = getattr(stream, "read1", stream.read)
    finished = False
    while not finished:
        block = read(BLOCK_BYTES)
        finished = not block
        try:
            text = decoder.decode(block, final=finished)
        except UnicodeDecodeError as error:  # broken UTF-16 cannot be read on
            text, finished = error.object[: error.start].decode(error.encoding) + "\udcff", True
        yield newlines.decode(text, final=finished)


def check_blocks(blocks: Iterable[str], name: Path | str) -> Iterator[str]:
    line = 1
    for text in blocks:
        for found, problem in (
            (_find_undecoded(text), "not UTF-8 or UTF-16 text"),
            (text.find("\0"), "binary data, or UTF-16 with no BOM"),
        ):
            if found >= 0:
                line += text.count("\n", 0, found)
                raise InputError(f"{problem}; save it as UTF-8", name, line)
        line += text.count("\n")
        yield text


def _find_undecoded(text: str) -> int:
    try:
        text.encode("utf-16-le")
    except UnicodeEncodeError as error:
        return error.start
    return -1


def read_text(path: Path) -> str:
    with path.open("rb") as stream:
        return "".join(decode_blocks(stream, path))


@contextmanager
def replace_when_complete(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at; it becomes `target` if the block succeeds."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / "new" / target.name
        draft.parent.mkdir()
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        if draft.is_dir() and target.is_dir():
            target.rename(Path(scratch) / "old")
        draft.replace(target)


def list_files(path: Path) -> list[Path]:
    """A folder's visible files at any depth, in order of name; any other path by itself."""
    if not path.is_dir() or str(path) == "-":
        return [path]
    visible = (
        f for f in path.rglob("*") if not any(p[0] == "." for p in f.relative_to(path).parts)
    )
    return sorted(filter(Path.is_file, visible))
