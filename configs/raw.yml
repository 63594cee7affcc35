# Unlabelled text, by language. Of two copies of a sentence, the one listed first is kept.
#
#   source       a name in assets/sources.json
#   files        glob patterns within the source; `skip` takes some of the matches out again
#   kind         lines (the default): no sentence runs past a line end
#                wrapped: hard-wrapped prose
#                labelled: text, a tab and a label; only lines with `label` are read
#                hplt: quoted TSV with excerpts of web pages in column 4
#   overlaps     a labelled corpus was taken from this text and cut differently, so a sentence
#                also goes if it merely starts or ends with a held-out one
#   templates    regular expressions for generated sentences; only a few of each are kept
#   own_words    a document with more `other_words` than these is in another language
hi:
  - {source: hindi-news, files: ["Dataset/**/*.txt"]}
  - {source: ntrex, files: ["NTREX-128/*.hin.txt"]}
  - {source: loresmt, files: ["**/*.hi"]}
  - {source: maithili-mt, files: ["Data/*/*.hi"]}
  - {source: vardial, files: [dataset/dev.txt], kind: labelled, label: HIN}
  - source: hindi-wikipedia
    files: ["method_2/valid/*.txt"]
    templates:
      - "जिले का एक गाँव है"
      - "स्थित एक गाँव है"
      - "यह गाँव, तहसील"
      - "यूनियन परिषदों में से एक है"
      - "भारतीय रेल द्वारा संचालित एक"
      - "यह ट्रेन .* स्टेशन"
  - {source: hindi-aesthetics, files: ["Corpus/*"]}
ne:
  - {source: nepali-news, files: ["Nepali_Corpus/**/*.txt"]}
  - {source: nepali-news-16, files: ["16NepaliNews/**/train/*/*"]}
  - {source: ntrex, files: ["NTREX-128/*.nep.txt"]}
bho:
  - source: bmm
    files: ["bhojpuri/raw-text/*/*"]
    overlaps: true
    # Converted from a legacy font, with spaces inside their words.
    skip: ["bhojpuri/raw-text/*/*-corpus-[59].txt"]
  - {source: nllb-seed, files: [seed/bho_Deva]}
  - {source: bhltr, files: ["parallel-corpora/*.bho"]}
  - {source: loresmt, files: ["**/*.bho"]}
  - {source: vardial, files: [dataset/dev.txt], kind: labelled, label: BHO, overlaps: true}
  - source: hplt
    files: ["annot_round1/bho_Deva/*.tsv"]
    kind: hplt
    own_words: [बा, बाटे, बाड़े, बाड़ें, बानी, हवे, ह, भइल, गइल, कइल, नइखे, खातिर, एगो, होला, जाला, रहे]
    other_words: [है, हैं, था, थी, किया, गया, नहीं, अछि, छल, छथि, छ, छन्, गरेको, आहे]
mai:
  - {source: bmm, files: ["maithili/raw-text/*/*"], overlaps: true}
  - {source: maithili-mt, files: ["Data/*/*.mai"]}
  - source: hplt
    files: ["annot_round1/mai_Deva/*.tsv"]
    kind: hplt
    own_words: [अछि, छल, छथि, छै, छैक, छी, भेल, गेल, नहि, लेल, सँ, अपन, एकटा, सेहो, मुदा]
    other_words: [है, हैं, था, थी, किया, गया, नहीं, बा, बाटे, भइल, छ, छन्, गरेको, भएको, आहे]
mag:
  - {source: bmm, files: ["magahi/raw-text/*/*"], overlaps: true}
  - {source: kmi-magahi, files: ["data/raw/*/*"], kind: wrapped, overlaps: true}
  - {source: nllb-seed, files: [seed/mag_Deva]}
  - {source: loresmt, files: ["**/*.mag"]}
  - {source: vardial, files: [dataset/dev.txt], kind: labelled, label: MAG, overlaps: true}
