# @datastructures-js/trie, a tree of words that share their beginnings.
model: trie

types:
  Word: {string: [a, b, aa, ab, ba, bb, aaa, aab, aba, abb, baa, bab]}

variables:
  words: {type: {set: Word, max: 12}}

operations:
  insert:
    params: {word: Word}
    ensures:
      words: words | set(word)

  remove:
    params: {word: Word}
    ensures:
      words: words - set(word)

  has:
    params: {word: Word}
    returns: word in words

  wordsCount:
    returns: len(words)

  clear:
    ensures: {words: set()}
