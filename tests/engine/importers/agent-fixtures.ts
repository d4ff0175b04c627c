const START_MS = Date.UTC(2026, 2, 1, 9);
export const at = (seconds) => START_MS + seconds * 1000;
const iso = (seconds) => new Date(at(seconds)).toISOString();
const textPart = (text) => ({ type: "text", text });
const functionCall = (id) => ({ id, type: "function", function: { name: "bash", arguments: id } });

export const gemini = {
  header: { sessionId: "g1", projectHash: "ab12", startTime: iso(0) },
  user: (id, text) => ({ id, type: "user", timestamp: iso(1), content: [{ text }] }),
  reply: (id, rest = {}) => ({
    id,
    type: "gemini",
    timestamp: iso(5),
    model: "gemini-2.5-flash",
    content: id,
    tokens: { input: 80, output: 4, cached: 0, thoughts: 0, tool: 0 },
    ...rest,
  }),
  tool: (id, output) => ({ id, name: "ls", args: {}, result: [{ functionResponse: { id, response: { output } } }] }),
};

export const opencode = {
  session: (...messages) => ({ info: { id: "ses_1", directory: "/srv/shop" }, messages }),
  user: (...parts) => ({ info: { role: "user", summary: { diffs: [{ after: "never sent" }] } }, parts }),
  text: textPart,
  tool: (callID, output, compacted) => ({
    type: "tool",
    tool: "read",
    callID,
    state: { status: "completed", input: {}, output, time: { compacted } },
  }),
  reply: (second, part, tokens = {}, info = {}) => ({
    info: { role: "assistant", modelID: "gpt-5.4", time: { created: at(second) }, ...info },
    parts: [
      part,
      { type: "step-finish", cost: 0, tokens: { input: 100, output: 20, cache: { read: 0, write: 0 }, ...tokens } },
    ],
  }),
};

export const pi = {
  header: (id = "p1") => ({ type: "session", id, cwd: "/srv/shop" }),
  user: (text, rest = {}) => ({ type: "message", message: { role: "user", content: text }, ...rest }),
  reply: (second, part, rest = {}) => ({
    type: "message",
    message: {
      role: "assistant",
      model: "claude-sonnet-4-6",
      timestamp: at(second),
      content: [typeof part === "string" ? textPart(part) : part],
      usage: { input: 10, cacheRead: 1000, cacheWrite: 200, output: 5, cost: { total: 0.5 } },
    },
    ...rest,
  }),
};

export const sweRun = (results, { stats = {}, agent = {} } = {}) => ({
  trajectory: [],
  history: [
    { role: "system", content: "rules" },
    { role: "user", content: "task" },
    ...results.flatMap((content, step) => [
      { role: "assistant", content: `look\n\`\`\`\nopen ${step}\n\`\`\``, thought: "look", action: `open ${step}\n` },
      { role: "user", content },
    ]),
  ],
  info: { model_stats: { tokens_sent: 900, tokens_received: 31, api_calls: results.length, ...stats } },
  replay_config: JSON.stringify({ agent: { model: { name: "gpt-4o" }, ...agent } }),
});

export const hands = {
  say: (source, content) => ({ source, action: "message", args: { content } }),
  /** One response's actions, each followed by its observation. All of them repeat the response. */
  step: (id, results, usage = { prompt_tokens: 100, completion_tokens: 9 }) => {
    const tool_calls = results.map((_, index) => functionCall(`${id}${index}`));
    const model_response = { id, model: "gpt-4.1", choices: [{ message: { tool_calls } }], usage };
    return results.flatMap((content, index) => {
      const tool_call_metadata = { tool_call_id: `${id}${index}`, model_response };
      return [
        { source: "agent", action: "run", tool_call_metadata },
        { source: "agent", observation: "run", content, tool_call_metadata },
      ];
    });
  },
  run: (events, metrics = {}, rest = {}) => ({
    instance_id: "shop-17",
    history: events.map((event, id) => ({ id, ...event })),
    metrics,
    ...rest,
  }),
};

