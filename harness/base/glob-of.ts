/** A glob for the names that a file would have in another run: ids, dates and numbers become `*`. */
export function globOf(path: string, ids: string[]): string {
  const varying = (word: string): boolean => /\d{3}|^\d|^[0-9a-f]{8,}$|\d\D+\d/i.test(word);
  return ids
    .reduce((text, id) => text.replaceAll(id, "0"), path)
    .replace(/[^\p{L}\p{N}/ ._-]/gu, "?")
    .replace(/[\p{L}\p{N}]+/gu, (word) => (varying(word) ? "*" : word))
    .replace(/\*([-_.?]\*)+/g, "*");
}
