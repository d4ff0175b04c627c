import { chat } from "./chat";
import type { Dialect } from "./dialect";
import { gemini } from "./gemini";
import { messages } from "./messages";
import { compaction, responses } from "./responses";

/** Of those that share a route, the first that the provider serves takes it. */
export const DIALECTS: Dialect[] = [
  // One line for each API.
  messages,
  chat,
  responses,
  compaction,
  gemini,
];
