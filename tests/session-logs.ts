interface Options {
  session?: string;
  agent?: string;
  model?: string;
  request?: string;
}

/** Claude Code records of calls given as `[id, input tokens]`. Each outputs 10 tokens, and none uses the cache. */
function sessionRecords(calls: [string, number][], options: Options = {}) {
  const { session = "s1", agent, model = "claude-sonnet-4-5", request = "Mend the till" } = options;
  const messages = calls.flatMap(([id, input], n) => [
    { role: "user", content: n === 0 ? request : "Go on" },
    {
      role: "assistant",
      id,
      model,
      stop_reason: "end_turn",
      content: [{ type: "text", text: "Done" }],
      usage: { input_tokens: input, output_tokens: 10 },
    },
  ]);
  return messages.map((message, n) => ({
    type: message.role,
    uuid: `u${n}`,
    parentUuid: n === 0 ? null : `u${n - 1}`,
    sessionId: session,
    ...(agent && { isSidechain: true, agentId: agent }),
    timestamp: new Date(Date.UTC(2026, 0, 15) + n * 5_000).toISOString(),
    message,
  }));
}

const toLog = (records: object[]) => Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));

export const sessionLog = (calls: [string, number][], options?: Options) => toLog(sessionRecords(calls, options));

/** A parent of 100 tokens, and two forks that each hold its call and one of 50 tokens. */
export const FAMILY = {
  parent: sessionLog([["p", 100]], { session: "parent" }),
  fork: sessionLog(
    [
      ["p", 100],
      ["f", 50],
    ],
    { session: "fork" },
  ),
  sibling: sessionLog(
    [
      ["p", 100],
      ["g", 50],
    ],
    { session: "sibling" },
  ),
};

const [, reported] = sessionRecords([["a", 2_000]], { model: "claude-haiku-4-5" });
const progress = { type: "progress", uuid: "pr", sessionId: "s1", data: { message: reported } };

/** At $3 and $15 a million for Sonnet and $1 and $5 for Haiku: $0.00315 + $0.00205 + $0.00405. */
export const SESSION = {
  "s1.jsonl": toLog([...sessionRecords([["m", 1_000]]), progress]),
  "s1/subagents/deep/agent-a.jsonl": sessionLog([["a", 2_000]], { agent: "a", model: "claude-haiku-4-5" }),
  "agent-b.jsonl": sessionLog([["b", 4_000]], { agent: "b", model: "claude-haiku-4-5" }),
};

export function trialFiles(folder: string, reward: number) {
  const steps = [
    { step_id: 1, source: "user", message: "Solve it" },
    { step_id: 2, source: "agent", message: "Done" },
  ];
  const result = { task_name: `task of ${folder}`, verifier_result: { rewards: { reward } } };
  return {
    [`${folder}/agent/trajectory.json`]: toLog([
      { schema_version: "ATIF-v1.4", session_id: folder, agent: { name: "test" }, steps },
    ]),
    [`${folder}/result.json`]: toLog([result]),
  };
}

export function orders<Item>(items: Item[]): Item[][] {
  if (items.length < 2) return [items];
  return items.flatMap((item, n) => orders(items.toSpliced(n, 1)).map((rest) => [item, ...rest]));
}
