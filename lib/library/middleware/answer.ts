import { collector, type Reply, totalUsage } from "./reply";
import type { Round } from "./rounds";
import type { Content, Generated, Streamed, StreamPart } from "./sdk";

/** One reply for the app, of as many calls as the model's recalls take. */
export async function generated(first: Round<Generated>): Promise<Generated> {
  const [content, usages] = [[] as Content[], [] as Generated["usage"][]];
  for (let round = first; ; ) {
    const { result, show, close } = round;
    const { results, next } = close(result);
    content.push(...result.content.map(show), ...results);
    usages.push(result.usage);
    if (!next) return { ...result, content, usage: totalUsage(usages) };
    round = await next();
  }
}

/** The same as one stream. Each part goes on as it arrives, but for the end of a call that another follows. */
export function streamed(first: Round<Streamed>, signal?: AbortSignal): Streamed {
  const usages: Generated["usage"][] = [];
  let hasLeft = false;
  let current = open(first);

  function open({ result, show, close }: Round<Streamed>) {
    const reply: Reply = { content: [] };
    let closed: ReturnType<typeof close> | undefined;
    const end = () => (closed ??= close(reply, hasLeft || signal?.aborted));
    return { reader: result.stream.getReader(), collect: collector(reply), show, end };
  }

  async function nextParts(): Promise<StreamPart[] | null> {
    const { reader, collect, show, end } = current;
    const { done, value: part } = await reader.read().catch((error) => {
      end();
      throw error;
    });
    if (done) {
      end();
      return null;
    }
    collect(part);
    if (part.type === "stream-start" && usages.length > 0) return [];
    if (part.type !== "finish") return [show(part)];
    usages.push(part.usage);
    const { results, next } = end();
    if (!next) return [...results, { ...part, usage: totalUsage(usages) }];
    try {
      current = open(await next());
    } catch (error) {
      const finishReason = { unified: "error", raw: undefined } as const;
      return [...results, { type: "error", error }, { ...part, finishReason, usage: totalUsage(usages) }];
    }
    if (hasLeft) await leave();
    return results;
  }

  function leave(reason?: unknown): Promise<void> {
    hasLeft = true;
    current.end();
    return current.reader.cancel(reason);
  }

  const stream = new ReadableStream<StreamPart>({
    async pull(controller) {
      let parts = await nextParts();
      while (parts?.length === 0) parts = await nextParts();
      if (hasLeft) return;
      if (!parts) return controller.close();
      for (const part of parts) controller.enqueue(part);
    },
    cancel: leave,
  });
  return { ...first.result, stream };
}
