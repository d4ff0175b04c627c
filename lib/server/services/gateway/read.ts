import { hash } from "node:crypto";
import { type Fields, fields, list, text } from "@/lib/engine/importers/fields";
import { type Split, splitBody } from "@/lib/gateway/body";
import type { Dialect } from "@/lib/gateway/dialects/dialect";
import { type History, readHistory } from "@/lib/gateway/history";
import { LIMITS } from "@/lib/server/limits";
import { ServiceError } from "../error";
import { refuseDeep } from "../json";
import { Handover } from "./handover";

/** What a block takes in memory beside its text. */
const PIECE_BYTES = 200;

/** The latest request of each conversation, which is most of its next one. Parsed, they take about three times this. */
const handover = new Handover<{ split: Split; history: History }>(40e6);

function parseWhole(json: Buffer): Fields {
  refuseDeep(json);
  try {
    return fields(JSON.parse(new TextDecoder().decode(json)));
  } catch {
    throw new ServiceError("invalid", "The body is not valid JSON.");
  }
}

/** Parses a request to an experiment, and gives the way to read its history. Both pass over what the last one held. */
export function readRequest(experimentId: string, dialect: Dialect, endpoint: string, json: Buffer) {
  let key: string | undefined;
  let earlier: ReturnType<typeof handover.take>;
  const split = splitBody(json, dialect, LIMITS.jsonDepth, (opening) => {
    key = `${experimentId} ${hash("sha256", opening, "base64")}`;
    earlier = handover.take(key);
    return earlier?.split;
  });
  const body = split?.body ?? parseWhole(json);
  const model = dialect.calls.exec(endpoint)?.groups?.model ?? text(body.model);
  const isAsking = text(body[dialect.list]) || list(body[dialect.list]).length > 0 || dialect.refusal?.(body);
  if (!model || model.length > 200 || !isAsking)
    throw new ServiceError("invalid", `The body needs \`model\` and \`${dialect.list}\`.`);

  const read = () => {
    const history = readHistory(dialect, body, model, earlier?.history);
    earlier = undefined;
    if (key && split) handover.leave(key, { split, history }, json.length + PIECE_BYTES * history.pieces.length);
    return history;
  };
  return { body, model, read };
}
