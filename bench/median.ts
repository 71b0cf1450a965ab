/** The item whose measure is the middle one, of an odd number. */
export function medianBy<T>(items: T[], measure: (item: T) => number): T {
  return [...items].sort((a, b) => measure(a) - measure(b))[items.length >> 1] as T;
}

export const medianOf = <T>(items: T[], measure: (item: T) => number): number => measure(medianBy(items, measure));
