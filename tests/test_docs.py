"""The examples in the manual run as they are written, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md")))]
# Setting up and rebuilding have checks of their own, and `convert` is shown on made-up files.
NOT_RUN = ("pip install", "tests/run", "spacy project", "indoaryan convert", "spacy train")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    return [block for block in blocks(page, "sh") if not any(text in block for text in NOT_RUN)]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) or blocks(p, "python")])
def test_examples(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    (tmp_path / "chunked.txt").symlink_to(ROOT / "assets/smoke/mirror/smoke-labelled/bho.test.tsv")
    result = subprocess.run(
        ["bash", "-ec", "".join(commands(page))], text=True, capture_output=True
    )
    assert result.returncode == 0, result.stderr
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
        printed = capsys.readouterr().out
        assert bool(printed) == ("print(" in block)
        assert all(line in printed for line in re.findall("^# (.*)", block, re.MULTILINE))


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8")
    ):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        if anchor:
            titles = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
