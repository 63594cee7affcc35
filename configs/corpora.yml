# The labelled corpora. docs/formats.md explains the fields.
corpora:
  - name: bmm-bho
    language: bho
    source: bmm
    format: ssf
    files: ["bhojpuri/chunked/*.txt"]
    layers: [tags, chunks]

  - name: bmm-mai
    language: mai
    source: bmm
    format: ssf
    files: ["maithili/chunked/*.txt"]
    layers: [tags, chunks]

  - name: bmm-mag
    language: mag
    source: bmm
    format: ssf
    files: ["magahi/pos-tagged/*.txt"]

  # Many of its sentences were tagged twice, and the second opinion teaches too.
  - name: relabelled-mag
    language: mag
    source: bmm
    format: ssf
    files: ["magahi/pos-tagged/*.txt"]
    relabelled: true

  - name: cle-nepali
    language: ne
    source: cle-nepali
    format: inline
    separator: "<>"
    files: ["**/*ne_pos.txt"]
    layers: [tags, spaces]

  - name: hdtb
    language: hi
    source: hdtb
    format: conllu
    splits:
      train: ["*/IntraChunk/CoNLL/utf/news_articles_and_heritage/Training/*"]
      dev: ["*/IntraChunk/CoNLL/utf/news_articles_and_heritage/Development/*"]
      test: ["*/IntraChunk/CoNLL/utf/news_articles_and_heritage/Testing/*"]
    layers: [tags, chunks, lemmas, morphs]
    drop_words: ["NULL"]

  # The features and heads of these five are broken.
  - name: hindi-disease
    language: hi
    source: hindi-domains
    format: conllu
    files: ["**/DISEASE/*.conllu"]
    layers: [tags, chunks, lemmas]
    drop_words: ["NULL"]

  - name: hindi-tourism
    language: hi
    source: hindi-domains
    format: conllu
    files: ["**/TOURISM/*.conllu"]
    layers: [tags, chunks, lemmas]
    drop_words: ["NULL"]

  - name: hindi-agriculture
    language: hi
    source: hindi-domains
    format: conllu
    files: ["**/AGRICULTURE/*.conllu"]
    layers: [tags, chunks, lemmas]
    drop_words: ["NULL"]

  - name: hindi-entertainment
    language: hi
    source: hindi-domains
    format: conllu
    files: ["**/ENTERTAINMENT/*.conllu"]
    layers: [tags, chunks, lemmas]
    drop_words: ["NULL"]

  - name: hindi-judiciary
    language: hi
    source: hindi-domains
    format: conllu
    files: ["**/JUDICIARY/*.conllu"]
    layers: [tags, chunks, lemmas]
    drop_words: ["NULL"]

  - name: bhltr
    language: bho
    source: bhltr
    format: columns
    files: ["mono-bho-corpus/pos-annotated/pos-tagged.bho"]
    columns: word,tag

  - name: kmi-magahi
    language: mag
    source: kmi-magahi
    format: columns
    files: ["data/conll-datasets/bis-gold/*.conll"]
    columns: word,tag

  - name: maithili-pos
    language: mai
    source: maithili-pos
    format: columns
    files: ["datasets/*.txt"]
    columns: word,tag

  - name: maithili-jha
    language: mai
    source: maithili-jha
    format: inline
    separator: _
    files: ["data/Final_corpus*"]

  - name: nepali-tnt
    language: ne
    source: nepali-tnt
    format: columns
    files: ["NCG/bin/tnt/TntCorpus.txt"]
    columns: word,tag
    drop_tags: [END]

  - name: ebiquity
    language: ne
    source: ebiquity
    format: columns
    files: ["data/ebiquity_v2/stemmed/total.bio"]
    columns: word,ner
    layers: [names]

  - name: ebiquity-raw
    language: ne
    source: ebiquity
    format: columns
    files: ["data/ebiquity_v2/raw/total.bio"]
    columns: word,ner
    layers: [names]

  - name: danfe-ner
    language: ne
    source: danfe-ner
    format: offsets
    splits:
      train: ["DanfeNER-train-char.txt"]
      test: ["DanfeNER-test-char.txt"]
    dev_from_train: true
    layers: [names, spaces]

  - name: il-ner
    language: hi
    source: il-ner
    format: columns
    splits:
      train: ["Datasets/Hindi/Hindi-train.txt"]
      dev: ["Datasets/Hindi/Hindi-dev.txt"]
      test: ["Datasets/Hindi/Hindi-test.txt"]
    columns: word,ner
    layers: [names]

  - name: hiner
    language: hi
    source: hiner
    format: columns
    files: ["data/original/validation.conll"]
    columns: word,ner
    layers: [names]

  # Its UPOS and features are pre-release.
  - name: ud-hindi
    language: hi
    source: ud-hindi
    format: conllu
    splits:
      test: ["hi-ud-test.conllu"]

  # This is hdtb's dev text, so it may train only the step from tags to UPOS.
  - name: ud-hindi-upos
    language: hi
    source: ud-hindi-upos
    format: columns
    files: ["download/udpos/dev-hi.tsv"]
    columns: word,upos
    layers: [upos]
    may_train_on_dev_of: hdtb

  - name: ud-bhojpuri
    language: bho
    source: ud-bhojpuri
    format: conllu
    files: ["*.conllu"]
    layers: [upos, tags, lemmas, morphs, spaces]

  - name: nsurl-mag
    language: mag
    source: nsurl
    format: columns
    files: ["nsurl_gold.mag"]
    columns: word,upos
    layers: [upos]

  # Reserved for testing users' own training.
  - name: nsurl-bho
    language: bho
    source: nsurl
    format: columns
    splits:
      test: ["nsurl_gold.bho"]
    columns: word,tag

held_out:
  - {source: ud-hindi, format: conllu, files: [hi-ud-dev.conllu]}
  - {source: iitp-product, format: csv, column: 1, files: ["**/hi-valid.csv", "**/hi-test.csv"]}
  - {source: sib-200, format: tsv, column: 2, files: ["**/dev.tsv", "**/test.tsv"]}
  - {source: vardial, format: tsv, by_bucket: true, files: [dataset/dev.txt]}
  - {source: nepali-news-16, files: ["**/test/*/*"]}
