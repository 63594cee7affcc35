import json


def observe(nlp, case):
    """The case as our pipeline would have written it."""
    seen = dict(case)
    if "text" in case:
        doc = nlp(case["text"])
        tokens = [token for token in doc if not token.is_space]
        found = {
            "text": doc.text,
            "tokens": [token.text for token in tokens],
            "sentences": len(list(doc.sents)),
            "starts": [sentence[0].text for sentence in doc.sents],
            "like_num": [token.text for token in tokens if token.like_num],
            "is_alpha": [token.text for token in tokens if token.is_alpha],
        }
        seen.update({key: value for key, value in found.items() if key in case})
    for key in case.keys() & {"same_norm", "different_norm"}:
        norms = [tuple(token.norm_ for token in nlp(word)) for word in case[key]]
        if len(set(norms)) != (1 if key == "same_norm" else len(norms)):
            seen[key] = norms
    return seen


def test_every_shared_case(shared, blanks):
    lines = (shared / "cases" / "text.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    assert cases
    assert [observe(blanks[case["lang"]], case) for case in cases] == cases
