"use client";

import { Settings2 } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { ApiProvider } from "@/components/api/api-provider";
import { onDemand } from "@/components/api/on-demand";
import { useDocumentNeedsRoom } from "@/components/document/long-document";
import { UnlockCard } from "@/components/signers/unlock-card";
import { useIsLocked } from "@/components/signers/use-standing";
import { directionOf } from "@/server/platform/markdown/direction";
import { Monogram } from "@/components/room/monogram";
import { titleOf } from "@/components/room/room-title";
import { StatusBadge } from "@/components/room/status-badge";
import { ConnectionState } from "@/components/screen/connection-state";
import { useScreen } from "@/components/screen/room-screen";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import type { SeatState } from "@/server/seats/seat.types";
import { Corner } from "./corner";
import { Now } from "./now";
import { SeatDocument } from "./seat-document";
import { attentionOf, badgeFor, isAskedToApprove } from "./seat-state";
import { Talks } from "./talks";

const SeatSettings = onDemand(async () => (await import("./seat-settings")).SeatSettings);

const SPEAKING = {
  person: "you speak",
  agent: "your own agent speaks",
  hosted: "a hosted agent speaks",
  a2a: "your A2A agent speaks",
};

interface SeatViewProps {
  seatKey: string;
  state: SeatState;
  /** Without this callback, the page does not offer to replace the seat's link. */
  onLinkReplaced?: (seatKey: string) => void;
  /** For a page that has its own `h1`, and may show several seats. */
  embedded?: boolean;
  /** Shown at the top, under the title. */
  children?: ReactNode;
}

/** Beside a long contract, the talks take less room, and stay in view while it scrolls. */
const BESIDE_CONTRACT =
  "@4xl/seat:sticky @4xl/seat:top-4 @4xl/seat:-m-1 @4xl/seat:max-h-[calc(100dvh-2rem)] @4xl/seat:overflow-y-auto @4xl/seat:p-1 [scrollbar-width:thin]";
/** On a phone, a contract's frame reaches the edges of the screen. */
const EDGE_TO_EDGE = "max-sm:-mx-4 max-sm:rounded-none max-sm:border-x-0 max-sm:px-4";

function SeatParts(props: SeatViewProps): ReactNode {
  const { seatKey, state, onLinkReplaced, embedded, children } = props;
  const { room, connection } = useScreen();
  const { seat, corner } = state;
  const page = { ...state, room };
  const id = useId();
  const isLocked = useIsLocked(page);
  const needsRoom = useDocumentNeedsRoom();
  const [showsSettings, setShowsSettings] = useState(false);
  const hasCorner = seat.voice !== "person" || corner.length > 0;
  const badge = badgeFor(attentionOf(page));
  const Title = embedded ? "h2" : "h1";
  const show = (part: string): void => document.getElementById(id + part)?.scrollIntoView();
  const jump = (part: string, label: string): ReactNode => (
    <a href={`#${id}${part}`} className="text-muted hover:text-ink py-2.5 -outline-offset-2">
      {label}
    </a>
  );

  return (
    <div id={`${id}top`} className={cn("@container/seat min-w-0", needsRoom && "wide-page")}>
      <div className="pt-3 pb-2.5 @4xl/seat:pt-6">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Title
            dir={directionOf(embedded ? seat.displayName : room.name)}
            className="me-auto line-clamp-3 min-w-0 font-serif text-2xl/tight tracking-tight wrap-anywhere @4xl/seat:text-[2rem]/snug"
          >
            {embedded ? seat.displayName : titleOf(room)}
          </Title>
          {connection === "reconnecting" && !embedded ? <ConnectionState /> : <StatusBadge room={room} />}
        </div>
        <div className="mt-2 flex items-center gap-2.5">
          <Monogram name={seat.displayName} color={seat.color} />
          <p className="text-muted min-w-0 grow text-xs">
            <bdi className="text-ink block truncate text-sm font-semibold">{seat.displayName}</bdi>{" "}
            {seat.active ? SPEAKING[seat.voice] : "you have left"}
          </p>

          <Button variant="secondary" size="sm" onClick={() => setShowsSettings(true)}>
            <Settings2 aria-hidden /> Your seat
          </Button>
        </div>
      </div>
      <div className="double-rule" />
      {!embedded && (
        <nav
          aria-label="On this page"
          className="bg-paper sticky top-0 z-10 flex items-center gap-5 border-b text-sm font-medium @4xl/seat:hidden print:hidden"
        >
          {jump("talks", "Talks")}
          {jump("document", "Document")}
          {hasCorner && jump("corner", "Corner")}
          {badge && (
            <a
              href={`#${id}top`}
              className="bg-caution-wash text-caution ms-auto rounded-full px-2.5 py-1 text-xs whitespace-nowrap"
            >
              {badge}
            </a>
          )}
        </nav>
      )}
      {children}
      {isLocked && <UnlockCard page={page} />}
      <div
        className={cn(
          "grid grid-cols-1 items-start gap-y-8 pt-5",
          needsRoom
            ? "gap-x-8 @4xl/seat:grid-cols-[minmax(19rem,2fr)_minmax(0,5fr)]"
            : "gap-x-12 @4xl/seat:grid-cols-2",
        )}
      >
        <div className={cn("contents flex-col gap-8 @4xl/seat:flex", needsRoom && BESIDE_CONTRACT)}>
          <Now page={page} onRead={() => show("document")} />
          <Talks id={`${id}talks`} page={page} cornerId={`${id}corner`} />
          {hasCorner && <Corner id={`${id}corner`} page={page} className="order-last" />}
        </div>
        <SeatDocument
          id={`${id}document`}
          page={page}
          onApproved={() => show("top")}
          className={cn(
            (isAskedToApprove(page) || page.document?.agreed) && "@max-4xl/seat:-order-1",
            needsRoom && !embedded && EDGE_TO_EDGE,
          )}
        />
      </div>
      <Dialog open={showsSettings} onClose={() => setShowsSettings(false)} title="Your seat" placement="drawer">
        <SeatSettings
          {...{ seatKey, page, onLinkReplaced }}
          onDone={() => {
            flushSync(() => setShowsSettings(false));
            show("top");
          }}
        />
      </Dialog>
    </div>
  );
}

/** All that a seat's person sees and does. It lays itself out by its own width, so two can stand side by side. */
export function SeatView(props: SeatViewProps): ReactNode {
  return (
    <ApiProvider key={props.seatKey} token={props.seatKey}>
      <SeatParts {...props} />
    </ApiProvider>
  );
}
