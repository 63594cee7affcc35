"""Reading text as users save it, and writing output that is never half there."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import webencodings

from .errors import InputError

BLOCK_BYTES = 1 << 16


def decode_blocks(stream: BinaryIO, name: Path | str) -> Iterator[str]:
    """Yield the stream's text in bounded pieces, without its BOM and with LF line ends."""
    decoder = webencodings.IncrementalDecoder(webencodings.UTF8, errors="strict")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    # `read1` hands over what a pipe holds without waiting for a full block.
    read = getattr(stream, "read1", stream.read)
    line = 1
    finished = False
    while not finished:
        block = read(BLOCK_BYTES)
        finished = not block
        try:
            text = newlines.decode(decoder.decode(block, final=finished), final=finished)
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(error.encoding).count("\n")
            raise InputError("not UTF-8 or UTF-16 text; save it as UTF-8", name, line) from None
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise InputError("binary data, or UTF-16 with no BOM; save it as UTF-8", name, line)
        line += text.count("\n")
        yield text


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
