/** A slash command as it is typed, with or without its slash. */
export function splitCommand(typed: string): { name: string; words: string[] } {
  const [name = "", ...words] = typed.replace(/^\//, "").split(" ");
  return { name, words };
}
