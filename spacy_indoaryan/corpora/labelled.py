"""Convert the labelled corpora into train, dev and test files that do not leak."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from tqdm import tqdm

from ..errors import InputError
from ..files import read_text, replace_when_complete
from .catalogue import Corpus, find_files, read_catalogue
from .formats import Loss, Options, Report, bio, read_sentences
from .formats.base import DROPPED
from .formats.layout import parse_columns
from .held_out import held_out_keys
from .sentence import Sentence
from .splits import SPLITS, bucket, sentence_key

FORMAT_VERSION = 1
RARE_TAG_COUNT = 3
HELD_OUT_FILE, SUMMARY_FILE, LOSSES_FILE = "held_out.txt", "summary.json", "dropped.tsv"

# A sentence with its key and the file that it came from.
Keyed = tuple[str, Sentence, Path]


def convert_corpora(
    catalogue: Path,
    sources: Path,
    output: Path,
    also_held_out: Callable[[str], bool] = lambda key: False,
) -> None:
    """Write the folder `output`. `also_held_out` bars further keys from training."""
    corpora, other_tasks = read_catalogue(catalogue)
    losses: dict[str, list[Loss]] = {corpus.name: [] for corpus in corpora}
    splits = {
        corpus.name: _split(corpus, sources, Report(losses[corpus.name].append))
        for corpus in tqdm(corpora, desc="Converting", unit="corpus", disable=None)
    }

    def keys(split: str, *names: str) -> set[str]:
        return {key for name in names for key, _, _ in splits[name].get(split, ())}

    tested = keys("test", *splits)
    held_out = tested.union(keys("dev", *splits), *(held_out_keys(e, sources) for e in other_tasks))
    held_out.discard("")
    summary = {}
    with replace_when_complete(output) as folder:
        folder.mkdir()
        for corpus in corpora:
            own = splits[corpus.name]
            lender = corpus.may_train_on_dev_of
            allowed = keys("dev", lender) - tested if lender in splits else set()
            candidates, own["train"] = own.get("train", []), []
            for key, sentence, path in candidates:
                if (key in held_out and key not in allowed) or also_held_out(key):
                    loss = Loss(DROPPED, "it is in a dev or test set", path, sentence.line)
                    losses[corpus.name].append(loss)
                else:
                    own["train"].append((key, sentence, path))
            for split, items in own.items():
                _write_split(folder / f"{corpus.name}.{split}.jsonl", items)
            summary[corpus.name] = {
                "language": corpus.language,
                "source": corpus.source,
                **{split: len(own.get(split, ())) for split in SPLITS},
                "train_before_held_out": len(candidates),
                "dropped": sum(loss.action == DROPPED for loss in losses[corpus.name]),
            }
        report = json.dumps({"format_version": FORMAT_VERSION, "corpora": summary}, indent=1)
        (folder / SUMMARY_FILE).write_text(report + "\n", "utf-8")
        (folder / HELD_OUT_FILE).write_text("".join(f"{k}\n" for k in sorted(held_out)), "utf-8")
        (folder / LOSSES_FILE).write_text("".join(_loss_rows(losses, sources)), "utf-8")


def _split(corpus: Corpus, sources: Path, report: Report) -> dict[str, list[Keyed]]:
    def read(patterns: list[str]) -> Iterator[Keyed]:
        options = Options(
            parse_columns(corpus.columns) if corpus.columns else None, corpus.separator
        )
        for path in find_files(sources / corpus.source, patterns):
            for sentence in read_sentences(path, corpus.format, options, report):
                sentence = _trim(sentence, corpus)
                if sentence.words:
                    yield sentence_key(sentence.words), sentence, path

    def distinct(patterns: list[str]) -> dict[str, Keyed]:
        seen: dict[str, Keyed] = {}
        for key, sentence, path in read(patterns):
            reason = _fault(sentence, key, corpus) or (key in seen and "it repeats an earlier one")
            if reason:
                report.add(DROPPED, reason, sentence.line)
            else:
                seen[key] = key, sentence, path
        return seen

    if corpus.splits:
        # A published dev or test set stays whole, so that scores on it are comparable.
        own = {
            split: list(distinct(patterns).values() if split == "train" else read(patterns))
            for split, patterns in corpus.splits.items()
        }
        if corpus.dev_from_train:
            own["dev"] = [item for item in own["train"] if bucket(item[0]) == "dev"]
        return own
    items = _relabelled(read(corpus.files), corpus) if corpus.relabelled else distinct(corpus.files)
    counts = Counter(tag for _, sentence, _ in items.values() for tag in sentence.tags or ())
    splits: dict[str, list[Keyed]] = {split: [] for split in SPLITS}
    for key, sentence, report.path in items.values():
        if rare := [tag for tag in sentence.tags or () if counts[tag] < RARE_TAG_COUNT]:
            report.add(DROPPED, f"the tag {rare[0]!r} is too rare", sentence.line)
        else:
            splits[bucket(key)].append(items[key])
    return splits


def _relabelled(items: Iterator[Keyed], corpus: Corpus) -> dict[str, Keyed]:
    """For each training sentence, the first later copy whose labels differ."""
    first: dict[str, Sentence] = {}
    second: dict[str, Keyed] = {}
    for key, sentence, path in items:
        usable = not _fault(sentence, key, corpus) and bucket(key) == "train"
        if usable and first.setdefault(key, sentence) != sentence:
            second.setdefault(key, (key, sentence, path))
    return second


def _trim(sentence: Sentence, corpus: Corpus) -> Sentence:
    """Keep the sound layers, and only the words that were in the text."""
    layers = {layer: getattr(sentence, layer) for layer in corpus.layers}
    sentence = Sentence(sentence.words, line=sentence.line, **layers)
    if not corpus.drop_words:
        return sentence
    kept = [i for i, word in enumerate(sentence.words) if word not in corpus.drop_words]
    if sentence.chunks:
        # A chunk whose head was an empty word is marked NULL__VGF; its real words remain a VGF.
        real = set(kept)
        for start, end, kind in bio.to_spans(sentence.chunks):
            for count, i in enumerate(i for i in range(start, end) if i in real):
                sentence.chunks[i] = f"{'I' if count else 'B'}-{kind.removeprefix('NULL__')}"
    return sentence.select(kept)


def _fault(sentence: Sentence, key: str, corpus: Corpus) -> str | None:
    if len(sentence.words) < 2:
        return "it has fewer than two tokens"
    if not key:
        return "it has no Devanagari letter"
    if any(" " in word for word in sentence.words):
        return "a token holds a space"
    labels = getattr(sentence, corpus.layers[0])
    # A corpus with its own splits keeps partly labelled sentences in all of them.
    if not labels or (None in labels and not corpus.splits):
        return "a token has no label"
    if not set(labels).isdisjoint(corpus.drop_tags):
        return "it holds a junk tag"
    return None


def _write_split(path: Path, items: list[Keyed]) -> None:
    if items:
        lines = (json.dumps(item[1].to_dict(), ensure_ascii=False) + "\n" for item in items)
        path.write_text("".join(lines), "utf-8")


def _loss_rows(losses: dict[str, list[Loss]], sources: Path) -> Iterator[str]:
    yield "corpus\tfile\tline\taction\treason\n"
    for name, own in losses.items():
        for loss in own:
            file = Path(loss.path or sources).relative_to(sources)
            yield f"{name}\t{file}\t{loss.line}\t{loss.action}\t{loss.reason}\n"


def _check_folder(folder: Path) -> None:
    summary = folder / SUMMARY_FILE
    if not summary.is_file() or json.loads(read_text(summary))["format_version"] != FORMAT_VERSION:
        raise InputError("no converted corpora of this version; run the convert step", folder)


def read_split(folder: Path, name: str, split: str) -> list[Sentence]:
    """The sentences of one split, or [] if the corpus has none."""
    _check_folder(folder)
    path = folder / f"{name}.{split}.jsonl"
    if not path.is_file():
        return []
    with path.open(encoding="utf-8") as stream:
        return [Sentence(**json.loads(line)) for line in stream]


def read_held_out(folder: Path) -> set[str]:
    _check_folder(folder)
    return set(read_text(folder / HELD_OUT_FILE).split())
