import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

/** How someone gets back to a seat that they took, from a browser that does not know it. */
export function WaysBack(): ReactNode {
  return (
    <ul aria-label="Ways back to your seat" className="marker:text-muted list-disc space-y-1.5 ps-5 text-start text-sm">
      <li>Open your seat’s own link. It has “/seat/” in it, and works on any device.</li>
      <li>Use the browser in which you took the seat. Its lobby lists your seats.</li>
      <li className="in-data-framed:hidden">
        If you were signed in, the seat is in{" "}
        <Link href="/dashboard" className="link">
          your dashboard
        </Link>
        .
      </li>
      <li>
        If you confirmed an e-mail address for it,{" "}
        <Link href="/find-seat" className="link">
          have a link mailed to you
        </Link>
        .
      </li>
      <li>If none of these works, or someone else took your seat, ask the room’s owner to replace its holder.</li>
    </ul>
  );
}
