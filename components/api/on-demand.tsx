import { useQuery } from "@tanstack/react-query";
import type { ComponentType, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FailureNotice } from "./failure-notice";

let declared = 0;

/**
 * A component whose code the browser fetches when it is first shown, such as a dialog's form. Unlike React's `lazy`,
 * it leaves the page standing if the network is down, and can try again. The server renders only its placeholder.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const queryKey = ["code", ++declared];
  return function OnDemand(props: Props): ReactNode {
    const query = useQuery({ queryKey, queryFn: load, staleTime: Infinity, structuralSharing: false });
    const { data: Loaded, error, refetch } = query;
    if (Loaded) return <Loaded {...props} />;
    if (!error) return <div className="text-muted py-2 text-sm print:hidden">One moment…</div>;
    return (
      <div className="flex flex-col items-start gap-2 print:hidden">
        <FailureNotice error={error} />
        <Button variant="secondary" size="sm" onClick={() => void refetch()}>
          Try again
        </Button>
      </div>
    );
  };
}
