import { cn } from "./cn";

function Skeleton({ className }: { className?: string }) {
  return <div className={cn("rounded-lg bg-line/60 motion-safe:animate-pulse", className)} />;
}

/** The loading state of a page that has a heading, a row of figures and a body. */
export function PageSkeleton() {
  return (
    <div role="status" aria-label="Loading" className="grid gap-6">
      <Skeleton className="h-8 w-56" />
      <div className="grid grid-cols-3 gap-3">
        <Skeleton className="h-26" />
        <Skeleton className="h-26" />
        <Skeleton className="h-26" />
      </div>
      <Skeleton className="h-96" />
    </div>
  );
}
