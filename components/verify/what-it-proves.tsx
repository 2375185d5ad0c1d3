import type { ReactNode } from "react";

export function WhatItProves(): ReactNode {
  return (
    <section className="text-muted flex flex-col gap-2.5 text-sm">
      <h2 className="eyebrow">What a certificate proves</h2>
      <p>That the server which signed it saw these credentials approve these exact words, at these times.</p>
      <h2 className="eyebrow mt-4">What it does not prove</h2>
      <ul className="flex list-disc flex-col gap-1.5 ps-5">
        <li>
          That the server’s operator is honest. Whoever has its key can sign anything, but cannot forge a party’s own
          signature if you know that party’s key.
        </li>
        <li>Who held a credential, or that they had the right to bind anyone. A party picks its own name.</li>
        <li>
          That a party with a proved domain is any one person. Its organization only showed control of that domain.
        </li>
        <li>That this is the last word. The parties may have agreed on a later version.</li>
        <li>
          What was said on the way. <code className="text-xs">parlour verify</code> also checks a room’s export, and
          needs no server.
        </li>
      </ul>
    </section>
  );
}
