import { KEPT_DAYS } from "@/server/room/limits";

/** For every page that says a room is erased or closed to someone. */
export const COPIES_ARE_KEPT = `Each party to an agreed version keeps its copy for ${KEPT_DAYS} days.`;
