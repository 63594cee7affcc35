# The smoke workflow's stand-ins for the real corpora. A language model wrote and labelled them.
corpora:
  - name: bmm-bho
    language: bho
    source: smoke-labelled
    format: columns
    columns: word,tag,chunk
    splits: {train: [bho.train.tsv], dev: [bho.dev.tsv], test: [bho.test.tsv]}
    layers: [tags, chunks]

  - name: bmm-mai
    language: mai
    source: smoke-labelled
    format: columns
    columns: word,tag,chunk
    splits: {train: [mai.train.tsv], dev: [mai.dev.tsv], test: [mai.test.tsv]}
    layers: [tags, chunks]

  - name: bmm-mag
    language: mag
    source: smoke-labelled
    format: inline
    separator: /
    splits: {train: [mag.train.txt], dev: [mag.dev.txt], test: [mag.test.txt]}
    layers: [tags]

  - name: cle-nepali
    language: ne
    source: smoke-labelled
    format: inline
    separator: "<>"
    splits: {train: [ne.train.txt], dev: [ne.dev.txt], test: [ne.test.txt]}
    layers: [tags, spaces]

  - name: hdtb
    language: hi
    source: smoke-labelled
    format: columns
    columns: word,tag,chunk,ner
    splits: {train: [hi.train.tsv], dev: [hi.dev.tsv], test: [hi.test.tsv]}
    layers: [tags, chunks]

  - name: il-ner
    language: hi
    source: smoke-labelled
    format: columns
    columns: word,tag,chunk,ner
    splits: {train: [hi.train.tsv], dev: [hi.dev.tsv], test: [hi.test.tsv]}
    layers: [names]

  - name: ebiquity
    language: ne
    source: smoke-labelled
    format: columns
    columns: word,ner
    splits: {train: [ne-names.train.tsv], dev: [ne-names.dev.tsv], test: [ne-names.test.tsv]}
    layers: [names]

  - name: ebiquity-raw
    language: ne
    source: smoke-labelled
    format: columns
    columns: word,ner
    splits: {train: [ne-unsplit.train.tsv], dev: [ne-unsplit.dev.tsv], test: [ne-unsplit.test.tsv]}
    layers: [names]

  - name: danfe-ner
    language: ne
    source: smoke-labelled
    format: jsonl
    splits: {train: [ne-offsets.train.jsonl], dev: [ne-offsets.dev.jsonl], test: [ne-offsets.test.jsonl]}
    layers: [names, spaces]
