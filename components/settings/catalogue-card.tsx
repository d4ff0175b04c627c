"use client";
import { Download, Upload } from "lucide-react";
import { useState } from "react";
import { dropCatalogue, fetchNewestCatalogue } from "@/app/(app)/settings/prices/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { FileButton } from "@/components/ui/file-button";
import { useRouter } from "@/components/ui/navigation";
import { ErrorNotice } from "@/components/ui/notice";
import { post } from "@/components/ui/post";
import { useAction } from "@/components/ui/use-action";
import { formatCountOf, formatDate } from "@/lib/engine/format";
import type { PriceSourceList } from "@/lib/server/services/prices/list";
import { ListRow } from "./list-row";

const day = (date: string) => formatDate(Date.parse(date));

export function CatalogueCard({ sources, canEdit }: { sources: PriceSourceList; canEdit: boolean }) {
  const { installed, supplementDate, loaded, publisherHost } = sources;
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [isFetching, setFetching] = useState(false);

  function take([file]: [File, ...File[]]) {
    setFetching(false);
    const url = `/api/price-catalogue?${new URLSearchParams({ name: file.name })}`;
    run(() => post(url, file, "The file could not be sent."), router.refresh);
  }

  function fetchNewest() {
    setFetching(true);
    run(() => fetchNewestCatalogue({}));
  }

  return (
    <ul className="divide-y">
      {loaded && (
        <ListRow
          title={loaded.name}
          detail={`Loaded on ${day(loaded.date)}, with ${formatCountOf(loaded.models, "model")}.`}
        >
          {canEdit && (
            <ConfirmDialog
              verb="Remove"
              what="this catalogue"
              name="the loaded catalogue"
              description="Traces go back to the installed prices. Saved reports keep their figures."
              onConfirm={dropCatalogue.bind(null, {})}
            />
          )}{" "}
        </ListRow>
      )}
      <ListRow
        title={installed.name}
        detail={`Installed. Published on ${day(installed.date)}, with Turnweigh's supplement of ${day(supplementDate)}.`}
      />
      {canEdit && (
        <li className="flex flex-wrap items-center gap-2 px-4 py-3">
          <Button size="sm" pending={pending && isFetching} disabled={pending} onClick={fetchNewest}>
            <Download /> Fetch the newest
          </Button>
          <FileButton
            size="sm"
            pending={pending && !isFetching}
            disabled={pending}
            input={{ accept: ".json" }}
            onFiles={take}
          >
            <Upload /> Load a file
          </FileButton>
          <p className="wrap-anywhere min-w-0 flex-1 basis-72 text-[13px] text-muted sm:ml-2">
            Fetching makes one request to {publisherHost}, and sends none of your data.
          </p>
          <ErrorNotice error={error} />
        </li>
      )}
    </ul>
  );
}
