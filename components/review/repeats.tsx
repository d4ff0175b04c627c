import { stopRepeating } from "@/app/(app)/reviews/actions";
import { ListRow } from "@/components/settings/list-row";
import { Can } from "@/components/shell/can";
import { Button, ButtonLink } from "@/components/ui/button";
import { ListSection } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatDay } from "@/lib/reports/review/period";
import { listRepeats } from "@/lib/server/services/reviews/repeat";
import { load } from "@/lib/server/web/page";

export async function RepeatingReviews() {
  const repeats = await load(listRepeats, {});
  if (repeats.length === 0) return null;
  return (
    <ListSection
      title="Repeating reviews"
      description="Each is made on the morning after its week or month, if that had any calls, and raises an alert."
    >
      {repeats.map(({ id, title, every, scope, nextOn, lastReviewId }) => (
        <ListRow
          key={id}
          title={title}
          detail={[`Every ${every}`, ...scope, `Next on ${formatDay(nextOn)}`].join(" · ")}
        >
          {lastReviewId && (
            <ButtonLink size="sm" href={`/reviews/${lastReviewId}`} aria-label={`Latest of ${title}`}>
              Latest
            </ButtonLink>
          )}
          <Can atLeast="member">
            <ConfirmDialog
              trigger={
                <Button size="sm" aria-label={`Stop ${title}`}>
                  Stop
                </Button>
              }
              verb="Stop"
              what="repeating this review"
              description="The reviews that it has made stay."
              onConfirm={stopRepeating.bind(null, { id })}
            />
          </Can>
        </ListRow>
      ))}
    </ListSection>
  );
}
