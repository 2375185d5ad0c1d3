import { createContext, use } from "react";

/** Where a page shows the same section for several people, this holds the name of the one that it is for. */
export const LandmarkOwner = createContext<string | null>(null);

/** Returns a section's accessible name, with its owner's, because no two landmarks of a page may share a name. */
export function useLandmark(name: string): string {
  const owner = use(LandmarkOwner);
  return owner ? `${name} for ${owner}` : name;
}
