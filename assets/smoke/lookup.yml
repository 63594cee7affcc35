# configs/lookup.yml in miniature. The English vectors are random numbers.
english: assets/smoke/english.vec
english_width: 6
words: {en: 100, hi: 100, ne: 100, bho: 100, mai: 100, mag: 100}
corrnet: {width: 8, steps: 20, batch: 16}
ranker_steps: 100
dictionaries:
  - {source: smoke-words, file: hi-en.tsv, languages: [hi, en], scores: [hi-en, en-hi]}
parallel:
  - {source: smoke-words, files: {hi: text.hi, en: text.en}}
