import { tool } from "ai";
import { z } from "zod";

export const prompt = "Read 26 files of example, then recall.";

export const tools = {
  read: tool({
    inputSchema: z.object({ path: z.string() }),
    execute: async ({ path }) => Array.from({ length: 100 }, (_, line) => `${path} holds value ${line * 7}`).join("\n"),
  }),
};
