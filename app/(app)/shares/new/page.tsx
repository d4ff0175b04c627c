import { SnapshotView } from "@/components/reports/registry";
import { ShareForm } from "@/components/share/share-form";
import { PageHeader } from "@/components/ui/page-header";
import type { Extra } from "@/lib/reports/share/extras";
import { getReport } from "@/lib/server/services/reports/get";
import { previewShare } from "@/lib/server/services/reports/sections";
import { currentRuntime } from "@/lib/server/web/current-runtime";
import { load } from "@/lib/server/web/page";

export const metadata = { title: "Share" };

type Query = { id: string; floor?: string; choice?: string; with?: string; model?: string; steps?: string };

export default async function NewSharePage({ searchParams }: { searchParams: Promise<Query> }) {
  const query = await searchParams;
  const { id, floor, choice } = query;
  const extras = query.with ? (String(query.with).split(",") as Extra[]) : [];
  const { source, offered, snapshot, digest } = await load(previewShare, { id, extras, floorPercent: floor, choice });
  const { href, noun, label, kind, title } = await load(getReport, { id });
  const chosen = choice ? `?${new URLSearchParams({ choice })}` : floor ? `?${new URLSearchParams({ floor })}` : "";
  return (
    <>
      <PageHeader
        back={{ href: `${href}${chosen}`, label: `Back to the ${noun}` }}
        title="Share by link"
        description="Anyone with the link sees the frozen copy below, without an account. It holds figures and charts, and whatever you add."
      />
      <ShareForm
        source={source}
        {...{ digest, offered }}
        // The title of another kind can be that of a trace.
        label={kind === "review" ? title : label}
        scope={snapshot.scope}
        origin={currentRuntime().settings.publicUrl?.origin}
      >
        <SnapshotView snapshot={snapshot} query={query} />
      </ShareForm>
    </>
  );
}
