import { markAlertsRead, sendAlertAgain } from "@/app/(app)/spend/alerts/actions";
import { MemberButton } from "@/components/shell/can";
import { Badge } from "@/components/ui/badge";
import { MaybeLink } from "@/components/ui/link";
import { formatDateTime } from "@/lib/engine/format";
import { ALERT_LABELS } from "@/lib/reports/alerts";
import type { Alert } from "@/lib/server/services/alerts/list";
import { describeDelivery } from "./delivery";

export function AlertRow({ alert }: { alert: Alert }) {
  const { id, kind, title, detail, path, createdAt, isNew, delivery, deliveryError } = alert;
  const mayResend = delivery === "failed" || delivery === "unconfirmed";
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="wrap-anywhere grid min-w-0 flex-1 basis-72 gap-0.5">
        <h2 className="font-medium">
          <MaybeLink href={path} className="link">
            {title}
          </MaybeLink>{" "}
          {isNew && (
            <Badge tone="accent" className="ml-1">
              New
            </Badge>
          )}
        </h2>
        <p className="max-w-3xl text-[13px]">{detail}</p>
        <p className="text-muted text-xs leading-5">
          {ALERT_LABELS[kind]} · {formatDateTime(createdAt)}
          {delivery && (
            <>
              {" · "}
              <span className={mayResend ? "text-worse" : undefined}>{describeDelivery(delivery, deliveryError)}</span>
            </>
          )}
        </p>
      </div>
      {mayResend && (
        <MemberButton size="sm" aria-label={`Send again: ${title}`} action={sendAlertAgain.bind(null, { id })}>
          Send again
        </MemberButton>
      )}
      {isNew && (
        <MemberButton size="sm" aria-label={`Dismiss: ${title}`} action={markAlertsRead.bind(null, { ids: [id] })}>
          Dismiss
        </MemberButton>
      )}
    </li>
  );
}
