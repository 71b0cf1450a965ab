/** As `Promise.all`, but it throws only once all have ended, so that none is still at work by then. */
export async function allEnded<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
