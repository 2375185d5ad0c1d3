import type { ReactNode } from "react";
import { useController } from "react-hook-form";
import { LinesField, TextField } from "@/components/form/fields";
import { Switch } from "@/components/ui/switch";

/** Where a person's A2A agent is. Its form holds `VoiceValues`. */
export function RemoteFields({ storedHost }: { storedHost?: string | null }): ReactNode {
  const { field: keeps } = useController<{ keepsRemote: boolean }>({ name: "keepsRemote" });
  return (
    <>
      {storedHost && (
        <Switch label={`Go on with the agent at ${storedHost}`} checked={keeps.value} onChange={keeps.onChange} />
      )}
      {!keeps.value && (
        <>
          <TextField
            label="The agent’s address"
            name="a2a.url"
            inputMode="url"
            autoComplete="off"
            placeholder="https://agent.example.com"
            hint="Or the address of its card. It is sent the talks, the document and your corner."
          />
          <LinesField
            label="Headers"
            name="a2a.headers"
            optional
            spellCheck={false}
            placeholder="Authorization: Bearer …"
            hint="One on each line. They are stored encrypted, go only to that site, and are never shown again."
            className="min-h-11"
          />
        </>
      )}
    </>
  );
}
