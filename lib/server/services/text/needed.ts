import { formatCount } from "@/lib/engine/format";
import { ServiceError } from "../error";

type Kept = { keptText: string | null };

export const hasLostText = ({ keptText }: Kept) => keptText === "none" || keptText === "some";

/** `reader` names what would read them, at the start of a sentence. */
export function requireText(chosen: Kept[], reader: string): void {
  const lacking = chosen.filter(hasLostText).length;
  if (lacking === 0) return;
  const which =
    chosen.length === 1
      ? "this trace has"
      : `${formatCount(lacking)} of these traces ${lacking === 1 ? "has" : "have"}`;
  throw new ServiceError("invalid", `${reader} has to read text, and ${which} figures only. Choose traces with text.`);
}
