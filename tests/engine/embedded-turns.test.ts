import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sharedTurns } from "@/db/embedded-turns";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Each of them takes its turns one after another. A job gives way. */
async function orderOf(...askers: { name: string; turns: number; takesMs: number; thinksMs: number }[]) {
  const inTurn = sharedTurns(20);
  let order = "";
  const asking = askers.map(async ({ name, turns, takesMs, thinksMs }) => {
    for (let turn = 0; turn < turns; turn++) {
      await inTurn(name === "j", () => sleep(takesMs).then(() => (order += name)));
      await sleep(thinksMs);
    }
  });
  await Promise.all([...asking, vi.runAllTimersAsync()]);
  return order;
}

test("a page waits for one turn of a job, however long, and then asks all that it has to", async () => {
  const job = { name: "j", turns: 3, takesMs: 1_000, thinksMs: 0 };
  expect(await orderOf(job, { name: "p", turns: 4, takesMs: 2, thinksMs: 5 })).toBe("jppppjj");
});

test("requests that never pause take turns with a job", async () => {
  const job = { name: "j", turns: 5, takesMs: 50, thinksMs: 0 };
  expect(await orderOf(job, { name: "p", turns: 40, takesMs: 10, thinksMs: 5 })).toMatch(/^jp{10,20}(jp){4}p+$/);
});
