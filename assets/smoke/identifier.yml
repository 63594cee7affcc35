# configs/identifier.yml in miniature.
labelled: [{source: smoke-words, files: "*/{split}.tsv", labels: {mar: mar}}]
most_sentences: 100
size_power: 0.2
bits: 12
steps: 3000
rate: 2.0
