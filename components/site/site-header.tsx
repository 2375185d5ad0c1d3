import type { ReactNode } from "react";
import { ButtonLink, Link } from "@/components/ui/link";
import { NeedsScript } from "@/components/ui/needs-script";
import { Logo } from "./logo";
import type { Theme } from "./theme";
import { ThemeSwitch } from "./theme-switch";

/** `children` stand at the far end, where an account menu belongs. */
export function SiteHeader({ theme, children }: { theme: Theme; children?: ReactNode }): ReactNode {
  return (
    <header className="border-b print:hidden">
      <a
        href="#main"
        className="bg-accent text-on-accent fixed top-2 left-4 z-50 rounded-md px-4 py-2 not-focus:sr-only"
      >
        Skip to the content
      </a>
      <div className="page-width flex min-h-14 flex-wrap items-center justify-end gap-x-3 gap-y-1 py-2">
        <Link href="/" className="me-auto flex items-center gap-2.5 rounded-sm">
          <Logo className="h-7" />
          <span translate="no" className="pt-1 font-serif text-2xl leading-none font-medium tracking-tight">
            Parlour
          </span>
        </Link>
        <ButtonLink href="/verify" variant="ghost" size="sm" className="max-sm:hidden">
          Verify
        </ButtonLink>
        <ButtonLink href="/docs" variant="ghost" size="sm" className="max-sm:hidden">
          API reference
        </ButtonLink>
        <NeedsScript>
          <ThemeSwitch initial={theme} />
        </NeedsScript>
        {children}
      </div>
    </header>
  );
}
