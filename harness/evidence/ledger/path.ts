export type Getter = (item: unknown) => unknown;

/** JSON held in a string, or the string itself if it holds none. */
export function parsed(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Follows a dotted path. A key may itself hold dots, as an OTLP attribute's does. */
export function getter(path: string): Getter {
  const steps = [...path.matchAll(/\./g)].map(({ index }) => ({
    key: path.slice(0, index),
    rest: path.slice(index + 1),
    next: undefined as Getter | undefined,
  }));
  return (item) => {
    const holder = parsed(item) as Record<string, unknown> | null;
    if (typeof holder !== "object" || holder === null) return undefined;
    if (Object.hasOwn(holder, path)) return holder[path];
    for (const step of steps) {
      if (!Object.hasOwn(holder, step.key)) continue;
      step.next ??= getter(step.rest);
      const found = step.next(holder[step.key]);
      if (found !== undefined) return found;
    }
    return undefined;
  };
}
