words: {hi: 500, ne: 500, bho: 500, mai: 500, mag: 500}
model: skipgram
dim: 16
bucket: 500
hashCount: 2
minn: 3
maxn: 4
minCount: 1
epoch: 2
