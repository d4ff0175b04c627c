import { CircleCheck, CircleDashed } from "lucide-react";
import { formatDateTime } from "@/lib/engine/format";
import type { ExperimentDetail } from "@/lib/server/services/experiments/get";

export function Arrival({ firstCallAt, latestCallAt }: Pick<ExperimentDetail, "firstCallAt" | "latestCallAt">) {
  const [first, latest] = [formatDateTime(firstCallAt), formatDateTime(latestCallAt)];
  const Icon = firstCallAt ? CircleCheck : CircleDashed;
  return (
    <p role="status" className="flex gap-1.5 text-[13px] text-muted">
      <Icon className="mt-[3px] size-3.5 shrink-0" />
      {firstCallAt
        ? `The first request arrived on ${first}${latest === first ? "" : `, and the latest on ${latest}`}.`
        : "Waiting for the first request. It will show here."}
    </p>
  );
}
