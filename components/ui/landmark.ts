import { createContext, use } from "react";

/** Where a page shows one part for several people, this names whose it is. */
export const LandmarkOwner = createContext<string | null>(null);

/** No two landmarks of a page may have the same name. */
export function useLandmark(name: string): string {
  const owner = use(LandmarkOwner);
  return owner ? `${name} for ${owner}` : name;
}
