"""`annotate` on folders, JSON Lines and gzip; in parallel, interrupted, and on a cluster."""

import gzip
import json
import subprocess
import sys
import time
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.annotation import annotator, inputs, output
from spacy_indoaryan.errors import InputError

RECORD = {"id": 10**30, "lang": "theirs", "tokens": [1], "text": "डॉ. राय पटना गइलें।\r\nतू अइबऽ?"}


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def parse(text):
    return [json.loads(line) for line in text.split("\n") if line]


@pytest.fixture
def crawl(tmp_path):
    """Sixty batches' worth, with a bad line now and then."""
    records = ({"id": n, "text": f"राय {n} बेर पटना गइलें। " * 100} for n in range(900))
    path = tmp_path / "crawl.jsonl"
    path.write_text("".join(lines(r) + "bad\n" * (r["id"] % 100 == 0) for r in records), "utf-8")
    return path


def assert_whole(path):
    assert [record["id"] for record in parse(path.read_text("utf-8"))] == list(range(900))
    rejects = parse(path.with_name(f"{path.name}.rejects.jsonl").read_text("utf-8"))
    assert [reject["line"] for reject in rejects] == [2 + 101 * n for n in range(9)]


def test_a_record_keeps_its_fields_and_its_offsets_fit_its_text(run):
    found, empty = parse(run("-f", "jsonl", text=lines(RECORD, {"Text": ""})).stdout)
    sentences = found.pop("indoaryan")["sentences"]
    assert found == RECORD
    assert empty == {"Text": "", "indoaryan": {"sentences": []}}
    assert [RECORD["text"][s["offset"] :][: len(s["text"])] for s in sentences] == [
        "डॉ. राय पटना गइलें।",
        "तू अइबऽ?",
    ]
    assert sentences[0]["entities"][0]["text"] == "पटना"


def test_numbers_stay_as_written_and_only_our_own_field_is_replaced(run):
    line = '{"time": 1700000000.123456789, "big": 1e400, "text": "पटना"'
    first = run("-f", "jsonl", text=line + "}").stdout
    assert first.startswith(line)
    again = run("-f", "jsonl", text=first + lines({"text": "x", "indoaryan": "mine"}))
    assert parse(again.stdout) == parse(first)
    assert "would be overwritten" in again.stderr
    with pytest.raises(InputError, match="a JSON array"):
        run("--from", "jsonl", text='[\n{"text": "x"}\n]')


def test_conllu_carries_the_records_fields(run):
    comments = [
        x for x in run("-f", "conllu", text=lines(RECORD)).stdout.split("\n") if "record" in x
    ]
    assert [json.loads(x.removeprefix("# record = "))["id"] for x in comments] == [10**30] * 2


def test_folders_patterns_and_gzip_give_the_same_records(run, tmp_path):
    folder = tmp_path / "corpus"
    (folder / "deep/.git").mkdir(parents=True)
    (folder / "deep/.git/skipped.jsonl").write_text(lines({"text": "no"}))
    (folder / "a.jsonl").write_text(lines({"id": 1, "text": "एक"}), "utf-16")
    (folder / "deep/b.JSONL.gz").write_bytes(gzip.compress(lines({"id": 2, "text": "दू"}).encode()))
    run(folder, "-o", tmp_path / "out.jsonl.gz")
    found = gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode()
    assert [record["id"] for record in parse(found)] == [1, 2]
    assert run(folder / "**/*.*").stdout == found
    with pytest.raises(InputError, match="no such file"):
        run(folder / "*.txt")


def test_bad_records_and_files_are_set_aside_with_their_reasons(run, tmp_path):
    bad = [b"{", b"[1]", b'{"body": "x"}', b'{"text": "\xff"}', b'{"text": "\\ud800"}', b"[" * 9999]
    (tmp_path / "a.jsonl").write_bytes(b"\n".join([*bad, b'{"text": "ok", "x": "\\ud800"}']))
    (tmp_path / "b.txt").write_bytes("पटना। ".encode() * 30000 + b"\n\xff")
    (tmp_path / "c.jsonl.gz").write_bytes(gzip.compress(lines(RECORD).encode())[:-6])
    result = run(*sorted(tmp_path.iterdir()), "-o", tmp_path / "out.jsonl")
    assert "rejected: 8" in result.stderr
    assert [r["text"] for r in parse((tmp_path / "out.jsonl").read_text())] == [
        "ok",
        RECORD["text"],
    ]
    rejects = parse((tmp_path / "out.jsonl.rejects.jsonl").read_text())
    reasons = [
        "JSON",
        "object",
        "--text-field",
        "UTF-8",
        "surrogate",
        "JSON",
        "whole file",
        "cut off",
    ]
    assert [r["line"] for r in rejects] == [1, 2, 3, 4, 5, 6, 2, 2]
    assert all(reason in r["reason"] for reason, r in zip(reasons, rejects, strict=True))
    assert rejects[3]["text"].encode(errors="surrogateescape") == bad[3]


