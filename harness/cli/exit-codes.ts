export const EXIT = { ok: 0, failed: 1, badInput: 2, inconclusive: 3, notLive: 5, interrupted: 130 } as const;

export function exitCodeOf({ findings }: { findings: readonly { verdict: string }[] }): number {
  const has = (verdict: string): boolean => findings.some((finding) => finding.verdict === verdict);
  return has("fail") ? EXIT.failed : has("inconclusive") ? EXIT.inconclusive : EXIT.ok;
}
