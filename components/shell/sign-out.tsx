import { LogOut } from "lucide-react";
import { signOut } from "@/app/(auth)/actions";
import { Button } from "@/components/ui/button";

/** With `next`, whoever signs in afterwards is taken to that page. */
export function SignOut({ next }: { next?: string }) {
  return (
    <form action={signOut} className="p-1">
      {next && <input type="hidden" name="next" value={next} />}
      <Button type="submit" variant="ghost" size="sm" className="w-full justify-start">
        <LogOut /> Sign out
      </Button>
    </form>
  );
}