def test_a_run_that_rejects_everything_fails_and_keeps_the_old_output(run, tmp_path):
    (tmp_path / "in.jsonl").write_text(lines({"body": "x"}))
    (tmp_path / "out").write_text("old")
    with pytest.raises(InputError, match="in.jsonl:1: no string in the field 'text'"):
        run(tmp_path / "in.jsonl", "-o", tmp_path / "out")
    assert [path.read_text() for path in tmp_path.glob("*out*")] == ["old"]
    run(tmp_path / "in.jsonl", "-o", tmp_path / "out", "--text-field", "body")


@given(st.text("ab\n ", max_size=30), st.integers(1, 7))
def test_records_do_not_depend_on_the_blocks(text, size):
    blocks = [text[start : start + size] for start in range(0, len(text), size)]
    expected = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    assert [(r.line, r.text) for r in inputs._split_records("file", blocks)] == expected


def test_an_overlong_record_is_rejected_and_the_next_is_read(run, monkeypatch):
    monkeypatch.setattr(inputs, "LONGEST_RECORD", 50)
    result = run("-f", "jsonl", text=lines({"text": "क" * 60}, {"text": "ख"}))
    assert "over the limit" in result.stderr
    assert [record["text"] for record in parse(result.stdout)] == ["ख"]


@pytest.mark.parametrize("name", ["out.conllu", "out.jsonl.gz", "out.html"])
@pytest.mark.parametrize("stop", [0, 1, 4])
def test_a_rerun_takes_up_where_one_stopped(run, tmp_path, monkeypatch, name, stop):
    monkeypatch.setattr(annotator, "BATCH_CHARACTERS", 20)
    monkeypatch.setattr(output, "CHECKPOINT_SECONDS", 0)
    source, whole, target = tmp_path / "in.jsonl", tmp_path / f"whole-{name}", tmp_path / name
    source.write_text("bad\n" + lines(*({"id": n, "text": "पटना गइलें।"} for n in range(5))), "utf-8")
    run(source, "-o", whole)
    write, written = output.Sink.write, []

    def write_and_stop(sink, result):
        write(sink, result)
        written.append(result)
        if len(written) == stop + 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(output.Sink, "write", write_and_stop)
    assert run(source, "-o", target).exit_code and not target.exists()
    assert run(source, "-o", target).exit_code == 0
    assert len(written) == 5 + 1
    assert target.read_bytes() == whole.read_bytes()
    assert len(parse((tmp_path / f"{name}.rejects.jsonl").read_text())) == 1
    assert not list(tmp_path.glob(".*"))


def test_workers_killed_with_their_parent_lose_nothing(run, model, crawl, tmp_path):
    target, state = tmp_path / "out.jsonl", tmp_path / ".out.jsonl.partial/progress.json"
    command = ["annotate", "-m", model, crawl, "-o", target, "--workers", "2"]
    with subprocess.Popen([sys.executable, "-m", "spacy_indoaryan", *command]) as process:
        while not state.exists() and process.poll() is None:
            time.sleep(0.01)
        with pytest.raises(InputError, match="another run"):
            run(crawl, "-o", target)
        process.kill()
    assert not target.exists()
    assert "resuming" in run(crawl, "-o", target, "--workers", "2").stderr
    assert_whole(target)


def test_a_changed_input_starts_afresh(tmp_path):
    with pytest.raises(KeyboardInterrupt), output.open_sink(tmp_path / "out", None, "old") as sink:
        sink.write(annotator.Result(["stale"]))
        raise KeyboardInterrupt
    with output.open_sink(tmp_path / "out", None, "new") as sink:
        sink.write(annotator.Result(["fresh"]))
    assert (tmp_path / "out").read_text() == "fresh"


def test_a_dask_cluster_survives_the_death_of_a_worker(run, crawl, tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "local_directory": tmp_path / "dask",
    }
    target, state = tmp_path / "out.jsonl", tmp_path / ".out.jsonl.partial/progress.json"
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **settings) as cluster:
        midway = []

        def kill_a_worker():
            while not state.exists() and not target.exists():
                time.sleep(0.01)
            cluster.workers[0].process.process._process.kill()
            midway.append(not target.exists())

        killer = Thread(target=kill_a_worker, daemon=True)
        killer.start()
        run(crawl, "-o", target, "--scheduler", cluster.scheduler_address)
        killer.join()
    assert midway == [True]
    assert_whole(target)
