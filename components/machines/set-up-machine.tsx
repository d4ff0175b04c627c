import { Can } from "@/components/shell/can";
import { publicOrigin } from "@/components/shell/origin";
import { listPeople } from "@/lib/server/services/people/list";
import { load } from "@/lib/server/web/page";
import { SetUpDialog } from "./set-up-dialog";

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/;

/** The button that leads to the command to copy. */
export async function SetUpMachine({ primary }: { primary?: boolean }) {
  const people = await load(listPeople, {});
  return (
    <Can atLeast="member">
      <SetUpDialog
        primary={primary}
        people={[...new Set(people.map(({ name }) => name))]}
        isLocal={LOOPBACK.test(await publicOrigin())}
      />
    </Can>
  );
}
