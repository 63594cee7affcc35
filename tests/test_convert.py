import os
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from spacy_indoaryan.cli.convert import convert
from spacy_indoaryan.errors import InputError

TAGGED = "हम/PRP घर/NN जाइब/VM\nऊ/PRP आइल/VM\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TAGGED, "utf-8")
    app = typer.Typer()
    app.command()(convert)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_through_every_format_and_back(run):
    names = ["in.txt", "a.conllu", "b.SSF", "c.tsv", "d.jsonl", "e.spacy"]
    for source, target in zip(names, names[1:], strict=False):
        assert "2 written, 0 dropped" in run(source, target).stderr
    assert run("e.spacy", "--to", "inline").stdout == TAGGED


def test_options_choose_the_separator_and_columns(run):
    assert run("in.txt", "--to", "inline", "--to-separator", "<TAG>").stdout.startswith("हम<PRP> ")
    assert run("in.txt", "--to", "columns", "--to-columns", "tag,word").stdout.startswith(
        "PRP\tहम\n"
    )


def test_a_folder_is_read_in_order(run):
    Path("parts").mkdir()
    for name, line in zip(("1.txt", "2.txt"), TAGGED.splitlines(), strict=True):
        Path("parts", name).write_text(line, "utf-8")
    assert run("parts", "--to", "inline").stdout == TAGGED
    with pytest.raises(InputError, match="inside the input folder"):
        run("parts", "parts/all.conllu")


def test_drops_are_reported_or_fatal(run):
    Path("in.txt").write_text(TAGGED + "बिना\n", "utf-8")
    with pytest.raises(InputError, match="in.txt:3: no word on the line has a tag"):
        run("in.txt", "out.tsv", "--strict")
    assert not Path("out.tsv").exists()
    assert run("in.txt", "out.tsv").stderr.splitlines() == [
        "in.txt:3: dropped sentence: no word on the line has a tag",
        "sentences: 2 written, 1 dropped",
    ]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_input_is_never_the_output(run, link):
    if link:
        link("in.txt", "alias.txt")
    with pytest.raises(InputError, match="also the input"):
        run("in.txt", "alias.txt" if link else "./in.txt", "--to", "conllu")
    assert Path("in.txt").read_text("utf-8") == TAGGED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TAGGED.encode() * 2000 + b"\xff", "in.txt:4001: not UTF-8"),
        (b"PK\0\0", "binary data"),
        (b"", "no sentence"),
        ("यह सादा पाठ है।\nइस पर कोई टैग नहीं।\n".encode(), "not a known corpus format"),
        (zlib.compress(b"hello"), "not a DocBin"),
    ],
    ids=["undecodable", "binary", "empty", "plain text", "zlib"],
)
def test_bad_input_leaves_the_old_output(run, content, message):
    Path("in.txt").write_bytes(content)
    Path("out.conllu").write_text("old")
    with pytest.raises(InputError, match=message):
        run("in.txt", "out.conllu")
    assert sorted(path.name for path in Path().iterdir()) == ["in.txt", "out.conllu"]
    assert Path("out.conllu").read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["out.xyz"], "give one with --to"),
        (["--to", "xml"], "unknown format"),
        (["--from", "xml"], "unknown format"),
        (["--to", "docbin"], "needs an output file"),
        (["--columns", "tag"], "must include 'word'"),
        (["--separator", "+"], "unknown separator"),
        ([".", "--to", "ssf"], "must be a file"),
    ],
)
def test_bad_options_say_what_to_do(run, arguments, message):
    with pytest.raises(InputError, match=message):
        run("in.txt", *arguments)


def test_the_command_reads_a_pipe_and_fails_in_one_line():
    command = [sys.executable, "-m", "spacy_indoaryan", "convert", "-", "--to", "inline"]
    assert (
        subprocess.run(command, input=TAGGED.encode(), capture_output=True).stdout
        == TAGGED.encode()
    )
    failed = subprocess.run(command, input=b"\xff\xff", capture_output=True)
    assert failed.returncode == 1 and failed.stderr.count(b"\n") == 1