export const atif = {
  trajectory: (steps, name = "terminus-2", rest = {}) => ({
    schema_version: "ATIF-v1.6",
    session_id: "a1",
    agent: { name, model_name: "claude-sonnet-4-6" },
    steps: [{ source: "user", message: "fix it" }, ...steps],
    ...rest,
  }),
  step: (message, metrics = {}, rest = {}) => ({
    source: "agent",
    message,
    metrics: { prompt_tokens: 100, completion_tokens: 9, ...metrics },
    ...rest,
  }),
};

export const tau2 = {
  simulation: (messages) => ({
    id: "t1",
    task_id: "7",
    termination_reason: "user_stop",
    reward_info: { reward: 1 },
    policy: "policy",
    messages: [{ role: "assistant", content: "Hi!" }, { role: "user", content: "refund" }, ...messages],
  }),
  reply: (rest) => ({ role: "assistant", usage: { prompt_tokens: 90, completion_tokens: 9 }, ...rest }),
};

export const AGENT_FIXTURES = {
  "gemini-cli": [
    gemini.header,
    gemini.user("u1", "fix it"),
    gemini.reply("r1"),
    gemini.reply("r1", { toolCalls: [gemini.tool("a", "café menu")] }),
    gemini.reply("r2"),
    { $rewindTo: "r2" },
    gemini.reply("r3"),
  ],
  opencode: [
    opencode.session(
      opencode.user(textPart("fix it")),
      opencode.reply(1, opencode.tool("a", "café menu", at(2))),
      opencode.user({ type: "compaction", auto: true }),
      opencode.reply(3, textPart("so far"), {}, { summary: true }),
      opencode.reply(4, textPart("done")),
    ),
  ],
  pi: [
    pi.header(),
    pi.user("fix it", { id: "a", parentId: null }),
    pi.reply(1, { type: "toolCall", id: "t", name: "ls", arguments: {} }, { id: "b", parentId: "a" }),
    { type: "message", id: "c", parentId: "b", message: { role: "toolResult", toolCallId: "t", content: "café menu" } },
    { type: "compaction", id: "d", parentId: "c", summary: "so far", firstKeptEntryId: "b" },
    pi.reply(2, "done", { id: "e", parentId: "d" }),
    pi.reply(3, "again", { id: "f", parentId: "c" }),
  ],
  "swe-agent": [
    sweRun(["café menu", "b", "c"], { agent: { history_processors: [{ type: "last_n_observations", n: 1 }] } }),
  ],
  openhands: [
    hands.run([
      hands.say("user", "fix it"),
      ...hands.step("a", ["café menu"]),
      { source: "agent", action: "condensation", args: { forgotten_event_ids: [1, 2], summary: "so far" } },
      ...hands.step("b", ["ok"]),
    ]),
  ],
  atif: [
    atif.trajectory(
      [
        atif.step("look", undefined, {
          tool_calls: [{ tool_call_id: "a", function_name: "ls", arguments: {} }],
          observation: { results: [{ source_call_id: "a", content: "café menu" }] },
        }),
        atif.step("done", { prompt_tokens: 130 }),
      ],
      "claude-code",
    ),
  ],
  "tau-bench": [
    {
      task_id: 0,
      reward: 0,
      info: { task: { instruction: "the answer key" } },
      traj: [
        { role: "user", content: "refund" },
        { role: "assistant", tool_calls: [functionCall("a")] },
        { role: "tool", tool_call_id: "a", content: "café menu" },
        { role: "assistant", content: "done" },
      ],
    },
  ],
  "tau2-bench": [
    tau2.simulation([
      tau2.reply({ tool_calls: [{ id: "a", name: "find", arguments: {} }] }),
      { role: "tool", id: "a", requestor: "assistant", content: "café menu" },
      tau2.reply({ content: "done" }),
    ]),
  ],
};
