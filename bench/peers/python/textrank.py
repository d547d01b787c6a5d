"""Prints the keywords of each post in a file of JSON Lines, by jieba's TextRank."""

import json
import sys

import jieba.analyse

with open(sys.argv[1], encoding="utf-8") as posts:
    for line in posts:
        post = json.loads(line)
        print(json.dumps({"id": post["id"], "keywords": jieba.analyse.textrank(post["text"], topK=8)}))
