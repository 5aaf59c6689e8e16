module.exports = ({ Trie }) => {
  const trie = new Trie();
  return {
    insert: ({ word }) => void trie.insert(word),
    remove: ({ word }) => void trie.remove(word),
    has: ({ word }) => trie.has(word),
    wordsCount: () => trie.wordsCount(),
    clear: () => trie.clear(),
    observe: () => ({ variables: { words: trie.toArray() } }),
  };
};
