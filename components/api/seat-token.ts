import { createContext } from "react";

/** The key of the seat whose page this is, for the calls that do not go through tRPC. */
export const SeatToken = createContext<string | undefined>(undefined);
