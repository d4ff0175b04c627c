/** Work that yields a promise whenever it has to wait for text. Without a writer it never does, and pays for no await. */
export type Waiting<Result> = Generator<Promise<void>, Result, void>;

export function atOnce<Result>(work: Waiting<Result>): Result {
  const next = work.next();
  if (!next.done) throw new Error("A replay without a summarising model has nothing to wait for.");
  return next.value;
}

export async function awaiting<Result>(work: Waiting<Result>): Promise<Result> {
  let next = work.next();
  for (; !next.done; next = work.next()) await next.value;
  return next.value;
}

/** Like `Promise.all`, but a failure leaves no paid call under way. */
export async function allEnded<Result>(promises: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
