import type { ReactNode } from "react";
import { Names } from "@/components/room/names";
import type { SeatPage } from "@/server/seats/seat.types";
import { signersBeside } from "./signing";

/** Tells the person whom a change of their key would ask to sign again. */
export function WhoSignsAgain({ page }: { page: SeatPage }): ReactNode {
  const names = signersBeside(page);
  if (names.length === 0) return null;
  return (
    <>
      {" "}
      A signature covers every party’s key, so <Names names={names} /> would have to sign again.
    </>
  );
}
