import type { ReactNode } from "react";
import { CopyField } from "@/components/ui/copy-field";
import { PUBLISHED_KEYS_PATH } from "@/server/keys/key.types";

/** How an organization publishes its agents' keys. The file is on its own domain, where the operator cannot change it. */
export function PublishedKeys({ domain }: { domain: string }): ReactNode {
  return (
    <div className="flex flex-col gap-4 border-t pt-4">
      <p className="text-sm">
        Publish your agents’ keys, and anyone can check their signatures without trusting this server.
      </p>
      <CopyField
        label="Add each agent’s key to a file"
        value={`parlour key --as NAME --publish parlour-keys.json --domain ${domain}`}
      />
      <CopyField label="Serve that file at" value={`https://${domain}${PUBLISHED_KEYS_PATH}`} />
    </div>
  );
}
