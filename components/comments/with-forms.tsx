import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import type * as Forms from "./comment-forms";

/** Loads the forms when one is first needed. Unlike `lazy`, it leaves the page standing if the network is down. */
export function WithForms({ children }: { children: (forms: typeof Forms) => ReactNode }): ReactNode {
  const { data: forms, error } = useQuery({
    queryKey: ["comment-forms"],
    queryFn: () => import("./comment-forms"),
    staleTime: Infinity,
    structuralSharing: false,
  });
  if (forms) return children(forms);
  return error ? <FailureNotice error={error} /> : <div className="text-muted py-2 text-sm">One moment…</div>;
}
