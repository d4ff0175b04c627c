import { redirect } from "next/navigation";
import { HOME } from "@/components/shell/lists";
import { requireSession } from "@/lib/server/web/session";

export default async function HomePage() {
  await requireSession();
  redirect(HOME);
}
