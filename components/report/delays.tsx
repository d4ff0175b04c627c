import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatCountOf, formatPercent } from "@/lib/engine/format";
import { TIMEOUT_MS } from "@/lib/engine/models/client";
import { type Delay, getDelays } from "@/lib/server/services/reports/delays";
import { load } from "@/lib/server/web/page";

/** A model that thinks at length often takes this long. */
const USUAL_SECONDS = 60;

interface Explained {
  tone: "info" | "warn";
  what: string;
  more: ReactNode;
}

const lasting = (seconds: number) =>
  seconds < 120 ? formatCountOf(Math.ceil(seconds), "second") : formatCountOf(Math.floor(seconds / 60), "minute");

function inQueue({ ahead, others }: Delay & { cause: "queue" }, noun: string): Explained {
  return {
    tone: "info",
    what: `It is waiting for a worker, behind ${formatCountOf(ahead.length + others, `other ${noun}`)}.`,
    more: (
      <>
        It starts by itself when its turn comes.{" "}
        {ahead.length > 0 && `To start it sooner, cancel ${ahead.length > 1 ? "one of these" : "this one"}:`}
        <ul className="empty:hidden">
          {ahead.map(({ href, title, progress }) => (
            <li key={href} className="mt-1">
              <TextLink href={href}>{title}</TextLink>, {formatPercent(progress)} done
            </li>
          ))}
        </ul>
      </>
    ),
  };
}

function explain(delay: Delay, noun: string): Explained {
  const ifCancelled = "If you cancel, the replies so far are kept, and are not paid for again.";
  switch (delay.cause) {
    case "queue":
      return inQueue(delay, noun);
    case "no-worker":
      return {
        tone: "warn",
        what: `No worker has been at it for ${lasting(delay.seconds)}.`,
        more: (
          <>
            Ask whoever runs this server to check that <code>turnweigh worker</code> or <code>turnweigh serve</code> is
            running, and to read its log. This {noun} goes on as soon as a worker is back.
          </>
        ),
      };
    case "retry": {
      const { calls, error, attempt, attempts, inSeconds } = delay;
      const when = inSeconds > 0 ? `starts in ${lasting(inSeconds)}` : "is under way";
      return {
        tone: "warn",
        what: `${formatCountOf(calls, "call")} failed, and ${calls > 1 ? "are" : "is"} being tried again.`,
        more: (
          <>
            {error}
            <p>
              Attempt {attempt} of {attempts} {when}. You need do nothing. {ifCancelled}
            </p>
          </>
        ),
      };
    }
    case "slow":
      return {
        tone: delay.seconds < USUAL_SECONDS ? "info" : "warn",
        what: `The provider has not answered ${formatCountOf(delay.calls, "call")} for ${delay.calls > 1 ? "up to " : ""}${lasting(delay.seconds)}.`,
        more: `A model that thinks at length can take minutes, and a call is tried again after ${lasting(TIMEOUT_MS / 1000)}. If it is usually quicker, check the provider. ${ifCancelled}`,
      };
  }
}

/** Why work that is under way does not advance, and what to do about it. */
export async function Delays({ id, noun }: { id: string; noun: string }) {
  return (await load(getDelays, { id })).map((delay) => {
    const { tone, what, more } = explain(delay, noun);
    return (
      <Notice key={delay.cause} tone={tone} className="basis-full">
        <strong className="font-medium">{what}</strong> {more}
      </Notice>
    );
  });
}
