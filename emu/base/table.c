#include "base/table.h"
#include <string.h>

uint32_t hash_bytes(const void *bytes, size_t length) {
  const uint64_t odd = 0x9e3779b97f4a7c15;
  const uint8_t *at = bytes;
  uint64_t hash = length, word = 0;
  for (; length >= sizeof word; length -= sizeof word, at += sizeof word) {
    memcpy(&word, at, sizeof word);
    hash = ((hash << 27 | hash >> 37) ^ word) * odd;
  }
  for (word = 0; length--;) word = word << 8 | at[length];
  hash = ((hash << 27 | hash >> 37) ^ word) * odd;
  return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

static TableEntry *probe(const Table *table, const void *key, size_t length, uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    TableEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->key || (entry->hash == hash && entry->length == length && !memcmp(entry->key, key, length)))
      return entry;
  }
}

static void grow(Table *table) {
  Table old = *table;
  table->capacity = MAX(old.capacity * 2, 8);
  table->entries = NEW_ARRAY(table->arena, TableEntry, table->capacity);
  for (uint32_t i = 0; i < old.capacity; i++) {
    const TableEntry *entry = &old.entries[i];
    if (entry->key) *probe(table, entry->key, entry->length, entry->hash) = *entry;
  }
}

void *table_get(const Table *table, const void *key, size_t length) {
  return table->count ? probe(table, key, length, hash_bytes(key, length))->value : NULL;
}

TableEntry *table_entry(Table *table, const void *key, size_t length) {
  if (table->count * 2 >= table->capacity) grow(table);
  uint32_t hash = hash_bytes(key, length);
  TableEntry *entry = probe(table, key, length, hash);
  if (!entry->key) {
    *entry = (TableEntry){arena_string(table->arena, key, length), (uint32_t)length, hash, NULL};
    table->count++;
  }
  return entry;
}
