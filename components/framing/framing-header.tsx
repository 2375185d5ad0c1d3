import { ArrowLeft } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import type { SideFraming } from "@/server/apps/framing.types";

/** The app's colour keeps its hue, but is made dark or light enough to read on the page. */
export function accentOf({ color }: SideFraming): CSSProperties | undefined {
  if (!color) return undefined;
  const accent = `light-dark(oklch(from ${color} min(l, 0.45) c h), oklch(from ${color} max(l, 0.8) min(c, 0.12) h))`;
  return { "--color-accent": accent } as CSSProperties;
}

function returnUrlOf(address: string, { room_id, side }: SideFraming): string {
  const url = new URL(address);
  url.searchParams.set("room_id", room_id);
  url.searchParams.set("side", side);
  return url.href;
}

/** Heads a side's page in place of Parlour's own navigation. */
export function FramingHeader({ framing }: { framing: SideFraming }): ReactNode {
  const { name, logo_url: logo, return_url: returnUrl } = framing;
  return (
    <header className="border-b print:hidden">
      <div className="page-width flex min-h-14 items-center gap-3 py-2">
        {/* oxlint-disable-next-line nextjs/no-img-element -- The server must not fetch an app's address. */}
        {logo && <img src={logo} alt="" className="h-7 max-w-32 object-contain" />}
        <bdi translate="no" className="me-auto min-w-0 truncate text-lg font-semibold">
          {name}
        </bdi>
        {returnUrl && (
          <a
            href={returnUrlOf(returnUrl, framing)}
            target="_top"
            className={buttonClass({ variant: "ghost", size: "sm" })}
          >
            <ArrowLeft aria-hidden /> Back<span className="sr-only"> to {name}</span>
          </a>
        )}
      </div>
    </header>
  );
}
