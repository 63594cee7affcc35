# What the bilingual lookup learns from.
# A spaCy pipeline's name or folder, or a .vec file. INDOARYAN_ENGLISH overrides a name.
english: en_core_web_lg
english_width: 128
# The commonest words of each language that are known.
words: {en: 85000, hi: 55000, ne: 35000, bho: 25000, mai: 21000, mag: 25000}
# Also `learn_rate`. The optimizer is rmsprop, sgd, momentum, nesterov, adagrad or adadelta.
corrnet: {width: 96, depth: 1, correlation: 0.4, optimizer: rmsprop, steps: 1500, batch: 256}
ranker_steps: 12000

#   languages  that of the headwords, then that of the translations; one is English
#   scores     the directions scored on its dev and test headwords; without any, it only trains
#   test_file  its own test split
#   phrases    its entries of several words are aligned like parallel text
#   practice   a tenth of its Hindi words teach the ranker, beside the dev words
dictionaries:
  - source: muse-hi-en
    file: Task2/hi-en.0-5000.txt
    test_file: Task2/hi-en.5000-6500.txt
    languages: [hi, en]
    scores: [hi-en]
  - {source: gatitos, file: gatitos/en_hi.tsv, languages: [en, hi], scores: [en-hi]}
  - {source: pavlick, file: dictionaries/dict.ne, languages: [ne, en], scores: [ne-en, en-ne, ne-hi, hi-ne]}
  - {source: gatitos, file: gatitos/en_bho.tsv, languages: [en, bho], scores: [bho-en, en-bho, bho-hi, hi-bho]}
  - {source: gatitos, file: gatitos/en_mai.tsv, languages: [en, mai], scores: [mai-en, en-mai, mai-hi, hi-mai]}
  - {source: gatitos, file: gatitos/en_mag.tsv, languages: [en, mag], scores: [mag-en, en-mag, mag-hi, hi-mag]}
  - {source: pavlick, file: dictionaries/dict.hi, languages: [hi, en]}
  - {source: muse-en-hi, file: "**/en-hi.txt", languages: [en, hi], practice: true}
  - {source: wikidict, file: data/hi-en_wiki.txt, languages: [hi, en], phrases: true}
  - {source: wikidict, file: data/ne-en_wiki.txt, languages: [ne, en], phrases: true}

# English, or else Hindi, comes second.
parallel:
  - {source: ntrex, files: {hi: "*/*.hin.txt", en: "*/*.eng.txt"}}
  - {source: ntrex, files: {ne: "*/*.nep.txt", en: "*/*.eng.txt"}}
  - {source: ntrex, files: {ne: "*/*.nep.txt", hi: "*/*.hin.txt"}}
  - {source: nllb-seed, files: {bho: seed/bho_Deva, en: seed/eng_Latn}}
  - {source: nllb-seed, files: {mag: seed/mag_Deva, en: seed/eng_Latn}}
  - {source: bhltr, files: {bho: "parallel-corpora/*.bho", en: "parallel-corpora/*.eng"}}
  - {source: loresmt, files: {bho: "*bho*.bho", hi: "*bho*.hi"}}
  - {source: loresmt, files: {mag: "*mag*.mag", hi: "*mag*.hi"}}
  - {source: loresmt, files: {bho: dev/dev.bho, hi: dev/dev.hi}}
  - {source: loresmt, files: {mag: dev/dev.mag, hi: dev/dev.hi}}
  - {source: maithili-mt, files: {mai: "Data/*/*.mai", hi: "Data/*/*.hi"}}
