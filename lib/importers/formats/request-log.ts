import { type LoggedCall, rebuildConversations } from "../conversations";
import { isExchange, readExchange } from "../dialects/exchange";
import { fields } from "../fields";
import type { Format } from "../format";

export const requestLog: Format = {
  id: "request-log",
  label: "Request log",
  detect: (value) => isExchange(fields(value)),
  read: (records) => rebuildConversations(billedCalls(records)).map((thread) => ({ threads: [thread] })),
};

function* billedCalls(records: Iterable<unknown>): Generator<LoggedCall> {
  for (const record of records) {
    const call = readExchange(fields(record));
    // A refused request has neither, and was not billed.
    if (call && (call.facts.usage !== null || call.reply.length > 0)) yield call;
  }
}
