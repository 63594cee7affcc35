"""What `annotate` does only with trained pipelines: languages, doubts and the page."""

import json
from html.parser import HTMLParser

import pytest

from spacy_indoaryan.corpora.formats import read_sentences
from spacy_indoaryan.errors import InputError

TEXTS = {
    "ne": "सुनीता थापाले हिजो पोखरामा पाँच सय रुपैयाँ दिइन्। अनि उनी घर फर्किन्।",
    "mai": "सुनीता झा काल्हि दरभंगामे पाँच सय टाका देलनि। ओ आब घर मे छथि।",
    "other": "सुनीता काल पुण्याला गेली होती. ती आज घरी परत आली आहे.",
}


def test_each_record_gets_the_pipeline_of_its_language(cli):
    text = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS.values())
    result = cli("annotate", "-f", "jsonl", text=text)
    found = [json.loads(line)["indoaryan"] for line in result.stdout.splitlines()]
    assert [record["lang"] for record in found] == list(TEXTS)
    assert [record["sentences"][0]["entities"][0]["label"] for record in found[:2]] == [
        "PERSON"
    ] * 2
    assert found[2]["sentences"][0]["tokens"][0] == {"text": "सुनीता", "start": 0, "end": 6}
    assert "other 2" in result.stderr


def test_plain_text_changes_language_between_passages_but_not_for_a_heading(cli):
    text = f"{TEXTS['ne']}\n\nसमाचार\n\n{TEXTS['ne']}\n{TEXTS['mai']}\n\nThis is English.\n"
    found = [json.loads(x) for x in cli("annotate", "-f", "jsonl", text=text).stdout.splitlines()]
    assert [s["lang"] for s in found] == ["ne"] * 5 + ["mai"] * 2 + ["other"]
    assert [s["line"] for s in found] == [1, 1, 3, 5, 5, 6, 6, 8]
    assert all(text.startswith(s["text"], s["offset"]) for s in found)


def test_the_least_sure_sentences_come_once_and_read_back(cli, run, tmp_path):
    easy, odd = "राम घर गया था।", "झपका लटक सुर बाँके ढब रह पार सा।"
    cli(
        "annotate",
        "-l",
        "hi",
        "--least-sure",
        2,
        "-o",
        tmp_path / "x",
        text=f"{easy} {odd} {odd} हाँ।",
    )
    found = list(read_sentences(tmp_path / "x"))
    assert [sentence.meta["text"] for sentence in found] == [odd, easy]
    assert all(sentence.tags and "Confidence=" in sentence.misc[0] for sentence in found)
    with pytest.raises(InputError, match="found no sentence"):
        run("--least-sure", 1, text=easy)


def test_the_page_shows_every_layer_and_markup_stays_text(cli):
    class Page(HTMLParser):
        tags, text = set(), ""

        def handle_starttag(self, tag, attributes):
            self.tags.add(tag)

        def handle_data(self, data):
            self.text += data

    page = Page()
    text = "राम वर्मा ने <script>alert(1)</script> पानी पिया <img src=x> और घर गया।"
    page.feed(cli("annotate", "-l", "hi", "-f", "html", text=text).stdout)
    assert not page.tags & {"script", "img"}
    assert all(x in page.text for x in ("<script>alert(1)", "PERSON", "NNP", "VGF", "water"))
