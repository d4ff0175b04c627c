import { createHash } from "node:crypto";

interface LogOptions {
  /** Logs with different titles are different files. */
  title?: string;
  calls?: number;
  model?: string;
  /** It starts at midnight, in UTC. */
  day?: string;
}

/**
 * A Claude Code log in which the agent reads one file a call. Call n, from 0, reads 1,000n tokens from the cache, writes
 * 1,000 and outputs 100. At Sonnet 4.5's $0.30, $3.75 and $15 a million, it costs $0.00525 + $0.0003n.
 */
export function claudeLog({
  title = "Fix the parser",
  calls = 4,
  model = "claude-sonnet-4-5",
  day = "2026-01-15",
}: LogOptions = {}) {
  const sessionId = createHash("md5").update(title).digest("hex");
  const records = [];
  const add = (type, message) =>
    records.push({
      type,
      uuid: `u${records.length}`,
      parentUuid: records.at(-1)?.uuid ?? null,
      sessionId,
      cwd: "/home/dev/parser",
      timestamp: new Date(Date.parse(day) + records.length * 5_000).toISOString(),
      message: { role: type, ...message },
    });

  add("user", { content: title });
  for (let n = 0; n < calls; n++) {
    add("assistant", {
      id: `msg_${sessionId}_${n}`,
      model,
      stop_reason: "tool_use",
      content: [{ type: "tool_use", id: `t${n}`, name: "Read", input: { file_path: `src/module_${n}.ts` } }],
      usage: {
        input_tokens: 0,
        cache_read_input_tokens: 1_000 * n,
        cache_creation_input_tokens: 1_000,
        output_tokens: 100,
      },
    });
    const source = Array.from({ length: 70 }, (_, line) => `export const value_${n}_${line} = ${line};`).join("\n");
    add("user", { content: [{ type: "tool_result", tool_use_id: `t${n}`, content: source }] });
  }
  return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** Each file that the agent reads is named in the result before, so the search can tell what is safe to drop. */
export function chainedLog(title: string) {
  const log = claudeLog({ title, calls: 60 }).toString();
  return Buffer.from(
    log.replace(/export const value_(\d+)_0 = 0;/g, (_, n) => `// see src/module_${Number(n) + 1}.ts`),
  );
}

/** An OpenAI Chat history, which logs no usage. */
export function chatLog(request: string) {
  const messages = [
    { role: "user", content: request },
    { role: "assistant", content: "Done." },
  ];
  return Buffer.from(`${JSON.stringify({ messages })}\n`);
}

interface Billing {
  /** An ISO time. */
  at: string;
  calls?: number;
  /** Of each call. At Sonnet 4.5's $15, $0.30 and $3.75 a million. */
  usage: { output?: number; cacheRead?: number; cacheWrite?: number };
  model?: string;
}

/** A Claude Code log with little text and the given bill. Its calls are a second apart. */
export function billedLog(title: string, { at, calls = 1, usage, model = "claude-sonnet-4-5" }: Billing) {
  const sessionId = createHash("md5").update(title).digest("hex");
  const lines = Array.from({ length: calls }, (_, n) => {
    const shared = {
      sessionId,
      cwd: "/home/dev/parser",
      timestamp: new Date(Date.parse(at) + n * 1_000).toISOString(),
    };
    const billed = {
      input_tokens: 0,
      output_tokens: usage.output ?? 10,
      cache_read_input_tokens: usage.cacheRead ?? 0,
      cache_creation_input_tokens: usage.cacheWrite ?? 0,
    };
    const reply = { id: `msg_${sessionId}_${n}`, model, stop_reason: "end_turn", usage: billed };
    return [
      {
        ...shared,
        type: "user",
        uuid: `u${n}`,
        parentUuid: n ? `a${n - 1}` : null,
        message: { role: "user", content: title },
      },
      {
        ...{ ...shared, type: "assistant", uuid: `a${n}`, parentUuid: `u${n}` },
        message: { ...reply, role: "assistant", content: [{ type: "text", text: "Done." }] },
      },
    ];
  });
  return Buffer.from(
    lines
      .flat()
      .map((record) => `${JSON.stringify(record)}\n`)
      .join(""),
  );
}
