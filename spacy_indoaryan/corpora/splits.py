"""The rule that puts a sentence in train, dev or test, whichever corpus it comes from."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

SPLITS = ("train", "dev", "test")

_NOT_DEVANAGARI_LETTERS = re.compile("[^\u0900-\u0963]+")


def sentence_key(words: Iterable[str]) -> str:
    """What copies of a sentence share, however they were tokenised or punctuated."""
    return _NOT_DEVANAGARI_LETTERS.sub("", unicodedata.normalize("NFC", "".join(words)))


def bucket(key: str) -> str:
    digest = hashlib.sha1(key.encode(), usedforsecurity=False).hexdigest()
    return {0: "test", 1: "dev"}.get(int(digest, 16) % 10, "train")
