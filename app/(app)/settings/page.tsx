import { goTo } from "@/lib/server/web/session";

export default function SettingsPage() {
  return goTo("/settings/prices");
}
