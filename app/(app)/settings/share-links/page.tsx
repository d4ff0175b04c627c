import { Link2 } from "lucide-react";
import { ListRow, RevokeButton } from "@/components/settings/list-row";
import { Can } from "@/components/shell/can";
import { Badge } from "@/components/ui/badge";
import { ListSection } from "@/components/ui/card";
import { formatDate, formatDateTime } from "@/lib/engine/format";
import { EXTRAS, KIND_LABELS } from "@/lib/reports/share/extras";
import { listShares } from "@/lib/server/services/shares/list";
import { load } from "@/lib/server/web/page";
import { revokeShareLink } from "../../shares/actions";

export const metadata = { title: "Share links" };

function Expiry({ at }: { at: Date | null }) {
  if (at && at <= new Date()) return <Badge tone="warn">Expired {formatDate(at)}</Badge>;
  return (
    <span className="text-[13px] text-muted max-sm:min-w-56">
      {at ? `Expires ${formatDateTime(at)}` : "Never expires"}
    </span>
  );
}

function LinkRow(link: Awaited<ReturnType<typeof listShares>>[number]) {
  const { id, title, recipient, lastCharacters, headline, kind, extras, author, createdAt, expiresAt } = link;
  const name = recipient ? `${title}, for ${recipient}` : title;
  const made = `Made by ${author ?? "a former member"} on ${formatDateTime(createdAt)}`;
  const holds = extras.map((extra) => EXTRAS[extra].label).join(" · ") || "Figures only";
  return (
    <ListRow
      title={
        <>
          {name}{" "}
          {lastCharacters && (
            <code className="ml-1 whitespace-nowrap font-normal text-muted text-xs">/share/…{lastCharacters}</code>
          )}
        </>
      }
      detail={
        <>
          <span className="block text-ink">{headline}</span>
          {[...(title === KIND_LABELS[kind] ? [] : [KIND_LABELS[kind]]), made, holds].join(" · ")}
        </>
      }
    >
      <Expiry at={expiresAt} />
      <Can atLeast="member">
        <RevokeButton
          noun="link"
          name={lastCharacters ? `${name} (…${lastCharacters})` : name}
          action={revokeShareLink.bind(null, { id })}
        />
      </Can>
    </ListRow>
  );
}

export default async function ShareLinksPage() {
  const links = await load(listShares, {});
  return (
    <ListSection
      title="Share links"
      description="Each is a frozen copy that opens without an account, even after its source is deleted. Only the end of its address is stored."
      empty={{
        icon: Link2,
        title: "Nothing is shared",
        description: "Choose Share on a comparison, a run or a review.",
      }}
    >
      {links.map((link) => (
        <LinkRow key={link.id} {...link} />
      ))}
    </ListSection>
  );
}
