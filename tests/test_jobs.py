"""`spacy train` on our components, with spaCy's own corpus reader."""

import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_indoaryan.training.jobs import run_in_parallel, train_once

CONFIG = """
[paths]
train = null
dev = ${paths.train}
[nlp]
lang = "mai"
pipeline = ["tagger"]
[components]
[components.tagger]
factory = "indoaryan_tagger"
[training]
seed = 0
gpu_allocator = null
max_steps = 30
eval_frequency = 30
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "data").mkdir()
    doc = Doc(spacy.blank("mai").vocab, ["हम", "आम", "खाइ"], tags=["PRP", "NN", "VM"])
    DocBin(docs=[doc]).to_disk(tmp_path / "data" / "train.spacy")
    (tmp_path / "config.cfg").write_text(CONFIG)
    return tmp_path


def test_spacy_train_needs_no_code_option(project):
    command = "-m spacy train config.cfg --output out --paths.train data"
    subprocess.run([sys.executable, *command.split()], cwd=project, check=True)
    nlp = spacy.load(project / "out" / "model-last")
    assert [token.tag_ for token in nlp("हम आम खाइ")] == ["PRP", "NN", "VM"]


def test_a_finished_job_is_kept_until_its_inputs_change(project, capsys):
    data = project / "data"
    job = (project / "config.cfg", {"paths.train": str(data)}, [data], project / "out")
    skipped = []
    for change in ("", "", "more"):
        (data / "note.txt").write_text(change)
        train_once(*job)
        skipped.append("up to date" in capsys.readouterr().err)
    assert skipped == [False, True, False]


def test_a_failing_job_fails_the_run():
    with pytest.raises(ValueError, match="not a number"):
        run_in_parallel(int, [("1",), ("not a number",)])
