from spacy_indoaryan.corpora.parallel import read_parallel
from spacy_indoaryan.corpora.splits import sentence_key
from spacy_indoaryan.corpora.standoff import key_digest


def test_lines_with_a_held_out_sentence_are_left_out(tmp_path):
    lines = ["कक खख।", "गग घघ।", "चच छछ। गग घघ।", "जज झझ। कक खख।", "टट ठठ।"]
    (tmp_path / "a.hi").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "a.en").write_text("a\nb\nc\nd\ne", encoding="utf-8")
    public, model_labelled = {sentence_key([lines[0]])}, {key_digest(sentence_key([lines[1]]))}
    kept = read_parallel(tmp_path, ["a.hi", "a.en"], public, model_labelled)
    assert list(kept) == [("टट ठठ।", "e")]
