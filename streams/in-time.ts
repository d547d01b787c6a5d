/** Resolves to undefined if `work` takes longer than `ms`. The work itself goes on. */
export async function inTime<T>(work: Promise<T>, ms: number): Promise<T | undefined> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  using _ = setTimeout(() => resolve(undefined), ms);
  return await Promise.race([work, late]);
}

/**
 * For asking something that may be down. Callers share one question, however long it stays open, and its answer for
 * `freshMs` more. They get undefined if it fails, or once it has been open for `patienceMs`.
 */
export function sharedQuestion<T>(
  ask: () => Promise<T>,
  { patienceMs, freshMs = 0 }: { patienceMs: number; freshMs?: number },
): () => Promise<T | undefined> {
  let answer: Promise<T | undefined>;
  let staleAt = 0;
  return () => {
    if (performance.now() < staleAt) return answer;
    staleAt = Infinity;
    const asking = ask().catch(() => undefined);
    void asking.then(() => {
      answer = asking;
      staleAt = performance.now() + freshMs;
    });
    return (answer = inTime(asking, patienceMs));
  };
}
