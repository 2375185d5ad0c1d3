"use client";

import { useRouter } from "next/navigation";
import { useEffect, type ReactNode } from "react";
import { seatPath } from "@/components/seat/seat-address";
import { useHeldSeats } from "@/components/seat/use-held-seats";
import { DeadEnd } from "@/components/site/dead-end";
import { ButtonLink } from "@/components/ui/link";
import { useHydrated } from "@/components/ui/use-hydrated";

/** The page that a notice in a chat links to. The link holds no seat key, so this browser must already have it. */
export function FindSeat({ seatId }: { seatId: string }): ReactNode {
  const router = useRouter();
  const hydrated = useHydrated();
  const seatKey = useHeldSeats().seats.find((seat) => seat.seatId === seatId)?.seatKey;
  useEffect(() => {
    if (seatKey) router.replace(seatPath(seatKey));
  }, [router, seatKey]);

  if (!hydrated || seatKey) return <p className="text-muted m-auto py-24">Opening your seat…</p>;
  return (
    <DeadEnd title="This browser does not know your seat" action={<ButtonLink href="/dashboard">Sign in</ButtonLink>}>
      Others may read a chat, so this link holds no key. Open your seat’s own link here once, and links like this one
      will work. If you took the seat while signed in, it is in your dashboard.
    </DeadEnd>
  );
}
