import type { ReactNode } from "react";
import { CodeBlock } from "@/components/markdown/code-block";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { ShownOnce } from "@/components/ui/shown-once";
import type { IssuedWebhook } from "@/server/webhooks/webhook.types";

const SNIPPET = `import { Webhook } from "standardwebhooks";

// Pass the body as it arrived. A forged or old delivery throws.
const event = new Webhook(process.env.WEBHOOK_SECRET).verify(body, headers);`;

export function SigningSecret({ issued, onHide }: { issued: IssuedWebhook; onHide: () => void }): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <ShownOnce label="Signing secret" secret={issued.standard_secret}>
        Give it to the receiver as <code>WEBHOOK_SECRET</code>, and verify each delivery as below.
      </ShownOnce>
      <CodeBlock code={SNIPPET} language="js" />
      <CopyField
        label="Same key for x-msg-signature"
        value={issued.secret}
        hint="Its base64url-decoded bytes are the key of an HMAC-SHA256 over timestamp.body."
      />
      <Button variant="secondary" size="sm" onClick={onHide} className="w-fit">
        I have saved it
      </Button>
    </div>
  );
}
