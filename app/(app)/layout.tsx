import Link from "next/link";
import type { ReactNode } from "react";
import { AccountMenu } from "@/components/shell/account-menu";
import { Logo } from "@/components/shell/logo";
import { Nav } from "@/components/shell/nav";
import { ThemeToggle } from "@/components/shell/theme-toggle";
import { UploadProvider } from "@/components/upload/upload-provider";
import { currentRuntime } from "@/lib/web/current-runtime";
import { requireSession } from "@/lib/web/session";

export default async function AppLayout({ children }: { children: ReactNode }) {
  const { user, workspaceName } = await requireSession();
  return (
    <>
      <header className="border-b bg-surface print:hidden">
        <a href="#main" className="fixed -top-20 left-3 z-50 rounded-md border bg-surface px-3 py-2 focus:top-2">
          Skip to content
        </a>
        <div className="mx-auto flex h-13 max-w-7xl items-center gap-2 px-4 sm:px-6">
          <Link
            href="/traces"
            className="flex shrink-0 items-center gap-2 rounded font-semibold tracking-tight sm:mr-3"
          >
            <Logo />
            <span className="max-sm:sr-only">Turnweigh</span>
          </Link>
          <Nav />
          <span className="max-w-48 truncate text-[13px] text-muted max-md:hidden">{workspaceName}</span>
          <ThemeToggle />
          <AccountMenu {...user} />
        </div>
      </header>
      <main id="main" className="mx-auto flex max-w-7xl flex-col gap-6 px-4 pt-6 pb-20 sm:px-6 sm:pt-8">
        <UploadProvider maxBytes={currentRuntime().settings.maxUploadBytes}>{children}</UploadProvider>
      </main>
    </>
  );
}
