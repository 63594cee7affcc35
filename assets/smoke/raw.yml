# The smoke workflow's raw text; configs/raw.yml explains the fields.
hi: [{source: smoke-text, files: [hi.txt]}]
ne: [{source: smoke-text, files: [ne.txt]}]
bho: [{source: smoke-text, files: [bho.txt]}]
mai: [{source: smoke-text, files: [mai.txt]}]
mag: [{source: smoke-text, files: [mag.txt], kind: wrapped}]
