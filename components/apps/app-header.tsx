"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { AppView } from "@/server/apps/app.types";
import { addressOf } from "./app-wording";

const PAGES = {
  "": "Playground",
  "/templates": "Templates",
  "/keys": "Keys",
  "/usage": "Usage",
  "/settings": "App settings",
};

export function AppHeader({ app }: { app: AppView }): ReactNode {
  const pathname = usePathname();
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 pt-6">
      <p className="min-w-0 text-sm wrap-anywhere">
        <span className="eyebrow me-2">App</span> <bdi className="font-semibold">{app.name}</bdi>
      </p>
      <nav aria-label="App" className="flex flex-wrap gap-1.5">
        {Object.entries(PAGES)
          .filter(([path]) => app.canManage || path !== "/settings")
          .map(([path, label]) => (
            <Link
              key={path}
              href={addressOf(app, path)}
              aria-current={addressOf(app, path) === pathname ? "page" : undefined}
              className="bg-well text-muted hover:text-ink aria-[current]:bg-accent aria-[current]:text-on-accent flex h-7 items-center rounded-full px-3 text-xs font-medium"
            >
              {label}
            </Link>
          ))}
      </nav>
    </div>
  );
}
