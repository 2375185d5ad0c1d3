import { BadgeCheck, ExternalLink } from "lucide-react";
import { useId, useState, type ComponentProps, type MouseEvent, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { directionOf, sharedDirectionOf } from "@/server/platform/markdown/direction";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { useRecord, type FormStart } from "./record-context";
import type { Listed } from "./use-record-reads";
import type { Fields } from "./wording";

/** A participant's words, kept as written. */
export function Words({ className, ...props }: ComponentProps<"p">): ReactNode {
  const dir = typeof props.children === "string" ? sharedDirectionOf(props.children) : "auto";
  return <p dir={dir} className={cn("overflow-clip wrap-anywhere whitespace-pre-line", className)} {...props} />;
}

const BOX = "flex min-w-0 flex-col gap-2 rounded-lg border p-3 text-[0.8125rem]/[1.4]";

/** A card for what the owner has published. It has a solid outline and background. */
export function Published({ className, ...props }: ComponentProps<"article">): ReactNode {
  return <article className={cn(BOX, "bg-sheet", className)} {...props} />;
}

/** A card for what someone has proposed or reported. Its dashed outline shows that it is not published. */
export function Reported({ className, ...props }: ComponentProps<"article">): ReactNode {
  return <article className={cn(BOX, "border-caution/70 bg-caution-wash/25 border-dashed", className)} {...props} />;
}

export function Title({ className, ...props }: ComponentProps<"h3">): ReactNode {
  const dir = typeof props.children === "string" ? directionOf(props.children) : "auto";
  return <h3 dir={dir} className={cn("overflow-clip font-serif text-lg/snug wrap-anywhere", className)} {...props} />;
}

export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-2.5">
      <div className="flex items-center justify-between gap-3">
        <h2 id={id} className="eyebrow">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Name({ label, authenticated }: { label: string; authenticated?: boolean }): ReactNode {
  return (
    <>
      <bdi className="text-ink font-medium wrap-anywhere">{label}</bdi>
      {authenticated && (
        <BadgeCheck
          role="img"
          aria-label="(authenticated)"
          className="text-good ms-0.5 inline size-3.5 align-[-0.2em]"
        />
      )}
      {authenticated === false && " (unverified)"}
    </>
  );
}

export function Citation({ seq }: { seq: number }): ReactNode {
  const { roomRef, showLine } = useRecord();
  function jump(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    showLine(seq);
  }
  return (
    <a href={`/${roomRef.roomId}/messages/${seq}`} onClick={jump} className="link whitespace-nowrap">
      line {seq}
    </a>
  );
}

export function Citations({ sources }: { sources: { sequence: number }[] }): ReactNode {
  if (sources.length === 0) return null;
  return (
    <p className="text-muted flex flex-wrap gap-x-2 text-xs/6">
      Cites
      {sources.map(({ sequence }) => (
        <Citation key={sequence} seq={sequence} />
      ))}
    </p>
  );
}

/** A participant's link, with the host that it really leads to. */
export function OutwardLink({ url, children }: { url: string; children?: string }): ReactNode {
  return (
    <span className="wrap-anywhere">
      <a href={url} target="_blank" rel="noreferrer nofollow ugc" className="link">
        <bdi>{children ?? url}</bdi>
        <ExternalLink aria-hidden className="ms-1 inline size-3 align-baseline" />
      </a>
      {children && <span className="text-muted ms-1.5 text-xs">{new URL(url).host}</span>}
    </span>
  );
}

export function Term({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="text-muted text-xs">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function FieldList({ fields }: { fields: Fields }): ReactNode {
  const filled = Object.entries(fields).filter(([, text]) => text);
  if (filled.length === 0) return null;
  return (
    <dl className="flex flex-col gap-2">
      {filled.map(([name, text]) => (
        <Term key={name} name={name}>
          <Words>{text}</Words>
        </Term>
      ))}
    </dl>
  );
}

/** A disclosure whose content is rendered, and so read from the server, only while it is open. */
export function More({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Disclosure summary={summary} onToggle={(event) => setOpen(event.currentTarget.open)}>
      {open && <div className="mt-1.5 flex flex-col gap-2.5">{children}</div>}
    </Disclosure>
  );
}

export function ListEnd({ list }: { list: Pick<Listed<unknown>, "error" | "loadMore"> }): ReactNode {
  return (
    <>
      <FailureNotice error={list.error} />
      {list.loadMore && (
        <Button variant="ghost" size="sm" onClick={list.loadMore}>
          Show more
        </Button>
      )}
    </>
  );
}

export function List<Item>({ list, show }: { list: Listed<Item>; show: (item: Item) => ReactNode }): ReactNode {
  return (
    <>
      {list.items.map(show)}
      <ListEnd list={list} />
    </>
  );
}

/** Opens a form, for a reader who may use one. */
export function FormButton({ start, children }: { start: FormStart; children: ReactNode }): ReactNode {
  const { author, openForm } = useRecord();
  if (!author) return null;
  return (
    <Button variant="secondary" size="sm" onClick={() => openForm(start)}>
      {children}
    </Button>
  );
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap gap-2 empty:hidden">{children}</div>;
}
