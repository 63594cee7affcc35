# The language identifier learns from the raw text of the five languages, and from these sources.
# Files with {split} in their pattern are TSV with a header, the text last, in a folder a language.
# Others hold text, a tab and a label, and are split by the sentence's bucket.
labelled:
  - source: vardial
    files: dataset/dev.txt
    labels: {HIN: hi, BHO: bho, MAG: mag, AWA: awa, BRA: bra}
  - source: sib-200
    files: "data/annotated/*/{split}.tsv"
    labels:
      {hin_Deva: hi, npi_Deva: ne, bho_Deva: bho, mai_Deva: mai, mag_Deva: mag, awa_Deva: awa,
       hne_Deva: hne, mar_Deva: mar, san_Deva: san, eng_Latn: other}
most_sentences: 20000
# A source is drawn in proportion to its size to this power.
size_power: 0.2
bits: 18
steps: 600000
rate: 2.0
