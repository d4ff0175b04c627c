/** No request keeps the connection to itself for longer, so that steady traffic starves no job. */
const LONGEST_RUSH_MS = 250;

/**
 * Shares one connection. A page asks one thing after another, and would wait behind other work for each. So work that
 * `givesWay` waits until the rest has paused for `pauseMs`. Otherwise turns are taken in the order of asking.
 */
export function sharedTurns(pauseMs: number) {
  const waiting: { givesWay: boolean; start(): void }[] = [];
  let isTaken = false;
  /** A rush is a run of urgent turns without a pause. */
  const rush = { turns: 0, pausesAt: 0, endsAt: 0 };
  let timer: NodeJS.Timeout | undefined;

  function next(): void {
    clearTimeout(timer);
    if (isTaken || waiting.length === 0) return;
    const now = performance.now();
    const urgent = now < rush.endsAt ? waiting.findIndex(({ givesWay }) => !givesWay) : 0;
    const waitMs = Math.min(rush.pausesAt, rush.endsAt) - now;
    if (urgent < 0 && waitMs > 0) timer = setTimeout(next, waitMs);
    else {
      isTaken = true;
      waiting.splice(Math.max(urgent, 0), 1)[0]?.start();
    }
  }

  return async function inTurn<Result>(givesWay: boolean, work: () => Promise<Result>): Promise<Result> {
    // A rush is timed from its first turn, however long that has to wait.
    if (!givesWay && rush.turns++ === 0 && performance.now() >= rush.pausesAt) rush.endsAt = Infinity;
    await new Promise<void>((start) => {
      waiting.push({ givesWay, start });
      next();
    });
    if (!givesWay) rush.endsAt = Math.min(rush.endsAt, performance.now() + LONGEST_RUSH_MS);
    try {
      return await work();
    } finally {
      if (!givesWay) Object.assign(rush, { turns: rush.turns - 1, pausesAt: performance.now() + pauseMs });
      // What was asked meanwhile is still in the port, and has to be heard before the next turn is given.
      setImmediate(() => {
        isTaken = false;
        next();
      });
    }
  };
}
