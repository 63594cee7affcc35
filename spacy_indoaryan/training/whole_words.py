"""Learning which words only look as if they had a case ending."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from ..corpora.raw import read_raw
from ..files import replace_when_complete
from ..lang.endings import ENDINGS, FORMAT_VERSION, word_hash

_find_words = re.compile("[\u0900-\u0963]+").findall
# A word counts as whole from this many uses in languages that do not join these endings, if
# that is also at least this share of its uses in Maithili, which does.
FEWEST_USES = 2
SMALLEST_SHARE = 0.5


def learn_whole_words(raw: Path, output: Path) -> None:
    endings = tuple({ending for known in ENDINGS.values() for ending in known})

    def count(*languages: str) -> Counter[str]:
        texts = (text for lang in languages for _, text in read_raw(raw, lang))
        return Counter(w for text in texts for w in _find_words(text) if w.endswith(endings))

    apart, joined = count("hi", "ne"), count("mai")
    whole = {w for w, uses in apart.items() if uses >= max(FEWEST_USES, SMALLEST_SHARE * joined[w])}
    # A word that takes an ending itself, as in पाठकक, has none already.
    for word in joined:
        bases = (word.removesuffix(ending) for ending in ENDINGS["mai"] if word.endswith(ending))
        whole.update(base for base in bases if base.endswith("क"))
    hashes = np.unique(np.array([word_hash(word) for word in whole], "uint32"))
    with replace_when_complete(output) as draft:
        np.savez(draft, format=FORMAT_VERSION, hashes=hashes)
