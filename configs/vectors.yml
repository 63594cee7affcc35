# Words of each language in an epoch; a small language's text is repeated.
words: {hi: 7000000, ne: 7500000, bho: 1800000, mai: 1600000, mag: 2700000}

# The rest is passed to floret. A narrow window groups words by role, not by topic, and the
# encoder's character CNN already sees short endings.
model: skipgram
dim: 96
bucket: 120000
hashCount: 2
minn: 4
maxn: 5
minCount: 3
ws: 2
neg: 5
epoch: 4
lr: 0.08
