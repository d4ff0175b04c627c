import "server-only";
import { revalidatePath } from "next/cache";
import type { Service } from "@/lib/server/services/service";
import { userMessage } from "./respond";
import { goTo, requireSession } from "./session";

export type ActionResult<Value = unknown> = { ok: true; value: Value } | { ok: false; error: string };

/** A service as a server action. Next hides the message of a thrown error, so a failure is returned. */
export function quietAction<Input, Output>(service: Service<Input, Output>) {
  return async (input: Input): Promise<ActionResult<Output>> => {
    const { context } = await requireSession();
    try {
      return { ok: true, value: await service(context, input) };
    } catch (error) {
      return { ok: false, error: userMessage(error) };
    }
  };
}

/** The same, for a change that any page may show. With `next`, it leads to that page, and returns only a failure. */
export function action<Input, Output>(service: Service<Input, Output>, next?: (output: Output) => string) {
  return async (input: Input) => {
    const result = await quietAction(service)(input);
    if (!result.ok) return result;
    revalidatePath("/", "layout");
    return next ? goTo(next(result.value)) : result;
  };
}
