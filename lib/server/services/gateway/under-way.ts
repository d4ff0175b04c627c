/** Writes that no agent waits for, by what they are: `charges` to caps, or the replies of an experiment, by its id. */
const underWay = new Map<Promise<unknown>, string>();

/** `write` must end, and must not fail. */
export function keepTrack(kind: string, write: Promise<unknown>): void {
  underWay.set(write, kind);
  void write.then(() => underWay.delete(write));
}

/** Waits for those of one kind that have begun. */
export const written = (kind: string) =>
  Promise.all([...underWay].flatMap(([write, its]) => (its === kind ? write : [])));

/** Waits for all of them, and for those that they begin. */
export async function allWritten(): Promise<void> {
  for (const write of underWay.keys()) await write;
}
