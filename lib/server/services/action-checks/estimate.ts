import { priceBook } from "@/lib/engine/billing/price-book";
import { worstOf } from "@/lib/engine/models/cap";
import { ACTION_TOKENS } from "@/lib/engine/replay/next-action/question";
import { checkRequest } from "@/lib/reports/check/kind";
import { defineService } from "../service";
import { quoteCalls } from "../written/quote";
import { drawSample } from "./sample";

/** The instructions and the list of tools. */
const FRAME_TOKENS = 200;
const SHORT_REPLY_TOKENS = 100;
/** On the high side, since a cap goes by the bytes of a prompt. */
const BYTES_PER_TOKEN = 6;

export type CheckQuote = Awaited<ReturnType<typeof quoteActionCheck>>;

/** From short replies to the longest allowed, as if none were kept already. It calls no model. */
export const quoteActionCheck = defineService({
  role: "member",
  input: checkRequest,
  async run(context, asked) {
    const { model, pricing, sample, ...counts } = await drawSample(context, asked);
    const prompts = sample.flatMap(({ baseline, strategy }) => [baseline, baseline, strategy]);
    const prices = priceBook(pricing);
    const sized = prompts.map((tokens, index) => {
      const input = tokens + FRAME_TOKENS;
      return { key: String(index), input, worst: worstOf(input * BYTES_PER_TOKEN, ACTION_TOKENS, model.model, prices) };
    });
    const quoteAt = (output: number) => {
      const calls = sized.map((call) => ({ ...call, kept: false, least: 1, most: 1, output }));
      return quoteCalls(calls, model, pricing);
    };
    const [least, most] = [quoteAt(SHORT_REPLY_TOKENS), quoteAt(ACTION_TOKENS)];
    return {
      ...least,
      ...counts,
      sampledSteps: sample.length,
      suggestedCap: most.suggestedCap,
      tokens: { low: least.tokens.low, high: most.tokens.high },
      costUsd: least.costUsd && most.costUsd && { low: least.costUsd.low, high: most.costUsd.high },
    };
  },
});
