import { Can } from "@/components/shell/can";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { getTextRule } from "@/lib/server/services/text/rule";
import { load } from "@/lib/server/web/page";

/** Beside the ways to upload, since a browser sends them whole. */
export async function FiguresOnlyNotice() {
  if (!(await load(getTextRule, {})).figuresOnly) return null;
  const action = (
    <ButtonLink size="sm" href="/settings/privacy">
      Privacy
    </ButtonLink>
  );
  return (
    <Can atLeast="member">
      <Notice action={action}>
        This workspace takes figures only. A file dropped here loses its text on the server. With{" "}
        <code>turnweigh sync</code>, the text never leaves your machine.
      </Notice>
    </Can>
  );
}
