export const EXIT = { ok: 0, failed: 1, badInput: 2, inconclusive: 3, notLive: 5, interrupted: 130 } as const;
