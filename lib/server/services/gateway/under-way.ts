/** A call, by its experiment and the hash of its history. */
type Place = { experimentId: string; head: string };

/** Writes that no agent waits for: replies, each with its call, and charges to caps. */
const underWay = new Map<Promise<unknown>, Place | undefined>();

/** `write` must end, and must not fail. */
export function keepTrack(write: Promise<unknown>, replyTo?: Place): void {
  underWay.set(write, replyTo);
  void write.then(() => underWay.delete(write));
}

/** Waits for the replies that this process is storing for an experiment, or only for those to one history. */
export async function repliesStored(experimentId: string, head?: string): Promise<void> {
  for (const [write, place] of [...underWay])
    if (place?.experimentId === experimentId && (head ?? place.head) === place.head) await write;
}

/** Waits for every write, and for those that they begin. */
export async function allWritten(): Promise<void> {
  for (const write of underWay.keys()) await write;
}
