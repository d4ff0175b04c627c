import type { Dialect } from "../dialects/dialect";
import type { RecallApi } from "./api";
import { chat } from "./chat";
import { gemini } from "./gemini";
import { messages } from "./messages";
import { responses } from "./responses";

const BY_PATH: Record<string, RecallApi> = {
  "chat/completions": chat,
  messages,
  responses,
  "models/MODEL:generateContent": gemini,
};

export const recallApiOf = ({ path }: Dialect): RecallApi | undefined => BY_PATH[path];
