import { type Fields, fieldsIn } from "@/lib/engine/importers/fields";
import type { Laid } from "./dialect";
import { isReply, typeOf } from "./responses-items";

const isReasoning = ({ type }: Fields) => type === "reasoning";
/** The provider runs the others itself, and knows them by their id alone. */
const NEEDS_NO_ID = ["message", "function_call", "custom_tool_call"];

/** Reasoning goes out only with the item that followed it, and an item without its reasoning only without its id. */
function paired(laid: Laid[], items: Fields[]): Laid[] {
  const stays = new Set(laid.map(({ source }) => source));
  for (let at = items.length - 2; at >= 0; at--) {
    const [item = {}, next = {}] = [items[at], items[at + 1]];
    if (isReasoning(item) && isReply(next) && !stays.has(next)) stays.delete(item);
  }
  const bare = new Set<Fields>();
  let isBare = false;
  for (const item of items) {
    isBare = isReasoning(item) ? !stays.has(item) : isBare && isReply(item);
    if (isBare) bare.add(item);
  }
  return laid.flatMap((one) => {
    if (!bare.has(one.source)) return one;
    const { id: _id, ...message } = one.message;
    return NEEDS_NO_ID.includes(typeOf(message)) ? { ...one, message } : [];
  });
}

/** Two changes of settings may not be neighbours, and a request to compact must come last. */
function ordered(laid: Laid[]): Laid[] {
  const is = (type: string, one?: Laid) => one?.message.type === type;
  const all: Laid[] = [];
  for (const one of laid.toSorted((a, b) => +is("compaction_trigger", a) - +is("compaction_trigger", b))) {
    const earlier = is("configuration_update", one) && is("configuration_update", all.at(-1)) ? all.pop() : undefined;
    const isBreakpoint = one.isBreakpoint || (earlier?.isBreakpoint ?? false);
    all.push(earlier ? { ...one, isBreakpoint, message: { ...earlier.message, ...one.message } } : one);
  }
  return all;
}

/** What a strategy left of the agent's items, as the API accepts it. */
export const accepted = (laid: Laid[], items: Fields[]) => ordered(paired(laid, items));

const isReference = (item: Fields) => item.type === "item_reference" || (!item.type && !item.role && "id" in item);

const HELD = "since the provider would then hold history that a strategy cannot reach";
const SEND_ALL = "Send the whole history in `input`, with `store: false`.";

function unsupported(param: string, message: string): Fields {
  return { error: { message, type: "invalid_request_error", param, code: "unsupported_parameter" } };
}

export function refusalOf(body: Fields): Fields | null {
  const held = ["previous_response_id", "conversation"].find((name) => body[name]);
  if (held) return unsupported(held, `The gateway does not take \`${held}\`, ${HELD}. ${SEND_ALL}`);
  if (fieldsIn(body.input).some(isReference))
    return unsupported("input", `The gateway does not take an \`item_reference\`, ${HELD}. ${SEND_ALL}`);
  if (!body.background) return null;
  return unsupported("background", "The gateway does not take `background`, since it would not see the reply's bill.");
}
