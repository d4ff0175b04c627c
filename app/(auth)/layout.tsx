import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export default function AuthLayout({ children }: { children: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-104 flex-col justify-center gap-6 px-4 pt-10 pb-24">
      <p className="flex items-center justify-center gap-2 font-semibold text-lg tracking-tight">
        <Logo /> Turnweigh
      </p>
      {children}
    </main>
  );
}
